"""The whole method on a real game: watch, pilot, plan, run, check."""

from ...checks import InputError
from ..page import Tab
from . import inputs
from .compare import compare_bots
from .measure import measure_bot

FINEST_MARGIN = 0.01


def body() -> None:
    inputs.VIEW.draw()
    if inputs.MARGIN.value < FINEST_MARGIN:
        raise InputError(f"A margin below {FINEST_MARGIN} points would take billions of games.")
    (measure_bot if inputs.VIEW.value == "measure" else compare_bots)()


SNAKE = Tab(inputs.FORM, inputs.sidebar, body)
