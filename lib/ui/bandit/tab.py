"""Which machine pays more, and which way of choosing finds it soonest?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import streamlit as st

from ...bandit import Game, Machine, Race, play_game, race, simulate, workload
from ...charts import bandit as charts
from ...words import count, duration, in_100, rounded
from .. import show
from ..memory import Recent
from ..page import Tab
from ..planner.inputs import plan_comparison
from . import answers, inputs
from .inputs import ROUNDS, SEED, STRATEGIES, STRATEGY, UPTO, VIEW

# Shared by all visitors, so they hold numbers only.
GAMES, TRUST, RACES = Recent[Game](8), Recent[float](256), Recent[Race](8)
TRUST_SECONDS, RACE_SECONDS, UNASKED_SECONDS = 0.1, 6.0, 0.4
TRUST_SEED = 1  # how far to trust a set-up does not depend on one game's luck


def body() -> None:
    VIEW.draw()
    (_one_game if VIEW.value == "game" else _race)(inputs.machines())


def _nameless(machines: Sequence[Machine]) -> tuple[Machine, ...]:
    return tuple(replace(machine, name="") for machine in machines)


def _one_game(machines: Sequence[Machine]) -> None:
    strategy, rounds, seed = inputs.strategy(STRATEGY.value), ROUNDS.count, SEED.count
    setup, names = (_nameless(machines), strategy, rounds), [machine.name for machine in machines]
    game = GAMES.get((setup, seed), lambda: play_game(*setup, seed))
    pick, lift, box = answers.pick(game, machines), answers.head_start(game, machines), st.empty()
    replays = workload.affordable(len(machines), [strategy], rounds, TRUST_SECONDS, 20_000)

    def replayed() -> float:
        if workload.seconds(len(machines), [strategy], rounds, replays) > 2 * TRUST_SECONDS:
            with box:
                show.answer(pick, f"Playing {replays:,} replays to see how far to trust that…", lift)
        return float(simulate(*setup, replays, TRUST_SEED).right.mean())

    trust = answers.all_equal(machines) or answers.trust(TRUST.get(setup, replayed), replays)
    with box:
        show.answer(pick, trust, lift)
    show.note(answers.setting(machines))

    upto = rounds if UPTO.optional is None else min(UPTO.count, rounds)
    show.figure(charts.scores_by_round(game, names, upto))
    _round_slider(upto, rounds)
    show.text(answers.one_round(game, machines, upto))
    with st.container(horizontal=True):
        inputs.play_again_button("beside_sidebar")
        first, second = (
            replace(machines[at], mean=game.means[at], redraw=0) for at in np.argsort(-game.means)[:2]
        )
        st.button("How many pulls tell the best two apart?", on_click=plan_comparison, args=(first, second))

    def machine_table() -> None:
        numbers = zip(names, game.pulls, game.scores[-1], game.averages, game.means, strict=True)
        rows = [
            [name, f"{pulls:,}", *(answers.score(v, machines) for v in rest)]
            for name, pulls, *rest in numbers
        ]
        show.table(["Machine", "Pulls", "Score", "Plain average", "True mean"], rows)

    def log() -> None:
        st.dataframe(game.log(names), hide_index=True, placeholder="", alt="Every round of the game")
        show.download("Download the log (CSV)", "rounds.csv", lambda: game.log(names))

    show.folded("Each machine’s pulls, score and plain average", machine_table)
    show.folded("The round log", log)


def _round_slider(upto: int, rounds: int) -> None:
    """At the last round it stays at the end, also when rounds are added."""
    key = f"upto:{rounds}"

    def moved() -> None:
        UPTO.set(None if st.session_state[key] == rounds else st.session_state[key])

    st.session_state[key] = upto
    st.slider(UPTO.label, 0, rounds, key=key, on_change=moved)


def _race(machines: Sequence[Machine]) -> None:
    if equal := answers.all_equal(machines):
        show.answer(
            equal, "Every strategy earns the same here. Give one machine a higher mean to start a race."
        )
        return
    strategies, rounds = tuple(map(inputs.strategy, STRATEGIES)), ROUNDS.count
    replays = workload.affordable(len(machines), strategies, rounds, RACE_SECONDS, 2_000)
    setup = (_nameless(machines), strategies, rounds, replays, SEED.count)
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


BANDIT = Tab(inputs.FORM, inputs.sidebar, body)
