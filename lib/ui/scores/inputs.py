"""The inputs of "Your scores". None of them enters the address bar."""

from dataclasses import dataclass

import streamlit as st

from ...checks import InputError
from ...evidence.case import Case
from ...evidence.summary import Bounds
from ...evidence.verdict import MOST_OPTIONS
from .. import common
from ..fields import Choice, Field, Flag, Form, Number
from ..links import open_tab
from ..rows import Heading, Rows


@dataclass(eq=False)
class Received(Field[Case | None]):
    """Scores that came from a link or another tab. They stand in front of the user's own."""

    def widget(self) -> None:
        origin = "the Snake tab" if self.entered and self.entered.scores else "a link"
        st.caption(f"These results came from {origin}.")
        st.button("Use my own scores", on_click=self.set, args=(None,))

    def from_link(self, text: str) -> Case:
        return Case.from_json(text)

    def to_link(self) -> str:
        return self.entered.to_json() if self.entered else ""

    def in_words(self) -> str:
        return ""


FORM = Form("scores", "Your scores", private=True)
RECEIVED = Received(FORM, "summaries", "Summaries", None)
DIRECTIONS = {"unsaid": "Not said yet", "higher": "Higher scores", "lower": "Lower scores, such as times"}
BETTER = Choice(FORM, "better", "Which is better?", "unsaid", options=DIRECTIONS)
MARGIN = common.margin(
    FORM, None, "The largest difference that would not matter to you. For win rates, 0.05 is 5 points."
)
CONFIDENCE = common.confidence(FORM)
LOWEST = Number(
    FORM,
    "lowest",
    "Lowest possible score",
    None,
    "With both limits the answer holds even for rare disasters.",
)
HIGHEST = Number(FORM, "highest", "Highest possible score", None, LOWEST.help)
COST = common.Cost(FORM)

# How the scores come in and which of them count. No link carries these.
ENTRY = Form("entry", "", private=True)
SOURCES = {"upload": "Upload", "paste": "Paste", "summaries": "Summaries"}
SOURCE = Choice(ENTRY, "source", "Scores from", "upload", options=SOURCES, buttons=True)
OF_WINS = Flag(ENTRY, "of_wins", "Wins and losses", False)
MEANS = Rows(
    ENTRY,
    "means",
    "Summaries",
    ((None,) * 4,) * 2,
    "A row for each option: its number of runs, and their mean and sd.",
    headings=[
        Heading("Name", str, width=90),
        *(Heading(label, width=66) for label in ("Runs", "Mean", "sd")),
    ],
    most=MOST_OPTIONS,
)
WINS = Rows(
    ENTRY,
    "wins",
    "Wins and tries",
    ((None,) * 3,) * 2,
    "A row for each option: how often it won, out of how many tries.",
    headings=[Heading("Name", str), Heading("Wins"), Heading("Tries")],
    most=MOST_OPTIONS,
)
RUNS_EACH = Number(
    ENTRY, "runs_each", "Runs behind each row", None, low=1, high=1e12, whole=True, empty="not given"
)
PAIRED = Flag(
    ENTRY,
    "paired",
    "Rows belong together (paired)",
    False,
    "For example, each option ran on the same seed or task.",
)
LAST = Number(
    ENTRY, "last", "Use only the last part (%)", None, "For logs that settle.", low=1, high=100, step=5
)
REPEATS = Flag(
    ENTRY, "repeats", "Their order means nothing", False, "Skips the check for drift, as for a sorted list."
)


def typed() -> Rows:
    """The table of summaries in use."""
    return WINS if OF_WINS.value else MEANS


def bounds() -> Bounds | None:
    low, high = LOWEST.optional, HIGHEST.optional
    if low is None and high is None:
        return None
    if low is None or high is None:
        raise InputError("Give both the lowest and the highest possible score, or neither.")
    return low, high


def receive(case: Case, margin: float, confidence: float) -> None:
    """Open this tab on another tab's scores, where higher is better."""
    RECEIVED.set(case)
    BETTER.set("higher")
    MARGIN.set(margin)
    CONFIDENCE.set(confidence)
    LOWEST.set(None)
    HIGHEST.set(None)
    open_tab(FORM)
