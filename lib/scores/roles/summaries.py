"""Tables whose rows each sum up many runs by a mean, perhaps with an sd and a count."""

from collections.abc import Sequence
from dataclasses import replace

from ..vocabulary import MEAN, RUN_COUNT, is_statistic
from .draft import KEYS, Draft, named
from .kinds import are_numbered
from .naming import (
    COUNTING_HINTS,
    DRAWN_GAMES,
    FAILURES,
    LOST_GAMES,
    TRIES,
    WON_GAMES,
    could_be_the_score,
    spread_named,
)
from .scoring import are_different_measures, by_likelihood
from .variables import Variable

PER_RUN_HINTS = ("seed", "item", *COUNTING_HINTS)


def settle_summary(draft: Draft) -> None:
    numeric = [variable for variable in draft.open if variable.is_numeric and not variable.is_outcome]
    plain = [
        variable for variable in numeric if not is_statistic(variable.header) and not _is_split(variable)
    ]
    if draft.having("tries") or are_numbered(plain):
        return  # counts, or the runs themselves are there too
    spreads = [variable for variable in numeric if spread_named(variable.header)]
    counts = _run_counts(draft, numeric)
    rest = [variable for variable in numeric if variable not in spreads + counts and not variable.hint]
    means = draft.having("score") or _means(draft, rest, spreads)
    if draft.having("runs", "sd", "error"):
        means = means or rest
    elif not means or not _sum_up_runs(draft, means, spreads, counts):
        _suspect_a_summary(draft, numeric)
        return
    draft.is_summary = True
    for mean in draft.having("score") or _choose_means(draft, means):
        spread = spread_of(mean, spreads, draft)
        if spread and not {"sd", "error"} & draft.given:
            draft.give(spread_named(spread.header), spread)
    if counts and not draft.having("runs"):
        draft.give("runs", *(mean.partner_among(counts) for mean in draft.having("score")))
    unused = [v for v in plain if v in rest and v not in draft.roles and not v.words & {"error", "n"}]
    draft.pass_over([variable for variable in unused if could_be_the_score(variable.header)])
    draft.give("none", *(variable for variable in rest + spreads + counts if variable not in draft.roles))


def _run_counts(draft: Draft, numeric: Sequence[Variable]) -> list[Variable]:
    """An "n" that is all that tells an option's rows apart is the size of the problem."""
    counts = [v for v in numeric if v.words & (RUN_COUNT | TRIES) and not v.words & (MEAN | FAILURES)]
    counts = [v for v in counts if len(v.words) == 1 or not v.words & (WON_GAMES | DRAWN_GAMES | LOST_GAMES)]
    counts = [v for v in counts if v.is_count and v.numbers.min() >= 1 and not spread_named(v.header)]

    def is_a_size(variable: Variable) -> bool:
        if variable.words & {"size", "total"} and not variable.words <= RUN_COUNT | {"sample"}:
            return True
        apart = draft.told_apart(but=counts)
        return variable.hint == "setting" and not apart.is_unique and (apart & variable.labels).is_unique

    return [variable for variable in counts if not is_a_size(variable)]


def _means(draft: Draft, rest: Sequence[Variable], spreads: Sequence[Variable]) -> list[Variable]:
    """Those called a mean, and those that stand just before an sd."""
    variables = draft.stack.variables
    before = [variables[variables.index(spread) - 1] for spread in spreads]
    called = [variable for variable in rest if variable.words & MEAN]
    if any(map(_is_split, called)):  # hyperfine's "Relative" has a ± too
        return called
    unclaimed = [s for s in spreads if not any(spread_of(mean, [s], draft) for mean in called)]
    beside = [
        v for v in rest if v in before and not is_statistic(v.header) and spread_of(v, unclaimed, draft)
    ]
    return [variable for variable in rest if variable in called + beside]


def _sum_up_runs(
    draft: Draft, means: Sequence[Variable], spreads: Sequence[Variable], counts: Sequence[Variable]
) -> bool:
    """A mean for each seed, or for each step of a log, is simply that run's score."""
    labels = [variable for variable in draft.open if variable not in counts] + draft.having(*KEYS)
    per_run = any(variable.hint in PER_RUN_HINTS and not variable.is_constant for variable in labels)
    counted_off = "only numbers the rows" in draft.reasons.values() and not any(
        not v.is_numeric for v in labels
    )
    if per_run or counted_off or draft.having("id") or not draft.told_apart(but=counts).is_unique:
        return False
    if any(spread_of(mean, spreads, draft) for mean in means):
        return True
    if len(draft.having("score")) > 1 or not all(mean.words & MEAN for mean in means):
        return False
    others = [v for v in labels if v not in means and not is_statistic(v.header) and not v.is_constant]
    return bool(counts) or (len(means) == 1 and len(others) <= 1 and not any(v.is_date for v in others))


def spread_of(mean: Variable, spreads: Sequence[Variable], draft: Draft) -> Variable | None:
    """The sd that shares its words, or else one with no words of its own that comes after it."""
    variables = draft.stack.variables

    def distance(spread: Variable) -> tuple[bool, bool, int]:
        gap = variables.index(spread) - variables.index(mean)
        return gap < 0, spread_named(spread.header) != "sd", abs(gap)

    def comes_next(spread: Variable) -> bool:
        between = variables[variables.index(mean) + 1 : variables.index(spread)]
        after = variables.index(spread) > variables.index(mean)
        return after and all(is_statistic(v.header) or v.words & {"error", "n"} for v in between)

    split = [table.spreads.get(mean.name) for table in mean.tables]
    same = [spread for spread in spreads if spread.name in split]
    same = same or [spread for spread in spreads if _own_words(spread) == _own_words(mean)]
    fewer = _own_words(mean) if mean.words & MEAN else frozenset()
    part = [spread for spread in spreads if _own_words(spread) <= fewer and comes_next(spread)]
    return min(same or part, key=distance, default=None)


def _own_words(variable: Variable) -> frozenset[str]:
    stock = MEAN | {"standard", "st", "dev", "err", "error", variable.unit}
    return frozenset(word for word in variable.words - stock if not spread_named(word))


def _choose_means(draft: Draft, means: list[Variable]) -> list[Variable]:
    """Several means are different measures, or a column per option, or a column per task."""
    likeliest = by_likelihood(means)
    chosen = likeliest[:1] if len(means) == 1 or are_different_measures(means) else means
    draft.give("score", *chosen)
    if len(means) == 1:
        _doubt_spread(draft, means[0])
        return chosen
    hints = {variable.hint for variable in draft.open if not variable.is_numeric}
    if len(chosen) > 1 and hints == {"task"} and not draft.having("option"):
        return chosen
    if len(chosen) > 1 and (draft.having("option") or any(v.hint == "option" for v in draft.open)):
        draft.layout = draft.layout or "rows"
    others = [draft.choosing(score=mean) for mean in likeliest]
    ways = [replace(draft.choosing(score=means), layout=layout) for layout in ("columns", "rows")]
    message = f"{named(means)} could be different measures, options or tasks. Say what to judge."
    draft.doubt(message, "score", means, ways + others if len(chosen) > 1 else others + ways)
    return chosen


def _is_split(mean: Variable) -> bool:
    """Whether its cells were written as mean ± sd."""
    return any(mean.name in table.spreads for table in mean.tables)


def _doubt_spread(draft: Draft, mean: Variable) -> None:
    """ "std" beside "boost" is another option."""
    if mean.words & MEAN or mean.is_named_measure:
        return
    counted = any(variable.words & (RUN_COUNT - {"size"}) for variable in draft.open)
    for other in draft.open:
        if other.words == {"std"} and not draft.given and not counted:
            message = f"{named([other])} could be the sd of {named([mean])}, or another option. Say which."
            draft.doubt(message, "score", [mean, other], [draft.choosing(score=[mean, other])])


def _suspect_a_summary(draft: Draft, numeric: Sequence[Variable]) -> None:
    """A name, a whole number and two smaller and smaller numbers may be a count, a mean and an sd."""
    labels = [variable for variable in draft.open if not variable.is_numeric and not variable.is_file]
    if len(numeric) != 3 or draft.given or not labels or not draft.stack.headed:
        return
    count = next((v for v in (numeric[0], numeric[-1]) if v.is_count and v.numbers.min() > 1), None)
    mean, sd = [variable for variable in numeric if variable is not count][:2]
    if count is None or sd.is_whole or sd.is_named_measure or sd.unit != mean.unit or count.hint:
        return
    if (
        draft.told_apart(but=numeric).is_unique
        and ((sd.sampled > 0) & (sd.sampled < abs(mean.sampled))).all()
    ):
        others = [draft.choosing(score=mean, runs=count, error=sd), draft.choosing(score=numeric)]
        others += [draft.choosing(score=v, none=[o for o in numeric if o is not v]) for v in numeric]
        message = (
            f"{named([count, mean, sd])} could be a number of runs, a mean and an sd. Say what they are."
        )
        draft.doubt(message, "score", numeric, others)
        draft.roles |= {mean: "score", count: "runs", sd: "sd"}
        draft.is_summary = True
