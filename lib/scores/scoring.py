"""Which columns hold the scores, and how the options are laid out."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..checks import InputError, Ints
from ..words import listed, quoted, quoted_list
from .cells import kind_of
from .choices import LAYOUTS
from .grid import matching
from .kinds import are_numbered, measures_of, without_row_statistics
from .limits import MOST_NAMED
from .naming import hint_of, names_a_measure, names_an_aspect, names_the_score, score_rank
from .plan import Doubt, Plan, named
from .stack import Stack
from .table import MOST_COLUMNS
from .units import is_time
from .variables import Variable
from .vocabulary import MISHAP, words_of

ROW_HINTS = ("task", "item", "seed", "day", "repeat", "step", "number", "setting")  # these name no option
OPTION_HINTS = ("option", "name")
UNLIKE_SIZE = 10


def settle_scores(plan: Plan) -> None:
    """Afterwards every open column labels the rows."""
    if plan.stack.tables[0].width > MOST_COLUMNS and not plan.having("score"):
        _settle_long_rows(plan)
    measures = measures_of(plan)
    if plan.having("score"):
        _leave_out(plan, measures)
        if len(plan.having("score")) > 1 and not plan.layout:
            _settle_given_layout(plan)
        return
    if not measures:
        counting = [
            v for v in plan.stack.variables if v.is_numeric and plan.choices.roles.get(v.name) is None
        ]
        found = (
            f"only {named(counting)}, which count rather than score" if counting else "no column of numbers"
        )
        raise InputError(f"No scores were found: there is {found}.")
    measures = _without_the_fixed(plan, without_row_statistics(plan, measures))
    labels = [v for v in plan.open if v not in measures and not v.is_file and _varies(v, plan)]
    if len(measures) == 1 or plan.layout in ("columns", "rows", "list"):
        plan.give("score", *measures)
    elif plan.layout or _are_different_measures(measures):
        _choose_score(plan, measures, labels)
    else:
        _settle_layout(plan, measures, labels)
    if not plan.layout and len(plan.stack.variables) == 1:
        _settle_headings(plan)


def _settle_long_rows(plan: Plan) -> None:
    """Hundreds of columns can only be runs."""
    numeric = [variable for variable in plan.open if variable.is_numeric and not variable.hint]
    could_be_runs = not plan.stack.headed or plan.layout in ("rows", "list") or are_numbered(numeric)
    if not could_be_runs or not numeric or (plan.stack.size > MOST_NAMED and plan.layout != "list"):
        raise InputError(f"There are more than {MOST_COLUMNS} columns. Keep only those that matter.")
    plan.give("score", *numeric)
    _settle_given_layout(plan)
    plan.layout = plan.choices.layout or plan.layout or "rows"


def _varies(variable: Variable, plan: Plan) -> bool:
    return not variable.is_constant or (plan.stack.size == 1 and not variable.is_numeric)


def _leave_out(plan: Plan, measures: Sequence[Variable]) -> None:
    """Whole numbers that keep coming back stay open, since they may be seeds."""
    plan.give("none", *(variable for variable in measures if not _may_group(variable)))


def _may_group(variable: Variable) -> bool:
    if variable.is_named_measure or not variable.is_whole or variable.is_sparse:
        return False
    return 2 < len(set(variable.sample)) <= len(variable.sample) / 10


def _settle_given_layout(plan: Plan) -> None:
    scores = plan.having("score")
    if _is_one_line(plan.stack) and all(v.is_numeric or v.is_file for v in plan.stack.variables):
        plan.layout = "list"
    elif any(not variable.is_file for variable in plan.having("option")) or (
        _are_runs(scores) and any(v.hint in OPTION_HINTS for v in plan.open)
    ):
        plan.layout = "rows"


def _without_the_fixed(plan: Plan, measures: list[Variable]) -> list[Variable]:
    """A number that never changes is no score, unless it is one option's among others."""
    beside = [v for v in plan.open if v not in measures and not v.is_numeric and v.labels.repeats]
    beside = [v for v in beside if not v.is_file and v.hint not in ROW_HINTS] + plan.having("option")
    if plan.stack.size == 1 or not plan.stack.headed or are_numbered(measures):
        return measures
    if not beside and not _are_different_measures(measures):
        return measures
    keys = [v for v in plan.open if v not in measures and v.hint in ("task", "item", "setting")]
    reasons = {v: reason for v in measures if (reason := _why_fixed(v, keys))}
    if len(reasons) == len(measures):
        return measures
    for variable, reason in reasons.items():
        plan.explain(variable, reason)
    return [variable for variable in measures if variable not in reasons]


def _why_fixed(variable: Variable, keys: Sequence[Variable]) -> str:
    if names_the_score(variable.header):
        return ""
    if variable.is_constant:
        return "is the same in every row"
    key = next((key for key in keys if key.labels.repeats and key.labels.decides(variable.labels)), None)
    return f"follows from {quoted(key.name)}" if key else ""


def _are_different_measures(measures: Sequence[Variable]) -> bool:
    """ "reward" and "length" are, and "wall time" and "cpu time". "score A" and "score B" are not."""
    units = {"s" if is_time(v.unit) else v.unit for v in measures if v.header and v.unit}
    if len(units) > 1 or len({variable.is_outcome for variable in measures}) > 1:
        return True
    named_ones = [variable for variable in measures if names_a_measure(variable.header)]
    if all(len(v.header) == 1 for v in named_ones):  # R the language, or the option after Q
        return {"r", "l"} <= {variable.header for variable in measures}
    if len({variable.words for variable in measures}) == 1:
        return False
    shared = frozenset.intersection(*(variable.words for variable in measures))
    return not shared or all(names_an_aspect(variable.header) for variable in measures)


def by_likelihood(measures: Sequence[Variable]) -> list[Variable]:
    """Without a telling word, fractions come before whole numbers, and later columns before earlier."""

    def rank(variable: Variable) -> tuple[bool, int, bool, bool, int]:
        words, place = score_rank(variable.header), measures.index(variable)
        told = names_a_measure(variable.header)
        precision = "accuracy" not in variable.words if told else variable.is_whole
        return variable.is_sparse, words, not variable.is_outcome, precision, place if told else -place

    return sorted(measures, key=rank)


def _choose_score(plan: Plan, measures: list[Variable], labels: Sequence[Variable]) -> None:
    likeliest, *rest = by_likelihood(measures)
    plan.give("score", likeliest)
    _leave_out(plan, rest)
    rivals = [variable for variable in rest if not variable.is_sparse]
    if _stands_out(likeliest, rivals) or not rivals:
        plan.cautions += (
            [f"Judged on {named([likeliest])}, not on {named(rivals, 'or', 4)}."] if rivals else []
        )
        return
    others = [plan.choosing(score=variable) for variable in rest]
    message = f"The score could be {named(measures, 'or')}. Say which column it is."
    if not plan.having("option") and not plan.layout:
        as_options = replace(plan.choosing(score=measures), layout="columns")
        others.insert(len(others) if _are_different_measures(measures) else 0, as_options)
        if not labels:
            message = f"The score could be {named(measures, 'or')}. Say which, or choose a column per option."
    plan.doubt(message, "score", measures, others)


def _stands_out(likeliest: Variable, rivals: Sequence[Variable]) -> bool:
    """Called the score, or the only one called anything like it."""
    if likeliest.words == {"score"} and not any("score" in rival.words for rival in rivals):
        return True
    return names_the_score(likeliest.header) and not any(
        rival.is_outcome or score_rank(rival.header) <= score_rank("time") + 1 for rival in rivals
    )


def _settle_layout(plan: Plan, measures: list[Variable], labels: Sequence[Variable]) -> None:
    """Several columns that could hold one measure: they are options, or runs, or different after all."""
    could_name = [v for v in labels if v.hint not in ROW_HINTS and not v.is_date and not _counts_rows(v)]
    could_name = [v for v in could_name if v.labels.count <= MOST_NAMED] + plan.having("option")
    if not plan.stack.headed:
        _settle_headerless(plan, measures, labels)
    elif _are_runs(measures) and (could_name or any(v.hint == "task" and not v.is_numeric for v in labels)):
        plan.give("score", *measures)
        plan.layout = "rows"
    elif len(could_name) == len(labels) > 1 and _is_grid_of_tasks(plan, measures, labels):
        plan.give("score", *measures)
        plan.doubt(_which_options(measures, labels[0]), "layout", measures, _one_score_each(plan, measures))
    elif plan.having("option") or any(v.labels.repeats for v in could_name):
        _choose_score(plan, measures, labels)
    elif could_name:
        _columns_or_rows(plan, measures, could_name[0])
    else:
        _settle_columns(plan, measures)


def _is_grid_of_tasks(plan: Plan, measures: Sequence[Variable], labels: Sequence[Variable]) -> bool:
    """Every mixture of some settings has one row, and many like columns stand beside them."""
    unnamed = not any(v.hint in OPTION_HINTS for v in labels) and not plan.having("option")
    alike = len(measures) > 2 and len({variable.is_whole for variable in measures}) == 1
    return unnamed and alike and (labels[0].labels & labels[1].labels).is_unique


def _one_score_each(plan: Plan, measures: Sequence[Variable]) -> list:  # type: ignore[type-arg]
    return [plan.choosing(score=variable) for variable in by_likelihood(measures)]


def _counts_rows(variable: Variable) -> bool:
    """1, 2, 3 or "run 1", "run 2" in any language."""
    if variable.hint in OPTION_HINTS:
        return False
    if variable.is_numeric:
        return not variable.labels.repeats or variable.counts_up
    stems = {re.sub(r"\d+", "#", cell) for cell in variable.sample}
    return len(stems) == 1 and not variable.labels.repeats and "#" in stems.pop()


def _are_runs(measures: Sequence[Variable]) -> bool:
    if not are_numbered(measures):
        return False
    stem = " ".join(measures[-1].words)
    if not stem:  # 1, 2, 3 are runs, but 0.1, 0.01 and 2025, 2026 are options
        return [variable.header for variable in measures[:2]] in (["0", "1"], ["1", "2"])
    return names_a_measure(stem) or hint_of(stem, numeric=True) in ROW_HINTS


def _which_options(measures: Sequence[Variable], label: Variable) -> str:
    rows = quoted_list(dict.fromkeys(label.sample), most=3)
    return f"The options could be {named(measures, most=3)}, or {rows}: a column per option or a row per option. Say which."


def _columns_or_rows(plan: Plan, measures: list[Variable], label: Variable) -> None:
    plan.give("score", *measures)
    by_row = label.hint == "option" or are_numbered(measures) or len(measures) > plan.stack.size
    plan.layout = "rows" if by_row else None
    others = [replace(plan.choosing(score=measures), layout=kind) for kind in ("columns", "rows")]
    others += [plan.choosing(score=variable, option=label) for variable in by_likelihood(measures)]
    plan.doubts.append(Doubt(_which_options(measures, label), "layout", ["columns", "rows"], others))


def _settle_columns(plan: Plan, measures: list[Variable]) -> None:
    """A column per option, though the first may be the seed or the size."""
    first, *rest = measures
    if _looks_like_an_id(first, rest):
        plan.give("score", *rest)
        message = f"{named([first])} is unlike the other columns. Say whether it holds scores."
        plan.doubt(
            message, "score", measures, [plan.choosing(score=measures), *_one_score_each(plan, measures)]
        )
    elif any(_are_far_apart(first, other) for other in rest):
        plan.give("score", *measures)
        message = f"{named(measures, most=4)} could be options, or different measures. Say which."
        plan.doubt(message, "score", measures, _one_score_each(plan, measures))
    else:
        plan.give("score", *measures)


def _looks_like_an_id(first: Variable, rest: Sequence[Variable]) -> bool:
    if not first.is_whole or len(first.numbers) < 3 or not first.labels.is_unique:
        return False
    if len(first.header) == len(rest[0].header) == 1 or first.words & rest[0].words:
        return False
    rises = (
        first.only_rises and len(first.numbers) >= 5 and not all(v.only_rises and v.is_whole for v in rest)
    )
    return rises or not any(other.is_whole for other in rest) or (len(rest) > 1 and _is_odd_one(first, rest))


def _is_odd_one(first: Variable, rest: Sequence[Variable]) -> bool:
    spreads = [np.ptp(other.numbers) for other in rest]
    return bool(np.ptp(first.numbers) > UNLIKE_SIZE * max(spreads))


def _are_far_apart(a: Variable, b: Variable) -> bool:
    """Whole numbers beside fractions of quite another size."""
    small, large = sorted(float(np.abs(variable.numbers).mean()) for variable in (a, b))
    return a.is_whole != b.is_whole and large > UNLIKE_SIZE * small and not a.words & b.words


def _is_one_line(stack: Stack) -> bool:
    return not stack.headed and stack.size == len(stack.tables)


def _settle_headerless(plan: Plan, measures: list[Variable], labels: Sequence[Variable]) -> None:
    names = [variable for variable in labels if not variable.is_numeric and not variable.is_date]
    alike = all(measures[0].is_like(variable) for variable in measures)
    if len(labels) > 1 and _is_grid_of_tasks(plan, measures, labels):
        plan.give("score", *measures)
        others = [replace(plan.choosing(score=measures), layout="rows"), *_one_score_each(plan, measures)]
        plan.doubt("The columns have no names. Say what they are.", "layout", measures, others)
    elif names and (not alike or any(variable.labels.repeats for variable in labels)):
        _choose_score(plan, measures, labels)
        plan.doubts[-1:] = [
            replace(doubt, others=[replace(plan.choosing(score=measures), layout="rows"), *doubt.others])
            for doubt in plan.doubts[-1:]
        ]
    else:
        plan.give("score", *measures)
        if names and plan.stack.size <= MOST_NAMED:
            plan.layout = "rows"
        elif _is_one_line(plan.stack):
            plan.layout = "list"
        elif plan.stack.size <= len(measures):
            plan.layout = "rows" if plan.stack.size < len(measures) else None
            _doubt_layout(plan, "The numbers have no names, so they could be", ["columns", "rows", "list"])
        elif not alike:
            message = "The columns have no names, and their numbers are unlike. Say which hold the scores."
            plan.doubt(message, "score", measures, _one_score_each(plan, measures))


def _doubt_layout(plan: Plan, opening: str, kinds: list[str]) -> None:
    ways = listed([LAYOUTS[kind].lower() for kind in kinds], "or")
    others = [replace(plan.choices, layout=kind) for kind in kinds]
    plan.doubts.append(Doubt(f"{opening} {ways}. Say which.", "layout", kinds, others))


def headings_in(variable: Variable) -> Ints:
    """In a single column, the places of words that could each name the scores below them."""
    cells = variable.cells
    words = np.flatnonzero(matching(cells, r"^\pL"))
    names = cells.take(words[:MOST_NAMED]).to_pylist()
    unlike = len({variable.header, *names}) == len(words) + 1
    fit = all(kind_of(name) == "text" and not words_of(name) & MISHAP for name in names)
    return words if unlike and fit and (np.diff([-1, *words, len(cells)]) > 2).all() else words[:0]


def _settle_headings(plan: Plan) -> None:
    (variable,), table = plan.stack.variables, plan.stack.tables[0]
    if not variable.header or not len(headings := headings_in(variable)):
        return
    plan.layout, lines = "blocks", table.sheet.grid.lines
    if not (lines[table.rows[headings]] > lines[table.rows[headings] - 1] + 1).all():  # each after a gap
        heading = quoted(variable.cells[int(headings[0])].as_py())
        _doubt_layout(plan, f"{heading} stands among the scores, so they could be", ["blocks", "list"])
