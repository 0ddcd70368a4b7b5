"""Benchmark tools' own CSV and Markdown, told by their fixed headers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ..tables.grid import HEAD_ROWS, MOST_COLUMNS, Grid
from ..tables.sheet import Sheet, Tick
from ..tables.spreads import MEAN_AND_SPREAD
from . import google, hyperfine
from .export import BENCHMARK, Export, sheet_from
from .records import Record

_HYPERFINE_CSV = ["command", "mean", "stddev", "median", "user", "system", "min", "max"]
_HYPERFINE_MARKDOWN = re.compile(r"Command\|Mean \[(\w+)\]\|Min \[\w+\]\|Max \[\w+\]\|Relative")
_GOOGLE_CSV = ["name", "iterations", "real_time", "cpu_time", "time_unit"]


def recognised(sheet: Sheet, tick: Tick) -> Sheet:
    """The sheet as it is, unless a tool wrote it and its numbers are still as the tool wrote them."""
    if shown := _HYPERFINE_MARKDOWN.fullmatch("|".join(sheet.header or ())):
        rows = _Rows(sheet.grid, sheet.header or [], 0, tick)
        return replace(sheet_from(hyperfine.TOOL, partial(_shown_means, rows, shown[1])), name=sheet.name)
    if sheet.header is not None or sheet.separator != ",":
        return sheet
    for at in range(min(len(sheet.grid), HEAD_ROWS)):  # Google Benchmark describes the machine first
        header = sheet.grid.row(at, MOST_COLUMNS)
        rows = _Rows(sheet.grid, header, at + 1, tick)
        if header[: len(_HYPERFINE_CSV)] == _HYPERFINE_CSV:
            return sheet_from(hyperfine.TOOL, partial(_saved_means, rows))
        if header[: len(_GOOGLE_CSV)] == _GOOGLE_CSV:
            return sheet_from(google.TOOL, partial(google.runs, {"benchmarks": rows}))
    return sheet


class _Rows:
    """The rows under a header, each by its column names. A repeat of the header is passed over."""

    AT_ONCE = 500

    def __init__(self, grid: Grid, header: list[str], first: int, tick: Tick) -> None:
        self.grid, self.header, self.first, self.tick = grid, header, first, tick

    def __iter__(self) -> Iterator[dict[str, str]]:
        for start in range(self.first, len(self.grid), self.AT_ONCE):
            self.tick(0)
            rows = np.arange(start, min(start + self.AT_ONCE, len(self.grid)))
            columns = [self.grid.cells(rows, at).to_pylist() for at in range(len(self.header))]
            for row in map(list, zip(*columns, strict=True)):
                if row != self.header and any(row[1:]):
                    yield dict(zip(self.header, row, strict=True))


def _saved_means(rows: _Rows, export: Export) -> Iterator[Record]:
    export.measure("time", "s", "lower")
    for row in rows:
        yield {BENCHMARK: export.new_name(row["command"]), "time": row["mean"], "sd": row["stddev"]}


def _shown_means(rows: _Rows, unit: str, export: Export) -> Iterator[Record]:
    export.measure("time", unit, "lower")
    for row in rows:
        cell = row[f"Mean [{unit}]"]
        mean, sd = spread.group("mean", "sd") if (spread := MEAN_AND_SPREAD.match(cell)) else (cell, "")
        yield {BENCHMARK: export.new_name(row["Command"]), "time": mean, "sd": sd}
