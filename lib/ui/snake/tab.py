"""The whole method on a real game: watch, pilot, plan, run, check."""

from ...checks import InputError
from ...snake import APPLE_POINTS
from .. import show
from ..page import Tab
from . import inputs
from .compare import compare_bots
from .measure import measure_bot

FINEST_MARGIN = 0.01


def body() -> None:
    inputs.VIEW.draw()
    if inputs.MARGIN.value < FINEST_MARGIN:
        raise InputError(f"A margin below {FINEST_MARGIN} points would take billions of games.")
    show.text(_what_is_played())
    (measure_bot if inputs.VIEW.value == "measure" else compare_bots)()


def _what_is_played() -> str:
    size, one = inputs.SIZE.count, inputs.VIEW.value == "measure"
    players = "A computer player (a bot) plays" if one else "Computer players (bots) play"
    question = "how good it is" if one else "which is best"
    return (
        f"{players} Snake on a {size}×{size} board, for {APPLE_POINTS} points an apple. "
        f"Apples fall at random, so one game cannot show {question}."
    )


SNAKE = Tab(inputs.FORM, inputs.sidebar, body)
