"""The ``coursepkg`` command. Each subcommand imports what it needs only when it runs."""

import argparse
import sys
from pathlib import Path


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="coursepkg", description="The clustering course.")
    commands = parser.add_subparsers(dest="command", required=True)

    start = commands.add_parser(
        "start",
        help="copy the lessons to a folder of your own and open them",
        description="Copy the lessons to DIR and open JupyterLab there. Your work is never "
        "overwritten. Further options, given after DIR, go to JupyterLab.",
        allow_abbrev=False,
    )
    start.add_argument(
        "folder", metavar="DIR", nargs="?", help="your folder (default: clustering-course at home)"
    )
    start.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    return parser


def start(folder: str | None, copy_only: bool, lab_options: list[str]) -> None:
    from coursepkg.teaching import workspace

    target = Path(folder or "~/clustering-course").expanduser()
    for message in workspace.copy_lessons(target):
        print(message, flush=True)
    if not copy_only:
        workspace.open_lab(target, lab_options)


def main(argv: list[str] | None = None) -> None:
    arguments, further = build_parser().parse_known_args(argv)
    try:
        start(arguments.folder, arguments.copy_only, further)
    except (ValueError, OSError) as error:
        sys.exit(f"coursepkg: {error}")
