"""Which machine pays more, and which way of choosing finds it soonest?"""

from ..page import Tab
from . import inputs
from .game import one_game
from .race import strategy_race
from .sidebar import sidebar


def body() -> None:
    inputs.VIEW.draw()
    (one_game if inputs.VIEW.value == "game" else strategy_race)(inputs.machines())


BANDIT = Tab(inputs.FORM, sidebar, body)
