"""A role for every column: the user's choices first, and the likeliest reading of the rest."""

from collections.abc import Sequence

from .choices import Choices
from .counts import settle_counts, settle_record
from .kinds import set_aside_the_idle
from .known import Known
from .layout import settle_scores
from .options import settle_option
from .plan import Plan
from .repeats import settle_repeats
from .stack import Stack
from .summaries import settle_summary


def plans_for(stacks: Sequence[Stack], choices: Choices, plain: bool) -> list[Plan]:
    """A table is passed over if others have the score that was asked for, or if none of it is to be used."""
    plans = [Plan.begun(stack, choices, plain) for stack in stacks]
    if any(plan.having("score") for plan in plans):
        plans = [plan for plan in plans if plan.having("score") or (plan.open and not choices.strict)]
    for plan in plans:
        settle(plan)
    return plans


def settle(plan: Plan) -> None:
    if plan.stack.known:
        _settle_known(plan, plan.stack.known)
        return
    set_aside_the_idle(plan)
    if _may_be_tallied(plan):
        settle_record(plan)
        settle_summary(plan)
        settle_counts(plan)
    settle_scores(plan)
    settle_option(plan)
    settle_repeats(plan)


def _may_be_tallied(plan: Plan) -> bool:
    """A program that names the score wants that column's numbers as they are."""
    if plan.plain and (plan.having("score") or plan.layout):
        return False
    return plan.layout not in ("list", "blocks") and (plan.layout != "rows" or bool(plan.having("score")))


def _settle_known(plan: Plan, known: Known) -> None:
    """In one file the benchmarks are the options. Among files that share them, they are tasks."""
    benchmark = plan.stack.find(known.benchmark)
    files = next((variable for variable in plan.open if variable.is_file), None)
    if benchmark and benchmark not in plan.roles:
        shared = files is not None and (benchmark.labels & files.labels).count > benchmark.labels.count
        if files and (shared or plan.having("task")) and not plan.having("option"):
            plan.give("option", files)
        if not plan.having("option"):
            plan.give("option", benchmark)
        elif benchmark.is_constant:
            plan.explain(benchmark, "is the same in every row")
        else:
            plan.give("task", benchmark)
    elif files and benchmark:
        plan.give("task" if plan.roles[benchmark] == "option" else "option", files)
    own_score = all(known.roles.get(variable.name) == "score" for variable in plan.having("score"))
    for name, role in known.roles.items():
        variable = plan.stack.find(name)
        if variable and variable not in plan.roles and role not in plan.given and (own_score or role != "sd"):
            plan.give(role, variable)
    plan.give("none", *plan.open)
    plan.is_summary = bool(plan.having("runs", "sd", "error"))
