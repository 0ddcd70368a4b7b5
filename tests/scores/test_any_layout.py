"""Runs written in a random layout, separator, language, unit and order come back, or are asked about."""

import csv
import io
import random
from collections import Counter
from dataclasses import dataclass

import pytest

from lib.scores import Choices, attempt

CASES = 200
LANGUAGES = [
    {"option": "model", "id": "seed", "task": "dataset", "score": "time", "row": "row", "sum": "Total"},
    {"option": "Modell", "id": "Startwert", "task": "Aufgabe", "score": "Zeit", "row": "Nr", "sum": "Summe"},
    {"option": "模型", "id": "种子", "task": "任务", "score": "耗时", "row": "序号", "sum": "合计"},
    {
        "option": "malli",
        "id": "siemen",
        "task": "aineisto",
        "score": "aika",
        "row": "rivi",
        "sum": "Yhteensä",
    },
    {"option": "mfumo", "id": "mbegu", "task": "kazi", "score": "muda", "row": "safu", "sum": "Jumla"},
]
OPTIONS = ["Greedy", "Tree search", "Ünique", "baseline", "快速"]
TASKS = {"small": 1, "medium": 30, "large": 900, "huge": 27_000, "vast": 400_000}


@dataclass
class Case:
    rows: list[dict]  # option, score in ms, and perhaps id and task
    keys: list[str]
    words: dict[str, str]
    rng: random.Random


def made_up(rng):
    options = rng.sample(OPTIONS, rng.randint(2, 4))
    keys = rng.choice([[], [], ["id"], ["id"], ["task"], ["task", "id"]])
    tasks = list(TASKS)[: rng.randint(3, 5)] if "task" in keys else ["small"]
    seeds = rng.sample(range(10, 9000), rng.randint(6, 12)) if "id" in keys else [0]
    repeats = rng.choice([1, 1, 3]) if keys else rng.randint(6, 25)
    rows = [
        {"option": option, "task": task, "id": seed, "score": round(rng.uniform(20, 40) * TASKS[task], 2)}
        for option in options
        for task in tasks
        for seed in seeds
        for _ in range(repeats)
    ]
    if rng.random() < 0.5:
        rng.shuffle(rows)
    return Case(rows, keys, rng.choice(LANGUAGES), rng)


def long_table(case, rows, columns):
    return [[case.words[name] for name in columns], *([row[name] for name in columns] for row in rows)]


def wide_table(case):
    options, lines = list(dict.fromkeys(row["option"] for row in case.rows)), {}
    seen = Counter()
    for row in case.rows:
        labels = tuple(row[key] for key in case.keys)
        seen[row["option"], labels] += 1
        lines.setdefault((labels, seen[row["option"], labels]), {})[row["option"]] = row["score"]
    header = [*(case.words[key] for key in case.keys), *options]
    return [header, *([*labels, *map(scores.get, options)] for (labels, _), scores in lines.items())]


def tables_of(case):
    layout = case.rng.choice(["long", "long", "wide", "files"])
    if layout == "wide":
        return {"results": wide_table(case)}
    columns = [*case.keys, "score"] if layout == "files" else ["option", *case.keys, "score"]
    if case.rng.random() < 0.3:
        case.rng.shuffle(columns)
    if layout == "long":
        return {"results": long_table(case, case.rows, columns)}
    names = dict.fromkeys(row["option"] for row in case.rows)
    return {n: long_table(case, [row for row in case.rows if row["option"] == n], columns) for n in names}


def with_extras(case, table, extras):
    header, *rows = table
    if "counter" in extras:
        header, rows = [case.words["row"], *header], [[at + 1, *row] for at, row in enumerate(rows)]
    if "constant" in extras:
        header, rows = [*header, "kone"], [[*row, "laptop"] for row in rows]
    if "remarks" in extras:
        header, rows = [*header, "huom"], [[*row, "ran twice" * (at % 7 == 3)] for at, row in enumerate(rows)]
    if "total" in extras:
        sums = [sum(cells) if isinstance(cells[0], float) else "" for cells in zip(*rows, strict=True)]
        rows.append([sums[0] or case.words["sum"], *sums[1:]])
    return [header, *rows]


def saved(case):
    rng = case.rng
    extras = {extra for extra in ("counter", "constant", "remarks", "total") if rng.random() < 0.25}
    separator = rng.choice(",;\t|")
    mark, units = rng.choice("." if separator == "," else ".,"), rng.choice([[""], [" ms"], [" ms", " s"]])

    def cell(value, unit):
        if not isinstance(value, float):
            return value
        return (f"{value / 1000:.5f}" if unit == " s" else f"{value:.2f}").replace(".", mark) + unit

    for name, table in tables_of(case).items():
        out, unit = io.StringIO(), rng.choice(units)
        rows = [[cell(value, unit) for value in row] for row in with_extras(case, table, extras)]
        csv.writer(out, delimiter=separator).writerows(rows)
        yield f"{name}.csv", out.getvalue().encode()


def are_the_runs(case, runs):
    """The same scores under the same options, and the same rows together."""
    if runs is None or set(runs.table) - {"id", "task"} != {"option", "score"}:
        return False
    table = runs.table.assign(score=(runs.table["score"] * (1000 if runs.unit == "s" else 1)).round(2))
    labels = [key for key in ("task", "id") if runs.has(key)]
    found = Counter(
        (row["option"], row["score"], *(row[k] for k in labels)) for row in table.to_dict("records")
    )
    return found == Counter((r["option"], r["score"], *(str(r[key]) for key in case.keys)) for r in case.rows)


def outcome(seed):
    case = made_up(random.Random(seed))
    files = list(saved(case))
    reading = attempt(files, Choices())
    if reading.question is None:
        return "answered" if are_the_runs(case, reading.runs) else "wrong"
    for place, reply in enumerate(reading.question.replies):
        if are_the_runs(case, attempt(files, reply.choices).runs):
            return "offered" if place else "first reply"
    return "not offered"


@pytest.fixture(scope="module")
def outcomes():
    return [outcome(seed) for seed in range(CASES)]


def test_never_other_numbers(outcomes):
    assert [seed for seed, found in enumerate(outcomes) if found == "wrong"] == []


def test_some_reply_gives_the_runs(outcomes):
    assert [seed for seed, found in enumerate(outcomes) if found == "not offered"] == []


def test_most_get_an_answer_and_nearly_all_others_take_one_click(outcomes):
    counts = Counter(outcomes)
    assert counts["answered"] >= 0.6 * CASES
    assert counts["offered"] <= 0.05 * CASES
