"""Columns of yes and no, as people fill them in."""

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
