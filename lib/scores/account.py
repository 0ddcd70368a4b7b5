"""How a table was read, in sentences."""

from collections import Counter

import numpy as np
import pyarrow.compute as pc

from ..words import count, listed, quoted, quoted_list
from .cells import Numbers
from .choices import LAYOUTS, Choices
from .layout import Layout
from .options import OptionCells
from .table import Table


def account_of(table: Table, layout: Layout, choices: Choices, mark: str) -> list[str]:
    lines = table.sheet.grid.lines
    used = f"Scores from {quoted_list(column.name for column in layout.scores)}"
    if layout.groups:
        used += f", options from {quoted_list(column.name for column in layout.groups)}"
    span = f"lines {lines[table.rows[0]]:,} to {lines[table.rows[-1]]:,}"
    kind = "One list" if layout.kind == "columns" and len(layout.scores) == 1 else LAYOUTS[layout.kind]
    sentences = [f"{kind}. {used}; {count(len(table.rows), 'row')} used ({span})."]
    for name, value in choices.where.items():
        sentences.append(
            f"Only rows where {quoted(name)} is {quoted(value)}."
            if value
            else f"Every {quoted(name)} together."
        )
    taken = {column.index for column in layout.scores + layout.groups}
    if unused := [
        column.name
        for column in table.columns
        if column.index not in taken and column.name not in choices.where
    ]:
        sentences.append(f"Columns not used: {quoted_list(unused)}.")
    if len(table.totals):
        where = listed([f"{line:,}" for line in lines[table.totals[:1000]]])
        sentences.append(f"Left out as a total or an average: line {where}.")
    if not table.sheet.encoding.lower().startswith(("utf", "ascii")):
        sentences.append(
            f"The text was read as {table.sheet.encoding}. If names look wrong, save it as UTF-8."
        )
    return sentences + (["Commas are decimal marks."] if mark == "," else [])


class Skips:
    """Cells that gave no score. Empty ones at the end of a list are no loss."""

    def __init__(self) -> None:
        self.counts, self.examples, self.lost = Counter[str](), list[str](), list[str]()

    def add(self, option: OptionCells, numbers: Numbers) -> int:
        filled, scored = np.asarray(pc.binary_length(option.cells)) > 0, ~np.isnan(numbers.values)
        if option.name == "":
            self.counts["with no option name"] += int(scored.sum())
            return int(scored.sum())
        bad = np.flatnonzero(filled & ~scored)
        self.counts["with no number"] += len(bad)
        self.counts["empty"] += (
            int((~filled[: len(filled) - filled[::-1].argmax()]).sum()) if filled.any() else 0
        )
        self.examples += option.cells.take(bad[:20]).to_pylist()
        self.lost += [option.name] if option.name and filled.any() and not scored.any() else []
        return len(bad)

    def sentences(self) -> list[str]:
        examples = {"with no number": f" ({quoted_list(dict.fromkeys(self.examples), most=4)})"}
        kinds = [f"{n:,} {why}{examples.get(why, '')}" for why, n in self.counts.items() if n]
        sentences = [f"Cells skipped: {listed(kinds)}." if kinds else "No cells were skipped."]
        return sentences + ([f"No scores at all for {quoted_list(self.lost)}."] if self.lost else [])
