"""Labels that fall on the rows as if by chance, such as each visitor's country or each game's ending."""

from .ids import doubt_role
from .plan import Plan, named
from .structure import mixes_differ, moves_scores, moves_the_gap
from .variables import Variable

FEW_KINDS = 12  # up to this many uneven labels describe the rows; more are ids
NEARLY_ALL = 0.9  # of the rows have a visitor of their own, if each row is a visitor
SEED_SIZES = 3  # seeds may differ this many times in their numbers of rows, where a measure has rare values


def settle_uneven(plan: Plan) -> None:
    if plan.is_tallied:
        return
    people = any(_is_a_row_each(variable, plan) for variable in plan.open if variable.hint == "item")
    for variable in plan.open:
        if (variable.hint and not variable.is_clock) or variable.is_file or variable.is_day:
            continue
        if not variable.labels.repeats or _follows_an_item(variable, plan):
            continue
        if people or not _is_by_design(variable, plan):
            _settle_one(plan, variable, people)


def _is_a_row_each(variable: Variable, plan: Plan) -> bool:
    return variable.labels.count > NEARLY_ALL * plan.stack.size and not plan.has_option_columns


def _follows_an_item(variable: Variable, plan: Plan) -> bool:
    finer = (v for v in plan.having("id") + plan.open if v.labels.count > variable.labels.count)
    return any(v.labels.decides(variable.labels) and plan.shares(v) for v in finer)


def _is_by_design(variable: Variable, plan: Plan) -> bool:
    """Each option has each label equally often, or in one stretch. Two values are even too easily."""
    cells = plan.cells_with(variable)
    if variable.is_numeric and set(variable.numbers) <= {0, 1}:
        return cells.stretches == cells.count
    return cells.is_even or (cells.stretches == cells.count and cells.repeats)


def _settle_one(plan: Plan, variable: Variable, people: bool) -> None:
    many = variable.labels.count > FEW_KINDS
    if variable.is_clock or (many and (people or variable.is_prose)):
        plan.explain(variable, "only describes each row")
    elif variable.is_numeric:
        _settle_numbers(plan, variable)
    elif many or (not plan.shares(variable) and not people and plan.grouping("option").count > 1):
        return  # an id, of a visitor who came several times
    elif plan.fact(("matters", _scores(plan)), variable, lambda: _could_change_the_answer(variable, plan)):
        doubt_role(plan, variable, "task", always=True)
        plan.give("task", variable)
    else:
        plan.give("none", variable)
        plan.cautions.append(f"Rows of every {named([variable])} are taken together.")


def _settle_numbers(plan: Plan, variable: Variable) -> None:
    """Seeds whose logs differ in length, or else just another measure."""
    options, scores = plan.grouping("option", "task"), _scores(plan).values
    if _could_be_seeds(variable, plan) and moves_the_gap(variable.labels, options, scores):
        doubt_role(plan, variable, "id")
        plan.give("id", variable)
    else:
        plan.give("none", variable)


def _could_be_seeds(variable: Variable, plan: Plan) -> bool:
    sizes = plan.cells_with(variable).sizes
    alike = sizes.min() > 2 and sizes.max() <= SEED_SIZES * sizes.min()
    return bool(alike) and variable.labels.count > 2 and not plan.having("id")


def _could_change_the_answer(variable: Variable, plan: Plan) -> bool:
    """The options compare differently from kind to kind, or one of them met the easier kinds more often."""
    options, scores = plan.grouping("option"), _scores(plan).values
    if options.count == 1:
        return False
    if moves_the_gap(variable.labels, options, scores):
        return True
    return mixes_differ(variable.labels, options) and moves_scores(variable.labels, options, scores)


def _scores(plan: Plan) -> Variable:
    return plan.having("score")[0]
