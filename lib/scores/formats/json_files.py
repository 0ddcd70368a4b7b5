"""JSON and JSON lines: a benchmark tool's export, or else whatever table the values form."""

import re
from functools import partial
from itertools import islice
from typing import Any

from ..sheet import Sheet
from ..text import Text
from . import go, google, hyperfine, jmh, json_tables, pyperf, pytest_benchmark
from .export import sheet_from
from .json_values import LongObject, Malformed, load

_TOOLS = (hyperfine, google, pytest_benchmark, jmh, pyperf, go)
_SURELY_JSON = re.compile(r"""[\s\[]*+\{\s*+["'}]""")
_PERHAPS_JSON = re.compile(r'\s*\[[\s\[]*+(?:[-\d"\]]|true|false|null|NaN)')  # or a typed "[12,5; 13]"
_FENCE = re.compile(r"\s*(```\w*)")  # as it is copied from a chat or a README
_TOP_KEYS = 50  # a tool's export has fewer


def read(text: Text) -> list[Sheet]:
    """Nothing, if the text is something else."""
    fence = _FENCE.match(text.opening)
    start = fence.end() if fence else 0
    sure = _SURELY_JSON.match(text.opening, start)
    if not sure and not _PERHAPS_JSON.match(text.opening, start):
        return []
    data = text.utf8().strip().removeprefix(fence[1].encode()).removesuffix(b"```") if fence else text.utf8()
    try:
        return [_sheet(load(data, text.tick))]
    except Malformed:
        if sure:
            raise
        return []


def _sheet(document: Any) -> Sheet:
    top = dict(islice(document.items(), _TOP_KEYS)) if isinstance(document, LongObject) else document
    for tool in _TOOLS:
        if tool.fits(top):
            return sheet_from(tool.TOOL, partial(tool.runs, top))
    return json_tables.sheet_in(document)
