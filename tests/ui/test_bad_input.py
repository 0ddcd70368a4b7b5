"""Whatever comes in, the page ends in an answer or a plain sentence."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

from lib.ui.bandit.tab import BANDIT
from lib.ui.fields import Choice, Flag, Number
from lib.ui.planner.tab import PLANNER
from lib.ui.scores.tab import SCORES
from lib.ui.snake.tab import SNAKE
from tests.ui.driver import answer, notice, open_page, paste, put, run, text

EXTREMES = [
    0,
    -1,
    1,
    2,
    0.5,
    30,
    50,
    99.9999,
    100,
    1e-9,
    1e-100,
    1e-300,
    10_000,
    1e9,
    1e12,
    1e100,
    -1e100,
    1e300,
]
numbers = st.sampled_from(EXTREMES)
junk = st.sampled_from(
    ["nan", "inf", "-inf", "", "1e999", "[", "null", "[[1]]", '{"options":[1]}']
) | st.text(max_size=6)
names = st.sampled_from(["A", "B", "C", "甲", "constructor", "a.b[0]", "", None])
machines = st.lists(
    st.tuples(names, numbers, numbers, st.sampled_from(["bell", "win", "jackpot"])), min_size=2, max_size=3
)
options = st.lists(
    st.tuples(st.sampled_from("ABC"), numbers, numbers, numbers, st.just(0), st.booleans()),
    min_size=1,
    max_size=3,
)
FOLDED = re.compile("^folded:")


def values_for(field):
    if isinstance(field, Number):
        return numbers
    if isinstance(field, Choice):
        return st.sampled_from(list(field.options))
    if isinstance(field, Flag):
        return st.sampled_from("01")
    return (
        machines.map(json.dumps)
        if field.key == "machines"
        else options.map(lambda rows: json.dumps({"options": rows}))
    )


def links_to(tab, values=values_for):
    fields = {key: values(field) for key, field in tab.form.fields.items()}
    return st.fixed_dictionaries({"tab": st.just(tab.form.key)}, optional=fields)


def check(app):
    """With every folded section open."""
    for key in [key for key in app.session_state if FOLDED.match(key)]:
        app.session_state[key] = True
    run(app)
    assert answer(app) or notice(app)
    words = re.sub("“[^”]*”", "", text(app))  # the user's own may be quoted back
    assert not re.search(r"\b(nan|NaN|inf|Infinity)\b", words), words
    for chart in app.get("vega_lite_chart"):
        assert not re.search(r"NaN|Infinity", chart.proto.spec)


@given(links_to(BANDIT))
def test_extreme_bandit_links(parameters):
    check(open_page(**parameters))


@given(links_to(PLANNER))
def test_extreme_planner_links(parameters):
    check(open_page(**parameters))


@given(links_to(SCORES))
def test_extreme_scores_links(parameters):
    check(open_page(**parameters))


@given(links_to(SNAKE))
def test_extreme_snake_links(parameters):
    check(open_page(**parameters))


@given(st.one_of(*(links_to(tab, lambda field: junk) for tab in (BANDIT, PLANNER, SCORES, SNAKE))))
def test_junk_links(parameters):
    check(open_page(**parameters))


@given(st.sampled_from([BANDIT, PLANNER, SCORES, SNAKE]), st.data())
def test_extremes_typed_into_any_field(tab, data):
    field = data.draw(st.sampled_from([f for f in tab.form.fields.values() if isinstance(f, Number)]))
    value = data.draw(numbers.filter(lambda number: not field.whole or abs(number) < 2**53))
    check(put(open_page(tab=tab.form.key), field.slot, int(value) if field.whole else float(value)))


# In capitals, so that one that ends up as a name is not taken for the page's own.
cells = st.one_of(
    numbers.map(str), st.sampled_from(["", "NAN", "INF", "yes", "x", "5%", "1,5", "Total", "mean", "sd"])
)
tables = st.tuples(st.lists(st.lists(cells, min_size=1, max_size=3), max_size=8), st.sampled_from([1, 1, 20]))


@given(tables, st.sampled_from(["", 1e-100, 0.5, 1e100]), st.booleans())
def test_pasted_text(table, margin, paired):
    rows, times = table
    app = paste(open_page(tab="scores", margin=margin), "\n".join("\t".join(row) for row in rows * times))
    check(put(app, "entry.paired", paired))
