"""Which machine pays more? One game, and how far to trust its pick."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import streamlit as st

from ...bandit import Game, Machine, play_game, simulate, workload
from ...charts import bandit as charts
from .. import show
from ..memory import Recent
from ..planner.inputs import plan_comparison
from . import answers, inputs
from .inputs import ROUNDS, SEED, STRATEGY, UPTO
from .sidebar import play_again_button

GAMES, TRUST = Recent[Game](8), Recent[float](256)
TRUST_SECONDS = 0.1
TRUST_SEED = 1  # how far to trust a set-up does not depend on one game's luck


def one_game(machines: Sequence[Machine]) -> None:
    strategy, rounds, seed = inputs.strategy(STRATEGY.value), ROUNDS.count, SEED.count
    setup, names = (inputs.nameless(machines), strategy, rounds), [machine.name for machine in machines]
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
        play_again_button("beside_sidebar")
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
