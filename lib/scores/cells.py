"""Numbers out of cells such as 1.5e3, "21,08 ms", $1,200 or TRUE."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..checks import LARGEST, Floats, InputError, Ints
from ..words import listed, quoted
from .choices import DECIMALS, Ambiguous
from .grid import Cells, matching
from .vocabulary import LOST, MISSING, WON

# These patterns are read by both Python and Arrow.
_GAPS = " '’\u00a0\u202f\u2009"
_THOUSANDS = rf"[1-9][0-9]{{0,2}}(?:(?:,[0-9]{{2,3}})*,[0-9]{{3}}|(?:[{_GAPS}][0-9]{{3}})+)"
_POINT = rf"(?:[0-9]+|{_THOUSANDS})(?:\.[0-9]*)?|\.[0-9]+"
_COMMA = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[.{_GAPS}][0-9]{{3}})+)(?:,[0-9]+)?"
_NUMBER = (
    r"^['\[]?(?P<sign>[-+−–(]?) ?(?P<currency>[$€£¥₹]?) ?(?P<late_sign>-?)"
    rf"(?P<digits>{_POINT}|{_COMMA})(?P<power>(?:[eE][-+]?[0-9]+)?)"
    "[ \u00a0\u202f]?"
    r"(?P<unit>(?:[%％‰°$€£¥₹a-zA-Zµμ一-鿿][/a-zA-Zµμ一-鿿]{0,11})?)[)\]]?$"
)
_AROUND_DIGITS = rf"^(?P<front>[^0-9.]*)(?P<digits>[0-9.][0-9.,{_GAPS}]*)(?P<back>(?:[^0-9.,{_GAPS}].*)?)$"
_PLAIN = r"^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$"
_EITHER = r"^[1-9][0-9]{0,2}[.,][0-9]{3}$"  # 1,234 and 1.234 depend on the decimal mark
NUMBER = re.compile(_NUMBER)

SECONDS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1, "sec": 1, "min": 60, "h": 3600}
SCALING = {"%", "％", "‰", "k", "m", "b", "万", "萬"}  # a bare number beside these could be on either scale


def kind_of(cell: str) -> str:
    """One of empty, number, outcome, missing and text."""
    if not cell:
        return "empty"
    if NUMBER.match(cell):
        return "number"
    word = cell.casefold()
    return "outcome" if word in WON or word in LOST else "missing" if word in MISSING else "text"


def decimal_mark(scores: Sequence[str], others: Sequence[str], separator: str) -> str:
    """The mark for cells like 1,234, judged from a sample of the scores and then of all other cells."""
    numbers = _digits_of(scores)
    for sample in (numbers, _digits_of(others)):
        marked = [d for d in sample if re.search("[.,]", d) and not re.match(_EITHER, d)]
        if marks := Counter("." if re.fullmatch(_POINT, d) else "," for d in marked):
            return marks.most_common(1)[0][0]
    doubtful = next((d for d in numbers if re.match(_EITHER, d)), None)
    if doubtful is None:
        return "."
    hundreds = any(re.fullmatch("[0-9]{3}", d) for d in numbers)  # 987 beside 1,234 suggests thousands
    if separator != ";" and (hundreds == ("," in doubtful) or separator == ","):
        return "."
    whole, decimal = re.sub("[.,]", "", doubtful), doubtful.replace(",", ".")
    message = (
        f"{quoted(doubtful)} could mean {whole} or {decimal}. Say which decimal mark is used: point or comma."
    )
    raise Ambiguous(message, "decimal", list(DECIMALS))


def _digits_of(cells: Sequence[str]) -> list[str]:
    return [found["digits"] for found in map(NUMBER.match, cells) if found]


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where a cell holds no score
    units: dict[str, Ints]  # the cells that carry each unit


def parse(cells: Cells, mark: str) -> Numbers:
    """Words such as "failed" count as 0 only where every number is 0 or 1."""
    values = np.full(len(cells), np.nan)
    plain = matching(cells, _PLAIN if mark == "." else "^-?[0-9]+$")
    values[plain] = pc.cast(cells.filter(plain), pa.float64())
    rest = np.flatnonzero(~plain & (np.asarray(pc.binary_length(cells)) > 0))
    is_dressed, units = matching(cells.take(rest), _NUMBER), dict[str, Ints]()
    dressed, words = rest[is_dressed], rest[~is_dressed]
    if len(dressed):
        values[dressed], places = _dressed(cells.take(dressed), mark)
        units = {unit: dressed[among] for unit, among in places.items()}
    if len(words) and np.isin(values[~np.isnan(values)], (0, 1)).all():
        spoken = pc.utf8_lower(cells.take(words))
        for outcome, names in ((0, LOST), (1, WON)):
            values[words[np.asarray(pc.is_in(spoken, pa.array(list(names))))]] = outcome
    values[np.abs(values) > LARGEST] = np.nan
    return Numbers(values, units)


def _dressed(cells: Cells, mark: str) -> tuple[Floats, dict[str, Ints]]:
    """The values of numbers that are more than plain digits, and which of them carry each unit.

    Many cells are dressed alike, so what stands around the digits is worked out once for each kind.
    """
    parts = pc.extract_regex(cells, _AROUND_DIGITS)
    digits = pc.utf8_rtrim(parts.field("digits"), _GAPS)
    kinds = pc.dictionary_encode(pc.binary_join_element_wise(parts.field("front"), parts.field("back"), "1"))
    which, dresses = np.asarray(kinds.indices), [NUMBER.match(kind) for kind in kinds.dictionary.to_pylist()]
    signs, powers, units = [], [], defaultdict(list)
    for kind, dress in enumerate(dress.groupdict() if dress else defaultdict(str) for dress in dresses):
        signs.append(-1 if dress["late_sign"] or dress["sign"] not in ("", "+") else 1)
        powers.append(dress["power"])
        units[(dress["currency"] + dress["unit"]).lower()].append(kind)
    by_comma = matching(digits, f"^(?:{_COMMA})$") if mark == "," else ~matching(digits, f"^(?:{_POINT})$")
    bare = pc.if_else(by_comma, pc.replace_substring(digits, ".", ""), pc.replace_substring(digits, ",", ""))
    bare = pc.replace_substring(bare, ",", ".")
    for gap in _GAPS:
        bare = pc.replace_substring(bare, gap, "")
    written = pc.binary_join_element_wise(bare, pa.array(powers).take(which), "")
    values = np.asarray(pc.cast(written, pa.float64())) * np.array(signs)[which]
    return values, {unit: np.flatnonzero(np.isin(which, units[unit])) for unit in list(units)[:20] if unit}


def to_one_unit(lists: Sequence[Numbers]) -> str:
    """Convert times, in place, to their commonest unit and name it. Other mixtures are refused."""
    used: Counter[str] = Counter()
    for numbers in lists:
        used.update({unit: len(cells) for unit, cells in numbers.units.items()})
    if not used:
        return ""
    unit = used.most_common(1)[0][0]
    bare = sum(np.count_nonzero(~np.isnan(numbers.values)) for numbers in lists) > used.total()
    one_unit = len({name.removesuffix("s") or name for name in used}) == 1 and not {"m", "ms"} <= set(used)
    if one_unit and not (bare and unit in SCALING):
        return unit
    if bare or not set(used) <= set(SECONDS):
        kinds = listed([quoted(name) for name in used] + ["no unit"] * bool(bare))
        raise InputError(f"The scores mix units ({kinds}). Write them all in one unit.")
    for numbers in lists:
        for name, cells in numbers.units.items():
            numbers.values[cells] *= SECONDS[name] / SECONDS[unit]
    return unit
