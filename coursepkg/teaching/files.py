"""Find the course's own files."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def course_folder(name: str) -> Path:
    """Locate "notebooks" or "binder": inside an installed package, beside it in a checkout."""
    installed = PACKAGE / name
    return installed if installed.is_dir() else PACKAGE.parent / name


def lesson_paths() -> list[Path]:
    """The learner's notebooks, in course order."""
    return sorted(course_folder("notebooks").glob("[0-9][0-9]_*.ipynb"))
