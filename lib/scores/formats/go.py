"""`go test -bench` output. Source: design/14313-benchmark-format.md in golang/proposal."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeAlias

from ..tables.sheet import Sheet
from ..tables.text import DecodedText
from .export import BENCHMARK, Export, check_benchmarks, sheet_from
from .json_values import first_of, is_object
from .records import Record

TOOL = "go test -bench"
_NAME = re.compile(r"[ \t]*(Benchmark(?![a-z])(?:\S+|(?=[ \t]+\d)))")
_FIGURES = re.compile(r"[ \t]*\d++((?:[ \t]++[-+]?[\d.]++(?:e[-+]?\d+)?[ \t]++[^\s\d]\S*+)++)\s*$")
_RESULT = re.compile(r"^[ \t]*+(?:Benchmark\S*+[ \t]++)?\d++[ \t]++[\d.]++[ \t]++[\w-]+/\w", re.MULTILINE)
_FAILURE = re.compile(r"--- FAIL: (Benchmark\S*)")
_BETTER = {"ns/op": "lower", "B/op": "lower", "allocs/op": "lower", "MB/s": "higher"}

Lines: TypeAlias = Callable[[], Iterable[str]]  # they are read twice


def read(text: DecodedText) -> list[Sheet]:
    """Nothing, if the text is something else."""
    if not (re.search(r"(?m)^[ \t]*+Benchmark(?![a-z])", text.outline) and _RESULT.search(text.outline)):
        return []
    return [sheet_from(TOOL, partial(_runs, text.lines))]


def fits(document: Any) -> bool:
    """With -json, the same text comes cut up into events."""
    first = first_of(document)
    return is_object(first) and {"Action", "Package"} <= set(first)


def runs(document: Any, export: Export) -> Iterator[Record]:
    def lines() -> Iterator[str]:
        unfinished = ""
        for event in document:
            *finished, unfinished = (unfinished[-1000:] + event.get("Output", "")).split("\n")
            yield from finished

    return _runs(lines, export)


def _runs(lines: Lines, export: Export) -> Iterator[Record]:
    """The -8 that ends a name stays: it tells apart the runs of `-cpu 1,8`."""
    packages = defaultdict[str, set[str]](set)
    failed: list[str] = []
    for package, name, _ in _results(lines(), failed.append):
        packages[name].add(package)
        check_benchmarks(len(packages) + len(failed))
    export.caution("Go reports a failure in", failed)
    export.measure("ns/op", "ns/op", "lower")
    for package, name, figures in _results(lines(), lambda _: None):
        fields = figures.split()
        measures = dict(zip(fields[1::2], fields[::2], strict=True))
        for unit in [unit for unit in measures if unit not in export.units]:
            export.measure(unit, unit, _better(unit))
        yield {BENCHMARK: name if len(packages[name]) == 1 else f"{name} ({package})", **measures}


def _results(lines: Iterable[str], on_failure: Callable[[str], object]) -> Iterator[tuple[str, str, str]]:
    """The package, name and figures. What a benchmark prints can push its figures to a later line."""
    package = name = ""
    for line in lines:
        if named := _NAME.match(line):
            name, line = named[1], line[named.end() :]
        if name and (figures := _FIGURES.match(line)):
            yield package, name, figures[1]
            name = ""
        elif line.startswith("pkg:"):
            package = line.removeprefix("pkg:").strip()
        elif failure := _FAILURE.search(line):
            on_failure(failure[1])


def _better(unit: str) -> str | None:
    """Of a custom metric, only a time or a rate tells."""
    if re.search(r"(?:^|-)(?:ns|µs|us|ms|sec)(?:/|$)", unit):
        return "lower"
    return _BETTER.get(unit, "higher" if unit.endswith(("/s", "/sec")) else None)
