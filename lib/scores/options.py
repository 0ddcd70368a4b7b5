"""A table's cells, gathered by option."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from ..checks import InputError, Ints
from ..evidence.verdict import MOST_OPTIONS
from ..words import quoted, quoted_list
from .choices import Ambiguous, Choices
from .columns import Column
from .grid import Cells
from .layout import Layout, column_named, crossing, headings_in
from .table import MOST_COLUMNS, Table
from .vocabulary import is_statistic, label_key

MOST_COMBINED = 1_000  # options from several grouping columns at once, to be compared a few at a time


@dataclass(frozen=True)
class OptionCells:
    name: str | None  # None for the only list of a sheet that gives it no name
    cells: Cells
    ids: Cells | None = None  # what pairs a run with another option's, if not its position


def narrowed(table: Table, layout: Layout, choices: Choices) -> Table:
    """Only the rows that `where` keeps. Asks about a second grouping column that it leaves out."""
    for name, wanted in choices.where.items():
        if wanted is not None:
            codes, values = _labels(table, [column_named(table, name)])
            keep = [code for code, value in enumerate(values) if label_key(value) == label_key(wanted)]
            if not keep:
                raise InputError(f"No row has {quoted(wanted)} under {quoted(name)}.")
            table = replace(table, rows=table.rows[codes == keep[0]])
    if choices.pool:
        return table
    same_columns = [
        [column_named(table, c.name) for c in columns] for columns in (layout.scores, layout.groups)
    ]
    for column in crossing(table, Layout(layout.kind, *same_columns)):
        if column.name not in choices.where:
            values = [value for value in _labels(table, [column])[1] if value][:MOST_COMBINED]
            examples = quoted_list(values, "or", most=4)
            message = f"The rows also differ by {quoted(column.name)}. Say which to use: {examples}."
            raise Ambiguous(message, "where", values, column.name)
    return table


def options_of(table: Table, layout: Layout, every_column: bool) -> Iterator[OptionCells]:
    """`every_column` says that the user chose no score columns, so a very wide table uses them all."""
    if layout.kind == "columns":
        check_count(len(layout.scores))
        for column in layout.scores:
            yield OptionCells(
                column.name if column.header or len(layout.scores) > 1 else None, table.cells(column)
            )
    elif layout.kind == "blocks":
        cells, edges = table.cells(layout.scores[0]), [-1, *headings_in(table).tolist(), len(table.rows)]
        for heading, end in pairwise(edges):
            name = cells[heading].as_py() if heading >= 0 else layout.scores[0].name
            yield OptionCells(name.rstrip(":"), cells[heading + 1 : end])
    elif layout.kind == "groups":
        cells, ids = table.cells(layout.scores[0]), _ids(table, layout)
        for name, rows in _groups(table, layout.groups):
            yield OptionCells(name, cells.take(rows), None if ids is None else ids.take(rows))
    else:
        indices = [column.index for column in layout.scores]
        beyond = range(MOST_COLUMNS, table.width) if every_column else ()
        indices += [at for at in beyond if at >= len(table.header) or not is_statistic(table.header[at])]

        def across(rows: Ints) -> Cells:
            return table.sheet.grid.cells(np.repeat(rows, len(indices)), np.tile(indices, len(rows)))

        if len(table.rows) * len(indices) > 2_000_000:
            raise InputError("There are too many scores to read across rows. Put each option in a column.")
        if layout.kind == "list":
            yield OptionCells(None, across(table.rows))
        else:
            yield from (
                OptionCells(name, across(table.rows[rows])) for name, rows in _groups(table, layout.groups)
            )


def check_count(options: int, most: int = MOST_OPTIONS) -> None:
    if options > most:
        raise InputError(f"There are {options:,} options, and at most {most:,} can be compared at once.")


def _groups(table: Table, columns: list[Column]) -> Iterator[tuple[str, Ints]]:
    """Each option's name and its places among the table's rows. Rows with no name come under ""."""
    if not columns:
        check_count(len(table.rows))
        yield from ((f"Row {at + 1}", np.array([at])) for at in range(len(table.rows)))
        return
    codes, names = _labels(table, columns)
    if "" in names and codes[0] != names.index("") and _named_once_a_block(codes, names.index("")):
        codes = codes[np.maximum.accumulate(np.where(codes != names.index(""), np.arange(len(codes)), 0))]
    check_count(sum(map(bool, names)), MOST_OPTIONS if len(columns) == 1 else MOST_COMBINED)
    yield from ((name, np.flatnonzero(codes == code)) for code, name in enumerate(names))


def _named_once_a_block(codes: Ints, blank: int) -> bool:
    """As merged cells are saved: a name, then blanks until the next."""
    return bool(np.delete(np.bincount(codes), blank).max() == 1 and 2 * (codes == blank).sum() >= len(codes))


def _labels(table: Table, columns: list[Column]) -> tuple[Ints, list[str]]:
    """A code for each row, and each code's name as first spelled."""
    cells = pc.dictionary_encode(pc.binary_join_element_wise(*map(table.cells, columns), " | "))
    if len(cells.dictionary) > 20 * MOST_COMBINED:
        check_count(len(cells.dictionary))
    spellings, found = cells.dictionary.to_pylist(), dict[str, tuple[int, str]]()
    codes = [found.setdefault(label_key(text), (len(found), text))[0] for text in spellings]
    return np.array(codes)[np.asarray(cells.indices)], [text for _, text in found.values()]


def _ids(table: Table, layout: Layout) -> Cells | None:
    """A column such as the seed, whose values come back in each option."""
    unused = [column for column in table.columns if column not in layout.scores + layout.groups]
    return next((table.cells(c) for c in unused if c.named_as_counter and c.distinct > 1), None)
