import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.evidence import Summary, compare
from lib.evidence.case import Case
from lib.evidence.oddities import drift, outlier
from tests.evidence.experiments import SHAPES, wins

summaries = st.builds(Summary, st.integers(2, 5000), st.floats(-3, 3), st.floats(0.1, 5), st.floats(-2, 2))


def test_no_winner_before_30_runs_each_or_100_of_equal_scores():
    def winner(runs, sd):
        return compare({"A": Summary(runs, 100, sd), "B": Summary(1000, 0, 1)}).winner

    assert [winner(29, 1), winner(30, 1), winner(99, 0), winner(100, 0)] == [None, "A", None, "A"]


def test_direction_contenders_and_practically_the_same():
    options = {"A": Summary(500, 10, 1), "B": Summary(500, 10.01, 1), "C": Summary(500, 5, 1)}
    found = compare(options)
    assert (found.winner, found.dropped, found.same) == (None, ["C"], False)
    assert compare(options, margin=0.5).same and not compare(options, margin=0.1).same
    assert compare(options, lower_is_better=True).winner == "C"


def test_pairing_finds_a_small_steady_gap():
    rng = np.random.default_rng(0)
    task = rng.normal(0, 10, 40)
    options = {"A": task + rng.normal(0, 1, 40), "B": task + rng.normal(2, 1, 40)}
    assert (compare(options).winner, compare(options, paired=True).winner) == (None, "B")


def test_a_dead_heat_needs_a_margin():
    options = {"A": Summary(50, 1, 1), "B": Summary(50, 1, 1)}
    assert compare(options).runs_to_decide() is None
    assert compare(options, margin=0.2).runs_to_decide() > 50


@given(summaries, summaries, st.sampled_from([None, 0.5]))
def test_the_runs_to_decide_do_decide(a, b, margin):
    runs = compare({"A": a, "B": b}, margin=margin).runs_to_decide()
    if runs is not None:
        later = compare({"A": a.grown_to(max(runs, 1)), "B": b.grown_to(max(runs, 1))}, margin=margin)
        assert later.winner or later.same


@given(st.lists(summaries, min_size=3, max_size=6))
def test_order_does_not_matter_and_more_options_widen_the_intervals(options):
    named = {str(at): option for at, option in enumerate(options)}
    found, backwards = compare(named), compare(dict(reversed(named.items())))
    assert found.winner == backwards.winner
    (low, high), (lower, higher) = (
        compare({"0": options[0], "1": options[1]}).lead("0", "1"),
        found.lead("0", "1"),
    )
    assert lower <= low and high <= higher


@given(st.integers(0, 1000), st.booleans(), st.booleans())
def test_a_case_gives_the_same_verdict_without_its_scores(seed, paired, binary):
    rng = np.random.default_rng(seed)
    scores = {
        name: wins(rng, 60, 0.5) if binary else rng.lognormal(size=60) for name in ("甲", 'B, "x"', "C")
    }
    case = Case.of(scores, "ms", paired)
    sent = Case.from_json(case.to_json())
    before, after = compare(scores, paired=paired), compare(sent.summaries, paired=sent.pairs)
    for pair, ends in before.differences.items():
        assert after.differences[pair] == pytest.approx(ends, rel=1e-9)
    assert (sent.drifts, sent.outliers, sent.unit, sent.scores) == (case.drifts, case.outliers, "ms", {})


@pytest.mark.parametrize("runs", [12, 40, 3000])
@pytest.mark.parametrize("shape", SHAPES)
def test_repeats_are_rarely_taken_for_drift(shape, runs):
    rng = np.random.default_rng(0)
    assert np.mean([drift(SHAPES[shape](rng, runs)) is not None for _ in range(600)]) <= 0.015


def test_trends_and_humps_are_drift():
    along, noise = np.linspace(0, 1, 600), np.random.default_rng(0).standard_normal(600)
    found = drift(along + noise)
    assert found.late - found.early == pytest.approx(0.75, abs=0.3)
    assert drift(2 * np.sin(along * np.pi) + noise)
    assert drift(np.array([94, 98.9, 98.8, 98.85, 99.1, 99.4, 99.7, 99.56, 99.44, 99.5, 99.73, 99.64, 99.52]))


def test_one_wild_score_is_an_outlier():
    assert outlier(np.array([1.0] * 9 + [100])) == 100
    assert outlier(np.arange(10.0)) is None
