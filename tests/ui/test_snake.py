from lib.evidence import first_enough
from lib.snake import play_many
from tests.ui.driver import answer, click, enter, link, notice, open_page, text


def snake(**parameters):
    return open_page(tab="snake", **parameters)


def test_pilot_plan_play_check():
    app, scores = snake(), play_many("bfs", 10, 2041)["score"]
    assert f"averages {scores[:30].mean():.0f} points over 30 games" in answer(app)
    assert "upper bound, 101" in text(
        app
    ) and "(1 apple) at 95%, Chebyshev’s rule asks for 2,041 games" in text(app)
    click(app, "Play 2,011 more games")
    assert answer(app).startswith(
        "Enough games"
    ) and f"{scores.mean():.1f} points over 2,041 games" in answer(app)
    assert f"could have stopped at game {first_enough(scores, 10)}" in text(app)
    assert "30 games played" in text(open_page(link(app)))


def test_an_sd_of_0_reads_sensibly():
    app = snake(bot="cycle")
    assert "All 30 games of Cycle scored 970 points" in answer(app)
    assert "That is enough" in answer(click(app, "Play 70 more games"))


def test_the_cycle_explains_an_odd_board():
    assert "needs an even size" in notice(snake(bot="cycle", size=9))


def test_long_work_waits_for_a_click():
    app = snake(bot="cycle", size=30)
    assert "wait for your click" in answer(app)
    assert "scored 8,970 points" in answer(click(app, "Play them"))


def test_comparing_bots_and_sending_them_on():
    app = enter(snake(mode="compare"), "snake.games", 600)
    assert answer(app).startswith("Dijkstra is best")
    said = answer(app)
    assert answer(click(app, "Send to")) == said.replace("game", "run")
    assert app.query_params["tab"] == "scores"
    assert "An example" in text(click(app, "Use my own scores"))
