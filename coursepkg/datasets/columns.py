"""Which columns of a table can be clustered, and what stands in the way of the others."""

from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Columns:
    """The names of a table's columns, by kind. Printing it names every obstacle."""

    numeric: list[str]  #: numbers that vary: the candidates for clustering
    text: list[str]  #: text, identifiers and dates
    constant: list[str]  #: numbers that never vary, and empty columns
    missing: dict[str, int]  #: how many values are missing or infinite, where any are

    def __str__(self) -> str:
        kinds = {
            "Numbers": self.numeric,
            "Text or dates, which cannot be clustered": self.text,
            "Constant or empty, so of no use for clustering": self.constant,
            "Missing or infinite values": [f"{c} ({n:,})" for c, n in self.missing.items()],
        }
        return "\n".join(
            f"{kind}: {', '.join(map(str, names))}." for kind, names in kinds.items() if names
        )


def describe_columns(frame: pd.DataFrame) -> Columns:
    """Sort a table's columns into numeric, text and constant, and count their missing values."""
    columns = Columns([], [], [], {})
    for name, column in frame.items():
        if column.dtype.kind in "biuf":
            values = column.to_numpy(float, na_value=np.nan)
            known = values[np.isfinite(values)]
            kind = columns.numeric if (known != known[:1]).any() else columns.constant
        else:
            known, kind = column.dropna(), columns.text
        kind.append(name)
        if len(known) < len(column):
            columns.missing[name] = len(column) - len(known)
    return columns
