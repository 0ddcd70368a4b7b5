"""Shapes of scores for the experiments. Each is called with a generator and a size."""

import math

import numpy as np
from scipy.signal import lfilter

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


def standard(draw, mean, variance):
    return lambda rng, size: (draw(rng, size) - mean) / variance**0.5


def wins(rng, size, rate=0.05):
    return (rng.random(size) < rate).astype(float)


def lognormal(sigma):
    grown = math.exp(sigma**2)
    return standard(lambda rng, size: rng.lognormal(0, sigma, size), grown**0.5, grown * (grown - 1))


def spiky(rate, height):
    def draw(rng, size):
        return rng.standard_normal(size) + height * wins(rng, size, rate)

    return standard(draw, rate * height, 1 + height**2 * rate * (1 - rate))


def revenue(rng, size, rate=0.02):
    """Mostly zeros. The mean is √e whatever the rate, as rarer sales are larger."""
    return rng.lognormal(size=size) * wins(rng, size, rate) / rate


def disasters(rng, size):
    """One run in 100 scores 0. Mean 89.1 and sd 9.2, between 0 and 100."""
    return rng.uniform(86, 94, size) * (rng.random(size) >= 0.01)


def echoing(echo):
    """AR(1): each score follows the one before."""

    def draw(rng, size):
        return lfilter([(1 - echo**2) ** 0.5], [1, -echo], rng.standard_normal(size + 100))[100:]

    return draw


# All of these have mean 0 and sd 1.
SHAPES = {
    "bell": lambda rng, size: rng.standard_normal(size),
    "lognormal": lognormal(1),
    "5% wins": resampled(np.arange(20) == 0),
    "SAC-like": resampled(SAC_LIKE),
}
LONG_TAILS = {
    "5% spikes": spiky(0.05, 20),
    "98% zeros": standard(revenue, math.e**0.5, math.e**2 / 0.02 - math.e),
    "lognormal 2": lognormal(2),
}
# No constant was set on these.
HELD_OUT = {
    "Pareto": standard(lambda rng, size: rng.pareto(2.5, size), 2 / 3, 20 / 9),
    "Weibull": standard(lambda rng, size: rng.weibull(0.5, size), 2, 20),
    "t, 3 df": standard(lambda rng, size: rng.standard_t(3, size), 0, 3),
    "two humps": spiky(0.5, 10),
    "ratings": resampled(np.repeat([1, 2, 3, 4, 5], [8, 3, 6, 18, 65])),
    "8% crashes": spiky(0.08, -40),
}
