"""Run the benchmarks and print Markdown tables: python -m tests.benchmarks [GROUP ...]

A group is a module bench_GROUP.py whose rows(options) yields measure.Row objects.
"""

import argparse
import importlib
from pathlib import Path

GROUPS = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)

parser = argparse.ArgumentParser(description="Time the course beside its peers.")
parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}")
parser.add_argument("--sets", type=Path, help="a folder of labelled .npz sets, for suggest")
parser.add_argument("--table", type=Path, help="a CSV file with latitude and longitude columns")
options = parser.parse_args()
if unknown := set(options.groups) - set(GROUPS):
    parser.error(f"no such group: {', '.join(unknown)}")

for group in options.groups or GROUPS:
    print(f"\n### {group}\n\n| work | ours | peer | speed-up | target | note |")
    print("|---|---|---|---|---|---|")
    for row in importlib.import_module(f"tests.benchmarks.bench_{group}").rows(options):
        print(row, flush=True)
