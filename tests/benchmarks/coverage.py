"""The measured coverage in docs/methods.md, at 95% confidence.

python -m tests.benchmarks.coverage [a file of real scores, one a line, to resample as well]
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np

from lib.evidence import compare
from tests.evidence import experiments as run
from tests.evidence import shapes

TRIALS = 1000
BELL, UP = shapes.SHAPES["bell"], run.LINE_UPS
BOTH = ("winner", "typical")


def bound_holds(draw):
    rng = np.random.default_rng(6)
    return np.mean([run.piloted_bound(draw, rng) >= 1 for _ in range(TRIALS)])


def once(line_up, runs, claims=("winner",), **options):
    return lambda draw: run.at_one_look(draw, UP[line_up], runs, TRIALS, claims, final=True, **options)


FALSE_CLAIMS = {
    **{name: partial(run.false_winners, line_up=up, trials=TRIALS) for name, up in UP.items()},
    "paired, sds 1:4": partial(run.false_winners, line_up=UP["2, sds 1:4"], trials=TRIALS, paired=True),
    "either claim": partial(run.either_claim, trials=TRIALS),
    "either claim, paired": partial(run.either_claim, trials=TRIALS, paired=True),
}
ONE_LOOK = {
    "either, 5 runs": once("2 alike", 5, BOTH),
    "either, 100 runs": once("2 alike", 100, BOTH),
    "either, 50 paired": once("2 alike", 50, BOTH, paired=True),
    "sds 1:4, 30 runs": once("2, sds 1:4", 30),
    "sds 1:4, 100 runs": once("2, sds 1:4", 100),
    "30 and 300 runs": once("2, counts 1:10", 30),
}
ONE_OPTION = {
    **{f"within {m} sd": partial(run.obeying_more_runs, margin=m, trials=TRIALS) for m in (0.5, 0.2, 0.1)},
    "interval holds": partial(run.always_covered, trials=TRIALS),
}
PILOT = {
    "bound above the sd": bound_holds,
    **{m: partial(run.planning_from_a_pilot, method=m, trials=TRIALS) for m in ("chebyshev", "normal")},
}


def table(measures, draws):
    print("\n| |", " | ".join(measures), "|")
    for name, draw in draws.items():
        cells = [measure(draw) for measure in measures.values()]
        shown = ("{:.1%} ({:,.0f})".format(*c) if isinstance(c, tuple) else f"{c:.1%}" for c in cells)
        print(f"| {name} |", " | ".join(shown), "|", flush=True)


def special_cases():
    for count, gap, last in ((2, 0.5, 300), (5, 0.5, 300), (10, 0.5, 300), (2, 0.2, 600)):
        print(
            f"Runs for a winner of {count}, {gap} sd ahead:", run.runs_to_win(BELL, count, gap, TRIALS, last)
        )
    races = np.random.default_rng(0).normal([[0], [3]], 1, (TRIALS, 2, 10))
    named = np.mean([compare({"A": a, "B": b}).typical == "B" for a, b in races])
    print(f"10 runs, 3 sd apart, give the typical claim: {named:.1%}")
    for runs in (5, 20):
        wrong = run.at_one_look(BELL, UP["2, sds 1:4"], runs, 4 * TRIALS, BOTH, final=True)
        print(f"One look at {runs} runs with sds 1:4 gives a false typical claim: {wrong:.1%}")
    either = run.at_one_look(BELL, UP["2 alike"], 100, 10 * TRIALS, BOTH, final=True)
    print(f"One look at 100 bell-shaped runs gives either claim: {either:.1%}")
    for echo in (0.3, 0.6):
        winner = run.false_winners(shapes.echoing(echo), UP["2 alike"], TRIALS, last=10_000)
        print(
            f"Echo {echo}: winner {winner:.1%}, either {run.either_claim(shapes.echoing(echo), TRIALS):.1%}"
        )
    for rate in (0.005, 0.05, 0.5):
        draw, line_ups = partial(shapes.wins, rate=rate), ("2 alike", "5 alike", "2, counts 1:10")
        print(
            f"Win rate {rate}:", *(f"{run.false_winners(draw, UP[up], TRIALS, 3000):.1%}" for up in line_ups)
        )
    for margin in (0.5, 0.2, 0.1):
        wins = run.obeying_more_runs(shapes.wins, margin * 0.218, TRIALS // 2, mean=0.05)
        bounded = run.obeying_more_runs(shapes.disasters, margin * 9.2, TRIALS // 2, 89.1, bounds=(0, 100))
        print("Within {} sd: 0/1 {:.1%} ({:,.0f}), bounded {:.1%} ({:,.0f})".format(margin, *wins, *bounded))
    typed = run.typed_covered(lambda rng, size: rng.lognormal(size=size), TRIALS, np.e**0.5)
    print(f"Typed summaries of lognormal scores: the interval holds in {typed:.1%}")
    for noise in (0, 1):
        print(f"The crashing bot wins, with noise {noise}: {run.crasher_wins(noise, 10_000):.1%}")


def main():
    real = {Path(path).stem: shapes.resampled(np.loadtxt(path)) for path in sys.argv[1:]}
    every = shapes.SHAPES | shapes.LONG_TAILS | shapes.HELD_OUT | real
    for measures in (FALSE_CLAIMS, ONE_LOOK, ONE_OPTION):
        table(measures, every)
    table(PILOT, shapes.SHAPES | real)
    special_cases()


if __name__ == "__main__":
    main()
