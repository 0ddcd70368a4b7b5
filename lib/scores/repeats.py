"""What the remaining labels are: tasks, days, ids, or nothing that could change the answer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..words import quoted, quoted_list
from .ids import doubt_role, settle_day, settle_id
from .limits import MOST_NAMED, MOST_TASKS
from .naming import COUNTING_HINTS, ID_HINTS
from .plan import Doubt, Plan, named
from .structure import differ_in_scale, moves_scores
from .uneven import FEW_KINDS, settle_uneven
from .variables import Variable

MANY_QUESTIONS = 30  # this many problems that are passed or failed are questions, and not tasks


def settle_repeats(plan: Plan) -> None:
    if plan.plain and ("option" in plan.given or plan.layout or plan.has_option_columns):
        _pool_the_rest(plan)
    for variable in plan.open:
        if variable.name in plan.choices.where:
            plan.give("none", variable)
        elif variable.is_constant:
            plan.explain(variable, "is the same in every row")
    _explain_restatements(plan)
    if plan.is_tallied:
        settle_day(plan)
    _settle_tasks(plan, [v for v in plan.open if v.hint in ("task", "setting", "option", "name")])
    _settle_metrics(plan)
    settle_uneven(plan)
    _explain_the_unshared(plan)
    _explain_descriptions(plan)
    _settle_batches(plan)
    _settle_tasks(plan, [v for v in plan.open if not v.is_numeric and _looks_like_tasks(v, plan)])
    _explain_descriptions(plan)
    _settle_tasks(plan, [v for v in plan.open if v.is_numeric and _looks_like_tasks(v, plan)])
    settle_day(plan)
    settle_id(plan)
    for variable in plan.open:
        plan.explain(variable, "tells repeats apart")


def _pool_the_rest(plan: Plan) -> None:
    tasks = [v for v in plan.open if v.hint == "task" and not v.is_constant and not v.is_numeric]
    if tasks and not plan.given and not plan.layout and plan.stack.size <= MOST_NAMED:
        message = "The table could have a column per option or a row per option. Say which."
        others = [replace(plan.choices, layout=kind) for kind in ("columns", "rows")]
        plan.doubts.append(Doubt(message, "layout", ["columns", "rows"], others))
    plan.give("none", *plan.open)


def _explain_restatements(plan: Plan) -> None:
    keys, cells = plan.having("option", "task"), plan.grouping("option", "task")
    for variable in plan.open if keys else ():
        if cells.decides(variable.labels):
            sole = [key for key in keys if key.labels.decides(variable.labels)]
            plan.explain(variable, f"follows from {named(sole[:1] or keys)}")
        elif variable.hint not in ID_HINTS and not variable.is_day and cells.nearly_decides(variable.labels):
            if not plan.having("task") and not variable.is_numeric:
                continue
            plan.explain(variable, f"nearly follows from {named(keys)}")
            if not variable.is_numeric:
                plan.cautions.append(f"A few rows that differ in {named([variable])} are taken together.")


def _settle_metrics(plan: Plan) -> None:
    """Rows that hold different measures are judged one measure at a time."""
    for variable in plan.open:
        if variable.hint == "metric" and not plan.has_option_columns:
            values = [value for value in variable.labels.names[:MOST_NAMED].to_pylist() if value]
            message = f"The rows also differ by {named([variable])}."
            message += f" Say which to use: {quoted_list(values, 'or', 4)}."
            others = [replace(plan.choices, where={**plan.choices.where, variable.name: v}) for v in values]
            plan.doubts.insert(0, Doubt(message, "where", values, others, variable.name, stands=False))
            plan.give("task", variable)


def _explain_the_unshared(plan: Plan) -> None:
    """Labels that neither repeat nor pair."""
    one_series = plan.is_tallied and plan.grouping("option").count == 1
    for variable in plan.open:
        if not (plan.shares(variable) or plan.repeats(variable) or one_series or variable.is_day):
            plan.explain(variable, "is different in every row")


def _settle_tasks(plan: Plan, candidates: Sequence[Variable]) -> None:
    """The finest come first, so that a family of tasks is seen to follow from them."""
    for variable in sorted(candidates, key=lambda v: (v.hint != "task", v.is_numeric, -v.labels.count)):
        if variable in plan.roles or not _could_be_tasks(variable, plan):
            continue
        if not variable.hint or variable.hint == "option" or plan.plain:
            doubt_role(plan, variable, "task")
        plan.give("task", variable)
        _explain_restatements(plan)


def _could_be_tasks(variable: Variable, plan: Plan) -> bool:
    if plan.having("day") or (plan.grouping("task") & variable.labels).count > MOST_TASKS:
        return False
    alone = plan.grouping("option").count == 1 and not plan.has_option_columns
    if not (plan.shares(variable) or (alone and (plan.is_tallied or plan.repeats(variable)))):
        return False
    if plan.is_tallied:
        return True
    single = not plan.repeats(variable)
    if np.isin(plan.having("score")[0].numbers, (0, 1)).all():
        return not single and variable.labels.count < MANY_QUESTIONS
    return not (single and variable.hint == "name" and not _differs(variable, plan))


def _differs(variable: Variable, plan: Plan) -> bool:
    return differ_in_scale(variable.labels, plan.having("score")[0].values)


def _looks_like_tasks(variable: Variable, plan: Plan) -> bool:
    """Without a telling name: problems of different sizes, or a few names with many runs each."""
    if variable.is_day or variable.is_clock:
        return False
    if plan.is_tallied:
        return variable.hint not in ("seed", "item", *COUNTING_HINTS)
    if variable.hint:
        return variable.hint == "metric"
    if _differs(variable, plan) or (variable.is_numeric and not variable.is_whole):
        return True
    if variable.is_numeric or variable.is_numbered_text or not plan.repeats(variable):
        return False
    others = [v for v in plan.open if v.hint in ("seed", "item")] + plan.having("id")
    return variable.labels.count <= FEW_KINDS or (bool(others) and not variable.is_prose)


def _explain_descriptions(plan: Plan) -> None:
    """A question's topic adds nothing once the runs are paired by question."""
    for variable in plan.open:
        finer = (
            v for v in plan.having("id") + plan.open if v is not variable and _outranks(v, variable, plan)
        )
        item = next((v for v in finer if (plan.grouping("task") & v.labels).decides(variable.labels)), None)
        if item and plan.shares(variable):
            plan.explain(variable, f"follows from {quoted(item.name)}")


def _outranks(item: Variable, other: Variable, plan: Plan) -> bool:
    """Whether it is the likelier of the two to say which question or seed a row is about."""
    if not plan.shares(item):
        return False
    if item in plan.roles:
        return True
    if other.hint in ("seed", "item"):
        return item.hint == "item" and item.labels.matches(other.labels)
    if item.hint == "repeat":
        return other.is_numeric and not other.hint and other.labels.count > item.labels.count
    words = not (item.hint or item.is_numeric or item.is_file or item.is_date or item.is_clock)
    return item.hint in ("seed", "item") or (words and item.labels.count > other.labels.count)


def _settle_batches(plan: Plan) -> None:
    """Files that have the same options and score alike are likeliest to be more runs of them."""
    files = next((variable for variable in plan.open if variable.is_file), None)
    if files is None or plan.is_tallied or files.is_numbered_text:
        return
    cells = plan.grouping("option", "task")
    if not any(moves_scores(files.labels, cells, score.values) for score in plan.having("score")[:2]):
        doubt_role(plan, files, "none")
        plan.give("none", files)
        plan.cautions.append("Each option’s runs in all the files are taken together.")
