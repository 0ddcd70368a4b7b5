"""Labels that fall on the rows as if by chance, such as each visitor's country or each game's ending."""

from .draft import Draft, named
from .ids import doubt_role
from .structure import MOSTLY, differ_in_scale, mixes_differ, moves_scores, moves_the_gap
from .variables import Variable

FEW_KINDS = 12  # up to this many uneven labels describe the rows; more are ids
OWN_ROWS = 0.9  # of the rows have a visitor of their own, if each row is a visitor
SEED_SIZES = 3  # seeds may differ this many times in their numbers of rows, where a measure has rare values


def settle_uneven(draft: Draft) -> None:
    if draft.is_tallied:
        return
    people = any(_is_a_row_each(variable, draft) for variable in draft.open if variable.hint == "item")
    for variable in draft.open:
        hinted = variable.hint and not variable.is_clock and not falls_by_chance(variable, draft)
        if hinted or variable.is_file or variable.is_day:
            continue
        if _follows_an_item(variable, draft):
            continue
        if not draft.shares(variable) and not draft.cells_with(variable).repeats:
            draft.explain(variable, "only describes each row")
        elif not variable.labels.repeats:
            continue
        elif people or not _is_by_design(variable, draft):
            _settle_one(draft, variable, people)


def falls_by_chance(variable: Variable, draft: Draft) -> bool:
    """A visitor's "language" or "system" is a trait, though such a word could name an option."""
    if draft.is_tallied or variable.is_numeric or variable.hint != "option":
        return False
    return draft.repeats(variable) and not _is_by_design(variable, draft)


def _is_a_row_each(variable: Variable, draft: Draft) -> bool:
    return variable.labels.count > OWN_ROWS * draft.stack.size and not draft.has_option_columns


def _follows_an_item(variable: Variable, draft: Draft) -> bool:
    finer = (v for v in draft.having("id") + draft.open if v.labels.count > variable.labels.count)
    return any(v.labels.decides(variable.labels) and draft.shares(v) for v in finer)


def _is_by_design(variable: Variable, draft: Draft) -> bool:
    """Each option has each label equally often, or in one stretch. Two values are even too easily."""
    cells = draft.cells_with(variable)
    if variable.is_numeric and set(variable.numbers) <= {0, 1}:
        return cells.stretches == cells.count
    if not cells.repeats and not cells.is_unique and variable.is_prose and not _is_complete(variable, draft):
        return False  # answers, a few of which happen to be the same
    return cells.is_even or (cells.stretches == cells.count and cells.repeats)


def _is_complete(variable: Variable, draft: Draft) -> bool:
    """Whether the options have nearly all of its labels in common."""
    options = draft.grouping("option")
    return (options & variable.labels).count >= MOSTLY * options.count * variable.labels.count


def _settle_one(draft: Draft, variable: Variable, people: bool) -> None:
    many = variable.labels.count > FEW_KINDS
    if variable.is_clock or (many and (people or variable.is_prose)):
        draft.explain(variable, "only describes each row")
    elif variable.is_numeric:
        _settle_numbers(draft, variable)
    elif many or (not draft.shares(variable) and not people and draft.grouping("option").count > 1):
        return  # an id, of a visitor who came several times
    else:
        _settle_trait(draft, variable)


def _settle_trait(draft: Draft, variable: Variable) -> None:
    """Whoever has said what is compared gets that comparison, and hears if the trait bears on it."""
    scores = _scores(draft)
    problems = draft.fact(
        ("scale", scores), variable, lambda: differ_in_scale(variable.labels, scores.values)
    )
    matters = draft.fact(("matters", scores), variable, lambda: _could_change_the_answer(variable, draft))
    if draft.grouping("option").count > 1 and (problems or (matters and not draft.is_told_enough)):
        doubt_role(draft, variable, "task")
        draft.give("task", variable)
        return
    draft.give("none", variable)
    ending = ", though it bears on the gap. Make it the task to judge each kind apart." if matters else "."
    draft.cautions.append(f"Rows of every {named([variable])} are taken together{ending}")


def _settle_numbers(draft: Draft, variable: Variable) -> None:
    """Seeds whose logs differ in length, or else just another measure."""
    options, scores = draft.grouping("option", "task"), _scores(draft).values
    if _could_be_seeds(variable, draft) and moves_the_gap(variable.labels, options, scores):
        doubt_role(draft, variable, "id")
        draft.give("id", variable)
    else:
        draft.give("none", variable)


def _could_be_seeds(variable: Variable, draft: Draft) -> bool:
    sizes = draft.cells_with(variable).sizes
    alike = sizes.min() > 2 and sizes.max() <= SEED_SIZES * sizes.min()
    return bool(alike) and variable.labels.count > 2 and not draft.having("id")


def _could_change_the_answer(variable: Variable, draft: Draft) -> bool:
    """The options compare differently from kind to kind, or one of them met the easier kinds more often."""
    options, scores = draft.grouping("option"), _scores(draft).values
    if options.count == 1:
        return False
    if moves_the_gap(variable.labels, options, scores):
        return True
    return mixes_differ(variable.labels, options) and moves_scores(variable.labels, options, scores)


def _scores(draft: Draft) -> Variable:
    return draft.having("score")[0]
