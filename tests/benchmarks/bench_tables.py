"""cp.read_table beside pandas, which is either told the format or left to find the separator."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

import coursepkg as cp
from tests.benchmarks import inputs
from tests.benchmarks.measure import Row, seconds


def table(n):
    frame = pd.DataFrame(inputs.blobs(n, 6).round(4)).add_prefix("x")
    return frame.assign(site=[f"{row:07}" for row in range(n)], place="Málaga")


def compare(name, path):
    read = partial(cp.read_table, path, quiet=True)
    ours = seconds(read)
    if path.suffix == ".xlsx":
        yield Row(name, ours, "read_excel", seconds(partial(pd.read_excel, path)), 2)
        return
    yield Row(name, ours, "read_csv", seconds(partial(pd.read_csv, path)), 2)
    sniffing = partial(pd.read_csv, path, sep=None, engine="python")
    yield Row(name, ours, "read_csv, finding the separator", seconds(sniffing), 2)


def rows(options):
    with tempfile.TemporaryDirectory() as folder:
        for n in (1_000, 100_000):
            table(n).to_csv(path := Path(folder, "table.csv"), index=False)
            yield from compare(f"CSV, {n:,} rows", path)
        table(5_000).to_excel(path := Path(folder, "table.xlsx"), index=False)
        yield from compare("Excel, 5,000 rows", path)
    if options.table:
        yield from compare(options.table.name, options.table)
