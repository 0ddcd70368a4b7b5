import numpy as np
import pytest

from lib.evidence import compare
from lib.planner.two_options import Means, Rates
from tests.evidence.experiments import (
    LINE_UPS,
    SHAPES,
    always_covered,
    crasher_wins,
    disasters,
    false_winners,
    first_winner,
    obeying_more_runs,
    planning_from_a_pilot,
    stopping_at_once,
    wins,
)


@pytest.mark.parametrize("line_up", LINE_UPS)
@pytest.mark.parametrize("shape", SHAPES)
def test_equal_options_rarely_give_a_winner(shape, line_up):
    assert false_winners(SHAPES[shape], LINE_UPS[line_up], 600) <= 0.05


@pytest.mark.parametrize("line_up", ["2 alike", "5 alike", "2, counts 1:4"])
def test_equal_win_rates_rarely_give_a_winner(line_up):
    assert false_winners(wins, LINE_UPS[line_up], 400) <= 0.05


def test_equal_options_rarely_give_a_winner_when_paired_or_bounded():
    assert false_winners(SHAPES["lognormal"], LINE_UPS["2, sds 1:4"], 400, paired=True) <= 0.05
    assert false_winners(disasters, LINE_UPS["2, counts 1:4"], 100, bounds=(0, 100)) <= 0.05


@pytest.mark.parametrize("noise", [0, 1])
def test_a_bot_that_crashes_one_run_in_ten_rarely_beats_a_steady_one(noise):
    assert crasher_wins(noise, 3000) <= 0.05


@pytest.mark.parametrize("margin", [0.5, 0.2, 0.1])
@pytest.mark.parametrize("shape", SHAPES)
def test_obeying_more_runs_lands_within_the_margin(shape, margin):
    held, runs = obeying_more_runs(SHAPES[shape], margin, 400)
    assert held >= 0.95
    if (shape, margin) == ("bell", 0.1):
        assert runs <= 1100


@pytest.mark.parametrize("margin", [0.5, 0.2, 0.1])
def test_obeying_more_runs_on_wins_and_on_bounded_disasters(margin):
    assert obeying_more_runs(wins, margin * 0.218, 100, mean=0.05)[0] >= 0.95
    assert obeying_more_runs(disasters, margin * 9.2, 100, mean=89.1, bounds=(0, 100))[0] >= 0.95


@pytest.mark.parametrize("shape", SHAPES)
def test_stopping_at_the_first_enough_is_safe_too(shape):
    assert stopping_at_once(SHAPES[shape], 0.2, 300) >= 0.95


def test_intervals_hold_at_every_look():
    assert always_covered(SHAPES["bell"], 400) >= 0.95
    assert always_covered(SHAPES["lognormal"], 1000) >= 0.95
    assert always_covered(lambda rng, size: wins(rng, size, 0.3), 150, mean=0.3) >= 0.95
    assert always_covered(disasters, 100, mean=89.1, bounds=(0, 100)) >= 0.95


def test_a_large_gap_is_called_at_30_runs_each():
    rng = np.random.default_rng(0)
    calls = [compare({"A": rng.normal(0, 1, 30), "B": rng.normal(2.5, 1, 30)}).winner for _ in range(1000)]
    assert calls.count("B") >= 950


@pytest.mark.parametrize(
    ("rivals", "draw"),
    [
        (Means(1, 1, 0.5), lambda rng, n: [rng.normal(0, 1, n), rng.normal(0.5, 1, n)]),
        (Means(50, 100, 50), lambda rng, n: [rng.normal(0, 50, n), rng.normal(50, 100, n)]),
        (Rates(0.5, 0.75), lambda rng, n: [wins(rng, n, 0.5), wins(rng, n, 0.75)]),
    ],
)
def test_the_planner_agrees_with_checking_as_you_go(rivals, draw):
    rng = np.random.default_rng(0)

    def spotted_by(runs):
        return np.mean([first_winner(draw(rng, runs), last=runs) == "1" for _ in range(600)])

    once = rivals.runs(0.9)
    assert spotted_by(once) == pytest.approx(rivals.chance_checking(once), abs=0.12)
    assert spotted_by(rivals.runs(0.9, checking=True)) >= 0.9 - 2 * (0.09 / 600) ** 0.5


@pytest.mark.parametrize("shape", SHAPES)
def test_a_plan_from_a_pilot_keeps_its_promise(shape):
    assert planning_from_a_pilot(SHAPES[shape], "chebyshev", 1500) >= 0.95
