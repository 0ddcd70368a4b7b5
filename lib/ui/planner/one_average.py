"""How many runs for this margin and confidence? And backwards: what does this budget buy?"""

import math
from dataclasses import replace

import streamlit as st

from ...charts import planner as charts
from ...checks import InputError
from ...evidence.estimate import MOST_RUNS
from ...planner import METHODS, Plan, confidence_for, margin_for, pilot_needed, runs_if_checking
from ...planner.one_mean import as_typed
from ...words import count, digits, percent, rounded, rounded_up
from .. import show
from . import inputs
from .inputs import BUDGET, BUDGET_IN, COST, OVERLAY, PILOT, PLAIN_AXES, SD


def runs_for_margin() -> None:
    plan = inputs.plan()
    runs, margin, sure = plan.runs(), digits(plan.margin), percent(plan.confidence)
    goal = f"to know the true mean to within ±{margin}, with {sure} confidence"
    promise = (
        f"From run {runs:,} onward the average stays within ±{margin} of the true mean "
        f"with probability {sure}, provided the true sd is no larger than {digits(plan.sd)}."
    )
    if PILOT.optional and PILOT.count < (wanted := pilot_needed(plan.sd)):
        headline = f"Make {wanted} pilot runs first: {PILOT.count} are too few to show the spread."
        show.answer(
            headline, f"So far it looks like {count(runs, 'run')} {goal}. {COST.of(runs)}", _pilot(plan)
        )
    else:
        show.answer(f"You need {count(runs, 'run')} {goal}. {COST.of(runs)}", promise, _pilot(plan))
    sd, rough = digits(plan.sd), plan.runs("rough")
    show.cards(
        [
            [
                "Chebyshev: safe for any scores",
                count(runs, "run"),
                f"k = σ² / ((1 − δ) ε²) = {sd}² / ((1 − {digits(plan.confidence)}) × {margin}²), rounded up",
            ],
            [
                "Rough rule",
                count(rough, "run"),
                f"k = σ² / ε² = {sd}² / {margin}². {METHODS['rough'].assumes}",
            ],
        ]
    )
    _growth(plan)
    others = [(METHODS[key], plan.runs(key)) for key in plan.methods if key not in ("chebyshev", "rough")]
    cards = [[m.name, count(k, "run"), f"Use when: {m.fits}", f"Assumes: {m.assumes}"] for m, k in others]
    if plan.runs("normal") < MOST_RUNS / 100:
        fits = "Use when: You want to look at the scores as they come, as “Your scores” does, and stop early."
        checking = count(runs_if_checking(plan.sd, plan.margin, plan.confidence), "run")
        cards.append(["If you check as you go", checking, fits, "Assumes: Roughly bell-shaped scores."])
    show.cards(cards, "Other methods: the more you can assume, the fewer runs")
    if not plan.score_range:
        show.text(
            "If scores have firm limits, give their range under “More settings” to add Hoeffding’s rule.",
            style="note screen",
        )
    show.folded("Runs for nearby margins and confidences", lambda: _nearby(plan))


def margin_for_budget() -> None:
    plan, runs = inputs.plan(), _affordable_runs()
    usable = [key for key in plan.methods if key != "rough" and runs >= METHODS[key].fewest_runs]
    margins = {key: margin_for(plan.sd, runs, plan.confidence, key, plan.score_range) for key in usable}
    chances = {key: confidence_for(plan.sd, runs, plan.margin, key, plan.score_range) for key in usable}
    margin, sure = digits(plan.margin), percent(plan.confidence)
    show.answer(
        f"With {count(runs, 'run')} you know the true mean to within ±{_up(margins['chebyshev'])}, "
        f"with {sure} confidence.",
        f"Or keep your margin of ±{margin}, with {_down(chances['chebyshev'])} confidence. {COST.of(runs)}"
        if chances["chebyshev"] >= 0.001
        else f"For your margin of ±{margin}, Chebyshev promises nothing from so few runs. {COST.of(runs)}",
        _pilot(plan),
    )
    if plan.sd:
        _growth(replace(plan, margin=margins["chebyshev"]))
    rows = [[METHODS[key].name, f"±{_up(margins[key])}", _down(chances[key])] for key in usable]
    show.table(["Method", f"Margin of error at {sure}", f"Confidence for ±{margin}"], rows)
    show.folded(
        "What each method assumes",
        lambda: show.text(*(f"{METHODS[k].name}: {METHODS[k].assumes}" for k in usable)),
    )


def _affordable_runs() -> int:
    budget = as_typed(BUDGET.value)
    if BUDGET_IN.value != "runs":
        field, scale = (COST.seconds, 3600) if BUDGET_IN.value == "hours" else (COST.price, 1)
        if not field.optional:
            raise InputError(f"Give the “{field.label}” too, so that the budget can be turned into runs.")
        budget *= scale / as_typed(field.value)
    if not 1 <= budget <= MOST_RUNS:
        raise InputError(
            f"That budget pays for {'less than one run' if budget < 1 else 'over a trillion runs'}."
        )
    return math.floor(budget)


def _growth(plan: Plan) -> None:
    methods, straight = plan.methods if OVERLAY.value else ["chebyshev"], not PLAIN_AXES.value
    show.figures(
        charts.runs_by_margin(plan, methods, straight), charts.runs_by_confidence(plan, methods, straight)
    )
    with st.container(horizontal=True, gap="medium"):
        PLAIN_AXES.draw()
        OVERLAY.draw()


def _nearby(plan: Plan) -> None:
    confidences = sorted({0.9, 0.95, 0.99, plan.confidence})
    margins = [plan.margin * share for share in (2, 1, 0.5, 0.2, 0.1)]
    rows = [
        [f"±{digits(m)}", *(f"{plan.runs(margin=m, confidence=c):,}" for c in confidences)] for m in margins
    ]
    show.table(["Margin of error", *map(percent, confidences)], rows)
    show.note("By Chebyshev’s rule.")


def _pilot(plan: Plan) -> str:
    if not PILOT.optional:
        return ""
    if plan.sd == 0:
        return "The pilot’s scores were all equal, so it may have missed something rare."
    return (
        f"Your {PILOT.count:,} pilot runs gave an sd of {rounded(SD.value, 4)}. "
        f"The true one may be higher, so the plan uses an upper bound, {digits(plan.sd)}."
    )


def _up(margin: float) -> str:
    """Rounded so as never to promise more than holds."""
    return digits(rounded_up(margin))


def _down(confidence: float) -> str:
    return percent(min(math.floor(round(confidence * 1000, 9)), 999) / 1000)
