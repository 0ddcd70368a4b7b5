import json

import pytest

from lib.bandit.presets import PRESETS
from lib.ui.bandit.inputs import STRATEGIES
from tests.ui.driver import answer, click, enter, notice, open_page, put, text


def test_it_opens_on_the_classic_game():
    said = answer(open_page())
    assert "is Machine 2, and it is right" in said
    assert "in 92 of 100 replays (20,000 were played)" in said
    assert "The starting score of 1,000 still inflates the scores" in said


def test_the_inflation_is_no_longer_mentioned_once_it_has_faded():
    assert "inflates" not in answer(open_page(rounds=10_000))


def test_play_again_brings_new_luck_and_the_same_trust():
    app = open_page()
    before = text(app)
    click(app, "Play again")
    assert app.query_params["seed"] != "1" and text(app) != before
    assert "92 of 100" in answer(app)


def test_stepping_through_the_rounds():
    app = enter(open_page(), "upto:40", 1)
    assert "Round 1: " in text(app) and "(tie)" in text(app) and "from 1,000.0 to" in text(app)
    assert app.query_params["upto"] == "1"


def test_the_table_and_the_log():
    app = put(open_page(), "folded:Each machine’s pulls, score and plain average", True)
    assert "Machine 1 7 571 509 500" in text(app)
    log = put(app, "folded:The round log", True).main.dataframe[0].value
    assert len(log) == 40 and set(log["Why"]) == {"tie", "explored", "highest score"}


@pytest.mark.parametrize("view", ["game", "race"])
def test_equal_means_are_told_as_such(view):
    assert "same true mean, 5," in answer(
        open_page(view=view, machines=json.dumps([["A", 5, 1], ["B", 5, 2]]))
    )


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_strategy_plays_every_preset(preset, strategy):
    app = enter(enter(open_page(), "preset", preset), "bandit.strategy", strategy)
    assert f"after {PRESETS[preset].rounds:,} rounds" in answer(app) and "of 100 replays" in answer(app)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["A", 1, 1], [None, 2, 1]], "row 2 needs a name"),
        ([["A", 1, 1, "bell"], ["a ", 2, 1, "bell"]], "Two machines are called"),
        ([["A", 1, 1], ["B", None, None]], "“B” still needs a mean"),
        ([["A", 1, 1], ["B", 2, None]], "“B” still needs an sd"),
        ([["A", 1, 1], ["B", 2, -1]], "sd of B must be at least 0"),
        ([["A", 1, 1], [None, None, None]], "2 to 20 machines"),
        ([["A", 1, 1], ["B", 5, None, "win"]], "0.05 for 5%"),
    ],
)
def test_unfinished_machine_rows_get_a_sentence_and_are_kept(rows, cause):
    app = open_page(machines=json.dumps(rows))
    assert cause in notice(app) and not answer(app)
    assert [row[:3] for row in json.loads(app.query_params["machines"])] == [row[:3] for row in rows]


def test_a_short_race_runs_at_once_and_a_long_one_waits():
    app = open_page(view="race")
    assert "Optimist (UCB) earns most" in answer(app)
    assert "Even split (A/B test) 1,000 98" in text(app)
    enter(app, "bandit.rounds", 2000)
    assert "waits for your click" in answer(app)
    assert "earns most" in answer(click(app, "Start the race"))
    assert "the narrower the band" in text(
        put(app, "folded:How much the scores differ between replays", True)
    )


def test_one_click_takes_the_best_two_to_the_planner():
    assert "54 runs of each option to spot a difference of 50" in answer(click(open_page(), "How many pulls"))
    app = click(enter(open_page(), "preset", "Three web page designs"), "How many pulls")
    assert "win rate of 7% from one of 5%" in answer(app)
