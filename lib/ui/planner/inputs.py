"""The planner's inputs, and the ways other tabs hand numbers to it."""

import math

import streamlit as st

from ...checks import InputError
from ...evidence import Summary
from ...planner import Plan, sd_upper_bound
from ...planner.promise import SHAPES
from ...typed import IN_PERCENT
from ...words import digits
from .. import common
from ..fields import SMALLEST, Choice, Flag, Form, Number, Percent
from ..links import open_tab

FORM = Form("planner", "How many runs?")
QUESTIONS = {
    "runs": "One average",
    "compare": "Two options",
    "budget": "Fixed budget",
    "check": "Check the promise",
}
QUESTION = Choice(FORM, "question", "Question", "runs", options=QUESTIONS, buttons=True)

SD = Number(
    FORM,
    "sd",
    "Spread of one run (sd, σ)",
    500,
    "The standard deviation: how far one score typically strays from the average.",
    low=0,
)
MARGIN = common.margin(FORM, 50, "How far the average may be from the true mean.")
CONFIDENCE = common.confidence(FORM)
COST = common.Cost(FORM)
PILOT = Number(
    FORM,
    "pilot",
    "Pilot runs behind the sd",
    None,
    "A few runs often understate the sd, so the plan then uses an upper bound on it.",
    low=2,
    high=1e12,
    whole=True,
)
RANGE = Number(
    FORM,
    "range",
    "Range of possible scores",
    None,
    "The highest possible score minus the lowest. Adds Hoeffding’s rule.",
    low=SMALLEST,
)
PLAIN_AXES = Flag(FORM, "plain", "Plain ε and δ axes", False)
OVERLAY = Flag(FORM, "overlay", "Show all methods", False)

LIMITS = {"runs": "Runs", "hours": "Hours", "money": "Money"}
BUDGET = Number(FORM, "budget", "Your budget", 500, low=SMALLEST, high=1e15)
BUDGET_IN = Choice(FORM, "budget_in", "Counted in", "runs", options=LIMITS)

MEASURE = Choice(
    FORM, "measure", "Each run gives", "scores", options={"scores": "A score", "rates": "A win or a loss"}
)
SD_A = Number(FORM, "sd_a", "Spread of option A (sd)", 500, SD.help, low=0)
SD_B = Number(FORM, "sd_b", "Spread of option B (sd)", 500, SD.help, low=0)
DIFFERENCE = Number(
    FORM,
    "difference",
    "Difference that matters",
    250,
    "The smallest gap in true means that you would not want to miss.",
)
RATE_A = Number(FORM, "rate_a", "Win rate of option A (%)", 50, low=0, high=100, units=IN_PERCENT)
RATE_B = Number(FORM, "rate_b", "Win rate of option B (%)", 60, low=0, high=100, units=IN_PERCENT)
POWER = Percent(
    FORM, "power", "Chance of spotting it (power, in %)", 90, "If the difference is really there."
)

SHAPE = Choice(FORM, "shape", "Shape of the scores", "bell", options=SHAPES)
SEED = common.seed(FORM)

FINEST = 1e9  # the largest ratio of spread to margin


def plan() -> Plan:
    sd, score_range = SD.value, RANGE.optional
    if score_range and sd > 0.51 * score_range * (2**0.5 if PILOT.optional else 1):
        raise InputError(
            f"Scores within a range of {digits(score_range)} cannot have an sd of {digits(sd)}: "
            "it is at most half the range. Change one of the two."
        )
    if PILOT.optional:
        sd = min(sd_upper_bound(sd, PILOT.count), score_range / 2 if score_range else float("inf"))
    if max(sd, score_range or 0) > FINEST * MARGIN.value:
        raise InputError(
            "That margin is over a billion times finer than the spread. No one can make that many runs."
        )
    return Plan(sd, MARGIN.value, CONFIDENCE.share, score_range)


def sidebar() -> None:
    question = QUESTION.value
    if question == "compare":
        MEASURE.draw()
        for field in (SD_A, SD_B, DIFFERENCE) if MEASURE.value == "scores" else (RATE_A, RATE_B):
            field.draw()
        POWER.draw()
    else:
        if question == "budget":
            BUDGET.draw()
            BUDGET_IN.draw()
        SD.draw()
        MARGIN.draw()
    CONFIDENCE.draw()
    if question == "check":
        SHAPE.draw()
    else:
        COST.draw()
    if question != "compare":
        with st.expander("More settings", expanded=PILOT.entered is not None):
            PILOT.draw()
            RANGE.draw()
            if question == "check":
                SEED.draw()


def plan_comparison(a: Summary, b: Summary, difference: float | None, confidence: float | None) -> None:
    """Open the planner on telling two options apart: by `difference`, or else by the gap between them."""
    if a.binary and b.binary:
        MEASURE.set("rates")
        RATE_A.set(_tidy(100 * a.mean))
        RATE_B.set(_tidy(100 * (_rate_apart(a.mean, b.mean, difference) if difference else b.mean)))
    else:
        MEASURE.set("scores")
        SD_A.set(_tidy(a.sd))
        SD_B.set(_tidy(b.sd))
        DIFFERENCE.set(_tidy(difference or abs(a.mean - b.mean)))
    _open("compare", confidence)


def _rate_apart(rate: float, other: float, difference: float) -> float:
    """The rate that lies `difference` from `rate`, on the side of `other` if there is room."""
    step = math.copysign(difference, other - rate)
    return next((apart for apart in (rate + step, rate - step) if 0 <= apart <= 1), other)


def plan_from_pilot(pilot: Summary, margin: float | None, confidence: float | None) -> None:
    """Open the planner on a measured sd. If nobody has set a margin, it starts at about a tenth of the sd."""
    SD.set(_tidy(pilot.sd))
    PILOT.set(pilot.runs)
    if margin:
        MARGIN.set(_tidy(margin))
    elif not MARGIN.changed or MARGIN.entered == st.session_state.get("suggested margin"):
        st.session_state["suggested margin"] = float(f"{pilot.sd / 10:.1g}") or 1
        MARGIN.set(st.session_state["suggested margin"])
    _open("runs", confidence)


def _open(question: str, confidence: float | None) -> None:
    """`confidence` is a share, such as 0.95. None leaves the planner's own."""
    if confidence:
        CONFIDENCE.set(_tidy(confidence if confidence > 1 else 100 * confidence))
    QUESTION.set(question)
    open_tab(FORM)


def _tidy(value: float) -> float:
    return float(f"{value:.6g}")
