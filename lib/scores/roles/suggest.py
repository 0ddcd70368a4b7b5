"""A role for every column: the user's choices first, and the likeliest reading of the rest."""

from collections.abc import Sequence

from ..choices import Choices
from ..tables.known import Known
from .counts import doubt_running_totals, settle_counts, settle_record
from .draft import Draft
from .fairness import doubt_quick_failures, doubt_totals
from .frequencies import settle_frequencies
from .kinds import set_aside_the_idle
from .layout import settle_scores
from .options import settle_option
from .repeats import settle_repeats
from .stack import Stack
from .summaries import settle_summary


def drafts_for(stacks: Sequence[Stack], choices: Choices, plain: bool) -> list[Draft]:
    """A table is passed over if others have the score that was asked for, or if none of it is to be used."""
    drafts = [Draft.begun(stack, choices, plain) for stack in stacks]
    if any(draft.having("score") for draft in drafts):
        drafts = [draft for draft in drafts if draft.having("score") or (draft.open and not choices.strict)]
    for draft in drafts:
        settle(draft)
    return drafts


def settle(draft: Draft) -> None:
    if draft.stack.known:
        _settle_known(draft, draft.stack.known)
        return
    set_aside_the_idle(draft)
    if _may_be_tallied(draft):
        settle_frequencies(draft)
    if _may_be_tallied(draft) and not draft.having("frequency"):
        settle_record(draft)
        settle_summary(draft)
        settle_counts(draft)
    settle_scores(draft)
    settle_option(draft)
    settle_repeats(draft)
    doubt_running_totals(draft)
    doubt_totals(draft)
    doubt_quick_failures(draft)


def _may_be_tallied(draft: Draft) -> bool:
    """A program that names the score wants that column's numbers as they are."""
    if draft.having("per") or (draft.plain and (draft.having("score") or draft.layout)):
        return False
    return draft.layout not in ("list", "blocks") and (draft.layout != "rows" or bool(draft.having("score")))


def _prefer_a_shared_measure(draft: Draft, known: Known) -> None:
    """One file may have been measured in more ways than another, as with JMH's modes."""
    measures = [variable for name in known.units if (variable := draft.stack.find(name)) in draft.open]
    shared = next((variable for variable in measures if variable and all(variable.columns)), None)
    if shared and not draft.having("score"):
        draft.give("score", shared)


def _settle_known(draft: Draft, known: Known) -> None:
    """In one file the benchmarks are the options. Among files that share them, they are tasks."""
    benchmark = draft.stack.find(known.benchmark)
    files = next((variable for variable in draft.open if variable.is_file), None)
    if benchmark and benchmark not in draft.roles:
        shared = files is not None and (benchmark.labels & files.labels).count > benchmark.labels.count
        if files and (shared or draft.having("task")) and not draft.having("option"):
            draft.give("option", files)
        if not draft.having("option"):
            draft.give("option", benchmark)
        elif benchmark.is_constant:
            draft.explain(benchmark, "is the same in every row")
        else:
            draft.give("task", benchmark)
    elif files and benchmark:
        draft.give("task" if draft.roles[benchmark] == "option" else "option", files)
    _prefer_a_shared_measure(draft, known)
    own_score = all(known.roles.get(variable.name) == "score" for variable in draft.having("score"))
    for name, role in known.roles.items():
        variable = draft.stack.find(name)
        if (
            variable
            and variable not in draft.roles
            and role not in draft.given
            and not (role == "score" and draft.having("score"))
            and (own_score or role != "sd")
        ):
            draft.give(role, variable)
    draft.give("none", *draft.open)
    draft.is_summary = bool(draft.having("runs", "sd", "error"))
