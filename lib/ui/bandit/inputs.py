"""The bandit's inputs, and the machines and strategies they stand for."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from ...bandit import UCB, EpsilonGreedy, EvenSplit, Gradient, Machine, Strategy, Thompson, automatic_start
from ...bandit.machines import KINDS
from ...bandit.presets import PRESETS, Preset
from ...checks import InputError
from ...words import quoted
from .. import common
from ..fields import SMALLEST, Choice, Form, Number
from ..rows import Heading, Row, Rows, named_rows

MOST_MACHINES, MOST_ROUNDS = 20, 10_000
STRATEGIES: dict[str, type[Strategy]] = {
    "greedy": EpsilonGreedy,
    "split": EvenSplit,
    "ucb": UCB,
    "thompson": Thompson,
    "gradient": Gradient,
}


def _rows_of(preset: Preset) -> tuple[Row, ...]:
    return tuple((m.name, m.mean, None if m.kind == "win" else m.sd, m.kind) for m in preset.machines)


FORM = Form("bandit", "Find the best")
VIEW = Choice(
    FORM, "view", "View", "game", options={"game": "One game", "race": "Race the strategies"}, buttons=True
)
MACHINES = Rows(
    FORM,
    "machines",
    "Machines",
    _rows_of(PRESETS["The classic"]),
    "Mean is what a machine pays on average, and sd is how far one payout typically strays. "
    "For win or lose, the mean is the win rate (0.05 for 5%).",
    headings=[
        Heading("Name", str, width=80),
        Heading("Mean", width=68),
        Heading("sd", width=52),
        Heading("Payouts", str, KINDS, 92),
    ],
    most=MOST_MACHINES,
)
ROUNDS = Number(
    FORM, "rounds", "Rounds", 40, "One pull a round.", low=1, high=MOST_ROUNDS, step=10, whole=True
)
STRATEGY = Choice(
    FORM,
    "strategy",
    "Strategy",
    "greedy",
    options={key: kind.name for key, kind in STRATEGIES.items()},
    captions={key: kind.description for key, kind in STRATEGIES.items()},
)
EXPLORE = Number(
    FORM,
    "explore",
    "Chance to explore (0 to 1)",
    0.1,
    "At 0.1, one round in ten goes to a random machine.",
    low=0,
    high=1,
    step=0.05,
)
START = Number(
    FORM,
    "start",
    "Starting score",
    None,
    "A high start makes ε-greedy try every machine. "
    "Automatic is the highest mean plus 4.5 times the largest sd.",
    empty="automatic",
)
STEP = Number(
    FORM,
    "step",
    "Constant step size",
    None,
    "Moves an ε-greedy score this share of the way to each payout, so that old payouts fade.",
    low=SMALLEST,
    high=1,
    step=0.05,
)
COMMIT = Number(
    FORM,
    "commit",
    "Commit after round",
    None,
    "From then on the even split stays with its leader.",
    low=1,
    high=MOST_ROUNDS,
    whole=True,
)
REDRAW = Number(
    FORM,
    "redraw",
    "Redraw the true means (sd)",
    None,
    "Each replay draws new true means around those in the table.",
    low=0,
)
SEED = common.seed(FORM)
UPTO = Number(FORM, "upto", "Step through the rounds", None, low=0, high=MOST_ROUNDS, whole=True)


def machines() -> tuple[Machine, ...]:
    found = []
    for name, mean, sd, kind in named_rows(MACHINES.entered, "machine"):
        if mean is None or (sd is None and kind != "win"):
            raise InputError(f"{quoted(name)} still needs {'a mean' if mean is None else 'an sd'}.")
        found.append(Machine(name, mean, sd or 0, kind or "bell", REDRAW.optional or 0.0))
    if not 2 <= len(found) <= MOST_MACHINES:
        raise InputError(f"There must be 2 to {MOST_MACHINES} machines, and the table has {len(found)}.")
    return tuple(found)


def nameless(machines: Sequence[Machine]) -> tuple[Machine, ...]:
    """For results that all visitors share, which must hold numbers only."""
    return tuple(replace(machine, name="") for machine in machines)


def strategy(key: str) -> Strategy:
    if key == "greedy":
        start = START.optional
        return EpsilonGreedy(
            EXPLORE.value, automatic_start(machines()) if start is None else start, STEP.optional
        )
    if key == "split":
        return EvenSplit(COMMIT.count if COMMIT.optional else None)
    return STRATEGIES[key]()


def play_again_button(key: str) -> None:
    st.button(
        "Play again",
        key,
        "The same set-up with new luck.",
        _play_again,
        type="primary",
        icon=":material/casino:",
    )


def sidebar() -> None:
    st.session_state["preset"] = next(
        (name for name, p in PRESETS.items() if _rows_of(p) == MACHINES.entered), None
    )
    st.selectbox(
        "Set-up",
        list(PRESETS),
        None,
        key="preset",
        on_change=_load_preset,
        placeholder="Your own",
        filter_mode=None,
    )
    MACHINES.draw()
    ROUNDS.draw()
    STRATEGY.draw()
    in_play = list(STRATEGIES) if VIEW.value == "race" else [STRATEGY.value]
    if "greedy" in in_play:
        EXPLORE.draw()
    play_again_button("again")
    with st.expander("More settings"):
        if "greedy" in in_play:
            START.draw()
            STEP.draw()
        if "split" in in_play:
            COMMIT.draw()
        REDRAW.draw()
        SEED.draw()


def _play_again() -> None:
    common.new_luck(SEED)
    UPTO.set(None)


def _load_preset() -> None:
    if preset := PRESETS.get(st.session_state["preset"]):
        MACHINES.set(_rows_of(preset))
        ROUNDS.set(preset.rounds)
        REDRAW.set(preset.machines[0].redraw or None)
        START.set(None)
        UPTO.set(None)
