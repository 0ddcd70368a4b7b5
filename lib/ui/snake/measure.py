"""How good is one bot? Watch it, pilot it, plan, play, and check."""

import streamlit as st

from ...charts.base import COLOURS
from ...charts.evidence import settling
from ...charts.snake import histogram
from ...evidence import Summary, first_enough, running
from ...evidence.summary import summarise
from ...planner import runs_needed, sd_upper_bound
from ...snake import APPLE_POINTS, BOTS, Batch, full_score
from ...words import count, digits, percent, roughly, rounded
from .. import show, verdict_words
from . import playing, results
from .inputs import BOT, CONFIDENCE, GAME, MARGIN, MOST_GAMES, PILOT, SIZE, WATCH
from .replay import replay


def measure_bot() -> None:
    batch, place = playing.batch_of(BOT.value), list(BOTS).index(BOT.value)
    if not playing.played([batch], PILOT.count, "pilot games"):
        _watch(batch, place)
        return
    voice, name = results.voice_of([batch], len(batch)), batch.bot.name
    scores, margin, confidence = voice.case.scores[name], MARGIN.value, CONFIDENCE.share
    pilot, history = summarise(scores[: PILOT.count]), running(scores, confidence, most=80)
    bound, now = sd_upper_bound(pilot.sd, pilot.runs), history[-1]
    planned, more = runs_needed(bound, margin, confidence), now.more_runs(margin)
    enough_at = first_enough(scores, margin, confidence)

    if more and planned > len(scores):
        goal = f"To pin it down to {voice.margin(margin)}, the plan is {count(planned, 'game')}."
        show.answer(verdict_words.average(name, now, voice), goal)
    else:
        show.answer(*verdict_words.one_option(name, now, margin, voice))
    watching, steps = st.columns([2, 3], gap="medium")
    with watching:
        _watch(batch, place)
    with steps:
        show.steps(
            ("Pilot", _pilot(pilot, bound)),
            (
                "Plan",
                f"{_plan(planned, margin, confidence)} {voice.cost(planned)}" if pilot.sd else NO_SPREAD,
            ),
            ("Play", f"{count(len(scores), 'game')} played so far."),
            ("Check", _check(enough_at, roughly(more))),
        )
        # The plan may be met while the scores still say "not enough", as when they never vary.
        wanted = planned if planned > len(scores) else len(scores) + more
        target, controls = min(wanted, MOST_GAMES), st.empty()
        label = f"Play {count(target - len(scores), 'more game')}" + (
            ", the most allowed" if wanted > target else ""
        )
        asked = target > len(scores) and controls.button(
            label, "play", type="primary", icon=":material/play_arrow:"
        )
    if asked:
        with controls.container():
            playing.play([batch], target)
    show.figures(
        settling(history, margin, "Average score (points)", "game", place, enough_at),
        histogram(scores, full_score(SIZE.count), place),
    )
    results.pass_on([batch], voice.case)


NO_SPREAD = "With no spread, Chebyshev asks for a single game. More only make sure that it never varies."


def _pilot(pilot: Summary, bound: float) -> str:
    if not pilot.sd:
        return f"All {pilot.runs:,} games scored the same, so the spread (sd) is 0."
    return (
        f"In {pilot.runs:,} games the scores had a spread (sd) of {rounded(pilot.sd)}. "
        f"A pilot can understate that, so the plan uses an upper bound, {digits(bound)}."
    )


def _plan(games: int, margin: float, confidence: float) -> str:
    apples = rounded(margin / APPLE_POINTS)
    goal = f"±{digits(margin)} points ({apples} apple{'' if apples == '1' else 's'}) at {percent(confidence)}"
    return f"For a margin of error of {goal}, Chebyshev’s rule asks for {count(games, 'game')}."


def _check(enough_at: int | None, more: int) -> str:
    if enough_at:
        return f"Checking after every game, you could have stopped at game {enough_at:,}."
    return f"Checking after every game, you could not stop yet, but perhaps after about {more:,} more."


def _watch(batch: Batch, place: int) -> None:
    screen, scores = st.container(), batch.scores
    with st.container(horizontal=True, vertical_alignment="bottom"):
        WATCH.draw()
        if WATCH.value != "any" and len(scores):
            number = 1 + int(scores.argmax() if WATCH.value == "best" else scores.argmin())
        else:
            with st.container(width=110):
                GAME.draw()
            number = GAME.count
    name = f"{batch.bot.name}, game {number:,} of seed {batch.seed}, on {SIZE.count}×{SIZE.count}"
    with screen:
        replay(batch.game(number), name, COLOURS[place])
