"""Does each method keep its promise?"""

import math

from ...charts import planner as charts
from ...planner import METHODS
from ...planner.promise import BATCHES, HORIZON, LOOKS, SHAPES, PromiseCheck, check_promise
from ...words import digits, in_100, listed, percent, rounded
from .. import show
from ..memory import Recent
from . import inputs
from .inputs import SEED, SHAPE

CHECKS = Recent[PromiseCheck](64)


def promise_kept() -> None:
    plan, shape, seed = inputs.plan(), SHAPE.value, SEED.count
    plans = {method: plan.runs(method) for method in plan.methods}
    check = CHECKS.get((plan, shape, seed), lambda: check_promise(plan.sd, plan.margin, plans, shape, seed))
    luck = 3 * math.sqrt(plan.confidence * (1 - plan.confidence) / BATCHES) + 1 / BATCHES
    short = [
        key for key, kept in check.methods.items() if key != "rough" and kept.landed < plan.confidence - luck
    ]
    safe, normal, sure = check.methods["chebyshev"], check.methods["normal"], percent(plan.confidence)
    scores = SHAPES[shape].split(":")[0].lower()
    if check.disaster_odds:
        scores = f"steady but for a disaster in 1 run of {rounded(check.disaster_odds)}"
    show.answer(
        f"After Chebyshev’s {safe.runs:,} runs, {in_100(safe.landed)} of 100 batches were within "
        f"±{digits(plan.margin)} of the true mean. "
        f"After the normal rule’s {normal.runs:,} runs it was {in_100(normal.landed)} of 100.",
        f"The promise was {sure}, and the scores were {scores}. "
        + (
            f"Broken by: {listed([METHODS[key].name for key in short])}."
            if short
            else "No method clearly broke it."
        )
        + (" Try another shape among the inputs." if shape != "trap" and not short else ""),
    )
    show.figure(charts.funnel(check, plan.margin))
    rows = [
        [METHODS[key].name, f"{kept.runs:,}", f"{kept.landed:.1%}", f"{kept.stayed:.1%}"]
        for key, kept in check.methods.items()
    ]
    show.table(["Method", "Runs (k)", "Inside at run k", "Stayed inside afterwards"], rows)
    show.note(
        f"From {BATCHES:,} simulated batches. “Afterwards” is checked at up to {LOOKS} points "
        f"from run k to {HORIZON} times as many. Only Chebyshev and Hoeffding promise it, "
        "and the rough rule promises nothing."
        + (" The simulated scores have your sd, but are not held to your range." if plan.score_range else "")
    )
