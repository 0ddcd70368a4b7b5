"""Which rows are one run, which runs are paired, and what is a task or a day."""

import numpy as np
import pytest

from lib.report import judge
from lib.scores import Choices, attempt
from tests.scores.written import asked, at_once, by_first_reply, column, csv_of, files_of, keyed

UNKNOWN = ["mfumo", "kundi", "zamu", "alama"]  # words that hint at nothing


def noise(seed=0):
    rng = np.random.default_rng(seed)
    return lambda mean=10, sd=1: round(rng.normal(mean, sd), 3)


def seeds_and_episodes(draw, episodes=lambda seed: 100):
    return [
        (algo, seed, episode, draw(level))
        for algo in "AB"
        for seed, level in ((seed, draw(50, 3)) for seed in range(5))
        for episode in range(episodes(seed))
    ]


def questions_and_repeats(rng, name="q{}"):
    return [
        (model, name.format(question), repeat, int(rng.random() < chance))
        for model in "AB"
        for question, chance in enumerate(rng.beta(0.5, 0.5, 50))
        for repeat in range(10)
    ]


def runs_each(runs):
    return [len(ids) for ids in keyed(runs, "id").values()]


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("episodes", [lambda seed: 100, lambda seed: 80 + 9 * seed])
@pytest.mark.parametrize("header", [["algo", "seed", "episode", "return"], UNKNOWN])
@pytest.mark.parametrize("kept", [(0, 1, 2, 3), (0, 1, 3), (2, 3, 1, 0)])
def test_the_seed_is_the_run_and_not_the_episode(shuffled, episodes, header, kept):
    rows = [[row[at] for at in kept] for row in seeds_and_episodes(noise(), episodes)]
    text = csv_of(",".join(header[at] for at in kept), rows, shuffled)
    assert runs_each(at_once(text, score=header[3], option=header[0])) == [5, 5]
    assert runs_each(by_first_reply(text) if header is UNKNOWN else at_once(text)) == [5, 5]


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("name", ["q{}", "{}", "What is {} times two?"])
@pytest.mark.parametrize("header", [["model", "question", "epoch", "score"], UNKNOWN])
def test_a_question_asked_ten_times_is_one_run(shuffled, name, header):
    text = csv_of(",".join(header), questions_and_repeats(np.random.default_rng(1), name), shuffled)
    for runs in at_once(text, score=header[3], option=header[0]), by_first_reply(text):
        assert runs.labels["id"] == header[1]
        assert runs_each(runs) == [50, 50]


@pytest.mark.parametrize("design", ["seeds", "questions"])
def test_equal_options_seldom_get_a_winner_however_their_rows_repeat(design):
    def has_winner(trial):
        rng = np.random.default_rng(trial)
        rows = seeds_and_episodes(noise(trial)) if design == "seeds" else questions_and_repeats(rng)
        files = dict(files_of(csv_of(",".join(UNKNOWN), rows, shuffled=trial % 2)))
        report = judge(files, score="alama", option="mfumo")
        return bool(report.winner or report.typical)

    assert sum(map(has_winner, range(60))) <= 3


SEEDS = [42, 7, 99, 123, 5, 18, 64, 31]
PAIRED = {"old": {str(s): s + 500.5 for s in SEEDS}, "new": {str(s): s + 500.25 for s in SEEDS}}


@pytest.mark.parametrize("names", [("run", "bot", "seed", "score"), UNKNOWN])
def test_seeds_pair_in_whatever_order_they_come(names):
    rows = [(at + 1, "old", seed, seed + 500.5) for at, seed in enumerate(SEEDS)]
    rows += [(at + 1, "new", seed, seed + 500.25) for at, seed in enumerate(SEEDS[::-1])]
    assert keyed(by_first_reply(csv_of(",".join(names), rows)), "id") == PAIRED


@pytest.mark.parametrize("header", ["seed,score", "kundi,alama"])
@pytest.mark.parametrize("seeds", [SEEDS[::-1], SEEDS[1:], [*SEEDS, 42]])
def test_seeds_pair_across_files_with_one_missing_or_repeated(header, seeds):
    old = csv_of(header, [(seed, seed + 500.5) for seed in SEEDS])
    new = csv_of(header, [(seed, seed + 500.25) for seed in seeds])
    runs = at_once(old, new) if header == "seed,score" else by_first_reply(old, new)
    assert keyed(runs, "id") == {"old": PAIRED["old"], "new": {str(s): s + 500.25 for s in seeds}}


@pytest.mark.parametrize("header", ["seed,old,new", "kundi,old,new"])
def test_a_seed_beside_a_column_per_option(header):
    text = csv_of(header, [(seed, seed + 500.5, seed + 500.25) for seed in SEEDS])
    assert keyed(by_first_reply(text), "id") == PAIRED


@pytest.mark.parametrize(
    "text",
    [
        ",A,B / 0,1.5,2 / 1,3,4.5 / 2,2,1",
        "run,A,B / 1,1.5,2 / 2,3,4.5 / 3,2,1",
        "zamu,A,B / zamu 1,1.5,2 / zamu 2,3,4.5 / zamu 3,2,1",
        "run,bot,score / 1,A,1.5 / 2,A,3 / 3,A,2 / 1,B,2 / 2,B,4.5 / 3,B,1",
        "user,bot,score / 11,A,1.5 / 52,A,3 / 37,A,2 / 14,B,2 / 25,B,4.5 / 63,B,1",
    ],
)
def test_a_bare_counter_pairs_nothing_unless_the_user_says_so(text):
    runs = at_once(text)
    assert column(runs) == {"A": [1.5, 3, 2], "B": [2, 4.5, 1]}
    assert not runs.has("id")
    assert column(at_once(text, choices=Choices(paired=True)), "id") == {"A": list("123"), "B": list("123")}


def test_pairing_by_position_keeps_rows_together_past_gaps():
    runs = at_once("A,B / 1.5, / 2,20 / x,30 / 4,40", choices=Choices(paired=True))
    assert keyed(runs, "id") == {"A": {"1": 1.5, "2": 2, "4": 4}, "B": {"2": 20, "3": 30, "4": 40}}


def test_ids_can_group_without_pairing():
    runs = at_once("bot,seed,score / A,1,2 / A,1,4 / A,2,5 / B,1,7 / B,2,8", choices=Choices(paired=False))
    assert keyed(runs, "id") == {"A": {"A 1": 3, "A 2": 5}, "B": {"B 1": 7, "B 2": 8}}


def test_a_row_without_its_id_is_a_run_of_its_own():
    runs = at_once("bot,seed,score / A,1,2 / A,,4 / A,,9 / A,2,5 / B,1,7 / B,2,8")
    assert runs_each(runs) == [4, 2]


def test_each_groups_own_participants_are_its_runs():
    draw = noise()
    rows = [(group, f"{group}{n}", trial, draw()) for group in "XY" for n in range(6) for trial in range(8)]
    assert runs_each(at_once(csv_of("group,participant,trial,score", rows))) == [6, 6]
    assert runs_each(by_first_reply(csv_of(",".join(UNKNOWN), rows))) == [6, 6]


def test_free_text_that_sometimes_repeats_is_no_id():
    rng = np.random.default_rng(0)
    rows = [
        (f"HE/{q}", m, f"return {rng.integers(300)}", rng.random() < 0.5)
        for m in "AB"
        for q in range(60)
        for _ in "123"
    ]
    assert at_once(csv_of("task_id,model,code,passed", rows)).labels["id"] == "task_id"


def test_a_questions_topic_is_explained_by_the_question():
    draw = noise()
    rows = [(f"q{n}", "xxy"[n % 3] + "s", model, draw()) for n in range(20) for model in "AB"]
    runs = at_once(csv_of("question,topic,model,score", rows))
    assert runs_each(runs) == [20, 20] and not runs.has("task")
    assert any("“topic” follows from “question”" in note for note in runs.notes)


TASKS = {"A": {"iris": 0.9, "wine": 0.5, "adult": 0.75}, "B": {"iris": 0.8, "wine": 0.25, "adult": 0.7}}


@pytest.mark.parametrize(
    "text",
    [
        "dataset,A,B / iris,0.9,0.8 / wine,0.5,0.25 / adult,0.75,0.7",
        "model,iris,wine,adult / A,0.9,0.5,0.75 / B,0.8,0.25,0.7",
        csv_of("model,dataset,accuracy", [(m, t, s) for m in TASKS for t, s in TASKS[m].items()], True),
        csv_of(
            "model,family,dataset,seed,accuracy",
            [(m, t < "j", t, seed, s) for m in TASKS for t, s in TASKS[m].items() for seed in (1, 2)],
        ),
    ],
)
def test_tasks_in_any_layout(text):
    assert keyed(by_first_reply(text), "task") == TASKS


def test_files_are_the_options_when_they_share_their_benchmarks():
    runs = at_once("benchmark,time / sort,2 / sort,4 / find,10", "benchmark,time / find,8 / sort,1")
    assert keyed(runs, "task") == {"old": {"sort": 3, "find": 10}, "new": {"sort": 1, "find": 8}}


def test_two_settings_with_no_header_make_the_tasks_of_a_column_per_option():
    draw = noise()
    rows = [
        (n, order, *(draw(10**k * (n + 1)) for k in (1, 3, 2))) for n in range(4) for order in ("up", "down")
    ]
    text = csv_of("", rows).strip()
    runs = at_once(text, choices=asked(text).replies[0].choices)
    assert runs.names == ["Column 3", "Column 4", "Column 5"]
    assert runs.table["task"].nunique() == 8


def test_a_column_that_nearly_restates_the_task_makes_no_runs_of_its_own():
    draw = noise()
    rows = [(task, tool, f"{tool} {task}", 3, draw()) for task in "uvwxz" for tool in "AB" for _ in range(3)]
    rows += [("u", "A", "A --fast u", 3, draw())]
    runs = at_once(csv_of("benchmark,tool,line,iter,duration", rows))
    assert runs.table["task"].nunique() == 5 and not runs.has("id")
    assert "“line”" in runs.cautions[0]


@pytest.mark.parametrize(
    "days",
    [
        ["2026-01-30", "2026-01-31", "2026-02-01"],
        ["2026-1-9", "2026-1-10", "2026-2-1"],
        ["30.01.2026", "31.01.2026", "1.02.2026"],
        ["1/30/2026", "1/31/2026", "2/1/2026"],
        ["12/30/25", "12/31/25", "1/1/26"],
        ["11/03/2026", "12/03/2026", "01/04/2026"],
        ["30 Jan 2026", "31 Jan 2026", "1 Feb 2026"],
        ["2026年1月9日", "2026年1月10日", "2026年2月1日"],
        ["20260130", "20260131", "20260201"],
    ],
)
@pytest.mark.parametrize("header", ["date,design,visitors,conversions", ",".join(UNKNOWN)])
def test_counts_by_day_come_in_order_of_time(days, header):
    rows = [
        (day, design, 900 + 7 * at, 30 + at * at + ord(design))
        for at, day in enumerate(days)
        for design in "AB"
    ]
    runs = by_first_reply(csv_of(header, rows[::-1]))
    assert list(runs.table["day"].cat.categories) == days
    assert column(runs) == {"B": [100, 97, 96], "A": [99, 96, 95]}
    assert column(runs, "tries")["A"] == [914, 907, 900]


def test_options_that_never_met_on_a_day_are_cautioned_about():
    runs = at_once("date,page,score / 2026-01-01,A,1 / 2026-01-02,A,3 / 2026-02-01,B,2 / 2026-02-02,B,5")
    assert not runs.has("day") and "different days" in runs.cautions[0]


def visitors(rng, mobile_share):
    rows = []
    for user in range(3000):
        group = "AB"[user % 2]
        device = "mobile" if rng.random() < mobile_share[group] else "desktop"
        rows.append((7 * user + 13, group, device, int(rng.random() < (0.1 if device == "mobile" else 0.4))))
    return csv_of("user_id,group,device,converted", rows)


def test_a_trait_of_visitors_is_pooled_only_where_it_cannot_change_the_answer():
    fair = at_once(visitors(np.random.default_rng(0), {"A": 0.5, "B": 0.5}))
    assert list(fair.table) == ["option", "score"]
    assert fair.cautions == ("Rows of every “device” are taken together.",)
    lopsided = visitors(np.random.default_rng(0), {"A": 0.8, "B": 0.2})
    assert "“device”" in str(asked(lopsided))
    assert by_first_reply(lopsided).labels["task"] == "device"


def test_a_choice_to_leave_out_a_constant_column_does_not_outlive_its_being_constant():
    rows = "bot,map,speed,length / A,u,1,2 / A,u,3,5 / B,u,2,7 / B,u,9,1"
    choices = asked(rows).replies[0].choices
    more = attempt(files_of(rows + " / A,v,10,20 / A,v,30,50 / B,v,20,70 / B,v,90,10"), choices)
    assert more.runs.labels["task"] == "map"
