"""Columns of yes and no as people fill them in, and other cells that stand for a score."""

import random

import pytest

from lib.report import judge
from lib.scores import Choices, attempt
from tests.scores.written import at_once, by_first_reply, column, csv_of, files_of


def trials(yes, no, rate, seed=0):
    """Rows of (visitor, design, cell), and each design's outcomes."""
    rng = random.Random(seed)
    won = {name: [int(rng.random() < rate) for _ in range(60)] for name in "AB"}
    rows = [(f"{name}{n}", name, yes if won[name][n] else no) for n in range(60) for name in "AB"]
    return rows, won


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("yes", "no", "rate"),
    [
        *((yes, "", rate) for yes in ("yes", "TRUE", "✓", "1") for rate in (0.1, 0.5, 0.9)),
        *(("pass", no, rate) for no in ("not", "not passed", "Did not pass") for rate in (0.1, 0.9)),
        ("pass", "reject", 0.92),
        ("success", "timeout", 0.9),
        ("", "fail", 0.8),
    ],
)
def test_beside_a_single_outcome_the_other_cells_are_its_opposite(yes, no, rate, seed):
    rows, won = trials(yes, no, rate, seed)
    runs = at_once(csv_of("design,outcome", [row[1:] for row in rows]))
    assert column(runs) == won
    (said,) = runs.cautions
    assert "counted as the opposite" in said


def test_a_mostly_empty_column_of_conversions_is_not_passed_over_for_a_full_one():
    rows, won = trials("yes", "", 0.1)
    ages = random.Random(1)
    text = csv_of("visitor,design,age,converted", [(v, d, ages.randint(18, 80), cell) for v, d, cell in rows])
    assert column(by_first_reply(text)) == won


def test_ticks_in_a_column_per_option():
    runs = at_once("question,Old,New / q1,✓,✓ / q2,,✓ / q3,, / q4,✓, / q5,,✓ / q6,,")
    assert column(runs) == {"Old": [1, 0, 0, 1, 0, 0], "New": [1, 1, 0, 0, 1, 0]}


def test_ticks_with_nothing_to_count_the_rows_by_are_refused():
    reading = attempt(files_of("Old,New / yes,yes / ,yes / , / yes, / yes,yes"), Choices())
    assert reading.runs is None and "empty cells" in reading.problem


def test_lists_of_wins_may_end_early():
    assert column(at_once("Old,New / yes,yes / yes,yes / yes,")) == {"Old": [1, 1, 1], "New": [1, 1]}


@pytest.mark.parametrize("cell", ["n/a", "skipped", "pending"])
def test_a_run_that_was_not_made_is_no_failure(cell):
    rows = [("A", "pass")] * 9 + [("A", cell)] + [("B", "pass")] * 10
    assert column(at_once(csv_of("bot,result", rows))) == {"A": [1] * 9, "B": [1] * 10}


def test_where_both_outcomes_are_written_an_empty_cell_is_missing():
    runs = at_once("bot,won / A,yes / A, / A,no / B,yes / B,yes")
    assert column(runs) == {"A": [1, 0], "B": [1, 1]}


@pytest.mark.parametrize(
    ("header", "yes", "no", "better"),
    [
        ("converted", "yes", "no", "higher"),
        ("clicked", "TRUE", "FALSE", "higher"),
        ("is_correct", "TRUE", "FALSE", "higher"),
        ("inspection", "pass", "fail", "higher"),
        ("crashed", "yes", "no", "lower"),
        ("cancer_death", "yes", "no", None),
        ("relapse", "TRUE", "FALSE", None),
        ("ugonjwa", "yes", "no", None),
    ],
)
def test_a_bare_yes_is_not_taken_for_good_news(header, yes, no, better):
    text = csv_of(f"group,{header}", [row[1:] for row in trials(yes, no, 0.4)[0]])
    assert at_once(text).better == better
    assert ("turns round" in " ".join(judge({"a.csv": text.encode()}).sentences)) == (better is None)


def test_a_run_that_timed_out_did_not_pass():
    rows = [("A", "pass")] * 7 + [("A", "fail")] * 3 + [("B", "pass")] * 7 + [("B", "fail"), ("B", "Timeout")]
    assert column(at_once(csv_of("bot,result", rows)))["B"] == [1] * 7 + [0, 0]


@pytest.mark.parametrize("nothing", ["", "-"])
def test_visitors_who_bought_nothing_count(nothing):
    rows, won = trials("49.9", nothing, 0.55)
    runs = at_once(csv_of("visitor,design,revenue", rows))
    assert column(runs) == {name: [49.9 * bought for bought in each] for name, each in won.items()}
    assert "counted as 0" in runs.cautions[0]


def test_days_without_an_order_count():
    runs = at_once("day,design,visitors,orders / 1,A,90,2 / 1,B,80, / 2,A,70, / 2,B,95,3 / 3,A,, / 3,B,60,1")
    assert (column(runs), column(runs, "tries")) == (
        {"A": [2, 0], "B": [0, 3, 1]},
        {"A": [90, 70], "B": [80, 95, 60]},
    )


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("day,design,visitors,orders / 1,A,90,0 / 1,B,80, / 2,A,70,1 / 2,B,95,3", [3]),
        ("day,design,visitors,orders / 1,A,900,40 / 1,B,800, / 2,A,700,31 / 2,B,950,38", [38]),
        ("design,revenue / A,0 / B, / A,12.5 / B,20 / A,7 / B, / A,9 / B,14", [20, 14]),
        ("bot,score / A,3 / B, / A,12.5 / B,20 / A,7 / B, / A,9 / B,14", [20, 14]),
    ],
)
def test_other_empty_cells_are_missing_and_told_when_they_are_many(text, scores):
    runs = at_once(text)
    assert column(runs)["B"] == scores and "empty" in runs.cautions[0]


def test_slow_and_failed_runs_do_not_vanish_from_timings():
    rows = [(bot, 20 + n / 7) for n in range(8) for bot in "AB"]
    runs = at_once(csv_of("solver,seconds", [*rows, ("B", ">60"), ("B", -1), ("B", "crashed"), ("A", "n/a")]))
    assert column(runs)["B"][8:] == [60]
    assert "Not among them: 2 of “B”." in " ".join(runs.cautions)


def test_minus_one_is_a_score_where_it_is_no_time():
    assert column(at_once("bot,reward / A,3 / A,-1 / B,2 / B,5"))["A"] == [3, -1]
