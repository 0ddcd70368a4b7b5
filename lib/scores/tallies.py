"""Tables whose rows sum up many runs: a mean with its sd, or wins out of tries."""

from collections.abc import Sequence

import numpy as np

from .kinds import are_numbered
from .naming import (
    DRAWS,
    FAILURES,
    LOSSES,
    RATE,
    RUN_COUNT,
    TRIES,
    WINS,
    names_a_cost,
    names_the_score,
    score_rank,
    spread_named,
)
from .plan import KEYS, Plan, named
from .scoring import by_likelihood
from .structure import Grouping, together
from .variables import Variable
from .vocabulary import MEAN, is_statistic, word_set

TALLIES = ("tries", "runs", "sd", "error")
FEWEST_TRIES = 20  # unnamed numbers below this are likelier to be scores
AMOUNTS = word_set("revenue spend cost sales amount price value income profit length size tokens bytes")


def settle_tallies(plan: Plan) -> None:
    numeric = [v for v in plan.open if v.is_numeric and not v.is_outcome]
    scores = plan.having("score")
    if plan.layout in ("rows", "list", "blocks") or (plan.plain and (scores or plan.layout)):
        return
    if not scores and (record := record_in(numeric)):
        plan.give("score", *record.values())
        plan.give(
            "none",
            *(variable for variable in numeric if variable not in record.values() and not variable.hint),
        )
    elif not plan.having("tries") and not are_numbered([v for v in numeric if not is_statistic(v.header)]):
        _settle_summary(plan, numeric)
    if not plan.is_summary and len(plan.having("score")) < 2:
        _settle_counts(plan, numeric)


def record_in(variables: Sequence[Variable]) -> dict[float, Variable]:
    """The columns that count games won, drawn and lost, by what such a game scores."""
    found = {
        points: variable
        for points, words in ((1.0, WINS), (0.5, DRAWS), (0.0, LOSSES))
        for variable in variables
        if variable.words and variable.words <= words and variable.is_count
    }
    spelled_out = len(found) == 3 or all(len(variable.header) > 1 for variable in found.values())
    counted = any(variable.numbers.max(initial=0) > 1 for variable in found.values())
    return found if {0.0, 1.0} <= set(found) and spelled_out and counted else {}


def _row_labels(plan: Plan, but: Sequence[Variable] = ()) -> Grouping:
    """Rows that no label tells apart are together."""
    labels = [v for v in plan.open if v not in but and (not v.is_numeric or v.hint)] + plan.having(*KEYS)
    return together([variable.labels for variable in labels], plan.stack.size)


def _settle_summary(plan: Plan, numeric: list[Variable]) -> None:
    spreads = [variable for variable in numeric if spread_named(variable.header)]
    counts = _run_counts(plan, numeric)
    rest = [variable for variable in numeric if variable not in spreads + counts and not variable.hint]
    means = plan.having("score") or _means(plan, rest, spreads)
    told = bool(plan.having("runs", "sd", "error"))
    if told and not means:
        means = by_likelihood([v for v in rest if v.words & MEAN] or rest)
    if not means or not (told or _has_summaries(plan, means, spreads, counts, rest)):
        return
    if not plan.having("score"):
        means = _choose_means(plan, means)
    plan.is_summary = True
    for mean in means:
        spread = spread_of(mean, spreads, plan)
        if spread and not {"sd", "error"} & plan.given:
            plan.give(spread_named(spread.header), spread)
    if counts and not plan.having("runs"):
        plan.give("runs", counts[0])
    plan.give("none", *(v for v in rest + spreads + counts if v not in plan.roles))


def _run_counts(plan: Plan, numeric: Sequence[Variable]) -> list[Variable]:
    """An "n" that is all that tells an option's rows apart is the size of the problem."""
    counts = [v for v in numeric if v.words & (RUN_COUNT | TRIES) and not v.words & (MEAN | FAILURES)]
    counts = [v for v in counts if v.is_count and v.numbers.min() >= 1 and not spread_named(v.header)]

    def is_a_size(variable: Variable) -> bool:
        apart = _row_labels(plan, but=counts)
        return variable.hint == "setting" and not apart.is_unique and (apart & variable.labels).is_unique

    return sorted((v for v in counts if not is_a_size(v)), key=lambda v: bool(v.words & {"size", "total"}))


def _means(plan: Plan, rest: Sequence[Variable], spreads: Sequence[Variable]) -> list[Variable]:
    """Those called a mean, or else those that stand just before an sd."""
    variables = plan.stack.variables
    split = {mean for table in plan.stack.tables for mean in getattr(table, "spreads", ())}
    if split:
        return [variable for variable in rest if variable.name in split]
    before = [variables[variables.index(spread) - 1] for spread in spreads]
    return [v for v in rest if v.words & MEAN] or [
        v for v in rest if v in before and not is_statistic(v.header)
    ]


def _has_summaries(
    plan: Plan,
    means: Sequence[Variable],
    spreads: Sequence[Variable],
    counts: Sequence[Variable],
    rest: Sequence[Variable],
) -> bool:
    """A mean for each seed, or for each step of a log, is simply that run's score."""
    labels = [v for v in plan.open if v not in counts] + plan.having(*KEYS)
    per_run = any(v.hint in ("seed", "repeat", "step", "item") and not v.is_constant for v in labels)
    if per_run or plan.having("id") or not _row_labels(plan, but=counts).is_unique:
        return False
    if any(spread_of(mean, spreads, plan) for mean in means):
        return True
    if len(plan.having("score")) > 1 or not all(mean.words & MEAN for mean in means):
        return False
    alone = all(variable in means or is_statistic(variable.header) for variable in rest)
    one_label = sum(not v.is_numeric and not v.is_constant for v in labels) <= 1
    return bool(counts) or (alone and one_label and len(means) == 1)


def spread_of(mean: Variable, spreads: Sequence[Variable], plan: Plan) -> Variable | None:
    """The sd that shares its words, or else one with no words of its own that comes after it."""
    variables = plan.stack.variables

    def own_words(variable: Variable) -> frozenset[str]:
        stock = MEAN | {"std", "standard", "err", "error"}
        return frozenset(word for word in variable.words - stock if not spread_named(word))

    def distance(spread: Variable) -> tuple[bool, bool, int]:
        gap = variables.index(spread) - variables.index(mean)
        return gap < 0, spread_named(spread.header) != "sd", abs(gap)

    def comes_next(spread: Variable) -> bool:
        between = variables[variables.index(mean) + 1 : variables.index(spread)]
        return all(is_statistic(v.header) or v.words & {"error", "n"} for v in between)

    same = [spread for spread in spreads if own_words(spread) == own_words(mean)]
    bare = [spread for spread in spreads if not own_words(spread) and comes_next(spread)]
    return min(same or bare, key=distance, default=None)


def _choose_means(plan: Plan, means: list[Variable]) -> list[Variable]:
    """Several means are different measures, or else a column per option."""
    likeliest = by_likelihood(means)
    by_column = len(means) > 1 and not any(v.is_named_measure for v in means) and not plan.having("option")
    by_column = by_column and not any(variable.hint == "option" for variable in plan.open)
    chosen = means if by_column else likeliest[:1]
    plan.give("score", *chosen)
    if len(means) > 1:
        others = [plan.choosing(score=mean) for mean in likeliest] + [plan.choosing(score=means)]
        plan.doubt(
            f"The score could be {named(means, 'or')}. Say which column it is.", "score", means, others
        )
    return chosen


def is_rate(variable: Variable) -> bool:
    """A share of the tries, and not a count of them."""
    if variable.unit in ("%", "％"):
        return True
    return (
        not variable.unit
        and not variable.is_whole
        and bool(variable.words & RATE or variable.numbers.max() <= 1)
    )


def _fits_within(wins: Variable, tries: Variable) -> bool:
    if wins is tries or wins.words & (AMOUNTS | TRIES) or not len(wins.numbers) or wins.numbers.min() < 0:
        return False
    if is_rate(wins):
        return bool(wins.numbers.max() <= 100)
    timed = names_a_cost(wins.header) and not wins.words & FAILURES
    return wins.is_count and not timed and not (wins.sampled > tries.sampled).any()


def _settle_counts(plan: Plan, numeric: list[Variable]) -> None:
    """Wins never exceed tries, and each row is all there is for its option, day or task."""
    free = [v for v in numeric if v.hint in ("", "setting") or v.words & (RUN_COUNT | TRIES) - {"n"}]
    bases = plan.having("tries") or [v for v in free if v.is_count and _could_be_tries(v, plan, free)]
    pairs = [(w, t) for t in bases for w in plan.having("score") or free if _fits_within(w, t)]
    if not pairs or (plan.having("tries") and plan.having("score")):
        return
    pairs.sort(key=lambda pair: _rank_of_counts(*pair))
    wins, tries = pairs[0]
    sure = plan.having("tries") or [t for t in bases if _is_named_tries(t, wins)]
    if len(sure) > 1 or (not sure and plan.having("score") and not _dwarfs(tries, wins)):
        return
    if not sure and not _dwarfs(tries, wins):
        return
    rivals = [v for v in free if v not in (wins, tries) and not _restates(v, wins, tries) and not v.hint]
    if not sure or (rivals and not plan.having("score")):
        others = [plan.choosing(score=w, tries=t) for w, t in pairs[1:]]
        others += [
            plan.choosing(score=v, none=[o for o in free if o is not v]) for v in (wins, *rivals, tries)
        ]
        message = f"{named([wins])} could be counted out of {named([tries])}. Say what the score is."
        plan.doubt(message, "score", [wins, *rivals, tries], others)
    plan.give("score", wins)
    plan.give("tries", tries)
    plan.give("none", *(variable for variable in free if variable not in plan.roles and not variable.hint))


def _could_be_tries(variable: Variable, plan: Plan, free: Sequence[Variable]) -> bool:
    if variable.words & TRIES:
        return True
    if variable.counts_up or (variable.is_named_measure and not variable.words & RUN_COUNT):
        return False
    labels = [v for v in plan.open if not v.is_numeric] + plan.having("option")
    if any(label.hint in ("task", "item") for label in labels) and not any(
        v.hint == "option" for v in labels
    ):
        return False  # a column per option
    counted = any(v.hint in ("seed", "repeat", "step") and v not in free for v in plan.open)
    one_each = _row_labels(plan, but=free).is_unique and bool(labels or plan.stack.size == 1)
    few = bool(variable.words & RUN_COUNT) or (len(free) <= 3 and not counted and plan.stack.headed)
    return one_each and few


def _is_named_tries(tries: Variable, wins: Variable) -> bool:
    if tries.words & TRIES:
        return True
    counted = names_the_score(wins.header) and not wins.words & {
        "score",
        "points",
        "reward",
        "value",
        "result",
    }
    return (
        bool(tries.words & RUN_COUNT - {"size"})
        and counted
        and (not is_rate(wins) or bool(wins.words & RATE))
    )


def _dwarfs(tries: Variable, wins: Variable) -> bool:
    """Whether unnamed columns look like counts: many tries, and clearly fewer wins."""
    if tries.numbers.min() < FEWEST_TRIES or len(tries.header) == len(wins.header) == 1:
        return False
    if is_rate(wins):
        return bool(wins.unit or tries.words & RUN_COUNT or not wins.is_named_measure)
    return bool(wins.numbers.sum() < tries.numbers.sum() * 2 / 3) and not wins.words & tries.words


def _rank_of_counts(wins: Variable, tries: Variable) -> tuple[bool, bool, int, float, float]:
    """The widest base, and the last step of a funnel."""
    unnamed = not tries.words & (TRIES | RUN_COUNT)
    return unnamed, is_rate(wins), score_rank(wins.header), -tries.numbers.sum(), wins.numbers.sum()


def _restates(other: Variable, wins: Variable, tries: Variable) -> bool:
    """The rate that the counts give, or the tries that were not won."""
    if np.array_equal(other.sampled, tries.sampled - wins.sampled, equal_nan=True):
        return True
    rate = wins.sampled / np.maximum(tries.sampled, 1)
    return any(np.allclose(other.sampled, rate * scale, rtol=0.05, equal_nan=True) for scale in (1, 100))
