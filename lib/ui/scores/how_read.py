"""Reading the files once, showing how they were read, and letting the user change that."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

import pyarrow as pa
import streamlit as st

from ...checks import InputError
from ...scores import Ambiguous, Choices, Reading, open_tables, read_tables
from ...scores.choices import DECIMALS, LAYOUTS, SEPARATORS
from .. import show
from ..memory import for_visitor
from .source import Files

LARGE_BYTES = 1_000_000
ONE_LARGE_FILE = Lock()  # across all visitors, to bound the server's memory
LABELS = {
    "layout": "Layout",
    "score": "Score columns",
    "group": "Option column",
    "separator": "Cells are separated by",
    "decimal": "Decimal mark",
}
NAMED: dict[str, Mapping[str, str]] = {"layout": LAYOUTS, "separator": SEPARATORS, "decimal": DECIMALS}
POOLED = "All of them together"


@dataclass(frozen=True, eq=False)
class Attempt:
    """A reading, or else what stopped it."""

    reading: Reading | None = None
    problem: str = ""
    question: tuple[str, tuple[str, ...], str] | None = (
        None  # an Ambiguous error's choice, candidates, column
    )
    columns: list[str] = field(default_factory=list)


def attempt(files: Files) -> Attempt:
    choices = _choices()
    return for_visitor("reading", (files, repr(choices)), lambda: _read(files, choices))


def _choices() -> Choices:
    return st.session_state.get("choices") or Choices()


def _read(files: Files, choices: Choices) -> Attempt:
    columns: list[str] = []
    with ExitStack() as stack:
        if sum(len(data) * (10 if data.startswith(b"PK") else 1) for _, data in files) > LARGE_BYTES:
            stack.enter_context(st.spinner("Reading the scores…", show_time=True))
            stack.enter_context(ONE_LARGE_FILE)
            stack.callback(pa.default_memory_pool().release_unused)
        tables = []
        try:
            tables = open_tables(files, choices)
            columns = list(dict.fromkeys(column.name for table in tables for column in table.columns))
            return Attempt(read_tables(tables, choices), columns=columns)
        except Ambiguous as error:
            return Attempt(None, str(error), (error.choice, error.candidates, error.column), columns)
        except InputError as error:
            return Attempt(None, str(error), None, columns)
        finally:
            tables.clear()


def ask(tried: Attempt) -> None:
    """Say what stopped the reading, and offer the ways out."""
    if tried.question:
        show.answer("One question first.", tried.problem)
        choice, candidates, column = tried.question
        if choice == "where":
            st.session_state.setdefault("values", {})[column] = candidates
            _filter(column, "ask")
        else:
            _control(choice, candidates, "ask")
    else:
        show.notice(tried.problem)
    controls(tried)


def controls(tried: Attempt) -> None:
    def contents() -> None:
        for choice in LABELS:
            _control(choice, list(NAMED.get(choice, tried.columns)), "change")
        for column in _choices().where:
            _filter(column, "change")

    show.folded("Change how the scores are read", contents)


def _control(choice: str, options: Sequence[str], place: str) -> None:
    """Column names are only ever options of a select box, which shows them as plain text."""
    current = getattr(_choices(), choice)
    if choice == "score" and place == "change":
        key = _keyed(f"{place}:{choice}", [name for name in current if name in options])
        st.multiselect(
            LABELS[choice], options, key=key, placeholder="Automatic", on_change=_setter(key, choice, tuple)
        )
        return
    is_column = choice not in NAMED
    key = _keyed(
        f"{place}:{choice}",
        next((name for name in current if name in options), None) if is_column else current,
    )
    st.selectbox(
        LABELS[choice],
        options,
        None,
        lambda option: NAMED.get(choice, {}).get(option, option),
        key=key,
        placeholder="Choose one" if place == "ask" else "Automatic",
        on_change=_setter(key, choice, lambda picked: ((picked,) if picked else ()) if is_column else picked),
    )


def _filter(column: str, place: str) -> None:
    where = _choices().where
    key = _keyed(f"{place}:where:{column}", (where[column] or POOLED) if column in where else None)

    def narrowed(picked: str | None) -> dict[str, str | None]:
        others = {name: value for name, value in where.items() if name != column}
        return others | ({column: None if picked == POOLED else picked} if picked else {})

    options = [*st.session_state["values"][column], POOLED]
    st.selectbox(
        "Rows to use",
        options,
        None,
        key=key,
        placeholder="Choose one",
        on_change=_setter(key, "where", narrowed),
    )


def _keyed(key: str, value: object) -> str:
    st.session_state[key] = value
    return key


def _setter(key: str, choice: str, convert: Callable[[Any], Any]) -> Callable[[], None]:
    def changed() -> None:
        # What was chosen later may no longer make sense.
        stale: dict[str, Any] = {"separator": {"score": (), "group": (), "where": {}}, "group": {"where": {}}}
        changes = stale.get(choice, {}) | {choice: convert(st.session_state[key])}
        st.session_state["choices"] = replace(_choices(), **changes)

    return changed
