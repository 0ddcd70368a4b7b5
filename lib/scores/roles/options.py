"""Which column names the options."""

from ..limits import MOST_OPTIONS
from .draft import Draft, named
from .kinds import MOST_GROUPS
from .naming import OPTION_HINTS, ROW_HINTS
from .sides import sides_among
from .structure import OTHER_SCALE, differ_in_scale
from .uneven import FEW_KINDS
from .variables import Variable

# The likeliest first. A benchmark is the option only if nothing else is.
_HINT_ORDER = ("option", "name", "file", "", "setting", "task", "metric", "item")
_NAMING = ("option", "name", "file")
_PEOPLE = frozenset(["player", "team", "agent", "machine"])  # a long list of these is a sample
_SIZES = frozenset(["size", "n"])


def settle_option(draft: Draft) -> None:
    if draft.having("option") or draft.has_option_columns or draft.layout == "blocks":
        return
    if sides := sides_among(draft.open, draft):
        draft.give("option", *sides)
        return
    candidates = [variable for variable in draft.open if _could_name_options(variable, draft)]
    if draft.layout in ("list", "columns"):
        candidates = [variable for variable in candidates if variable.is_file]
    if not candidates:
        _doubt_one_list(draft)
        return
    if len(candidates) > 1:
        candidates.sort(key=lambda variable: _rank(variable, draft))
    likeliest, *rest = candidates
    if _is_crowded(likeliest) and likeliest.hint not in OPTION_HINTS and not _has_option_rows(draft):
        return
    rivals = [variable for variable in rest if _is_rival(variable, likeliest, draft)]
    if rivals:
        others = [draft.choosing(option=variable) for variable in [*rivals, likeliest]]
        others += [draft.choosing(option=[likeliest, variable]) for variable in rivals[:2]]
        about = [variable for variable in draft.open if variable in (likeliest, *rivals)]
        message = f"The options could be named by {named(about, 'or')}. Say which column to compare by."
        draft.doubt(message, "group", about, others)
    elif _is_doubtful_alone(likeliest, draft):
        _doubt_alone(draft, likeliest)
    draft.give("option", likeliest, *[v for v in rivals if _are_peers(v, likeliest, draft)][:1])


def _has_option_rows(draft: Draft) -> bool:
    """Whether a single row can be a whole option."""
    return draft.is_tallied or len(draft.having("score")) > 1


def _could_name_options(variable: Variable, draft: Draft) -> bool:
    if variable.is_file:
        return True
    if variable.is_date or variable.is_clock or variable.hint not in _HINT_ORDER:
        return False
    if variable.hint == "metric" and variable.is_numeric:
        return False
    if variable.is_constant:
        return draft.stack.size == 1 and not variable.is_numeric and _has_option_rows(draft)
    labels = variable.labels
    if variable.is_numeric and variable.hint not in OPTION_HINTS:
        in_turn = variable.hint == "item" or (variable.counts_up and not variable.hint)
        designed = labels.is_even or labels.stretches == labels.count or labels.count <= MOST_GROUPS
        return designed and not in_turn and (labels.repeats or _has_option_rows(draft))
    named_so = variable.hint in OPTION_HINTS and labels.count <= MOST_OPTIONS
    named_so |= variable.hint == "option" and draft.open == [variable] and not variable.words & _PEOPLE
    return labels.repeats or _has_option_rows(draft) or named_so


def _hint(variable: Variable) -> str:
    return "file" if variable.is_file else variable.hint


def _is_crowded(variable: Variable) -> bool:
    return variable.labels.count - (variable.labels.blank >= 0) > MOST_OPTIONS


def _rank(variable: Variable, draft: Draft) -> tuple[int, ...]:
    """By its name, and then: an even design, words rather than numbers, one scale, few options."""
    labels, others = variable.labels, [other for other in draft.open if other is not variable]
    named_otherwise = any(_hint(other) in _NAMING and not _is_crowded(other) for other in others)
    in_every_file = variable.hint == "name" and any(v.is_file and labels.crosses(v.labels) for v in others)
    return (
        _is_crowded(variable) and (variable.hint != "option" or named_otherwise),
        not _hint(variable) and any(_is_topic(variable, other) for other in others),
        _HINT_ORDER.index("task" if in_every_file or variable.words & _SIZES else _hint(variable)),
        not labels.is_unique if draft.is_summary else any(_subdivides(variable, other) for other in others),
        not labels.is_even,
        variable.is_numeric or variable.is_numbered_text,
        not _hint(variable) and differ_in_scale(labels, draft.having("score")[0].values),
        labels.count,
    )


def _is_topic(variable: Variable, item: Variable) -> bool:
    return item.hint == "item" and item.labels.repeats and item.labels.decides(variable.labels)


def _subdivides(variable: Variable, other: Variable) -> bool:
    """As each group's own participants do."""
    finer = 1 < other.labels.count < variable.labels.count
    return finer and _hint(other) in ("", "option", "name") and variable.labels.decides(other.labels)


def _is_rival(variable: Variable, likeliest: Variable, draft: Draft) -> bool:
    """Another column that divides the rows otherwise, unless the words leave no doubt."""
    if _is_crowded(variable) or variable.labels.matches(likeliest.labels):
        return False
    told, coarser = _hint(likeliest) in _NAMING, likeliest.labels.decides(variable.labels)
    if variable.hint == "item" or (coarser and (draft.plain or (told and not variable.hint))):
        return False
    if draft.plain or not told:
        return True
    if variable.is_file:
        ids = (v for v in draft.open if v.hint in ("seed", "item"))
        return not any((v.labels & likeliest.labels).decides(variable.labels) for v in ids)  # more batches
    if not variable.hint and variable.is_numbered_text and variable.labels.count > FEW_KINDS:
        return False  # q1, q2 and so on
    if variable.hint in ("", "name"):
        return likeliest.hint != "option" and not (likeliest.is_file and variable.hint == "name")
    return variable.hint not in (*ROW_HINTS, "metric")


def _are_peers(a: Variable, b: Variable, draft: Draft) -> bool:
    """Two settings of one experiment, such as a model and an optimiser, make an option together."""
    both = a.labels & b.labels
    alike = a.hint == b.hint and a.hint in ("option", "setting") and a.labels.crosses(b.labels)
    return alike and both.count <= MOST_OPTIONS and both.is_even and (both.repeats or draft.is_tallied)


def _is_doubtful_alone(variable: Variable, draft: Draft) -> bool:
    """Numbers with no telling name may be seeds, and questions are seldom what is compared."""
    unnamed = variable.is_numeric and not variable.hint
    return not _has_option_rows(draft) and (variable.hint == "item" or unnamed)


def _doubt_alone(draft: Draft, variable: Variable) -> None:
    others = [draft.choosing(id=variable), draft.choosing(none=variable)]
    if variable.is_numeric and "score" not in draft.given:
        scores = draft.having("score")
        others += [draft.choosing(score=[variable, *scores]), draft.choosing(score=variable, none=scores)]
    message = f"{named([variable])} could name the options that are compared. Say what it is."
    draft.doubt(message, "group", [variable], others)


def _doubt_one_list(draft: Draft) -> None:
    """Rows named as tasks, or whose scores are far apart in size, are different things and no repeats."""
    if draft.layout or draft.given or draft.plain or not 1 < draft.stack.size <= MOST_OPTIONS:
        return
    scores = draft.having("score")[0].numbers
    far_apart = scores.min() > 0 and scores.max() > OTHER_SCALE * scores.min()
    label = next((v for v in draft.open if not v.is_constant and _names_things(v, far_apart)), None)
    if label:
        message = f"Each row could be an option, named by {named([label])}, or a run. Say which."
        draft.doubt(message, "group", [label], [draft.choosing(none=label), draft.choosing(task=label)])
        draft.give("option", label)


def _names_things(variable: Variable, far_apart: bool) -> bool:
    if variable.hint:
        return variable.hint in ("task", "setting")
    return far_apart and not (variable.is_numeric or variable.is_numbered_text or variable.is_date)
