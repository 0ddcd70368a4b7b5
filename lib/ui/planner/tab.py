"""How many runs, and at what cost?"""

from ..page import Tab
from . import inputs
from .budget import what_it_buys
from .one_average import runs_for_margin
from .promise import promise_kept
from .two_options import runs_for_difference

ANSWERS = {
    "runs": runs_for_margin,
    "compare": runs_for_difference,
    "budget": what_it_buys,
    "check": promise_kept,
}


def body() -> None:
    inputs.QUESTION.draw()
    ANSWERS[inputs.QUESTION.value]()


PLANNER = Tab(inputs.FORM, inputs.sidebar, body)
