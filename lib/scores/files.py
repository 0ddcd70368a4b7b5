"""A file's bytes as grids of text: one for a text file, one a sheet for a workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePosixPath
from threading import Lock
from typing import Any

import chardet

from ..checks import InputError
from .grid import HEAD_ROWS, MOST_ROWS, TOO_MANY_ROWS, Grid
from .separators import rows_of
from .sheet import Sheet, Tick

__all__ = ["MOST_BYTES", "TOO_LARGE", "Sheet", "Tick", "open_file"]

MOST_BYTES = 20 * 2**20
MOST_UNPACKED = 60 * 2**20
MOST_SHEET_CELLS = 3_000_000
LONGEST_LINE = 1_000_000
TOO_LARGE = "That is more than 20 MB in all. Keep only the score and option columns, or fewer rows."
NOT_A_TABLE = "This is not a text file or an .xlsx workbook. Save it as CSV or .xlsx and try again."
_DETECTING = Lock()  # else each of the first threads to call chardet loads its own 25 MB of models


def open_file(
    data: bytes, filename: str, separator: str | None = None, tick: Tick | None = None
) -> list[Sheet]:
    name = PurePosixPath(filename).stem or "Scores"
    if data.startswith(b"PK\3\4"):
        sheets = _open_workbook(data)
        return [Sheet(name, sheets[0].grid)] if len(sheets) == 1 else sheets
    with _DETECTING:
        encoding = chardet.detect(data, max_bytes=MOST_BYTES, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(NOT_A_TABLE)
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline="")
    lines = chain.from_iterable(_blocks_of_lines(text))
    sample = list(islice(lines, 200))
    rows, separator = rows_of(chain(sample, lines), [line[:5000] for line in sample], separator)
    return [Sheet(name, Grid(rows), separator, "ascii" if data.isascii() else encoding)]


def _blocks_of_lines(text: io.TextIOWrapper) -> Iterator[list[str]]:
    while lines := text.readlines(2**16):
        if len(lines[-1]) > LONGEST_LINE:  # a long line always ends its block
            raise InputError(
                f"A line is longer than {LONGEST_LINE:,} characters. Put each run on its own line."
            )
        yield lines


def _open_workbook(data: bytes) -> list[Sheet]:
    import openpyxl  # slow to import, and most visitors never need it

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
                raise InputError("This workbook unpacks to more than 60 MB. Save the scores as CSV instead.")
        with warnings.catch_warnings(action="ignore"):  # openpyxl would log the user's cell values
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            budget = [MOST_SHEET_CELLS]
            sheets = [Sheet(sheet.title, Grid(_sheet_rows(sheet, budget))) for sheet in visible]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise InputError(NOT_A_TABLE) from error
    return [sheet for sheet in sheets if len(sheet.grid)]


def _sheet_rows(sheet: Any, budget: list[int]) -> Iterator[list[str]]:
    """`budget` holds the cells that the whole workbook has left."""
    if (sheet.max_row or 0) > MOST_ROWS + HEAD_ROWS:
        raise InputError(TOO_MANY_ROWS)
    sheet.reset_dimensions()  # some programs write wrong ones
    for row in sheet.iter_rows(values_only=True):
        cells = ["" if value is None else str(value)[:200] for value in row]
        budget[0] -= 1 + len(cells) + sum(map(len, cells)) // 20
        if budget[0] < 0:
            raise InputError("This workbook has too many cells. Save the scores as CSV instead.")
        yield cells
