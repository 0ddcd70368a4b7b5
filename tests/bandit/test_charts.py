import pandas as pd
import pytest

from lib.bandit import EpsilonGreedy, play_game
from lib.bandit.presets import PRESETS
from lib.charts.bandit import scores_by_round


def chart(name, upto=None, seed=1):
    preset = PRESETS[name]
    game = play_game(preset.machines, EpsilonGreedy(), preset.rounds, seed)
    return game, scores_by_round(game, [machine.name for machine in preset.machines], upto or preset.rounds)


def domain(figure):
    return figure.spec()["layer"][-1]["encoding"]["y"]["scale"].get("domain")


@pytest.mark.parametrize("seed", range(1, 6))
@pytest.mark.parametrize("name", ["Three web page designs", "A jackpot trap"])
def test_a_high_start_does_not_squeeze_the_lines(name, seed):
    game, figure = chart(name, seed=seed)
    low, high = domain(figure)
    assert high < game.scores[0, 0] / 3 and "outside the chart" in figure.key
    assert all(low <= value <= high for value in (*game.means, *game.scores[-1]))


def test_the_start_shows_in_the_classic_game_and_when_stepping_back_to_it():
    assert domain(chart("The classic")[1]) is None
    assert domain(chart("A jackpot trap", upto=3)[1]) is None


def test_the_key_says_when_pulls_are_left_out():
    assert "Markers show the pulls." in chart("The classic")[1].key
    figure = chart("Three web page designs")[1]
    assert (
        f"Markers show {pd.Series(figure.tables['scores']['paid']).count()} of the 2,000 pulls." in figure.key
    )


def test_the_true_mean_line_follows_a_change():
    means = pd.DataFrame(chart("The best machine wears out")[1].tables["means"])
    worn = means[means["name"] == "Machine 2"]
    assert worn[["round", "score"]].to_numpy().tolist() == [[0, 550], [500, 450], [1000, 450]]
