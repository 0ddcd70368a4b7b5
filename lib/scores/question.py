"""One question for all that is in doubt. Each reply is a whole reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from ..checks import InputError
from .account import reading_of
from .choices import Ambiguous, Choices, Reply
from .limits import MOST_NAMED
from .plan import Plan
from .stack import Stack
from .suggest import plans_for

MOST_REPLIES = 12
FEW_REPLIES = 4  # each takes a pass over the labels
MANY_LABELS = 2_000_000


def question_about(plans: Sequence[Plan], stacks: Sequence[Stack]) -> Ambiguous:
    labels = sum(stack.size * sum(not v.is_numeric for v in stack.variables) for stack in stacks)
    most = MOST_REPLIES if labels < MANY_LABELS else FEW_REPLIES
    replies: dict[str, Reply] = {}
    for reading in islice(_readings(plans, stacks), 2 * most):
        label = "; ".join(dict.fromkeys(map(reading_of, reading)))
        if label not in replies and (not replies or _is_possible(reading)):
            replies[label] = Reply(label, _settled(reading))
        if len(replies) == most:
            break
    first = next(doubt for plan in plans for doubt in plan.doubts)
    return Ambiguous(first.message, first.choice, first.candidates, first.column, list(replies.values()))


def _readings(plans: Sequence[Plan], stacks: Sequence[Stack]) -> Iterator[Sequence[Plan]]:
    """The likeliest, then the next likeliest for each doubt in turn."""
    doubts = [doubt for plan in plans for doubt in plan.doubts]
    if all(doubt.stands for doubt in doubts):
        yield plans
    for others in zip_longest(*(plan.offers for plan in plans), *(doubt.others for doubt in doubts)):
        for choices in filter(None, others):
            try:
                yield plans_for([s.narrowed(choices.where, False) for s in stacks], choices, plans[0].plain)
            except InputError:
                continue


def _is_possible(plans: Sequence[Plan]) -> bool:
    def options(plan: Plan) -> int:
        columns = len(plan.having("score")) if plan.has_option_columns else 1
        rows = plan.stack.size if plan.layout == "rows" and not plan.having("option") else 1
        return columns * rows * plan.grouping("option").count

    return sum(map(options, plans)) <= MOST_NAMED + 1


def _settled(plans: Sequence[Plan]) -> Choices:
    """Choices that leave no doubt.

    Columns that explain themselves are left open if possible, so that they are asked about should they
    come to matter when runs are added.
    """
    layout = next((plan.layout for plan in plans if plan.layout), None)
    every = {variable.name: role for plan in plans for variable, role in plan.roles.items()}
    explained = {variable.name for plan in plans for variable in plan.reasons}
    begun = replace(plans[0].choices, layout=layout)
    fewer = begun.with_roles({name: role for name, role in every.items() if name not in explained})
    try:
        again = plans_for([plan.stack for plan in plans], fewer, plans[0].plain)
    except InputError:
        return begun.with_roles(every)
    same = [plan.roles for plan in again] == [plan.roles for plan in plans]
    return fewer if same and not any(plan.doubts for plan in again) else begun.with_roles(every)
