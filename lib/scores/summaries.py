"""Tables that hold each option's mean and sd, or wins and tries, in place of its runs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .cells import decimal_mark, parse, to_one_unit
from .choices import Choices
from .columns import Column
from .grid import Cells
from .table import Table
from .vocabulary import MEAN, RUN_COUNT, SD, TRIES, WINS, is_statistic, words_of


@dataclass(frozen=True)
class SummaryRow:
    """Runs with a mean and sd, or runs with wins. None is what the table does not say."""

    name: str
    runs: float | None = None
    mean: float | None = None
    sd: float | None = None
    wins: float | None = None


def summaries_in(table: Table, choices: Choices) -> list[SummaryRow] | None:
    if len(table.totals) and not len(table.rows):
        return _summaries_across(table, choices)
    numeric = [column for column in table.columns if column.has_numbers]
    if sum(any(map(str.isdigit, c.header)) and c.words <= {"run", "trial", "seed"} for c in numeric) > 1:
        return None  # the runs themselves are there too

    def named(words: frozenset[str], but: Column | None = None) -> Column | None:
        return next((column for column in numeric if column.words & words and column is not but), None)

    label = next((column for column in table.columns if column.has_labels), None)
    mean, wins = named(MEAN), named(WINS)
    runs = named(RUN_COUNT) if mean else named(TRIES, but=wins)
    others = [c for c in numeric if not is_statistic(c.header) and c is not runs and not c.counts]
    if mean and (named(SD) or (label and not others)) and not (label and label.repeats and not runs):
        parts = {"runs": runs, "mean": mean, "sd": named(SD)}
    elif wins and runs and not runs.counts and wins.kinds["number"] and set(wins.sample) - {"0", "1", ""}:
        parts = {"runs": runs, "wins": wins}
    else:
        return None
    names = table.cells(label).to_pylist() if label else [f"Row {n + 1}" for n in range(len(table.rows))]
    return _rows(names, {part: table.cells(c) for part, c in parts.items() if c}, table, choices)


def _summaries_across(table: Table, choices: Choices) -> list[SummaryRow]:
    """A column per option, with rows such as count, mean and std."""
    grid, parts = table.sheet.grid, {}
    for part, words in (("runs", RUN_COUNT), ("mean", MEAN), ("sd", SD)):
        for row in table.totals[:20].tolist():
            if words_of(grid.row(row, 1)[0]) & words:
                parts[part] = grid.cells(row, np.arange(1, max(len(table.header), 2)))
    return _rows(table.header[1:] or [table.sheet.name], parts, table, choices)


def _rows(names: Sequence[str], parts: dict[str, Cells], table: Table, choices: Choices) -> list[SummaryRow]:
    sample = [cell for cells in parts.values() for cell in cells[:100].to_pylist()]
    mark = choices.decimal or decimal_mark(sample, [], table.sheet.separator)
    numbers = {part: parse(cells, mark) for part, cells in parts.items()}
    to_one_unit([numbers[part] for part in ("mean", "sd") if part in numbers])
    return [
        SummaryRow(
            name, **{p: float(n.values[at]) for p, n in numbers.items() if not math.isnan(n.values[at])}
        )
        for at, name in enumerate(" ".join(name.split()) for name in names[:1000])
        if not all(math.isnan(n.values[at]) for n in numbers.values())
    ]
