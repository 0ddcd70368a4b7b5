"""Which column names the options."""

from .limits import MOST_NAMED
from .plan import Plan, named
from .scoring import OPTION_HINTS, ROW_HINTS
from .tallies import record_in
from .variables import Variable

# The likeliest first. A benchmark is the option only if nothing else is.
_HINT_ORDER = ("option", "name", "file", "", "setting", "task", "metric", "item")
_NAMING = ("option", "name", "file")


def columns_are_options(plan: Plan) -> bool:
    scores = plan.having("score")
    return len(scores) > 1 and plan.layout not in ("rows", "list") and len(record_in(scores)) != len(scores)


def settle_option(plan: Plan) -> None:
    if plan.having("option") or columns_are_options(plan) or plan.layout == "blocks":
        return
    candidates = sorted((v for v in plan.open if _could_name_options(v, plan)), key=lambda v: _rank(v, plan))
    if plan.layout in ("list", "columns"):
        candidates = [variable for variable in candidates if variable.is_file]
    if not candidates:
        return
    likeliest, *rest = candidates
    if (
        likeliest.labels.count > MOST_NAMED + 1
        and likeliest.hint not in OPTION_HINTS
        and not _is_tallied(plan)
    ):
        return
    rivals = [variable for variable in rest if _is_rival(variable, likeliest, plan)]
    peers = [variable for variable in rivals if _are_peers(variable, likeliest)]
    fits = plan.stack.size and all((likeliest.labels & v.labels).count <= MOST_NAMED for v in peers)
    others = [plan.choosing(option=variable) for variable in [likeliest, *rivals]]
    others += [plan.choosing(option=[likeliest, variable]) for variable in rivals[:2]]
    if rivals:
        about = [variable for variable in plan.open if variable in (likeliest, *rivals)]
        message = f"The options could be named by {named(about, 'or')}. Say which column to compare by."
        plan.doubt(message, "group", about, others)
    elif _is_doubtful_alone(likeliest, plan):
        message = f"{named([likeliest])} could name the options, or tell repeats apart. Say which."
        plan.doubt(
            message, "group", [likeliest], [plan.choosing(id=likeliest), plan.choosing(none=likeliest)]
        )
    plan.give("option", likeliest, *(peers[:1] if fits else ()))


def _is_tallied(plan: Plan) -> bool:
    """Whether a single row is a whole option."""
    return plan.is_summary or bool(plan.having("tries")) or len(plan.having("score")) > 1


def _could_name_options(variable: Variable, plan: Plan) -> bool:
    if variable.is_file:
        return True
    if variable.is_date or variable.is_clock or _hint(variable) not in _HINT_ORDER:
        return False
    if variable.is_constant:
        return plan.stack.size == 1 and not variable.is_numeric and _is_tallied(plan)
    labels = variable.labels
    if variable.is_numeric and variable.hint not in OPTION_HINTS:
        in_turn = variable.hint == "item" or (variable.counts_up and not variable.hint)
        return (
            not in_turn
            and (labels.repeats or _is_tallied(plan))
            and (labels.is_even or labels.count < 4 or labels.stretches == labels.count)
        )
    return (
        labels.repeats or _is_tallied(plan) or (variable.hint in OPTION_HINTS and labels.count <= MOST_NAMED)
    )


def _hint(variable: Variable) -> str:
    return "file" if variable.is_file else variable.hint


def _rank(variable: Variable, plan: Plan) -> tuple[bool, bool, int, bool, bool, int]:
    """By its name, and then: an even design, words rather than numbers, few options."""
    labels, others = variable.labels, [other for other in plan.open if other is not variable]
    named_otherwise = any(_hint(other) in _NAMING and not _is_crowded(other) for other in others)
    crowded = _is_crowded(variable) and (variable.hint != "option" or named_otherwise)
    describes = not variable.hint and not labels.is_even and any(_is_item_of(v, variable) for v in others)
    in_every_file = variable.hint == "name" and any(v.is_file and labels.crosses(v.labels) for v in others)
    order = _HINT_ORDER.index("task" if in_every_file else _hint(variable))
    return crowded, describes, order, not labels.is_even, variable.is_numeric, labels.count


def _is_crowded(variable: Variable) -> bool:
    return variable.labels.count - (variable.labels.blank >= 0) > MOST_NAMED


def _is_item_of(item: Variable, topic: Variable) -> bool:
    return item.hint == "item" and item.labels.repeats and item.labels.decides(topic.labels)


def _is_rival(variable: Variable, likeliest: Variable, plan: Plan) -> bool:
    """Another column that divides the rows otherwise, unless the words leave no doubt."""
    if _is_crowded(variable) or variable.labels.matches(likeliest.labels):
        return False
    if plan.plain:
        return variable.hint != "item" and not likeliest.labels.decides(variable.labels)
    if likeliest.hint == "option" and not variable.hint and likeliest.labels.decides(variable.labels):
        return False
    told = _hint(likeliest) in _NAMING
    if told and variable.hint == "name":
        return not likeliest.is_file and likeliest.hint == "name"
    if told and not variable.hint and not variable.is_file and likeliest.hint == "option":
        return False
    return not (variable.hint in (*ROW_HINTS, "metric") and (told or variable.hint == "item"))


def _are_peers(a: Variable, b: Variable) -> bool:
    """Two settings of one experiment, such as a model and an optimiser, make an option together."""
    return a.hint == b.hint and a.hint in ("option", "setting") and a.labels.crosses(b.labels)


def _is_doubtful_alone(variable: Variable, plan: Plan) -> bool:
    """Numbers with no telling name may be seeds, and questions are seldom what is compared."""
    if _is_tallied(plan):
        return False
    return variable.hint == "item" or (variable.is_numeric and not variable.hint)
