"""The calculations, against independent ones."""

import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lib.suite.few_runs import Risk, typical_change
from lib.suite.ranks import least_shift, log_evidence, rank_sum_shift
from lib.suite.trimmed import yuen_interval


def evidence(a, b):
    return math.exp(log_evidence(np.searchsorted(np.sort(b), np.sort(a))[None], len(b))[0])


@pytest.mark.parametrize(("n", "m"), [(1, 1), (3, 5), (6, 4)])
def test_the_evidence_averages_one_over_all_orders(n, m):
    orders = [np.array(places) - np.arange(n) for places in combinations(range(n + m), n)]
    assert np.exp(log_evidence(np.array(orders), m)).mean() == pytest.approx(1)


def test_one_more_run_leaves_the_expected_evidence_as_it_is():
    a, b = [2, 5, 6], [1, 3, 4, 7]
    anywhere = np.arange(8) + 0.5
    assert np.mean([evidence([*a, run], b) for run in anywhere]) == pytest.approx(evidence(a, b))
    assert np.mean([evidence(a, [*b, run]) for run in anywhere]) == pytest.approx(evidence(a, b))


def test_the_least_shift_is_where_the_evidence_runs_out():
    rng = np.random.default_rng(0)
    a, b = np.sort(rng.normal(size=(20, 12))), np.sort(rng.normal(size=(20, 9)))
    for ours, theirs, shift in zip(a, b, least_shift(a, b, 0.001), strict=True):
        assert evidence(ours - shift + 1e-9, theirs) >= 1000 > evidence(ours - shift - 1e-9, theirs)


def test_the_one_look_shift_is_where_mann_and_whitney_stop_rejecting():
    rng = np.random.default_rng(1)
    a, b = np.sort(rng.normal(size=(10, 11))), np.sort(rng.normal(size=(10, 8)))
    shift = rank_sum_shift(a, b, 0.002)[:, None]
    inside, outside = (
        stats.mannwhitneyu(a - shift + by, b, alternative="greater", method="exact", axis=1).pvalue
        for by in (-1e-9, 1e-9)
    )
    assert (outside <= 0.002).all()
    assert (inside > 0.002).all()


def test_yuens_interval_is_scipys():
    rng = np.random.default_rng(2)
    a, b = np.sort(rng.normal(size=(5, 10))), np.sort(rng.normal(0, 3, (5, 13)))
    expected = stats.ttest_ind(a, b, axis=1, equal_var=False, trim=0.25).confidence_interval(0.99)
    assert np.array(yuen_interval(a, b, 0.01)) == pytest.approx(np.array(expected))


SCORES = st.lists(st.integers(-20, 20).map(float), min_size=1, max_size=50)


@given(SCORES, SCORES, st.booleans())
def test_swapping_the_options_mirrors_the_change_and_order_does_not_matter(a, b, final):
    a, b, risk = np.array([a]), np.array([b]), Risk(0.05, 10, final)
    gap, low, high = typical_change(a, b, False, risk)[:, 0]
    assert low <= gap <= high
    assert typical_change(b[:, ::-1], a, False, risk)[:, 0] == pytest.approx([-gap, -high, -low])
