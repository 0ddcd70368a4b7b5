"""An input that is a small editable table. In a link it is a JSON list of rows."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from ..checks import InputError
from ..words import digits, quoted
from .fields import Field

Row = tuple[Any, ...]
LONGEST_NAME = 100


@dataclass(frozen=True)
class Heading:
    label: str
    kind: type = float  # or str
    options: Mapping[str, str] | None = None  # link value: label
    width: int | None = None

    def accepts(self, cell: object) -> bool:
        if self.kind is float:
            return cell is None or (type(cell) in (int, float) and abs(cell) < 1e308)  # type: ignore[arg-type]
        fits = (
            isinstance(cell, str)
            and len(cell) <= LONGEST_NAME
            and not any("\ud800" <= c <= "\udfff" for c in cell)
        )
        return cell is None or (fits and (self.options is None or cell in self.options))

    def config(self) -> Any:
        if self.options:
            labels = self.options
            return st.column_config.SelectboxColumn(
                options=list(labels), format_func=lambda key: labels[str(key)], width=self.width
            )
        if self.kind is str:
            return st.column_config.TextColumn(max_chars=LONGEST_NAME, width=self.width)
        return st.column_config.NumberColumn(format="%g", width=self.width)


@dataclass(eq=False)
class Rows(Field[tuple[Row, ...]]):
    """Unfinished rows are kept, also through a reload. None is an empty cell. The first cell is a name."""

    headings: Sequence[Heading] = field(kw_only=True)
    most: int = field(kw_only=True)

    def set(self, value: tuple[Row, ...]) -> None:
        super().set(value)
        st.session_state[f"{self.slot}:version"] = st.session_state.get(f"{self.slot}:version", 0) + 1

    def widget(self) -> None:
        # The editor reports changes against the frame it started from, so that frame must stay fixed.
        state, editor = st.session_state, f"{self.slot}:{st.session_state.get(f'{self.slot}:version')}"
        if editor not in state:
            state[f"{self.slot}:base"] = self.entered
        labels = [heading.label for heading in self.headings]
        types = {heading.label: float if heading.kind is float else "string" for heading in self.headings}
        st.data_editor(
            pd.DataFrame(state[f"{self.slot}:base"], columns=labels, dtype=object).astype(types),
            key=editor,
            on_change=self._take_edits,
            args=(editor,),
            num_rows="dynamic",
            hide_index=True,
            placeholder="",
            column_config={heading.label: heading.config() for heading in self.headings},
            alt=self.label,
        )
        st.caption(f"{self.help} Click the last row to add one.")

    def _take_edits(self, editor: str) -> None:
        edits, labels = st.session_state[editor], [heading.label for heading in self.headings]
        base = [dict(zip(labels, row, strict=True)) for row in st.session_state[f"{self.slot}:base"]]
        changed = {int(at): cells for at, cells in edits["edited_rows"].items()}
        kept = [row | changed.get(at, {}) for at, row in enumerate(base) if at not in edits["deleted_rows"]]
        super().set(tuple(tuple(row.get(label) for label in labels) for row in kept + edits["added_rows"]))

    def from_link(self, text: str) -> tuple[Row, ...]:
        width = len(self.headings)
        try:
            rows = json.loads(text)
        except (ValueError, RecursionError):
            rows = None
        if not isinstance(rows, list) or not all(isinstance(row, list) and len(row) <= width for row in rows):
            raise InputError(f"“{self.label}” is not a complete list. The link may have been cut short.")
        if len(rows) > 2 * self.most:
            raise InputError(f"“{self.label}” can have at most {self.most} rows.")
        rows = tuple((*row, *[None] * (width - len(row))) for row in rows)
        for row in rows:
            for heading, cell in zip(self.headings, row, strict=True):
                if not heading.accepts(cell):
                    raise InputError(f"“{self.label}” has a bad value under “{heading.label}”.")
        return rows

    def to_link(self) -> str:
        def short(cell: object) -> object:
            return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell

        rows = [[short(cell) for cell in row] for row in self.entered]
        return json.dumps(rows, ensure_ascii=False, separators=(",", ":"))

    def in_words(self) -> str:
        def cell_words(heading: Heading, cell: Any) -> str:
            return (
                heading.options[cell].lower()
                if heading.options
                else f"{heading.label.lower()} {digits(cell)}"
            )

        def row_words(row: Row) -> str:
            cells = [
                cell_words(h, cell)
                for h, cell in zip(self.headings[1:], row[1:], strict=True)
                if cell is not None
            ]
            return f"{row[0]} ({', '.join(cells)})"

        return ", ".join(row_words(row) for row in self.entered if row[0])


def named_rows(rows: Sequence[Row], thing: str) -> list[Row]:
    """The rows that are not wholly empty, each with a name of its own."""
    named: dict[str, Row] = {}
    for number, (name, *cells) in enumerate(rows, 1):
        name = " ".join((name or "").split())
        if not name and any(cell is not None for cell in cells):
            raise InputError(f"The {thing} in row {number} needs a name.")
        if name.casefold() in named:
            raise InputError(f"Two {thing}s are called {quoted(name)}. Give each its own name.")
        if name:
            named[name.casefold()] = (name, *cells)
    return list(named.values())
