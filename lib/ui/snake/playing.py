"""Playing games for the page: at once if they are few, else on a click, with progress and a way to stop."""

from collections.abc import Sequence

import streamlit as st

from ...snake import Batch
from .. import show
from ..memory import for_visitor
from .inputs import SEED, SIZE

UNASKED_EFFORT = 2_500  # BFS games on 10×10: about half a second
STEP_EFFORT = 500  # between updates of the progress bar


def batch_of(bot: str) -> Batch:
    key = bot, SIZE.count, SEED.count
    return for_visitor("games", key, lambda: Batch(*key), most=9)


def played(batches: Sequence[Batch], games: int, what: str) -> bool:
    """Whether every batch has that many games. If they are too many to play at once, offers to."""
    effort = sum(max(games - len(batch), 0) * batch.bot.effort(SIZE.count) for batch in batches)
    if effort <= UNASKED_EFFORT:
        for batch in batches:
            batch.play_until(games)
        return True
    have, waiting = min(map(len, batches)), st.empty()
    with waiting.container():
        so_far = f"{have:,} are played so far." if have else ""
        show.answer(f"{games:,} {what} take a while, so they wait for your click.", so_far)
        asked = st.button("Play them", type="primary", icon=":material/play_arrow:")
    if asked:
        with waiting.container():
            play(batches, games)
    return False


def play(batches: Sequence[Batch], games: int) -> None:
    """Any click interrupts this at the next update. The batches keep what they have played."""
    bar = st.progress(0.0, "Playing…")
    st.button("Stop and keep the games so far")
    step = max(1, int(STEP_EFFORT / sum(batch.bot.effort(SIZE.count) for batch in batches)))
    while (have := min(map(len, batches))) < games:
        bar.progress(have / games, f"Played {have:,} of {games:,} games")
        for batch in batches:
            batch.play_until(min(have + step, games))
    st.rerun()
