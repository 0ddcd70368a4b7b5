"""Which bot is better? The same verdict as "Your scores" gives."""

import streamlit as st

from ...evidence import compare
from ...words import roughly
from .. import show, verdict, verdict_words
from . import playing, results
from .inputs import CONFIDENCE, GAMES, MARGIN, MOST_GAMES, RIVALS


def compare_bots() -> None:
    batches, games = [playing.batch_of(bot) for bot in RIVALS.value.split("-")], GAMES.count
    complete = playing.played(batches, games, "games for each bot")
    if (have := min(games, *map(len, batches))) < 2:
        return
    voice = results.voice_of(batches, have)
    found = compare(voice.case.summaries, CONFIDENCE.share, margin=MARGIN.value)
    show.answer(*verdict_words.several_options(found, voice))
    if complete and (total := found.runs_to_decide()) and games < MOST_GAMES:
        total = min(games + roughly(total - games), MOST_GAMES)
        st.button(f"Play {total - games:,} more each", type="primary", on_click=GAMES.set, args=(total,))
    estimates = verdict.pictures(found, voice)
    results.pass_on(batches, voice.case)
    verdict.numbers(estimates, found, voice)
