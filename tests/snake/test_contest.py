from lib.evidence import compare
from lib.snake import Batch, contest


def looks(batches, margin=None):
    start = dict.fromkeys(batches, 30)
    return list(contest.until_sure(batches, start, lambda scores: compare(scores, margin=margin)))


def test_a_beaten_bot_plays_no_more_and_the_rest_play_evenly_to_the_first_verdict():
    seen = looks({"small": Batch("bfs", 6), "BFS": Batch("bfs"), "Dijkstra": Batch("dijkstra")})
    games, found = seen[-1]
    assert found.winner == "Dijkstra" and not any(earlier.winner for _, earlier in seen[:-1])
    assert games["small"] < 50 < games["BFS"] == games["Dijkstra"]


def test_equal_bots_end_as_the_same_or_at_the_limit(monkeypatch):
    twins = {"one": Batch("bfs", 6, seed=1), "other": Batch("bfs", 6, seed=2)}
    assert looks(twins, margin=20)[-1][1].same
    monkeypatch.setattr(contest, "MOST_GAMES", 200)
    assert looks(twins)[-1][0] == {"one": 200, "other": 200}
