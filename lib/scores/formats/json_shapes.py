"""What a JSON value is like, judged from its first members."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..tables.cells import SCORE_KINDS, kind_of
from ..tables.grid import MOST_COLUMNS
from .json_values import LongList, LongObject, first_of, is_list, is_object

SEEN_MEMBERS = MOST_COLUMNS + 1
SEEN_LEVELS = 4
_CONTAINERS = frozenset({list, dict, LongList, LongObject})


def is_plain(value: object) -> bool:
    return type(value) not in _CONTAINERS and not isinstance(value, LongList)


def is_flat(record: object) -> bool:
    return isinstance(record, dict) and _CONTAINERS.isdisjoint(map(type, record.values()))


def is_score(value: object) -> bool:
    return isinstance(value, bool) or (isinstance(value, str) and kind_of(value) in SCORE_KINDS)


def is_list_of_values(value: Any) -> bool:
    return is_list(value) and is_plain(first_of(value))


def members(value: Any) -> Iterator[tuple[str, Any]]:
    return islice(value.items(), SEEN_MEMBERS)


def weight(value: Any, levels: int = SEEN_LEVELS) -> int:
    """Roughly how many scores it holds."""
    if is_plain(value):
        return is_score(value)
    if not levels:
        return 1
    if is_list(value):
        return sum(1 for _ in islice(value, SEEN_MEMBERS)) * weight(first_of(value), levels - 1)
    return sum(weight(inner, levels - 1) for _, inner in members(value))


def holds_rows(value: Any) -> bool:
    """As opposed to a few settings or totals."""
    return is_list(value) or any(not is_plain(inner) and weight(inner) for _, inner in members(value))


def are_alike(values: list[Any]) -> bool:
    """Whether these are several of one thing, such as each option's results: most fields are shared."""
    shapes = [_shape(value) for value in values]
    return len(shapes) > 1 and all(2 * len(shape & shapes[0]) > len(shapes[0]) for shape in shapes)


def _shape(value: Any) -> set[str]:
    if is_list(value):
        return {f"[{part}" for part in _shape(first_of(value))}
    if is_object(value):
        return {
            key + ("" if is_plain(inner) else "[" if is_list(inner) else "{") for key, inner in members(value)
        }
    return {""}


def is_numbered(value: Any) -> bool:
    """As pandas saves a column: {"0": 12, "1": 15}."""
    return is_object(value) and all(key.isdecimal() and is_plain(inner) for key, inner in members(value))


def has_numbered_keys(value: Any) -> bool:
    """As in {"seed 1": 12, "seed 2": 15}: keys that differ only in their digits."""
    keys = [key for key, _ in members(value)]
    return len(keys) > 1 and len({"".join(filter(str.isalpha, key)) for key in keys}) == 1
