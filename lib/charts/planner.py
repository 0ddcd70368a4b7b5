"""Charts of how the runs needed grow, and of whether a method keeps its promise."""

import json
from collections.abc import Callable, Sequence

import altair as alt
import numpy as np
import pandas as pd

from ..checks import Floats
from ..planner import METHODS, Plan
from ..planner.promise import PromiseCheck
from ..planner.two_options import Rivals
from ..words import digits, percent, rounded
from .base import (
    COLOURS,
    GREY,
    INK,
    Figure,
    colour,
    counting_axis,
    layered,
    marker,
    table,
    tooltips,
    value_axis,
)

LOOKING = ["Look once", "Check as you go"]


def runs_by_margin(plan: Plan, methods: Sequence[str], straight: bool) -> Figure:
    margins = plan.margin * (np.linspace(0.1, 4, 14) ** -0.5 if straight else np.geomspace(2, 0.5, 15))
    ticks = [float(f"{plan.margin * share:.2g}") for share in ((0.6,) if straight else (2, 1.5))]
    return _growth(
        plan,
        methods,
        "Half the margin takes four times the runs",
        ("1/ε², and below it the margin ε", lambda margin: margin**-2)
        if straight
        else ("Margin of error (ε)", float),
        [*ticks, plan.margin, plan.margin / 2],
        (plan.margin, margins),
        lambda margin: f"±{rounded(margin, 4)}",
        lambda method, margin: plan.runs(method, margin=margin),
    )


def runs_by_confidence(plan: Plan, methods: Sequence[str], straight: bool) -> Figure:
    risk = 1 - plan.confidence
    risks = np.geomspace(min(4 * risk, 0.5), risk / 5, 15)
    surer = 1 - risk / 5
    return _growth(
        plan,
        methods,
        f"From {percent(plan.confidence)} to {percent(round(surer, 12))} takes Chebyshev five times the runs",
        ("1/(1−δ), and below it the confidence δ", lambda sure: 1 / (1 - sure))
        if straight
        else ("Confidence (δ)", float),
        [plan.confidence, surer, 1 - risk / 2.5 if straight else 1 - risks[0]],
        (plan.confidence, 1 - risks),
        lambda sure: percent(round(sure, 9)),
        lambda method, sure: plan.runs(method, confidence=sure),
    )


def _growth(
    plan: Plan,
    methods: Sequence[str],
    title: str,
    axis: tuple[str, Callable[[float], float]],
    ticks: Sequence[float],
    values: tuple[float, Floats],
    label: Callable[[float], str],
    runs: Callable[[str, float], int],
) -> Figure:
    """Runs against a setting. `axis` is a title and a setting's place on it; `values` is (yours, all)."""
    (axis_title, place), (yours, settings) = axis, values
    names, places = [METHODS[method].name for method in methods], [list(METHODS).index(m) for m in methods]
    lines = pd.DataFrame(
        [
            (METHODS[m].name, place(v), label(v), float(runs(m, v)))
            for m in methods
            for v in settings.tolist()
        ],
        columns=["name", "x", "setting", "runs"],
    )
    you = pd.DataFrame({"x": [place(yours)], "runs": [float(plan.runs())], "text": [f"You: {plan.runs():,}"]})
    spots = [place(tick) for tick in ticks]
    labels = [label(tick) if place is float else [f"{place(tick):.3g}", label(tick)] for tick in ticks]
    tick_labels = f"{json.dumps(labels, ensure_ascii=False)}[indexof({json.dumps(spots)}, datum.value)]"
    x = alt.X(
        "x:Q",
        title=axis_title,
        scale=alt.Scale(zero=place is not float, nice=False, padding=6),
        axis=alt.Axis(values=sorted(spots), labelExpr=tick_labels, labelOverlap=False, labelFlush=True),
    )
    y, colours = value_axis("runs", "Runs needed (k)", zero=True), colour(names, places)
    details = [*tooltips(runs="Runs"), alt.Tooltip("setting:N", title="At")]
    points = table("lines").mark_point(filled=True, opacity=1, size=30)
    rising = place(settings[0]) < place(settings[-1])
    text = table("you").mark_text(color=INK, dx=-22 if rising else 22, dy=-20, fontSize=13, fontWeight="bold")
    chart = layered(
        table("lines").mark_line().encode(x=x, y=y, color=colours),
        points.encode(x=x, y=y, color=colours, shape=marker(names, places), tooltip=details),
        table("you").mark_point(color=INK, size=170, strokeWidth=2, opacity=1).encode(x=x, y=y),
        text.encode(x=x, y=y, text="text:N"),
        height=220,
    )
    return Figure(title, "", chart, {"lines": lines, "you": you})


def chance_of_spotting(rivals: Rivals, once: int, checking: int) -> Figure:
    counts = np.unique(np.append(np.linspace(2, max(1.3 * checking, 10), 18).round(), [once, checking]))
    chances = (rivals.chance_looking_once, rivals.chance_checking)
    lines = pd.DataFrame(
        [
            (name, runs, 100 * chance(int(runs)))
            for name, chance in zip(LOOKING, chances, strict=True)
            for runs in counts
        ],
        columns=["name", "runs", "chance"],
    )
    planned = lines[lines["runs"] == lines["name"].map(dict(zip(LOOKING, (once, checking), strict=True)))]
    x, y = (
        counting_axis("runs", "Runs of each option"),
        value_axis("chance", "Chance of spotting it (%)", zero=True),
    )
    points = table("lines").mark_point(filled=True, opacity=1, size=40)
    details = tooltips(runs="Runs of each", chance="Chance (%)")
    chart = layered(
        table("lines").mark_line().encode(x=x, y=y, color=colour(LOOKING)),
        points.encode(x=x, y=y, color=colour(LOOKING), shape=marker(LOOKING), tooltip=details),
        table("planned").mark_point(color=INK, size=190, strokeWidth=2, opacity=1).encode(x=x, y=y),
    )
    title = "The freedom to look early costs extra runs"
    return Figure(title, "The rings mark your two plans.", chart, {"lines": lines, "planned": planned})


def funnel(check: PromiseCheck, margin: float) -> Figure:
    batches, points = check.errors.shape
    limit = 5 * margin
    paths = pd.DataFrame(
        {
            "batch": np.repeat(np.arange(batches), points),
            "runs": np.tile(check.runs, batches).astype(float),
            "error": check.errors.ravel().clip(-3 * limit, 3 * limit),
        }
    )
    names, places = [METHODS[m].name for m in check.methods], [list(METHODS).index(m) for m in check.methods]
    heights = limit * (0.9 - 0.13 * np.arange(len(names)))
    plans = pd.DataFrame(
        {"name": names, "runs": [float(k.runs) for k in check.methods.values()], "error": heights}
    )
    x = counting_axis("runs", "Runs so far", type="sqrt")
    y = value_axis("error", "Average minus true mean").scale(domain=[-limit, limit], nice=False)
    colours, points_of = colour(names, places), table("plans").mark_point(filled=True, opacity=1, size=90)
    chart = layered(
        table("band").mark_rect(color=COLOURS[0], opacity=0.15).encode(y=y, y2="high:Q"),
        table("paths").mark_line(color=GREY, strokeWidth=1, clip=True).encode(x=x, y=y, detail="batch:N"),
        table("plans").mark_rule(strokeWidth=1.5).encode(x=x, color=colours),
        points_of.encode(x=x, y=y, color=colours, shape=marker(names, places), tooltip=tooltips(runs="Runs")),
        height=300,
    )
    return Figure(
        f"Averages funnel into the ±{digits(margin)} band as the runs add up",
        f"Grey lines are {batches} of the batches. Each upright line stands at one method’s number of runs.",
        chart,
        {"paths": paths, "plans": plans, "band": pd.DataFrame({"error": [-margin], "high": [margin]})},
    )
