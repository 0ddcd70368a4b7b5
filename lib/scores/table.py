"""A sheet as a header and body rows, without its titles and totals."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from ..checks import Flags, InputError, Ints
from ..words import distinct
from .cells import parse
from .columns import FIRST_ROWS, Column
from .files import Sheet
from .grid import MOST_ROWS, TOO_MANY_ROWS, Cells, matching
from .header import find_header
from .vocabulary import MEAN, SD, STATISTIC, TOTAL

MOST_COLUMNS = 300  # a wider table can only be a row per option, or one list


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: list[str]
    rows: Ints  # of the grid
    totals: Ints  # rows left out because they sum up the others
    spreads: Mapping[str, str] = field(default_factory=dict)  # a column of means: the column of their sds
    cautions: tuple[str, ...] = ()  # to be said beside the answer; the sheet's are among them

    @cached_property
    def width(self) -> int:
        return int(self.sheet.grid.widths[self.rows].max(initial=len(self.header)))

    @cached_property
    def columns(self) -> list[Column]:
        """The first MOST_COLUMNS of them, without those that are empty."""
        later = np.linspace(FIRST_ROWS, len(self.rows) - 1, min(200, max(len(self.rows) - FIRST_ROWS, 0)))
        sample = np.concatenate([self.rows[:FIRST_ROWS], self.rows[later.astype(np.intp)]])
        headers = [
            " ".join("".join(self.header[at : at + 1]).split()) for at in range(min(self.width, MOST_COLUMNS))
        ]
        names = distinct(header or f"Column {at + 1}" for at, header in enumerate(headers))
        columns = [
            Column(at, header, name, self.sheet.grid.cells(sample, at).to_pylist())
            for at, (header, name) in enumerate(zip(headers, names, strict=True))
        ]
        return [column for column in columns if any(column.sample) or column.header]

    def cells(self, column: Column) -> Cells:
        return self.sheet.grid.cells(self.rows, column.index)


def table_of(sheet: Sheet) -> Table | None:
    """None if the sheet has no scores."""
    found = find_header(sheet.grid)
    if found is None:
        return None
    header, first = found
    rows = np.arange(first, len(sheet.grid))
    if len(rows) > MOST_ROWS:
        raise InputError(TOO_MANY_ROWS)
    table = Table(sheet, header, rows, rows[:0])
    totals = _labelled_totals(table)
    if not totals.any():
        totals[-1] = _ends_in_bare_total(table)
    return replace(table, rows=rows[~totals], totals=rows[totals]) if totals.any() else table


def _labelled_totals(table: Table) -> Flags:
    """Rows labelled Total, Mean and the like, but not a player called Max or an option called mean."""

    def any_of(words: frozenset[str]) -> str:
        return "(?:" + "|".join(map(re.escape, sorted(words))) + ")"

    sure = rf"^(?:(?:grand|overall) )?{any_of(MEAN | SD | TOTAL)}"
    sure += r"(?:[ .:：]*|\. dev\.?| (?:score|all|of|\().*|[:：= ]+[-\d.,]+)$"
    sure += r"| (?:sub)?total$|^st(?:d|andard)?\.? ?dev"
    unsure = rf"^(?:{any_of(STATISTIC)}|n|all|overall|[257][05]%):?$"
    totals, maybe = np.zeros(len(table.rows), dtype=bool), np.zeros(len(table.rows), dtype=bool)
    for column in table.columns[:3]:
        cells = table.cells(column)
        if column.has_numbers:  # among numbers, any such word is a label
            totals |= matching(cells, rf"{sure}|^{any_of(STATISTIC)}:?$")
            continue
        labels = pc.dictionary_encode(cells)
        which = np.asarray(labels.indices)
        uses = np.bincount(which)
        like_an_option = (uses > 2) & (2 * uses > np.median(uses)) & ~matching(labels.dictionary, "total")
        totals |= (matching(labels.dictionary, sure) & ~(like_an_option & (np.median(uses) > 1)))[which]
        maybe |= (matching(labels.dictionary, unsure) & (uses == 1))[which]
    return totals | maybe if totals.any() else totals


def _ends_in_bare_total(table: Table) -> bool:
    """Whether the last row has no label and is the sum or the mean of the rows above."""
    grid, last = table.sheet.grid, int(table.rows[-1])
    cells = grid.row(last, MOST_COLUMNS)
    filled = [column for column in table.columns if any(cells[column.index : column.index + 1])]
    if len(table.rows) < 4 or not filled or not all(column.has_numbers for column in filled):
        return False
    set_off = grid.lines[last] - grid.lines[last - 1] > grid.lines[last - 1] - grid.lines[last - 2]
    set_off = set_off or (filled[0] is not table.columns[0] and all(table.columns[0].sample[:-1]))
    for column in filled:
        values = parse(table.cells(column), "," if table.sheet.separator == ";" else ".").values
        value, above = values[-1], values[:-1][~np.isnan(values[:-1])]
        if len(above) < 3 or np.ptp(above) == 0:
            return False
        decimals = re.search(r"[.,](\d+)", cells[column.index])
        places = len(decimals[1]) if decimals else 0
        rounding = 0.51 * 10.0**-places + 1e-12 * abs(value)
        # A run can equal the mean by chance, but hardly to within a millionth of the spread.
        exact = rounding < 1e-6 * np.ptp(above) or (places > 0 and not (above % 1).any() and value % 1 != 0)
        is_mean = abs(value - above.mean()) <= rounding and (set_off or exact)
        large = len(above) >= 5 and abs(value) > 2 * np.abs(above).max()
        if not (is_mean or (abs(value - above.sum()) <= rounding and (set_off or large))):
            return False
    return True
