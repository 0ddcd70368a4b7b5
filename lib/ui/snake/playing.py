"""Play that waits for a click: with its time stated, its progress shown, and a way to stop."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import streamlit as st

from ...snake.batch import MOST_GAMES, games_per_step
from ...words import count, duration
from .. import show
from ..waiting import Tick, about, with_progress
from .games import Games

CLICK_SECONDS = 180  # the longest that one click plays, since all visitors share the host
PROGRESS_SECONDS = 0.1  # the least time between two updates of the bar
AT_THE_LIMIT = f"{MOST_GAMES:,} games are the most that a bot plays here."

Steps = Iterator[tuple[float, str]]  # after each bit of play: the share done, and how it stands


@dataclass(frozen=True)
class Offer:
    label: str
    time: str  # what a click takes
    steps: Callable[[], Steps]


def so_many(games: Games, goal: Mapping[str, int], label: str) -> Offer:
    def steps() -> Steps:
        while behind := {name: have for name, have in games.counts.items() if have < goal[name]}:
            step = games_per_step(games.batches[name] for name in behind)
            games.reach({name: min(have + step, goal[name]) for name, have in behind.items()})
            done, total = sum(games.counts.values()), sum(goal.values())
            yield min(done / total, 1), f"Played {done:,} of {total:,} games"

    return Offer(label, takes(games.seconds_to(goal)), steps)


def the_rest(games: Games) -> Offer:
    """For a long pilot, or a link to games that this server has not played."""
    lacking = sum(games.wanted.values()) - sum(games.counts.values())
    return so_many(games, dict(games.wanted), f"Play the other {count(lacking, 'game')}")


def so_far(games: Games) -> None:
    if not games.complete:
        have, wanted = sum(games.counts.values()), sum(games.wanted.values())
        show.notice(f"This shows only the first {have:,} of {wanted:,} games. The rest wait for your click.")


def takes(seconds: float) -> str:
    sentence = f"That takes {about(seconds)}."
    if seconds > CLICK_SECONDS:
        sentence += f" One click plays for {duration(CLICK_SECONDS)}, and the next goes on from there."
    return sentence


def button(offer: Offer | None) -> Callable[[], None]:
    """Draws the offer. Call the result last, so that the whole page stands while the games are played."""
    place = st.empty()
    if offer is None:
        return lambda: None
    with place.container(horizontal=True, vertical_alignment="center"):
        asked = st.button(offer.label, "play", type="primary", icon=":material/play_arrow:")
        show.note(offer.time)

    def play_if_asked() -> None:
        if asked:
            with place:
                with_progress(lambda tick: _play(offer.steps(), tick), "Stop and keep the games so far")
            st.rerun()

    return play_if_asked


def _play(steps: Steps, tick: Tick) -> None:
    began = shown = time.monotonic()
    for share, standing in steps:
        now = time.monotonic()
        if now - began >= CLICK_SECONDS:
            return
        if now - shown >= PROGRESS_SECONDS:
            tick(max(share, (now - began) / CLICK_SECONDS), standing)
            shown = now
