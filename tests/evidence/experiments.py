"""Seeded experiments on the promises of lib.evidence, for the tests and for the table in the docs."""

import math

import numpy as np

from lib.evidence import compare, first_enough, more_runs, running
from lib.evidence.summary import summarise
from lib.planner import pilot_needed, runs_needed, sd_upper_bound

# A look-alike of 192 SAC runs on HalfCheetah (Colas et al., flowersteam/rl_stats), in sds from the mean:
# most close together, a few far below, and one collapse.
SAC_LIKE = np.interp(
    np.arange(192),
    [0, 1, 5, 6, 10, 25, 50, 96, 150, 191],
    [-9.5, -3.2, -2.8, -1.9, -1.3, -0.4, -0.05, 0.2, 0.5, 1.1],
)


def resampled(scores):
    standard = (scores - np.mean(scores)) / np.std(scores)
    return lambda rng, size: rng.choice(standard, size)


# Each draws scores with mean 0 and sd 1.
SHAPES = {
    "bell": lambda rng, size: rng.standard_normal(size),
    "lognormal": lambda rng, size: (rng.lognormal(size=size) - math.e**0.5) / (math.e**2 - math.e) ** 0.5,
    "5% wins": resampled(np.arange(20) == 0),
    "SAC-like": resampled(SAC_LIKE),
}
# Each option's (sd, runs per step).
LINE_UPS = {
    "2 alike": [(1, 1)] * 2,
    "5 alike": [(1, 1)] * 5,
    "2, sds 1:4": [(1, 1), (4, 1)],
    "2, counts 1:4": [(1, 1), (1, 4)],
    "2, both": [(4, 1), (1, 4)],
    "5, both": [(1, 1), (2, 3), (4, 1), (1, 2), (3, 1)],
}


def wins(rng, size, rate=0.05):
    return (rng.random(size) < rate).astype(float)


def disasters(rng, size):
    """One run in 100 scores 0. Mean 89.1 and sd 9.2, between 0 and 100."""
    return rng.uniform(86, 94, size) * (rng.random(size) >= 0.01)


def first_winner(lists, paces=None, last=500, **options):
    """Look every 5 steps. `compare` is skipped where the top two are under 2 standard errors apart."""
    steps, paces = np.arange(5, last + 1, 5), paces or [1] * len(lists)
    counts = np.outer(paces, steps)
    means = np.array([np.cumsum(x)[n - 1] / n for x, n in zip(lists, counts, strict=True)])
    squares = np.array([np.cumsum(x * x)[n - 1] / n for x, n in zip(lists, counts, strict=True)])
    top = np.argsort(-means, axis=0)[:2]
    (first, second), variances = (
        np.take_along_axis(means, top, 0),
        np.take_along_axis((squares - means**2) / counts, top, 0),
    )
    for look in np.flatnonzero((first - second) ** 2 >= 4 * variances.sum(axis=0)):
        seen = {str(at): x[:n] for at, (x, n) in enumerate(zip(lists, counts[:, look], strict=True))}
        if winner := compare(seen, **options).winner:
            return winner
    return None


def false_winners(draw, line_up, trials, **options):
    """The share of experiments on options with equal means that ever name a winner."""
    rng, paces = np.random.default_rng(1), [pace for _, pace in line_up]
    experiments = ([sd * draw(rng, 500 * pace) for sd, pace in line_up] for _ in range(trials))
    return np.mean([first_winner(lists, paces, **options) is not None for lists in experiments])


def crasher_wins(noise, trials):
    """How often a bot that scores 100, but 0 in one run of ten, is named the winner over a steady 95."""
    rng = np.random.default_rng(0)
    races = (
        [rng.normal(100, noise, 500) * wins(rng, 500, 0.9), rng.normal(95, noise, 500)] for _ in range(trials)
    )
    return np.mean([first_winner(lists) == "0" for lists in races])


def obeying_more_runs(draw, margin, trials, mean=0.0, **options):
    """From 5 runs until `more_runs` is 0: the share within the margin, and the median number of runs."""
    rng, held, runs = np.random.default_rng(2), [], []
    for _ in range(trials):
        scores = draw(rng, 5)
        while more := more_runs(scores, margin, **options):
            scores = np.append(scores, draw(rng, more))
        held.append(abs(scores.mean() - mean) <= margin)
        runs.append(len(scores))
    return np.mean(held), np.median(runs)


def stopping_at_once(draw, margin, trials):
    """The share within the margin when `more_runs` is asked after every single run."""
    rng = np.random.default_rng(3)
    lists = (draw(rng, int(60 / margin**2)) for _ in range(trials))
    return np.mean([abs(scores[: first_enough(scores, margin)].mean()) <= margin for scores in lists])


def piloted_bound(draw, rng):
    """The sd that the planner would use after the pilot it asks for."""
    pilot = draw(rng, 30)
    pilot = np.append(pilot, draw(rng, pilot_needed(summarise(pilot).sd) - 30))
    return sd_upper_bound(summarise(pilot).sd, len(pilot))


def planning_from_a_pilot(draw, method, trials):
    """The share of fresh batches, planned for a margin of 0.2, that land within it."""
    rng = np.random.default_rng(5)
    plans = (runs_needed(piloted_bound(draw, rng), 0.2, method=method) for _ in range(trials))
    return np.mean([abs(draw(rng, runs).mean()) <= 0.2 for runs in plans])


def always_covered(draw, trials, mean=0.0, **options):
    """The share in which the interval holds the true mean at each of 50 looks up to 500 runs."""
    rng = np.random.default_rng(4)
    histories = (running(draw(rng, 500), most=50, **options) for _ in range(trials))
    return np.mean([all(at.low <= mean <= at.high for at in history) for history in histories])
