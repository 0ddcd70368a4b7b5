"""Tables that list each possible score once, beside how often it came."""

from collections.abc import Sequence

import numpy as np

from ..vocabulary import RUN_COUNT, word_set
from .draft import Draft, named
from .naming import RATE, VISITORS, names_a_success
from .structure import together
from .variables import Variable

_HOW_OFTEN = VISITORS | word_set("""
    count counts cnt n freq frequency occurrences responses respondents votes reviews people customers runs
    games cases total anzahl häufigkeit 次数 人数
""")
_FILLERS = word_set("number num no of # unique")
_FREQUENCY = ({"freq"}, {"frequency"}, {"häufigkeit"})
_NO_PLURALS = word_set("stars points success pass is has")
LONGEST_SCALE = 101  # different scores, as from 0 to 100
SHORTEST_SCALE = 3
MOSTLY_LISTED = 0.6  # of all scores in all groups; one that never came may have no row


def settle_frequencies(draft: Draft) -> None:
    if draft.having("frequency", "tries", "runs", "sd", "error") or draft.layout not in (None, "groups"):
        return
    if (scale := _scale_of(draft)) is None:
        return
    others = [variable for variable in draft.open if variable is not scale]
    counts = _counts_down(scale, others, draft) or _counts_across(scale, others, draft)
    if not counts:
        return
    if not _is_yes_or_no(scale):
        as_runs = [draft.choosing(score=scale, none=counts)]
        as_runs += [] if draft.having("score") else [draft.choosing(score=counts, id=scale)]
        message = f"{named(counts, most=4)} could count how often each {named([scale])} came."
        draft.doubt(message, "score", [scale, *counts], as_runs)
    draft.give("score", scale)
    draft.reasons.pop(scale, None)  # it may have seemed to number the rows
    draft.give("frequency", *counts)
    draft.give("none", *(variable for variable in draft.open if _is_a_share(variable)))


def _scale_of(draft: Draft) -> Variable | None:
    """The column that lists the scores. Beside nothing but "Frequency", it needs no telling name."""
    first, *rest = draft.stack.variables
    if (
        len(rest) == 1
        and rest[0].words in _FREQUENCY
        and draft.choices.roles.get(first.name) in (None, "score")
    ):
        return first if first.is_numeric and not first.hint else None
    scales = draft.having("score") or [variable for variable in draft.open if _could_be_a_scale(variable)]
    return scales[0] if len(scales) == 1 and _could_be_a_scale(scales[0]) else None


def _could_be_a_scale(variable: Variable) -> bool:
    if (
        not variable.is_numeric
        or variable.hint
        or not 1 < len(variable.different) + variable.is_ticked <= LONGEST_SCALE
    ):
        return False
    if variable.is_outcome:
        return True
    if any(word.endswith("s") for word in variable.words - _NO_PLURALS):  # "conversions" are counted
        return False
    is_a_flag = _is_yes_or_no(variable) and names_a_success(variable.header)
    return is_a_flag or (variable.is_whole and variable.is_named_measure)


def _is_yes_or_no(variable: Variable) -> bool:
    return variable.is_outcome or variable.is_ticked or variable.different == {0, 1}


def _is_a_share(variable: Variable) -> bool:
    return variable.is_numeric and (variable.unit == "%" or bool(variable.words and variable.words <= RATE))


def _counts_down(scale: Variable, others: Sequence[Variable], draft: Draft) -> list[Variable]:
    """One column of counts. Each group of rows has a score at most once, and the groups share scores."""
    counts = [v for v in others if v.is_numeric and v.is_count and _names_how_often(v)]
    rest = [variable for variable in others if variable not in counts and not _is_a_share(variable)]
    if len(counts) != 1 or any(variable.is_numeric and not variable.hint for variable in rest):
        return []
    keys = rest + draft.having("option", "task", "id", "day")
    groups = together([variable.labels for variable in keys], draft.stack.size)
    listed = draft.stack.size >= MOSTLY_LISTED * groups.count * scale.labels.count
    listed |= _is_yes_or_no(scale) and not groups.is_unique
    ordered = groups.count > 1 or _is_yes_or_no(scale) or _is_in_order(scale)
    return counts if listed and ordered and (groups & scale.labels).is_unique else []


def _names_how_often(variable: Variable) -> bool:
    telling = variable.words - _FILLERS
    return bool(telling) and telling <= _HOW_OFTEN


def _counts_across(scale: Variable, others: Sequence[Variable], draft: Draft) -> list[Variable]:
    """The scores run down the first column, and each option has a column of counts."""
    leads = draft.stack.variables[0] is scale and scale.labels.is_unique and not draft.having("option")
    steps = set(np.diff(scale.numbers).tolist())
    is_scale = _is_yes_or_no(scale) or (steps in ({1}, {-1}) and len(scale.numbers) >= SHORTEST_SCALE)
    are_counts = all(
        v.is_numeric and v.is_count and not (v.is_named_measure or v.words & RUN_COUNT) for v in others
    )
    return list(others) if leads and is_scale and len(others) > 1 and are_counts else []


def _is_in_order(scale: Variable) -> bool:
    steps = np.diff(scale.numbers)
    return len(scale.numbers) >= SHORTEST_SCALE and bool((steps > 0).all() or (steps < 0).all())
