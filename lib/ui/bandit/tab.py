"""Which machine pays more, and which way of choosing finds it soonest?"""

from ..page import Tab
from . import inputs
from .game import one_game
from .play import play_yourself
from .race import strategy_race
from .sidebar import sidebar

VIEWS = {"game": one_game, "play": play_yourself, "race": strategy_race}


def body() -> None:
    inputs.VIEW.draw()
    VIEWS[inputs.VIEW.value](inputs.machines())


BANDIT = Tab(inputs.FORM, sidebar, body)
