"""Tables that say how often each score came."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.report import judge
from lib.scores import Choices, attempt
from tests.scores.written import asked, at_once, by_first_reply, column, csv_of, files_of


def verdict(text):
    report = judge(dict(files_of(text)))
    return report.options.to_dict("index"), report.winner, report.comparison.difference("B", "A")


@pytest.mark.parametrize(
    "text",
    [
        "design,converted,users / A,0,4900 / A,1,100 / B,0,4810 / B,1,190",
        "design,converted,count / A,yes,100 / B,yes,190 / A,no,4900 / B,no,4810",
        "n,design,clicked / 100,A,TRUE / 4900,A,FALSE / 190,B,TRUE / 4810,B,FALSE",
        "design,converted,users,percent / A,0,4900,98% / A,1,100,2% / B,0,4810,96.2% / B,1,190,3.8%",
        "design,converted,users / A,,4900 / A,1,100 / B,,4810 / B,1,190",
        "converted,A,B / yes,100,190 / no,4900,4810",
    ],
)
def test_a_row_for_yes_and_one_for_no_is_the_same_as_orders_out_of_visitors(text):
    assert verdict(text) == verdict("design,visitors,orders / A,5000,100 / B,5000,190")


def test_such_rows_are_compared_within_each_day():
    days = [
        (f"2026-03-0{d}", name, 400 + 30 * d * k, d * k - 1)
        for d in range(1, 7)
        for k, name in enumerate("AB", 1)
    ]
    rows = [(day, name, yes, n) for day, name, all, won in days for yes, n in ((0, all - won), (1, won)) if n]
    assert verdict(csv_of("date,design,converted,users", rows)) == verdict(
        csv_of("date,design,visitors,orders", days)
    )


@given(st.lists(st.integers(0, 400), min_size=10, max_size=10), st.booleans())
def test_ratings_are_as_many_runs_as_their_counts(counts, across):
    often = {"A": dict(enumerate(counts[:5], 1)), "B": dict(enumerate(counts[5:], 1))}
    often["A"][3] += 1001
    often["B"][2] += 1003
    if across:
        text = csv_of("rating,A,B", [(stars, often["A"][stars], often["B"][stars]) for stars in range(1, 6)])
    else:
        text = csv_of("design,rating,count", [(name, *row) for name in often for row in often[name].items()])
    found = column(by_first_reply(text))
    assert {name: Counter(scores) for name, scores in found.items()} == {
        n: Counter(o) for n, o in often.items()
    }


def test_the_scores_are_asked_about_and_not_taken_for_drift():
    text = "score,frequency / 1,50 / 2,140 / 3,400 / 4,610 / 5,330"
    question = asked(text)
    assert "how often each “score” came" in str(question)
    report = judge(dict(files_of(text)), choices=question.replies[0].choices)
    assert report.options.iloc[0].tolist() == [1530, pytest.approx(5620 / 1530)]
    assert "true mean is between" in report.sentences[0]
    assert column(at_once(text, choices=question.replies[1].choices)) == {"score": [1, 2, 3, 4, 5]}


def test_a_day_without_a_conversion_needs_no_row_for_it():
    rows = [(day, name, 0, 90) for day in (1, 2, 3) for name in "AB"] + [(2, "A", 1, 3), (3, "B", 1, 1)]
    runs = by_first_reply(csv_of("day,design,converted,users", rows))
    assert {name: sum(tries) for name, tries in column(runs, "tries").items()} == {"A": 273, "B": 271}


def test_beside_a_frequency_the_scores_need_no_telling_name():
    runs = by_first_reply("deaths,Freq / 0,109 / 1,65 / 2,22 / 3,3 / 4,1")
    assert Counter(column(runs)["deaths"]) == {0: 109, 1: 65, 2: 22, 3: 3, 4: 1}


def test_a_counted_yes_is_not_taken_for_good_news():
    assert at_once("drug,relapse,n / A,yes,10 / A,no,40 / B,yes,19 / B,no,31").better is None


def test_a_rating_is_never_wins_out_of_a_count():
    assert not by_first_reply("design,rating,count / A,4,120 / B,5,80 / C,3,95").has("tries")


def test_draws_are_counted_too():
    report = judge(dict(files_of("result,games / win,120 / draw,200 / loss,80")))
    assert "Wins: 120. Draws: 200. Losses: 80." in report.judged


@pytest.mark.parametrize(
    "text",
    [
        "design,visitors,conversions / A,500,0 / B,480,1",
        "day,design,visitors,conversions / 1,A,50,0 / 1,B,48,1 / 2,A,51,1 / 2,B,47,0",
        "design,visitors,conversions / A,50,0 / B,48,1 / A,51,1 / B,47,1 / A,52,0 / B,55,0",
        "design,visitors,conversions / A,50,0 / B,48,1 / A,51,1 / B,47,0",
        "design,visitors,conversions / A,500,10 / B,480,12 / A,510,12 / B,470,10",
    ],
)
def test_few_conversions_stay_counts(text):
    assert sum(map(sum, column(at_once(text), "tries").values())) > 190
    assert at_once(text).labels["tries"] == "visitors"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("rating,count / 1,400000 / 2,300000 / 3,5", "more than 500,000 runs"),
        ("rating,count / 1,4.5 / 2,3 / 3,5", "whole number from 0 up"),
        ("rating,count / 1,-4 / 2,3 / 3,5", "whole number from 0 up"),
        ("rating,count / 1,0 / 2,0 / 3,0", "no scores"),
    ],
)
def test_impossible_frequencies_are_refused(text, why):
    assert why in attempt(files_of(text), Choices(roles={"rating": "score", "count": "frequency"})).problem
