"""From files to each option's scores, with an account of how they were read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from .. import checks
from ..checks import Floats, InputError
from ..words import count, distinct, quoted, quoted_list
from .account import Skips, account_of
from .cells import Numbers, decimal_mark, parse, to_one_unit
from .choices import DECIMALS, LAYOUTS, SEPARATORS, Choices
from .files import MOST_BYTES, TOO_LARGE, open_file
from .grid import MOST_ROWS, TOO_MANY_ROWS, Cells
from .layout import layout_of
from .options import check_count, narrowed, options_of
from .pairing import Places, line_up
from .summaries import SummaryRow, summaries_in
from .table import Table, table_of

LONGEST_NAME = 100


@dataclass(frozen=True, eq=False)
class Reading:
    options: dict[str, Floats] = field(default_factory=dict)
    summaries: list[SummaryRow] = field(default_factory=list)  # in place of options
    unit: str = ""
    notes: list[str] = field(default_factory=list)  # how it was read, in sentences
    skipped: int = 0  # cells that hold something other than a score
    places: dict[str, Places] = field(default_factory=dict)

    def paired(self) -> dict[str, Floats]:
        """Only the runs that every option has, lined up."""
        return line_up(self.options, self.places)


def read_scores(
    data: bytes,
    filename: str = "scores.csv",
    score: str | Sequence[str] | None = None,
    group: str | Sequence[str] | None = None,
    *,
    where: Mapping[str, object] | None = None,
    layout: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
) -> dict[str, Floats]:
    """Each option's scores. Raises `Ambiguous`, naming the candidates, where the file does not tell.

    `score` and `group` name columns. `where` keeps the rows with these values in other columns.
    """

    def names(given: str | Sequence[str] | None) -> tuple[str, ...]:
        return (given,) if isinstance(given, str) else tuple(given or ())

    for name, value, allowed in (
        ("layout", layout, LAYOUTS),
        ("separator", separator, SEPARATORS),
        ("decimal", decimal, DECIMALS),
    ):
        if value is not None:
            checks.one_of(repr(value), f"The {name}", [repr(key) for key in allowed])
    kept = {name: str(value) for name, value in (where or {}).items()}
    choices = Choices(separator, decimal, layout, names(score), names(group), kept, pool=bool(group))
    reading = read_tables(open_tables([(filename, data)], choices), choices)
    if reading.summaries:
        raise InputError(
            "This is a table of summaries, not of runs, so its rows are not averaged. "
            "Give each option’s mean and sd with its number of runs, or a file of the runs themselves."
        )
    return reading.options


def open_tables(files: Sequence[tuple[str, bytes]], choices: Choices) -> list[Table]:
    """The tables in these (name, bytes) files. A workbook's sheets without numbers are passed over."""
    if not all(isinstance(data, bytes | bytearray) for _, data in files):
        raise InputError("A file must be given as bytes.")
    if sum(len(data) for _, data in files) > MOST_BYTES:
        raise InputError(TOO_LARGE)
    check_count(len(files))
    tables: list[Table] = []
    for name, data in files:
        sheets = open_file(data, name, choices.separator)
        check_count(len(sheets))
        found = [table for table in map(table_of, sheets) if table]
        if not found:
            raise InputError(f"No numbers were found in {quoted(name)}. Scores look like 12.5, 85% or TRUE.")
        tables += found
        if sum(len(table.rows) for table in tables) > MOST_ROWS:
            raise InputError(TOO_MANY_ROWS)
    return tables


def read_tables(tables: Sequence[Table], choices: Choices) -> Reading:
    summaries = [
        None if choices.score or choices.layout else summaries_in(table, choices) for table in tables
    ]
    if all(summaries):
        rows = [row for found in summaries for row in found or ()]
        check_count(len(rows))
        return Reading(summaries=rows, notes=[f"A table of summaries, with {count(len(rows), 'option')}."])
    parts, notes = [], []
    for table, summary in zip(tables, summaries, strict=True):
        label = f"{quoted(table.sheet.name)}: " if len(tables) > 1 else ""
        if summary:
            notes.append(f"{label}left out, because it holds summaries and not runs.")
            continue
        found, account = _read_table(table, choices)
        parts += found
        notes += [label + sentence for sentence in account]
        if len(tables) > 1:
            check_count(len(parts))
    unit = to_one_unit([part.numbers for part in parts])
    options, places = {}, {}
    for name, part in zip(_distinct_names(parts), parts, strict=True):
        usable = ~np.isnan(part.numbers.values)
        complete = usable.all()  # then neither a copy nor a mask is kept
        options[name] = part.numbers.values if complete else part.numbers.values[usable]
        places[name] = Places(np.broadcast_to(True, len(usable)) if complete else usable, part.ids)
    notes += [f"Scores are in {quoted(unit)}."] if unit else []
    return Reading(options, [], unit, notes, sum(part.skipped for part in parts), places)


@dataclass(frozen=True)
class _Part:
    name: str | None
    sheet: str
    numbers: Numbers
    ids: Cells | None
    skipped: int


def _read_table(table: Table, choices: Choices) -> tuple[list[_Part], list[str]]:
    layout = layout_of(table, choices)
    scores = [cell for column in layout.scores[:10] for cell in column.sample]
    others = [cell for column in table.columns[:20] for cell in column.sample[:20]]
    mark = choices.decimal or decimal_mark(scores, others, table.sheet.separator)
    table = narrowed(table, layout, choices)
    parts, skips = [], Skips()
    for option in options_of(table, layout, every_column=not choices.score):
        numbers = parse(option.cells, mark)
        skipped = skips.add(option, numbers)
        if option.name != "" and not np.isnan(numbers.values).all():
            parts.append(_Part(option.name, table.sheet.name, numbers, option.ids, skipped))
    if not parts:
        raise InputError(f"There are no scores in {quoted_list(column.name for column in layout.scores)}.")
    return parts, account_of(table, layout, choices, mark) + skips.sentences()


def _distinct_names(parts: Sequence[_Part]) -> list[str]:
    """A sheet's only list goes by the sheet's name when there are several sheets."""
    per_sheet, uses = Counter(part.sheet for part in parts), Counter(part.name for part in parts)
    names: list[str] = []
    for part in parts:
        name = part.name or part.sheet
        if len(per_sheet) > 1 and uses[part.name] > 1:
            name = part.sheet if per_sheet[part.sheet] == 1 or not part.name else f"{part.sheet}: {name}"
        names.append(" ".join(name.split())[:LONGEST_NAME])
    return distinct(names)
