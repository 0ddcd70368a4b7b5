"""A case's answer, picture and details."""

from collections.abc import Mapping

import streamlit as st

from ...charts import evidence as charts
from ...checks import InputError
from ...evidence import Estimate, Summary, compare, estimate, running
from ...evidence.case import Case
from ...evidence.summary import summarise
from .. import show, verdict, verdict_words
from ..memory import for_visitor
from ..planner.inputs import plan_from_pilot
from ..verdict_words import Voice
from . import inputs
from .inputs import BETTER, CONFIDENCE, COST, LAST, MARGIN, REPEATS


def judge(case: Case, aside: str = "") -> None:
    voice = Voice(case, COST.of, directed=BETTER.value != "unsaid")
    margin, confidence, bounds = MARGIN.optional, CONFIDENCE.share, inputs.bounds()
    if voice.rates and margin and margin >= 1:
        raise InputError(
            "These scores are wins and losses, so give the margin as a share: 0.05 for 5 percentage points."
        )
    for scores in case.scores.values() if bounds else ():
        summarise(scores, bounds)
    if case.drifts:
        show.answer(*verdict_words.drifting(voice), aside)
        _offer_last_part(case, voice)
        return
    comparison = None
    if len(case.summaries) > 1:
        lower = BETTER.value == "lower"
        comparison = compare(
            case.summaries, confidence, bounds, margin=margin, lower_is_better=lower, paired=case.pairs
        )
        show.answer(*verdict_words.several_options(comparison, voice), aside)
        estimates = verdict.pictures(comparison, voice)
    else:
        ((name, summary),) = case.summaries.items()
        estimates = {name: estimate(summary, confidence, bounds)}
        show.answer(*verdict_words.one_option(name, estimates[name], margin, voice), aside)
        _one_picture(estimates, margin, voice)
    _to_planner(case.summaries)
    verdict.numbers(estimates, comparison, voice)


def _one_picture(estimates: Mapping[str, Estimate], margin: float | None, voice: Voice) -> None:
    ((name, found),) = estimates.items()
    scores, axis = voice.case.scores, verdict.axis_title(voice)
    if scores and found.scores.runs > 1:
        key = (voice.case, found.confidence, found.bounds)
        history = for_visitor("history", key, lambda: running(scores[name], found.confidence, found.bounds))
        show.figure(charts.settling(history, margin, axis))
    else:
        show.figure(charts.side_by_side(estimates, scores, [name], axis))


def _offer_last_part(case: Case, voice: Voice) -> None:
    if case.scores:
        part = 25 if LAST.optional is None else max(LAST.value // 2, 1)
        with st.container(horizontal=True):
            st.button(f"Use only the last {part:g}%", type="primary", on_click=LAST.set, args=(part,))
            st.button("They are repeats: judge them all", on_click=REPEATS.set, args=(True,))
        drifting = {name: case.scores[name] for name in list(case.drifts)[:6]}
        show.figure(charts.along_the_file(drifting, verdict.axis_title(voice)))


def _to_planner(summaries: Mapping[str, Summary]) -> None:
    widest = max(summaries.values(), key=lambda summary: summary.sd)
    if widest.sd:
        with st.container(horizontal=True, vertical_alignment="center", key="handover"):
            label = "Plan with this sd" if len(summaries) == 1 else "Plan with the largest sd"
            st.button(label, on_click=plan_from_pilot, args=(widest, MARGIN.optional, CONFIDENCE.value))
            show.note(
                "The sd, its number of runs, your margin and your confidence then show in the planner’s link."
            )
