"""Which column says what one run is, and pairs it with the other options' runs."""

from collections.abc import Sequence
from dataclasses import replace

from ..words import quoted_list
from .limits import MOST_NAMED
from .naming import COUNTING_HINTS, ID_HINTS
from .plan import Doubt, Plan, named
from .structure import moves_scores
from .variables import Variable

# Of several ids the first of these is the run: episodes are repeats within a seed, seeds within a question.
_ID_ORDER = ("item", "seed", "day", "", "number", "repeat", "step")
FEWEST_IDS = 5  # fewer unnamed labels could well be settings


def settle_day(plan: Plan) -> None:
    """Days pair runs that nothing else does."""
    days = [variable for variable in plan.open if variable.is_day]
    ids = [
        v for v in plan.open if v not in days and v.hint not in COUNTING_HINTS and _pairs_or_groups(v, plan)
    ]
    tasks = plan.having("task") or [variable for variable in plan.open if variable.hint == "task"]
    for variable in days:
        if plan.having("day", "id") or (ids and not plan.is_tallied):
            plan.explain(variable, "only tells the time")
        elif tasks and not plan.is_tallied:
            continue
        elif not tasks and (
            plan.shares(variable) or (plan.is_tallied and plan.grouping("option").count == 1)
        ):
            plan.give("day", variable)
        else:
            plan.explain(variable, "only tells the time")
            if plan.grouping("option").count > 1 and not plan.shares(variable):
                plan.cautions.append("The options ran on different days, so a gap may be due to the days.")


def _pairs_or_groups(variable: Variable, plan: Plan) -> bool:
    """A count that starts again for each option pairs nothing, unless rows share its numbers."""
    if plan.repeats(variable):
        return True
    counts = variable.hint == "step" or (variable.hint == "repeat" and variable.is_unbroken_count)
    numbers_rows = plan.has_option_columns and variable.is_numbered_text and variable.is_unbroken_count
    return plan.shares(variable) and not counts and not (numbers_rows and not variable.hint)


def settle_id(plan: Plan) -> None:
    if plan.having("id", "day") or plan.is_summary:
        _caution_about_pooling(plan)
        return
    candidates = _coarsest([variable for variable in plan.open if _pairs_or_groups(variable, plan)], plan)
    if not candidates:
        return
    best = min(map(_rank, candidates))
    tied = [variable for variable in candidates if _rank(variable) == best]
    chosen = _the_run(tied, plan)
    rivals = [variable for variable in candidates if variable is not chosen]
    unexplained = [variable for variable in rivals if not variable.hint and plan.repeats(variable)]
    if len(tied) > 1 or not _is_plainly_an_id(chosen, plan):
        doubt_role(plan, chosen, "id", rivals)
    elif unexplained:
        doubt_role(plan, unexplained[0], "none")
    plan.give("id", chosen)


def _caution_about_pooling(plan: Plan) -> None:
    """Counts for each kind of visitor are added up by day."""
    for variable in plan.open:
        if plan.having("day") and variable.hint not in COUNTING_HINTS and plan.repeats(variable):
            plan.give("none", variable)
            plan.cautions.append(f"Rows of every {named([variable])} are taken together.")


def _coarsest(candidates: list[Variable], plan: Plan) -> list[Variable]:
    """Where each option has participants of its own, nothing within a participant is a run."""
    own = [v for v in candidates if not plan.shares(v) and v.hint not in COUNTING_HINTS]
    if not own or plan.grouping("option").count == 1:
        return candidates
    coarsest = min(own, key=lambda variable: variable.labels.count)
    cells = plan.cells_with(coarsest)
    return [variable for variable in candidates if cells.decides(variable.labels)]


def _rank(variable: Variable) -> tuple[int, bool]:
    hint = variable.hint if variable.hint in _ID_ORDER else "item"
    return _ID_ORDER.index("day" if variable.is_date else hint), variable.is_numeric or variable.is_file


def _the_run(tied: Sequence[Variable], plan: Plan) -> Variable:
    """The fewest ids are the safest, unless only others show in the scores."""
    if len(tied) == 1:
        return tied[0]
    scores, options = plan.having("score")[0].values, plan.grouping("option", "task")

    def shows(variable: Variable) -> bool:
        rest = scores
        for other in tied:
            cells = options & other.labels
            rest = rest if cells.decides(variable.labels) else cells.centred(rest)
        return plan.repeats(variable) and moves_scores(variable.labels, options, rest)

    return min(tied, key=lambda v: (not shows(v), v.labels.count, v.is_numeric and v.counts_up))


def _is_plainly_an_id(variable: Variable, plan: Plan) -> bool:
    if variable.hint in (*ID_HINTS, "name", "task") or variable.is_day:
        return True
    single, labels = not plan.repeats(variable), variable.labels.count
    if plan.has_option_columns:
        return not variable.is_file and (single or labels > MOST_NAMED)
    compared = plan.grouping("option").count > 1 and not variable.is_file
    return compared and (labels > MOST_NAMED or (single and labels >= FEWEST_IDS))


def doubt_role(
    plan: Plan, variable: Variable, role: str, rivals: Sequence[Variable] = (), always: bool = False
) -> None:
    """Ask whether the column has this role, unless the user has said what is compared."""
    if plan.is_told_enough and not always:
        return
    others = [plan.choosing(id=rival) for rival in rivals]
    others += [plan.choosing(**{other: variable}) for other in ("task", "id", "none") if other != role]
    if not plan.has_option_columns:
        others += [plan.choosing(option=variable), plan.choosing(option=[*plan.having("option"), variable])]
    elif variable.is_numeric:
        others.append(plan.choosing(score=[variable, *plan.having("score")]))
    else:
        others.append(replace(plan.choosing(score=plan.having("score"), option=variable), layout="columns"))
    examples = variable.labels.names[:MOST_NAMED].to_pylist()
    message = f"The rows also differ by {named([variable])} ({quoted_list(examples, most=4)})."
    plan.doubts.append(Doubt(f"{message} Say what that means.", "where", examples, others, variable.name))
