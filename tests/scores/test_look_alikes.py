"""Tables that are built like one kind and are another."""

import json
import random
from itertools import product

import pytest

from lib.scores import Choices, attempt, read_runs
from tests.scores.written import asked, at_once, by_first_reply, column, csv_of, files_of, keyed

COUNTS = {"A": [100], "B": [190]}, {"A": [5000], "B": [5000]}


def noisy(count, mean=10.0, seed=0):
    rng = random.Random(seed)
    return [round(rng.gauss(mean, mean / 10), 3) for _ in range(count)]


@pytest.mark.parametrize(
    "text",
    [
        "design,orders / A,100/5000 / B,190/5000",
        "A: 100/5000 / B: 190/5000",
        "A 100 of 5000 / B 190 of 5000",
        "| design | orders | / |-|-| / | A | 2% (100/5000) | / | B | **3.8% (190/5000)** |",
        "A,B / 100/5000,190/5000",
        "model,passed,failed / A,100,4900 / B,190,4810",
        "model,sent,replies / A,5000,100 / B,5000,190",
        "visitors_A,orders_A,rate_A,visitors_B,orders_B,rate_B / 5000,100,0.02,5000,190,0.038",
    ],
)
def test_wins_out_of_tries(text):
    runs = at_once(text)
    assert (column(runs), column(runs, "tries")) == COUNTS


@pytest.mark.parametrize(
    "labels", [("3/14", "3/15"), ("1/100", "1/625"), ("3/2026", "4/2026"), ("70/30", "9/1")]
)
def test_dates_and_doses_are_no_counts(labels):
    runs = at_once(csv_of("version,score", zip(labels * 2, [1.5, 2, 3, 5], strict=True)))
    assert column(runs) == {labels[0]: [1.5, 3], labels[1]: [2, 5]}


def test_each_named_column_of_counts_has_its_own_tries():
    text = "model,maths,law / A,100/5000,8000/9000 / B,190/5000,7000/9000"
    runs = at_once(text, score="maths")
    assert (column(runs), column(runs, "tries")) == COUNTS
    assert keyed(by_first_reply(text), "task")["B"] == {"maths": 190, "law": 7000}


def test_running_totals_are_not_added_up():
    rows = [
        (f"2026-03-0{n}", name, 1000 * n, won * n)
        for n in range(1, 6)
        for name, won in [("A", 20), ("B", 38)]
    ]
    text = csv_of("date,design,visitors,orders", rows)
    last, every = (at_once(text, choices=reply.choices) for reply in asked(text).replies[:2])
    assert (column(last), column(last, "tries")) == COUNTS
    assert sum(column(every, "tries")["A"]) == 15_000
    assert "running totals" in at_once(text, score="orders", tries="visitors").cautions[0]


def test_groups_coded_as_numbers_beside_counts():
    rows = [(f"2026-03-0{n}", code, 900 + n * 7 % 5, 30 + n % 3) for n, code in product(range(1, 8), (0, 1))]
    assert by_first_reply(csv_of("date,kikundi,visitors,orders", rows)).names == ["0", "1"]


def test_a_leaderboard_is_judged_on_all_its_games():
    text = (
        ",win_rate,standard_error,n_wins,n_total,tier,avg_length / "
        "big,75,1.5,600,800,x,1300 / mid,50,1.8,400,800,x,900 / "
        "old,25,1.5,200,800,y,700 / new,40,1.7,320,800,y,50"
    )
    runs = by_first_reply(text)
    assert column(runs) == {"big": [75], "mid": [50], "old": [25], "new": [40]}
    assert set(runs.table["runs"]) == {800}


@pytest.mark.parametrize(
    ("text", "name", "results"),
    [
        ("game,winner / 1,W / 2,B / 3,D", "B wins", [0, 1, 0.5]),
        ("game,winner / 1,1 / 2,2 / 3,1", "1 wins", [1, 0, 1]),
        ("game,winner / 1,Ada / 2,Bo / 3,draw / 4,Ada", "Ada wins", [1, 0, 0.5, 1]),
        (
            "white,black,winner / Ada,Bo,White / Bo,Ada,White / Ada,Bo,tie / Bo,Ada,Black",
            "Ada",
            [1, 0, 0.5, 1],
        ),
        ("first,second,winner / Ada,Bo,Bo / Bo,Ada,Ada / Ada,Bo,Ada / Bo,Ada,Ada", "Ada", [0, 1, 1, 1]),
        ("model_a,model_b,winner / Ada,Bo,model_b / Bo,Ada,model_b / Bo,Ada,model_a", "Ada", [0, 1, 0]),
    ],
)
def test_a_column_of_winners(text, name, results):
    assert column(at_once(text)) == {name: results}


def test_a_winner_beside_the_players_own_scores_is_a_remark():
    assert column(at_once("Ada,Bo,winner / 5,3,Ada / 2,7,Bo / 9,8,Ada")) == {
        "Ada": [5, 2, 9],
        "Bo": [3, 7, 8],
    }


@pytest.mark.parametrize("words", [("correct", "incorrect"), ("✅", "❌")])
@pytest.mark.parametrize("header", ["result", "correct"])
def test_more_words_for_right_and_wrong(words, header):
    runs = at_once(csv_of(f"model,{header}", zip("AABB", [*words, words[0], words[0]], strict=True)))
    assert column(runs) == {"A": [1, 0], "B": [1, 1]}


@pytest.mark.parametrize("tally", ["steps", "runs", "epoch", "round", "level", "depth"])
def test_how_far_each_run_got_groups_nothing(tally):
    rng = random.Random(2)
    rows = [(name, rng.randint(5, 25), score) for name, score in zip("AB" * 40, noisy(80), strict=True)]
    runs = at_once(csv_of(f"bot,{tally},score", rows))
    assert list(runs.table) == ["option", "score"]
    assert tally in runs.cautions[0]


def test_yes_and_no_columns_hold_no_ids():
    rng = random.Random(2)
    rows = [(name, *rng.choice([(0, 0), (1, 0), (0, 1)])) for name in "AB" * 40]
    assert not at_once(csv_of("group,yes,no", rows), score="yes").has("id")


def test_traits_do_not_split_the_comparison_that_was_named():
    rng = random.Random(2)
    rows = [
        (n, rng.choice("AB"), rng.choice(["iOS", "Android"]), rng.choice(["UK", "US"])) for n in range(900)
    ]
    rows = [(*row, int(rng.random() < (0.7 if row[1::2] == ("A", "UK") else 0.2))) for row in rows]
    runs = at_once(csv_of("user,variant,system,country,won", rows), score="won", option="variant")
    assert list(runs.table) == ["option", "score"]
    assert ["bears on the gap" in caution for caution in runs.cautions] == [False, True]


def test_difficulty_describes_its_question():
    rows = [(name, f"q{n}", ["easy", "hard"][n % 2], n % 3 % 2) for name, n in product("AB", range(40))]
    runs = at_once(csv_of("model,question,difficulty,correct", rows))
    assert (runs.labels["id"], runs.has("task")) == ("question", False)


@pytest.mark.parametrize(
    ("header", "labels"),
    [("split", ["train", "test"]), ("phase", ["warmup", "measure"]), ("warmup", [True, False])],
)
def test_training_and_warm_up_rows_are_asked_about(header, labels):
    rows = [
        (name, label, n + 0.5 + 50 * (label == labels[0]))
        for name, label, n in product("AB", labels, range(3))
    ]
    assert column(by_first_reply(csv_of(f"model,{header},score", rows)))["A"] == [0.5, 1.5, 2.5]


def test_ids_pair_even_where_they_run_from_one_up():
    first, second = (csv_of("id,score", enumerate(noisy(8, seed=seed), 1)) for seed in (1, 2))
    wide = csv_of("id,before,after", zip(range(1, 9), noisy(8), noisy(8, seed=1), strict=True))
    assert at_once(first, second).labels["id"] == at_once(wide).labels["id"] == "id"
    assert not at_once(first, csv_of("id,score", enumerate(noisy(20), 1))).has("id")


def test_a_file_for_each_seed_of_each_option():
    files = [
        (f"{name}_seed{seed}.csv", csv_of("episode,reward", [(1, seed + 0.5), (2, seed + 1.5)]).encode())
        for name, seed in product(["ppo", "sac"], range(3))
    ]
    each = {"seed0": 1, "seed1": 2, "seed2": 3}
    assert keyed(read_runs(files), "id") == {"ppo": each, "sac": each}


@pytest.mark.parametrize(
    ("header", "names", "asks"),
    [
        ("old_ms,new_ms,speedup", ["old_ms", "new_ms"], True),
        ("score A,score B,latency A", ["score A", "score B"], True),
        ("a reward,b reward,a reward__MAX", ["a reward", "b reward"], False),
        ("avg,min,max", ["avg"], True),
        ("real,user,sys", ["real"], True),
        ("acc,acc_norm,seconds", ["acc"], True),
        ("model accuracy,model loss,model time", ["model accuracy"], True),
        ("Before,1 week,2 weeks", ["Before", "1 week", "2 weeks"], False),
    ],
)
def test_which_like_columns_are_options(header, names, asks):
    text = csv_of(header, zip(*(noisy(8, seed=seed) for seed in range(3)), strict=True))
    assert (at_once(text, choices=asked(text).replies[0].choices) if asks else at_once(text)).names == names


@pytest.mark.parametrize("made", [lambda a, b: b - a, lambda a, b: a / b, lambda a, b: 100 * (b - a) / a])
def test_a_column_that_compares_two_others_is_no_option(made):
    rows = [(a, b, round(made(a, b), 3)) for a, b in zip(noisy(8), noisy(8, seed=1), strict=True)]
    assert at_once(csv_of("vorher,nachher,Vergleich", rows)).names == ["vorher", "nachher"]


def test_numbered_runs_under_any_corner():
    def text(corner, names):
        return csv_of(f"{corner},0,1,2,3,4,5", [(name, *noisy(6, seed=len(name))) for name in names])

    assert column(at_once(text("seed", ["PPO", "TRPO"]))) == {
        "PPO": noisy(6, seed=3),
        "TRPO": noisy(6, seed=4),
    }
    both = by_first_reply(*[text("Resamples:", ["iris", "wines", "digits"])] * 2)
    assert (both.names, len(both.table)) == (["old", "new"], 36)


def test_a_grouped_table_as_pandas_saves_it():
    runs = at_once(",acc,acc,acc / ,mean,std,count / model,,, / A,0.81,0.02,10 / B,0.85,0.03,12")
    assert (column(runs), column(runs, "runs")) == ({"A": [0.81], "B": [0.85]}, {"A": [10], "B": [12]})


def test_json_lists_under_two_levels_of_names():
    models, tasks = ["rf", "svm"], ["iris", "wine", "digits"]
    for outer, inner in [(models, tasks), (tasks, models)]:
        runs = by_first_reply(json.dumps({a: {b: noisy(4, seed=len(a + b)) for b in inner} for a in outer}))
        assert (runs.names, list(keyed(runs, "task")["rf"])) == (models, tasks)


def test_a_training_history_does_not_replace_the_final_score():
    history = [{"epoch": 1, "acc": 0.8}, {"epoch": 2, "acc": 1.0}]
    records = [{"model": name, "test_acc": 0.9, "history": history} for name in "AB"]
    assert column(at_once(json.dumps(records))) == {"A": [0.9], "B": [0.9]}


def test_an_exit_code_names_no_options():
    rows = [(n, n % 3 == 0, int(n % 3 > 0)) for n in range(1, 13)]
    assert at_once(csv_of("run,passed,exit_code", rows)).names == ["passed"]


def test_colour_codes_and_footnote_marks():
    go = "\x1b[1mBenchmarkA\x1b[0m 10 \x1b[32m50 ns/op\x1b[0m / BenchmarkB 10 70 ns/op"
    assert column(at_once(go)) == {"BenchmarkA": [50], "BenchmarkB": [70]}
    assert column(at_once("A,B / \x1b[31m1.5\x1b[m,2 / 3,4")) == {"A": [1.5, 3], "B": [2, 4]}
    assert column(at_once("| A* | B | / |-|-| / | 1.5† | 2.5* | / | 3 | 4 |")) == {
        "A*": [1.5, 3],
        "B": [2.5, 4],
    }


@pytest.mark.parametrize(
    ("name", "better"),
    [
        ("tiempo_segundos", "lower"),
        ("first token latency", "lower"),
        ("LPIPS ↓", "lower"),
        ("cost", "lower"),
        ("ops_per_sec", "higher"),
        ("PSNR ↑", "higher"),
        ("errors/s", None),
        ("latency reduction", None),
        ("survival time", None),
    ],
)
def test_which_way_is_better(name, better):
    assert at_once(f"model,{name} / A,1.5 / A,2 / B,3 / B,4.5").better == better


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (csv_of("option,score", [(f"o{n}x", n % 7 + 0.5) for n in range(400)]), "400 options"),
        ("A,B / 12 MB,15 Mb / 13 MB,16 Mb", "mix units"),
    ],
    ids=["options", "units"],
)
def test_refusals(text, problem):
    assert problem in attempt(files_of(text), Choices()).problem


@pytest.mark.parametrize("failed", ["A,crashed", "A,", "A,oops / B,n/a", "C,timeout"])
def test_a_failed_first_run_is_no_header(failed):
    runs = at_once(f"bot,time / {failed} / A,12 / B,13 / A,14 / B,15", score="time")
    assert (column(runs), runs.better) == ({"A": [12, 14], "B": [13, 15]}, "lower")
    assert column(at_once("A,B / DNF,DNF / 12,13 / 14,15")) == column(runs)


def test_counts_among_plain_numbers_are_not_taken_for_their_wins():
    assert not attempt(files_of("model,acc / A,45/50 / A,0.9 / A,44/50 / B,40/50"), Choices()).runs


@pytest.mark.parametrize("names", [["Old", "New"], ["before", "after"], ["A", "B"]])
def test_an_option_with_few_different_scores_is_no_label(names):
    assert at_once(csv_of(",".join(names), zip([10, 12, 11, 12] * 10, noisy(40), strict=True))).names == names


def test_files_are_judged_on_a_measure_that_all_have():
    def jmh(*modes):
        units = {"thrpt": "ops/s", "avgt": "ms/op"}
        metrics = {mode: {"scoreUnit": units[mode], "rawData": [[1.0], [2.0]]} for mode in modes}
        return json.dumps([{"benchmark": "a.B.c", "mode": m, "primaryMetric": metrics[m]} for m in modes])

    runs = at_once(jmh("thrpt", "avgt"), jmh("avgt"))
    assert (runs.names, runs.better) == (["old", "new"], "lower")
    assert "“new” is left out" in at_once(jmh("thrpt"), jmh("avgt")).cautions[0]
