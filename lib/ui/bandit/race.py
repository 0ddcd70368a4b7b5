"""Which way of choosing finds the best machine soonest?"""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from ...bandit import Machine, Race, race, workload
from ...charts import bandit as charts
from ...words import count, duration, in_100, rounded
from .. import show
from ..memory import Recent
from . import answers, inputs
from .inputs import ROUNDS, SEED, STRATEGIES, STRATEGY

RACES = Recent[Race](8)
RACE_SECONDS, UNASKED_SECONDS = 6.0, 0.4


def strategy_race(machines: Sequence[Machine]) -> None:
    if equal := answers.all_equal(machines):
        show.answer(
            equal, "Every strategy earns the same here. Give one machine a higher mean to start a race."
        )
        return
    strategies, rounds = tuple(map(inputs.strategy, STRATEGIES)), ROUNDS.count
    replays = workload.affordable(len(machines), strategies, rounds, RACE_SECONDS, 2_000)
    setup = (inputs.nameless(machines), strategies, rounds, replays, SEED.count)
    size = f"{replays:,} replays of {count(rounds, 'round')} for each of {len(strategies)} strategies"
    seconds, waiting = workload.seconds(len(machines), strategies, rounds, replays), st.empty()
    if seconds > UNASKED_SECONDS and st.session_state.get("race asked for") != setup:
        with waiting.container():
            show.answer(
                "This race is a long one, so it waits for your click.",
                f"It plays {size}, in roughly {duration(max(seconds, 1))}.",
            )
            st.button(
                "Start the race",
                type="primary",
                on_click=st.session_state.update,
                args=({"race asked for": setup},),
            )
        return

    def report(done: float) -> None:
        if seconds > UNASKED_SECONDS:
            waiting.progress(done, f"Playing {size}…")

    result = RACES.get(setup, lambda: race(*setup, progress=report))
    with waiting.container():
        show.answer(*answers.race(result))
    show.figures(charts.regret(result), charts.best_share(result))
    rows = [
        [strategy.name, rounded(study.regret[-1]), in_100(study.right.mean())]
        for strategy, study in zip(strategies, result.studies, strict=True)
    ]
    show.table(["Strategy", "Winnings lost (regret)", "Final pick right, of 100"], rows)
    show.note(f"From {size}.")

    def spread() -> None:
        at = list(STRATEGIES).index(STRATEGY.value)
        means = None if machines[0].redraw else np.array([machine.mean for machine in machines], dtype=float)
        show.figure(
            charts.score_spread(result.studies[at], [m.name for m in machines], means, strategies[at].name)
        )
        show.note("Choose another strategy among the inputs to see its scores.")

    show.folded("How much the scores differ between replays", spread)
    show.folded(
        "How each strategy chooses", lambda: show.text(*(f"{s.name}: {s.description}" for s in strategies))
    )
