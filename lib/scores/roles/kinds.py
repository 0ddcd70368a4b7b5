"""Which columns measure something, which label the rows, and which do neither."""

from collections.abc import Sequence

import numpy as np

from ..vocabulary import MEAN, STATISTIC, TOTAL, is_statistic, words_of
from .draft import Draft
from .naming import CONTRASTS, ROW_HINTS, names_a_statistic, names_a_status_code, score_rank, spread_named
from .variables import FEWEST_STEPS, Variable

ALWAYS_LABELS = ("item", "seed", "day", "repeat", "step", "number", "metric")  # hints, over whole numbers
LONG_STRETCH = 5  # rows, on average, for which a value must hold to look like a setting
MOST_SETTINGS = 20  # different fractions, such as learning rates
FEWEST_CLOCKED = 10
FEWEST_RICH = 10  # different scores, beside which two or three values stand out
MOST_GROUPS = 3  # coded as numbers, in a column with no telling name
MOST_PEERS = 20  # columns that each column is held against
ROW_SLACK = 0.02  # of a row's range, by which its sum or mean may be off


def set_aside_the_idle(draft: Draft) -> None:
    """Columns that can be neither a score nor a label."""
    for variable in draft.open:
        if not any(variable.sample):
            draft.explain(variable, "is empty")
        elif _is_timestamp(variable, draft):
            draft.explain(variable, "only tells the time")
        elif _is_remark(variable):
            draft.explain(variable, "holds remarks")
        elif variable.hint == "unit":
            draft.explain(variable, "gives the unit")
        elif _is_row_number(variable, draft):
            draft.explain(variable, "only numbers the rows")


def _is_timestamp(variable: Variable, draft: Draft) -> bool:
    """But one that is shared by a batch of rows may be their id."""
    if variable.is_numeric and not any(v.is_numeric for v in draft.stack.variables if v is not variable):
        return False
    if variable.is_clock:
        return variable.is_numeric or not (variable.labels.repeats and variable.labels.is_even)
    elapsed = variable.words == {"t"} and len(variable.numbers) >= FEWEST_CLOCKED
    return elapsed and variable.only_rises


def _is_remark(variable: Variable) -> bool:
    if variable.is_numeric or variable.is_file:
        return variable.is_whole and names_a_status_code(variable.header)
    return variable.hint == "remark" or (variable.is_sparse and variable.labels.blank >= 0)


def _is_row_number(variable: Variable, draft: Draft) -> bool:
    """Seeds, questions and scores may happen to run 1, 2, 3 as well."""
    if not variable.is_numeric or not variable.numbers_the_rows or variable.is_named_measure:
        return False
    if sum(other.is_numeric for other in draft.stack.variables) == 1:
        return False
    if variable.hint:
        return variable.hint in ("repeat", "step", "number") and not _is_shared_id(variable, draft)
    if variable.header == "A":  # beside B
        return False
    leads = variable.columns[0] is not None and variable.columns[0].index == 0
    return variable.counts_up or (leads and (draft.stack.size > 2 or not variable.header))


def _is_shared_id(variable: Variable, draft: Draft) -> bool:
    """An id that runs alike through several files, or beside a column per option, pairs their rows."""
    stack = draft.stack
    if len(stack.tables) > 1:
        return bool(variable.words & {"id", "idx"}) and len({len(table.rows) for table in stack.tables}) == 1
    full = all(len(v.numbers) == len(v.sample) for v in stack.variables)
    return "id" in variable.words and len(stack.variables) > 2 and full


def measures_of(draft: Draft) -> list[Variable]:
    """The open columns that could be the score. Other open columns label the rows."""
    numeric = [variable for variable in draft.open if variable.is_numeric]
    around = [variable for variable in draft.having("score") + numeric if not variable.hint]
    labelled = any(not v.is_numeric and not v.is_file for v in draft.open) or bool(draft.having("option"))
    measures = [variable for variable in numeric if not _is_label(variable, around, labelled)]
    if measures or draft.having("score"):
        groups = _hidden_groups(draft, measures)
        return [variable for variable in measures if variable is not groups]
    last_resort = [v for v in numeric if not v.hint or (_may_be_scored(v) and not v.counts_up)]
    return last_resort[-1:]


def _hidden_groups(draft: Draft, measures: Sequence[Variable]) -> Variable | None:
    """Where nothing else could name options, two or three values beside a richer score may."""
    labels = [v for v in draft.open if v not in measures and v.hint not in ROW_HINTS and not v.is_date]
    if draft.having("option") or draft.layout or any(v.is_file or v.labels.repeats for v in labels):
        return None
    scores = draft.having("score") or measures
    likeliest = min(scores, key=lambda v: (score_rank(v.header), -len(v.different)))
    if len(draft.having("score")) > 1 or len(likeliest.different) < FEWEST_RICH:
        return None
    few = (v for v in measures if 1 < len(v.different) <= MOST_GROUPS and not v.is_sparse)
    return next((v for v in few if not v.is_named_measure and not v.is_named_like(likeliest)), None)


def _may_be_scored(variable: Variable) -> bool:
    """Steps are counted off in a log, but scored in a maze."""
    plural = variable.words & {"steps", "timesteps", "runs"}
    return bool(plural) or variable.hint in ("option", "task", "setting", "name")


def _is_label(variable: Variable, around: Sequence[Variable], labelled: bool) -> bool:
    """`around` are the columns of numbers that no word marks as labels."""
    others = [other for other in around[:MOST_PEERS] if other is not variable]
    twins = [other for other in others if _are_twins(variable, other)]
    if variable.hint in ALWAYS_LABELS:
        return not (twins and len(variable.header) == 1 and not variable.counts_up)
    if variable.hint:
        return _is_designed(variable) or _lives_up_to_its_hint(variable, others)
    if variable.is_outcome or variable.is_named_measure or is_statistic(variable.header):
        return False
    if variable.words and variable.words <= CONTRASTS and not (labelled or variable.numbers_the_rows):
        return False
    if not others or (not labelled and (twins == others or len(variable.sample) < FEWEST_STEPS)):
        return False
    return variable.counts_up or _is_designed(variable)


def _lives_up_to_its_hint(variable: Variable, others: Sequence[Variable]) -> bool:
    """It may instead be one of several options, like K among J and L, or Policy beside Random."""
    if not others or any(other.unit == variable.unit != "" for other in others):
        return False
    if variable.hint == "option" and (variable.unit or variable.is_outcome) and variable.labels.repeats:
        return not all(other.is_outcome and not other.is_named_measure for other in others)  # 7b, 13b
    plausible = variable.is_whole or variable.hint == "setting"
    if any(other.is_named_measure for other in others):
        return plausible and (variable.hint != "setting" or variable.labels.is_even)
    if variable.only_rises and plausible:
        return len(variable.header) > 1 or variable.header.islower() or variable.counts_up
    return variable.is_whole and not any(variable.is_like(other) for other in others)


def _are_twins(a: Variable, b: Variable) -> bool:
    """Two columns of ratings, or of wins, draw on the same few values."""
    return 2 * len(a.different & b.different) >= max(len(a.different), len(b.different))


def _is_designed(variable: Variable) -> bool:
    """Numbers that someone set, such as seeds or sizes, come up equally often or in long stretches."""
    if variable.is_sparse or (not variable.is_whole and len(set(variable.sample)) > MOST_SETTINGS):
        return False
    labels = variable.labels
    if not labels.repeats:
        return False
    usual = np.median(labels.sizes)
    if labels.is_even and usual > (1 if variable.is_whole or variable.hint else 2):
        return True
    shared_out = 2 * labels.sizes.max() <= len(labels.codes) or labels.stretches == labels.count
    return bool(shared_out and LONG_STRETCH * labels.stretches <= len(labels.codes))


def without_row_statistics(draft: Draft, measures: list[Variable]) -> list[Variable]:
    """The measures, but for those that sum up the others in their row."""
    runs = [variable for variable in measures if not names_a_statistic(variable.header)]
    # "Max" may be a player and "std" a library, but not beside "Mean" or "Run 1".
    summed_up = any(v.words & (MEAN | TOTAL) for v in measures if v not in runs) or are_numbered(runs)
    if len(runs) < 2 or not summed_up:
        runs = measures
    if any(variable.words & MEAN for variable in runs):
        runs = [variable for variable in runs if not spread_named(variable.header)] or runs
    runs = [v for v in runs if not any(_is_statistic_of(v, other) for other in runs[:MOST_PEERS])]
    if len(runs) > 2 and not runs[-1].is_named_measure and _sums_up(runs[-1], runs[:-1]):
        runs = runs[:-1]
    for variable in measures:
        if variable not in runs:
            draft.explain(variable, "sums up other numbers")
    return runs


def _is_statistic_of(variable: Variable, other: Variable) -> bool:
    """As "reward__MAX" is of "reward"."""
    if not other.is_named_measure or not variable.header.startswith(other.header):
        return False
    ending = words_of(variable.header.removeprefix(other.header))
    return bool(ending) and ending <= STATISTIC


def _sums_up(last: Variable, others: Sequence[Variable]) -> bool:
    """Whether it is each row's sum or mean, or how two columns compare, but for rounding."""
    parts = np.array([other.sampled for other in others])
    whole = ~np.isnan(parts).any(axis=0) & ~np.isnan(last.sampled)
    parts, found = parts[:, whole], last.sampled[whole]
    if np.count_nonzero(np.ptp(parts, axis=0)) < 2:
        return False
    slack = ROW_SLACK * min(np.median(np.ptp(parts, axis=0)), np.ptp(found))
    made = [parts.sum(axis=0), parts.mean(axis=0)]
    for a, b in (parts, parts[::-1]) if len(parts) == 2 and len(found) >= FEWEST_STEPS else ():
        made += [b - a, *((b / a, 100 * (b - a) / a, 100 * (a - b) / a) if a.all() else ())]
    return any((np.abs(found - figures) <= slack).all() for figures in made)


def are_numbered(variables: Sequence[Variable]) -> bool:
    """Headers such as 1, 2, 3 or "Run 1", "Run 2"."""
    numbered = [variable.header for variable in variables if any(map(str.isdigit, variable.header))]
    stems = {variable.words for variable in variables[1:]}
    return len(variables) > 1 and len(numbered) >= max(len(variables) - 1, 2) and len(stems) == 1
