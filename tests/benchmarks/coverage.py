"""The measured coverage in docs/methods.md, at 95% confidence.

python -m tests.benchmarks.coverage [a file of real scores to resample as well]
"""

import sys
from pathlib import Path

import numpy as np

from lib.scores import read_scores
from tests.evidence import experiments as run

TRIALS = 2000


def bound_holds(draw):
    rng = np.random.default_rng(6)
    return np.mean([run.piloted_bound(draw, rng) >= 1 for _ in range(TRIALS)])


def rows():
    for name, line_up in run.LINE_UPS.items():
        yield f"False winner: {name}", lambda draw, up=line_up: f"{run.false_winners(draw, up, TRIALS):.1%}"
    for margin in (0.5, 0.2, 0.1):
        form = "{:.1%} ({:,.0f})".format
        yield (
            f"Within {margin} sd (median runs)",
            lambda draw, m=margin, form=form: form(*run.obeying_more_runs(draw, m, TRIALS)),
        )
    yield (
        "Within 0.2 sd, asking after every run",
        lambda draw: f"{run.stopping_at_once(draw, 0.2, TRIALS):.1%}",
    )
    yield "Interval right at all 50 looks", lambda draw: f"{run.always_covered(draw, TRIALS):.1%}"
    yield "Pilot: the bound is above the true sd", lambda draw: f"{bound_holds(draw):.1%}"
    for method in ("chebyshev", "normal"):
        yield (
            f"Pilot: the {method} plan lands within 0.2 sd",
            lambda draw, m=method: f"{run.planning_from_a_pilot(draw, m, TRIALS):.1%}",
        )


def main():
    shapes = dict(run.SHAPES)
    for path in map(Path, sys.argv[1:]):
        shapes[path.stem] = run.resampled(*read_scores(path.read_bytes(), path.name).values())
    print("| |", " | ".join(shapes), "|")
    for name, measure in rows():
        print(f"| {name} |", " | ".join(map(measure, shapes.values())), "|", flush=True)
    for name in ("2 alike", "5 alike", "2, counts 1:4"):
        share = run.false_winners(run.wins, run.LINE_UPS[name], TRIALS)
        print(f"0/1 false winner, {name}: {share:.1%}")
    for margin in (0.5, 0.2, 0.1):
        wins = run.obeying_more_runs(run.wins, margin * 0.218, TRIALS // 2, mean=0.05)
        bounded = run.obeying_more_runs(run.disasters, margin * 9.2, TRIALS // 2, mean=89.1, bounds=(0, 100))
        print("Within {} sd: 0/1 {:.1%} ({:,.0f}), bounded {:.1%} ({:,.0f})".format(margin, *wins, *bounded))
    for noise in (0, 1):
        print(f"The crashing bot wins, with noise {noise}: {run.crasher_wins(noise, 10_000):.1%}")


if __name__ == "__main__":
    main()
