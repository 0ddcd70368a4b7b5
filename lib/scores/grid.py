"""Rows of text cells, of any lengths, in a few bytes a cell."""

from array import array
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..checks import Flags, InputError, Ints
from .vocabulary import COMMENT

MOST_ROWS = 500_000
MOST_CELLS = 10_500_000  # what the largest text file can hold
HEAD_ROWS = 60  # titles and the header must lie within these
TOO_MANY_ROWS = f"There are more than {MOST_ROWS:,} rows. Use a part of them."

Cells: TypeAlias = pa.Array


class Grid:
    """Empty rows and comment lines are left out; `lines` keeps each row's number in the file."""

    def __init__(self, rows: Iterable[list[str]]) -> None:
        chunks, ends, lines, stored = [], array("i", [0]), array("i"), 0
        pending: list[str] = []
        self.last_comment: list[str] = []  # the one just above the first row, which may be a header
        for line, row in enumerate(rows, 1):
            if not any(row):
                if line > 4 * MOST_ROWS:
                    raise InputError(TOO_MANY_ROWS)
            elif row[0][:1] in "#/s`" and COMMENT.match(row[0]):
                self.last_comment = self.last_comment if lines else row
            else:
                pending += row
                lines.append(line)
                ends.append(stored + len(pending))
                if len(pending) > 50_000:
                    stored += len(pending)
                    if len(lines) > MOST_ROWS + HEAD_ROWS or stored > MOST_CELLS:
                        raise InputError(
                            TOO_MANY_ROWS if stored <= MOST_CELLS else "There are too many cells."
                        )
                    chunks.append(pa.array(pending, pa.string()))
                    pending = []
        self._cells = pa.concat_arrays([*chunks, pa.array([*pending, ""], pa.string())])
        self._starts, self.widths, self.lines = np.array(ends)[:-1], np.diff(ends), np.array(lines)

    def __len__(self) -> int:
        return len(self.lines)

    def cells(self, rows: Ints | int, columns: Ints | int) -> Cells:
        """One column's cells, or one row's, trimmed and in plain digits. Past a row's end they are empty."""
        places = np.where(columns < self.widths[rows], self._starts[rows] + columns, len(self._cells) - 1)
        cells = pc.utf8_trim_whitespace(self._cells.take(places))
        if pc.all(pc.string_is_ascii(cells)).as_py() or not matching(cells, "[０-９]").any():
            return cells
        return pc.if_else(
            matching(cells, "^[０-９0-9．，－＋％.,%-]+$"), pc.utf8_normalize(cells, "NFKC"), cells
        )

    def row(self, row: int, most: int = MOST_CELLS) -> list[str]:
        return list(self.cells(row, np.arange(min(self.widths[row], most))).to_pylist())


def matching(cells: Cells, pattern: str) -> Flags:
    """Which cells contain the pattern, in any letter case."""
    return np.array(pc.match_substring_regex(cells, pattern, ignore_case=True), dtype=bool)
