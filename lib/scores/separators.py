"""Cutting lines of text into cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ..checks import InputError
from ..words import quoted
from .cells import NUMBER, kind_of
from .choices import Ambiguous
from .grid import COMMENT

_LABEL = re.compile(r"^([^\W\d][^,;\t:=]{0,80})[:：=] *(?=\[?[-+.]?\d)")  # as in "Bot A: 12, 15, 11"
_END = "\0"


def rows_of(
    lines: Iterable[str], sample: Sequence[str], separator: str | None
) -> tuple[Iterator[list[str]], str]:
    """The rows, and the separator used. `sample` is the first lines again, to judge by."""
    sample = [line.strip("\r\n ") for line in sample if line.strip() and not COMMENT.match(line)]
    if 2 * sum(bool(_LABEL.match(line)) for line in sample) <= len(sample):
        separator = _guess(sample) if separator is None else separator
        return _split(lines, separator), separator
    chosen = _guess([_LABEL.sub("", line) for line in sample]) if separator is None else separator
    return (_labelled(line, chosen) for line in lines), chosen


def _labelled(line: str, separator: str) -> list[str]:
    label = _LABEL.match(line)
    return [
        *(label.groups() if label else ()),
        *next(_split([line[label.end() if label else 0 :]], separator)),
    ]


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        yield from (line.replace("# ", "##", line.startswith("# ")).split() for line in lines)
        return
    reader = csv.reader(chain(lines, [_END]), delimiter=separator or "\1", skipinitialspace=True)
    try:
        row = next(reader)
        for following in reader:
            yield row
            row = following
    except csv.Error:
        row = []
    if row != [_END]:
        raise InputError(
            'A quotation mark (") is opened and never closed, so the cells cannot be told apart.'
        )


def _guess(sample: Sequence[str]) -> str:
    """The first separator that frees a score on most lines. Commas and spaces may also be inside numbers."""
    if not sample:
        return ""
    freed = {mark: [_frees_score(line, mark) for line in sample] for mark in "\t;|, "}
    most = max(sum(lines) for lines in freed.values())

    def fits(mark: str) -> bool:
        used = any(frees and mark in line for frees, line in zip(freed[mark], sample, strict=True))
        return (used or (mark == "\t" and mark in sample[0])) and 2 * sum(freed[mark]) > most

    for mark in "\t;|":
        if fits(mark):
            return mark
    lone = [line for line in sample if NUMBER.match(line.strip('"'))]
    numeric = [line for line in sample if re.match(r'"?[-+−$€£¥]?[\d.]', line) and re.search(r"[, ]\d", line)]
    if len(lone) > 1 and 2 * len(lone) > most and set(numeric) <= set(lone):
        return _around_lone_numbers(sample, lone)
    spaced = sum(" " in line and all(map(NUMBER.match, line.split())) for line in sample)
    if fits(",") and 2 * spaced <= most:
        return ","
    return " " if fits(" ") and 2 * len(lone) <= max(most, 2) else ""


def _frees_score(line: str, mark: str) -> bool:
    cells = line[:2000].split(mark)[:200]
    return any(kind_of(cell.strip().strip('"')) in ("number", "outcome") for cell in cells)


def _around_lone_numbers(sample: Sequence[str], lone: Sequence[str]) -> str:
    """Every line could be one number, but "21,5" or "100 200" could also be two."""
    above = sample[: sample.index(lone[0])]
    for mark in ", ":
        cut = [line for line in lone if re.search(rf"\d{mark}\d", line) and '"' not in line]
        if not cut:
            continue
        if above and mark == "," and mark in above[-1]:
            return mark
        telltale = any(re.search(rf"\d{mark}0\d|\d \d{{3}},", line) for line in cut)
        if telltale or len(cut) < len(lone) or (above and mark not in above[-1]):
            return ""
        message = f"{quoted(cut[0])} could be one number or two columns. Say what separates the columns."
        raise Ambiguous(message, "separator", ["", mark])
    return ""
