"""Speaking of games that were played, and passing them on."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from ...evidence.case import Case
from ...snake import Batch
from ...words import duration
from .. import show
from ..scores.inputs import receive
from ..verdict_words import Voice
from .inputs import CONFIDENCE, MARGIN


def voice_of(batches: Sequence[Batch], games: int) -> Voice:
    """For the first `games` of each batch."""
    case = Case.of({batch.bot.name: batch.scores[:games] for batch in batches}, "points", repeats=True)
    each = sum(batch.pace for batch in batches) / len(batches)
    return Voice(case, lambda more: f"That takes {duration(more * each)}.", "game")


def pass_on(batches: Sequence[Batch], case: Case) -> None:
    def games() -> pd.DataFrame:
        tables = {batch.bot.name: batch.table()[: len(case.scores[batch.bot.name])] for batch in batches}
        return (
            pd.concat(tables, names=["bot", "game"]).rename(lambda row: row + 1, level="game").reset_index()
        )

    with st.container(horizontal=True):
        st.button("Send to “Your scores”", on_click=receive, args=(case, MARGIN.value, CONFIDENCE.value))
        show.download("Download the games (CSV)", "snake.csv", games)
