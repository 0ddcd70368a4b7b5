"""Counts of wins, and summaries."""

import math

import pytest

from lib.scores import Choices, attempt
from tests.scores.written import asked, at_once, by_first_reply, column, files_of, keyed


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("design,visitors,orders / A,5000,100 / B,5000,190", False),
        ("设计,访客,订单 / A,5000,100 / B,5000,190", False),
        ("bot,wins,games / A,100,5000 / B,190,5000", False),
        ("bot,wins,losses / A,100,4900 / B,190,4810", False),
        ("group,converted,not converted / A,100,4900 / B,190,4810", False),
        ("group,yes,no / A,100,4900 / B,190,4810", False),
        (",A,B / Visitors,5000,5000 / Conversions,100,190", False),
        ("A visitors,A orders,B visitors,B orders / 5000,100,5000,190", False),
        ("design,visitors,conversion rate / A,5000,2% / B,5000,3.8%", False),
        ("design,visitors,rate / A,5000,0.02 / B,5000,0.038", False),
        ("design,visitors,rate (%) / A,5000,2 / B,5000,3.8", False),
        ("design,visitors,conversions,rate / A,5000,100,2% / B,5000,190,3.8%", False),
        ("design;Besucher;Käufe / A;5.000;100 / B;5.000;190", True),
        ("design,visitors,clicks,conversions / A,5000,400,100 / B,5000,380,190", True),
        ("design,visitors,sessions,conversions / A,5000,4000,100 / B,5000,4100,190", True),
        ("muundo,wageni,mauzo / A,5000,100 / B,5000,190", True),
        ("muundo,mauzo,wageni / A,100,5000 / B,190,5000", True),
        ("muundo,wageni,kiwango / A,5000,2% / B,5000,3.8%", True),
    ],
)
def test_counts(text, asks):
    runs = by_first_reply(text) if asks else at_once(text)
    assert (column(runs), column(runs, "tries")) == ({"A": [100], "B": [190]}, {"A": [5000], "B": [5000]})
    assert runs.better == "higher"


def test_a_second_possible_count_is_asked_about_and_offered():
    question = asked("design,visitors,clicks,conversions / A,5000,400,100 / B,5000,380,190")
    assert [reply.label for reply in question.replies[:2]] == [
        "“conversions” out of “visitors” by “design”",
        "“clicks” out of “visitors” by “design”",
    ]


@pytest.mark.parametrize("text", ["design,visitors,revenue / A,500,120 / B,500,90", "A,B / 900,12 / 950,15"])
def test_smaller_numbers_are_not_always_wins(text):
    assert not by_first_reply(text).has("tries")


def test_wins_above_the_tries_are_refused():
    chosen = Choices(roles={"won": "score", "of": "tries"})
    problem = attempt(files_of("bot,won,of / A,12,10 / B,3,10"), chosen).problem
    assert problem == "“won” must be a whole number from 0 to “of” in every row."


@pytest.mark.parametrize(
    "text",
    [
        "model,seed,correct,total / A,1,50,100 / A,2,55,100 / B,1,52,100 / B,2,51,100",
        "model,correct,total / A,50,100 / A,55,100 / B,52,100 / B,51,100",
    ],
)
def test_counts_from_several_runs_of_a_model_are_not_added_up(text):
    assert [list(by_id.values()) for by_id in keyed(at_once(text), "id").values()] == [[50, 55], [52, 51]]


@pytest.mark.parametrize("header", ["wins,draws,losses", "W,D,L", "Siege,Remis,Niederlagen"])
def test_a_lone_record_of_games(header):
    runs = at_once(f"{header} / 120,300,95")
    assert runs.matches
    assert runs.table["score"].value_counts().to_dict() == {1: 120, 0.5: 300, 0: 95}


def test_draws_are_half_a_point():
    runs = at_once("result / win / draw / loss / draw")
    assert runs.matches and column(runs) == {"old": [1, 0.5, 0, 0.5]}


def test_a_game_counts_for_the_same_player_whichever_side_they_took():
    runs = at_once("white,black,result / A,B,1-0 / B,A,1-0 / A,B,1/2-1/2 / B,A,0-1")
    assert runs.matches and column(runs) == {"A": [1, 0, 0.5, 1]}


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("name,n,mean,sd / A,25,120,5 / B,100,150,10", False),
        ("name,mean,std error,n / A,120,1,25 / B,150,1,100", False),
        ("name,runs,time,time_sem / A,25,120,1 / B,100,150,1", False),
        ("name,n,mean,sd / A,25,120 ms,5 ms / B,100,0.15 s,0.01 s", False),
        ("name,n,mean,sd / A,25,120 ms,5 / B,100,0.15 s,0.01", False),
        ("name,n,Time (mean),Time (sd),min / A,25,120,5,3 / B,100,150,10,4", False),
        ("A n,A mean,A sd,B n,B mean,B sd / 25,120,5,100,150,10", True),
        ("name,n,time / A,25,120 ± 5 / B,100,150 ± 10", False),
        (",A,B / count,25,100 / mean,120,150 / std,5,10 / min,0,0 / 25%,3,4 / max,900,900", False),
        ("name,n,acc_mean,acc_std,time_mean,time_std / A,25,120,5,3,1 / B,100,150,10,4,2", True),
        ("jina,idadi,wastani,mkengeuko / A,25,120,5.0001 / B,100,150,10", True),
    ],
)
def test_summaries(text, asks):
    table = (by_first_reply(text) if asks else at_once(text)).table
    assert table["option"].tolist() == ["A", "B"]
    assert table[["runs", "score", "sd"]].to_numpy().ravel() == pytest.approx(
        [25, 120, 5, 100, 150, 10], 1e-4
    )


def test_a_summary_without_a_count_asks_for_one():
    text = "command,mean (s),stddev,median,min,max / fd,5.4,0.3,5.5,5,6 / find,8.5,0.2,8.4,8,9"
    question = asked(text)
    assert (question.choice, question.replies) == ("runs_each", ())
    runs = at_once(text, choices=Choices(runs_each=10))
    assert runs.table[["runs", "score", "sd"]].to_numpy().tolist() == [[10, 5.4, 0.3], [10, 8.5, 0.2]]
    assert (runs.unit, runs.better) == ("s", "lower")


def test_a_summary_without_an_sd_has_none():
    runs = at_once(
        "Name,Request Count,Failure Count,Median Time,Average Time / /a,5,0,28,26.5 / /b,46,1,6,18.2"
    )
    assert column(runs, "runs") == {"/a": [5], "/b": [46]}
    assert column(runs) == {"/a": [26.5], "/b": [18.2]}
    assert all(map(math.isnan, runs.table["sd"]))


@pytest.mark.parametrize(
    "text",
    [
        "model,dataset,mean,sd / A,10,1.5,0.1 / B,10,2.5,0.2 / A,200,3.5,0.3 / B,200,4.5,0.4",
        "algorithm,n,mean,sd / A,10,1.5,0.1 / B,10,2.5,0.2 / A,200,3.5,0.3 / B,200,4.5,0.4",
        "dataset,A,B / 10,1.5 ± 0.1,2.5 ± 0.2 / 200,3.5 ± 0.3,4.5 ± 0.4",
        "model,10,200 / A,1.5 ± 0.1,3.5 ± 0.3 / B,2.5 ± 0.2,4.5 ± 0.4",
    ],
)
def test_summaries_for_each_task(text):
    reading = attempt(files_of(text), Choices(runs_each=5))
    runs = reading.runs or at_once(text, choices=reading.question.replies[0].choices)
    assert keyed(runs, "task") == {"A": {"10": 1.5, "200": 3.5}, "B": {"10": 2.5, "200": 4.5}}
    assert column(runs, "sd") == {"A": [0.1, 0.3], "B": [0.2, 0.4]}


def test_a_mean_for_each_seed_is_that_runs_score():
    runs = at_once("model,seed,n,mean,sd / A,1,50,2.5,1 / A,2,55,2.6,1.1 / B,1,52,3.5,1.2 / B,2,51,3.1,1")
    assert keyed(runs, "id") == {"A": {"1": 2.5, "2": 2.6}, "B": {"1": 3.5, "2": 3.1}}


@pytest.mark.parametrize(
    "names", [["sem_cache_ms", "com_cache_ms"], ["std_sort", "my_sort"], ["dev", "prod"]]
)
def test_an_option_may_be_called_like_a_statistic(names):
    runs = at_once(f"run,{','.join(names)} / 1,2.5,1.5 / 2,2.25,1.75 / 3,2.75,1.25")
    assert runs.names == names
