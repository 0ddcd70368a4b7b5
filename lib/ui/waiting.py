"""Long work waits for a click, says how long it will take, and shows its progress."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import streamlit as st

from ..words import duration
from . import show

T = TypeVar("T")
UNASKED_SECONDS = 0.5  # work up to this long starts by itself


class Tick(Protocol):
    """Reports the share done. A click anywhere on the page ends the work at its next tick."""

    def __call__(self, done: float, words: str = "", /) -> None: ...


def about(seconds: float) -> str:
    return f"about {duration(max(round(seconds), 1))}"


def after_click(
    work: Callable[[Tick], T], seconds: float, what: str, *more: str, button: str, stop: str = "Stop"
) -> T | None:
    """The result of quick work at once. For longer work, an offer to start it and None until it is done.

    `what` begins a sentence, as in "This race". Pass 0 seconds if the result is already at hand.
    """
    if seconds <= UNASKED_SECONDS:
        return work(lambda done, words="": None)
    place = st.empty()
    with place.container():
        show.answer(f"{what} takes {about(seconds)}, so it waits for your click.", *more)
        if not st.button(button, type="primary", icon=":material/play_arrow:"):
            return None
    with place:
        return with_progress(work, stop)


def with_progress(work: Callable[[Tick], T], stop: str = "Stop") -> T:
    """Do the work now, under a bar and a button that stops it. Ticks' words are read as Markdown."""
    place = st.empty()
    with place.container():
        bar = st.progress(0.0, "Playing…")
        st.button(stop)

    def tick(done: float, words: str = "") -> None:
        bar.progress(min(done, 1.0), words or "Playing…")

    try:
        return work(tick)
    finally:
        place.empty()
