"""What the remaining labels are: ids, tasks, days, or nothing that could change the answer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..words import quoted, quoted_list
from .limits import MOST_NAMED, MOST_TASKS
from .options import columns_are_options
from .plan import Doubt, Plan, named
from .structure import differ_in_scale, moves_scores, moves_the_gap
from .variables import Variable

# Of several ids the first of these is the run: episodes are repeats within a seed, seeds within a question.
_ID_ORDER = ("item", "seed", "day", "", "number", "repeat", "step")
COUNTING = ("repeat", "step")
FEW_KINDS = 12  # up to this many uneven labels describe the rows, as a country does; more are ids
FEWEST_IDS = 5  # fewer unnamed numbers could well be settings


def settle_repeats(plan: Plan) -> None:
    if plan.plain and (plan.given & {"option"} or plan.layout or columns_are_options(plan)):
        _pool_the_rest(plan)
    for variable in plan.open:
        if variable.is_constant:
            plan.explain(variable, "is the same in every row")
    _explain_restatements(plan)
    _settle_metrics(plan)
    people = _explain_the_unshared(plan)
    _settle_tasks(
        plan, [variable for variable in plan.open if variable.hint in ("task", "setting", "option", "name")]
    )
    _explain_descriptions(plan)
    _settle_uneven(plan, people)
    _settle_tasks(plan, [variable for variable in plan.open if _looks_like_tasks(variable, plan)])
    _settle_day(plan)
    _settle_id(plan)
    _explain_restatements(plan)
    for variable in plan.open:
        plan.explain(variable, "tells repeats apart")


def _pool_the_rest(plan: Plan) -> None:
    tasks = [v for v in plan.open if v.hint == "task" and not v.is_constant and not v.is_numeric]
    if tasks and not plan.given and not plan.layout and plan.stack.size <= MOST_NAMED:
        message = "The table could have a column per option or a row per option. Say which."
        others = [replace(plan.choices, layout=kind) for kind in ("columns", "rows")]
        plan.doubts.append(Doubt(message, "layout", ["columns", "rows"], others))
    plan.give("none", *plan.open)


def _is_shared(variable: Variable, plan: Plan) -> bool:
    """Whether the options have its labels in common."""
    return columns_are_options(plan) or variable.labels.crosses(plan.grouping("option"))


def _repeats_within(variable: Variable, plan: Plan) -> bool:
    return (plan.grouping("option", "task") & variable.labels).count < plan.stack.size


def _explain_restatements(plan: Plan) -> None:
    keys = plan.having("option", "task")
    cells = plan.grouping("option", "task")
    for variable in plan.open if keys else ():
        if cells.decides(variable.labels):
            sole = [key for key in keys if key.labels.decides(variable.labels)]
            if sole or not cells.is_unique or plan.having("task"):
                plan.explain(variable, f"follows from {named(sole[:1] or keys)}")


def _settle_metrics(plan: Plan) -> None:
    """Rows that hold different measures are judged one measure at a time."""
    for variable in plan.open:
        if variable.hint == "metric" and variable.name not in plan.choices.where:
            values = [value for value in variable.labels.names[:MOST_NAMED].to_pylist() if value]
            message = f"The rows also differ by {named([variable])}. Say which to use: {quoted_list(values, 'or', 4)}."
            others = [replace(plan.choices, where={**plan.choices.where, variable.name: v}) for v in values]
            plan.doubts.insert(0, Doubt(message, "where", values, others, variable.name))
            plan.give("task", variable)


def _explain_the_unshared(plan: Plan) -> bool:
    """Labels that neither repeat nor pair. Says whether one of them makes each row a person or an item."""
    people = False
    for variable in plan.open:
        if variable.name in plan.choices.where:
            plan.give("none", variable)
        elif (
            not _is_shared(variable, plan)
            and not _repeats_within(variable, plan)
            and not _is_lone_series(variable, plan)
        ):
            people |= variable.hint == "item"
            plan.explain(variable, "is different in every row")
    return people


def _is_lone_series(variable: Variable, plan: Plan) -> bool:
    """One option's counts or summaries, a row for each day or task."""
    return (plan.is_summary or bool(plan.having("tries"))) and not plan.grouping("option").is_unique


def _settle_tasks(plan: Plan, candidates: Sequence[Variable]) -> None:
    """The finest come first, so that a family of tasks is seen to follow from them."""
    for variable in sorted(candidates, key=lambda v: (v.hint != "task", -v.labels.count)):
        if variable in plan.roles or not _could_be_tasks(variable, plan):
            continue
        if not variable.hint or variable.hint == "option" or plan.plain:
            _doubt_role(plan, variable, "task")
        plan.give("task", variable)
        _explain_restatements(plan)


def _could_be_tasks(variable: Variable, plan: Plan) -> bool:
    if (plan.grouping("task") & variable.labels).count > MOST_TASKS:
        return False
    alone = plan.grouping("option").count == 1
    if not (alone or _is_shared(variable, plan)):
        return False
    if plan.is_summary or plan.having("tries"):
        return True
    if variable.is_numeric and variable.counts_up and variable.words <= {"game", "test", "n", "id", "no"}:
        return differ_in_scale(variable.labels, plan.having("score")[0].values)  # game 1, 2, 3 are runs
    wins_or_losses = np.isin(plan.having("score")[0].numbers, (0, 1)).all()
    single = not _repeats_within(variable, plan)
    return not (single and (wins_or_losses or (variable.hint == "name" and not _differs(variable, plan))))


def _differs(variable: Variable, plan: Plan) -> bool:
    return differ_in_scale(variable.labels, plan.having("score")[0].values)


def _looks_like_tasks(variable: Variable, plan: Plan) -> bool:
    """Without a telling name: problems of different sizes, or a few names with many runs each."""
    if _is_day(variable):
        return False
    if plan.is_summary or plan.having("tries"):
        return variable.hint not in ("seed", *COUNTING)
    if variable.hint or variable.is_clock:
        return False
    if _differs(variable, plan) or (variable.is_numeric and not variable.is_whole):
        return True
    if variable.is_numeric or (variable.is_prose and variable.labels.count > FEW_KINDS):
        return False
    others = [v for v in plan.open if v is not variable and v.hint in ("seed", "item")] + plan.having("id")
    return bool(others) or (variable.labels.count <= FEW_KINDS and _repeats_within(variable, plan))


def _explain_descriptions(plan: Plan) -> None:
    """A question's topic adds nothing once the runs are paired by question."""
    items = [v for v in plan.open if v.hint == "item" or (not v.is_numeric and not v.hint and not v.is_file)]
    items = [v for v in items if _is_shared(v, plan) and not v.is_date and not v.is_clock] + plan.having("id")
    for variable in plan.open:
        finer = (v for v in items if v is not variable and plan.roles.get(v) != "none")
        item = next(
            (v for v in finer if v.labels.decides(variable.labels) and _outranks(v, variable, plan)), None
        )
        if item and _is_shared(variable, plan):
            plan.explain(variable, f"follows from {quoted(item.name)}")


def _outranks(item: Variable, other: Variable, plan: Plan) -> bool:
    if item in plan.roles:
        return True
    return other.hint not in ("seed", "item") or (item.labels.matches(other.labels) and item.hint == "item")


def _is_day(variable: Variable) -> bool:
    return variable.is_date or variable.hint == "day"


def _is_by_design(variable: Variable, plan: Plan) -> bool:
    cells = plan.grouping("option", "task") & variable.labels
    in_stretches = 2 * cells.stretches <= plan.stack.size and cells.stretches == cells.count
    few_rows = cells.count > len(cells.codes) / 2 and not variable.labels.repeats
    return (cells.is_even and not few_rows) or in_stretches or cells.is_unique


def _settle_uneven(plan: Plan, people: bool) -> None:
    """Labels that fall on the rows as if by chance, such as each visitor's country or each game's ending."""
    for variable in plan.open:
        if variable.hint or variable.is_file or _is_day(variable) or plan.is_summary or plan.having("tries"):
            continue
        if people:
            plan.explain(variable, "describes each row")
        elif not _is_by_design(variable, plan):
            _settle_one_uneven(plan, variable)


def _settle_one_uneven(plan: Plan, variable: Variable) -> None:
    labels, options = variable.labels, plan.grouping("option", "task")
    if not labels.repeats or (variable.is_prose and labels.count > FEW_KINDS):
        plan.explain(variable, "holds remarks")
    elif not variable.is_numeric and (labels.count > FEW_KINDS or not _is_shared(variable, plan)):
        return
    elif options.count > 1 and moves_the_gap(labels, options, plan.having("score")[0].values):
        _doubt_role(plan, variable, "id" if variable.is_numeric else "none", always=True)
        plan.give("id" if variable.is_numeric else "none", variable)
    else:
        plan.give("none", variable)
        plan.cautions += (
            [] if variable.is_numeric else [f"Rows of every {named([variable])} are taken together."]
        )


def _settle_day(plan: Plan) -> None:
    """Days pair runs that nothing else does."""
    days = [variable for variable in plan.open if _is_day(variable)]
    tallied = plan.is_summary or bool(plan.having("tries"))
    ids = [v for v in plan.open if v not in days and _is_id(v, plan) and v.hint not in COUNTING]
    for variable in days:
        if plan.having("day", "id") or (ids and not tallied):
            plan.explain(variable, "only tells the time")
        elif plan.having("task"):
            continue
        elif _is_shared(variable, plan) or (tallied and plan.grouping("option").count == 1):
            plan.give("day", variable)
        else:
            plan.explain(variable, "only tells the time")
            if plan.grouping("option").count > 1:
                plan.cautions.append("The options ran on different days, so a gap may be due to the days.")


def _is_id(variable: Variable, plan: Plan) -> bool:
    """A count that starts again for each option pairs nothing, unless rows share its numbers."""
    if _repeats_within(variable, plan):
        return True
    return _is_shared(variable, plan) and variable.hint not in COUNTING


def _settle_id(plan: Plan) -> None:
    if plan.having("id"):
        return
    candidates = [variable for variable in plan.open if _is_id(variable, plan)]
    if plan.having("day"):
        candidates = []
    if not candidates:
        return
    nested = [v for v in candidates if not _is_shared(v, plan) and v.hint not in COUNTING]
    if nested and plan.grouping("option").count > 1:
        coarsest = min(nested, key=lambda variable: variable.labels.count)
        cells = plan.grouping("option", "task") & coarsest.labels
        candidates = [v for v in candidates if cells.decides(v.labels)]
    best = min(map(_id_rank, candidates))
    tied = [variable for variable in candidates if _id_rank(variable) == best]
    chosen = _the_run(tied, plan)
    if len(tied) > 1 or not _is_plainly_an_id(chosen, plan):
        _doubt_role(
            plan, chosen, "id", rivals=[variable for variable in candidates if variable is not chosen]
        )
    plan.give("id", chosen)
    for variable in candidates:
        if (
            variable is not chosen
            and not variable.hint
            and len(tied) == 1
            and _repeats_within(variable, plan)
        ):
            _doubt_role(plan, variable, "none")


def _id_rank(variable: Variable) -> tuple[int, bool]:
    hint = variable.hint if variable.hint in _ID_ORDER else "item"
    return _ID_ORDER.index(hint), variable.is_numeric or variable.is_file


def _the_run(tied: Sequence[Variable], plan: Plan) -> Variable:
    """The fewest ids are the safest, unless only others show in the scores."""
    if len(tied) == 1:
        return tied[0]
    scores, options = plan.having("score")[0].values, plan.grouping("option", "task")

    def shows(variable: Variable) -> bool:
        rest = scores
        for other in tied:
            cells = options & other.labels
            rest = rest if other is variable or cells.decides(variable.labels) else cells.centred(rest)
        return _repeats_within(variable, plan) and moves_scores(variable.labels, options, rest)

    return min(tied, key=lambda v: (not shows(v), v.labels.count, v.is_numeric and v.counts_up))


def _is_plainly_an_id(variable: Variable, plan: Plan) -> bool:
    if variable.hint:
        return True
    if variable.is_file:
        return False
    single = not _repeats_within(variable, plan)
    compared = plan.grouping("option").count > 1 or columns_are_options(plan)
    many = variable.labels.count > MOST_NAMED or (single and variable.labels.count >= FEWEST_IDS)
    return compared and (many or (single and columns_are_options(plan)))


def _doubt_role(
    plan: Plan, variable: Variable, role: str, rivals: Sequence[Variable] = (), always: bool = False
) -> None:
    if plan.is_told_enough and not always:
        return
    others = [plan.choosing(id=rival) for rival in rivals]
    others += [plan.choosing(**{other: variable}) for other in ("task", "id") if other != role]
    if not columns_are_options(plan) or variable.is_file:
        others += [plan.choosing(option=variable), plan.choosing(option=[*plan.having("option"), variable])]
    else:
        others += [plan.choosing(score=[*plan.having("score"), variable])] if variable.is_numeric else []
    if variable.is_file and columns_are_options(plan):
        others = [replace(other, layout="columns") for other in others]
    others.append(plan.choosing(none=variable))
    examples = variable.labels.names[:MOST_NAMED].to_pylist()
    message = (
        f"The rows also differ by {named([variable])} ({quoted_list(examples, most=4)}). Say what that means."
    )
    plan.doubts.append(Doubt(message, "where", examples, others, variable.name))
