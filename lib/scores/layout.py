"""Which columns hold the scores and which name the options. Where the table does not tell, it asks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..checks import InputError, Ints
from ..evidence.verdict import MOST_OPTIONS
from ..words import listed, quoted, quoted_list
from .cells import kind_of
from .choices import LAYOUTS, Ambiguous, Choices
from .columns import Column
from .grid import matching
from .table import MOST_COLUMNS, Table
from .vocabulary import COUNTER, MEAN, MISHAP, SCORE, SD, TOTAL, is_statistic, words_of


@dataclass(frozen=True)
class Layout:
    kind: str  # a key of LAYOUTS
    scores: list[Column]
    groups: list[Column]  # their values name the options


def layout_of(table: Table, choices: Choices) -> Layout:
    groups = [column_named(table, name) for name in choices.group]
    scores = [column_named(table, name) for name in choices.score] or _score_candidates(table, groups)
    labels = [c for c in table.columns if c not in scores and _could_group(c, table)]
    kind = choices.layout or (
        "groups" if groups and len(choices.score) < 2 else _kind(table, scores, labels, choices)
    )
    if kind == "rows":
        return Layout(kind, scores, groups or sorted(labels, key=lambda column: column.repeats)[:1])
    if table.width > MOST_COLUMNS and not choices.score and kind != "list":
        raise InputError(f"There are more than {MOST_COLUMNS} columns. Keep only those that matter.")
    if kind == "groups":
        if not groups and not choices.layout and _is_row_of_runs(scores):
            return Layout("rows", scores, [_the_group(table, labels)])
        score = _the_score(scores)
        return Layout(kind, [score], groups or [_the_group(table, [c for c in labels if c is not score])])
    if kind == "columns" and not choices.score and not choices.layout and _are_different_measures(scores):
        scores = [_the_score(scores, strict=True)]
    return Layout(kind, scores, [])


def column_named(table: Table, name: str) -> Column:
    for fold in (str, str.casefold):
        for column in table.columns:
            if fold(column.name) == fold(str(name).strip()):
                return column
    raise InputError(f"There is no column {quoted(str(name))}. The columns are {_names(table.columns)}.")


def headings_in(table: Table) -> Ints:
    """In a single column, the places of words that could each name the scores below them."""
    cells = table.cells(table.columns[0])
    words = np.flatnonzero(matching(cells, r"^\pL"))
    names = cells.take(words[:MOST_OPTIONS]).to_pylist()
    unlike = len({table.columns[0].header, *names}) == len(words) + 1
    fit = all(kind_of(name) == "text" and not words_of(name) & MISHAP for name in names)
    return words if unlike and fit and (np.diff([-1, *words, len(cells)]) > 2).all() else words[:0]


def crossing(table: Table, layout: Layout) -> list[Column]:
    """Further grouping columns, such as the benchmark when options are programs."""
    if layout.kind != "groups":
        return []
    keys = list(zip(*(column.sample for column in layout.groups), strict=True))
    others = [
        c
        for c in table.columns
        if c not in layout.scores + layout.groups and _could_group(c, table) and c.repeats
    ]
    return [c for c in others if not _decides(keys, c.sample) and not _decides(c.sample, keys)]


def _decides(first: Sequence[object], second: Sequence[object]) -> bool:
    """Whether each value of the first comes with just one value of the second."""
    return len(set(zip(first, second, strict=True))) == len(set(first))


def _could_group(column: Column, table: Table) -> bool:
    if column.has_labels:
        return not column.named_as_counter
    if column.named_as_group:
        return column.repeats
    return column.is_setting and any(other.plainly_a_score for other in table.columns)


def _score_candidates(table: Table, groups: list[Column]) -> list[Column]:
    numeric = [c for c in table.columns if c.has_numbers and c not in groups and not _could_group(c, table)]
    candidates = [column for column in numeric if not column.named_as_counter]
    if not candidates:  # "steps" may be what is being scored
        candidates = [c for c in numeric if c.words & {"steps", "timesteps", "runs"} and not c.counts]
    if len(table.columns) > 1:
        candidates = [c for c in candidates if not c.counts] or [c for c in candidates if c.index or c.header]
    if not candidates:
        found = (
            f"only {_names(numeric)}, which count rather than score" if numeric else "no column of numbers"
        )
        raise InputError(f"No scores were found: there is {found}.")
    runs = [column for column in candidates if not is_statistic(column.header) or column.named_as_score]
    # "Max" alone may be a player, but not beside "Mean" or "Run 1".
    summed_up = _is_row_of_runs(runs) or any(column.words & (MEAN | SD | TOTAL) for column in candidates)
    return runs if len(runs) > 1 and summed_up else candidates


def _kind(table: Table, scores: list[Column], labels: list[Column], choices: Choices) -> str:
    labels = [column for column in labels if column.distinct > 1 or len(table.rows) == 1]
    if any(column.repeats for column in labels):
        return "groups"
    if len(table.columns) == 1 and table.header and len(headings := headings_in(table)):
        lines = table.sheet.grid.lines
        if (lines[table.rows[headings]] > lines[table.rows[headings] - 1] + 1).all():  # each after a gap
            return "blocks"
        heading = quoted(table.sheet.grid.row(int(table.rows[headings[0]]))[0])
        raise _which_layout(f"{heading} stands among the scores, so they could be", ["blocks", "list"])
    if len(scores) == 1:
        return "groups" if any(column.named_as_group for column in labels) and _few(table) else "columns"
    if not table.header and not labels:
        if len(table.rows) == 1:
            return "list"
        if len(table.rows) > table.width:
            return "columns"
        raise _which_layout("The numbers have no names, so they could be", ["columns", "rows", "list"])
    if not labels or not _few(table):
        return "columns"
    if _is_row_of_runs(scores) or table.width > MOST_COLUMNS:
        return "rows"
    if labels[0].named_as_group and _are_different_measures(scores):
        return "groups"
    if choices.score or all(re.fullmatch(r"\D*\d+", cell) for cell in labels[0].sample):
        return "rows" if labels[0].named_as_group else "columns"
    rows = quoted_list(labels[0].sample, most=3)
    raise _which_layout(f"The options could be {_names(scores, 3)}, or {rows}:", ["columns", "rows"])


def _few(table: Table) -> bool:
    return len(table.rows) <= MOST_OPTIONS


def _which_layout(opening: str, kinds: list[str]) -> Ambiguous:
    ways = listed([LAYOUTS[kind].lower() for kind in kinds], "or")
    return Ambiguous(f"{opening} {ways}. Say which.", "layout", kinds)


def _is_row_of_runs(scores: list[Column]) -> bool:
    """Headers such as 1, 2, 3 or "Run 1", "Run 2", or none at all."""
    numbered = [not c.header or (c.words <= COUNTER | SCORE and re.search(r"\d", c.header)) for c in scores]
    return len(scores) > 1 and all(numbered[1:]) and bool(numbered[0] or not scores[1].header)


def _are_different_measures(scores: list[Column]) -> bool:
    """ "reward" and "length" are; "A" and "B" are not, nor are "score A" and "score B"."""
    named = [column for column in scores if column.words & SCORE]
    if [column.words for column in named] == [{"r"}] and not {"l", "t"} & {c.header.lower() for c in scores}:
        return False  # R the language, or the option after Q
    return bool(named) and not frozenset.intersection(*(column.words for column in scores))


def _the_score(candidates: list[Column], strict: bool = False) -> Column:
    """`strict` is for columns that might be options instead, such as "Value network" and "Baseline"."""
    varied = [column for column in candidates if column.distinct > 1] or candidates
    named = [column for column in varied if column.named_as_score]
    named = [column for column in named if not strict or column.plainly_a_score]
    outright = [column for column in named if column.words == {"score"}]
    for shortlist in (varied, named, outright):
        if len(shortlist) == 1:
            return shortlist[0]
    message = f"The score could be {_names(varied, word='or')}. Say which column it is"
    message += ", or set the layout to a column per option." if strict else "."
    raise Ambiguous(message, "score", [column.name for column in varied])


def _the_group(table: Table, labels: list[Column]) -> Column:
    candidates = [column for column in labels if column.repeats] or labels
    if not candidates:
        names = [column.name for column in table.columns]
        raise Ambiguous(
            f"Say which column names the options: {_names(table.columns, word='or')}.", "group", names
        )
    first = min(candidates, key=lambda column: not column.named_as_group)
    if all(_decides(first.sample, c.sample) and _decides(c.sample, first.sample) for c in candidates):
        return first
    message = (
        f"The options could be named by {_names(candidates, word='or')}. Say which column to compare by."
    )
    raise Ambiguous(message, "group", [column.name for column in candidates])


def _names(columns: Sequence[Column], most: int = 8, word: str = "and") -> str:
    return quoted_list((column.name for column in columns), word, most)
