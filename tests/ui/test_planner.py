import pytest

from tests.ui.driver import answer, enter, notice, open_page, put, text, widget


def planner(**parameters):
    return open_page(tab="planner", **parameters)


def test_the_defaults():
    app = planner()
    assert answer(app).startswith("You need 2,000 runs") and "no larger than 500" in answer(app)
    for shown in (
        "500² / ((1 − 0.95) × 50²)",
        "Rough rule 100 runs",
        "Normal 385 runs",
        "Student’s t 387 runs",
    ):
        assert shown in text(app)
    assert "±10 25,000 50,000 250,000" in text(
        put(app, "folded:Runs for nearby margins and confidences", True)
    )


@pytest.mark.parametrize(
    ("parameters", "said"),
    [
        ({"margin": 10}, "50,000 runs"),
        ({"confidence": 90}, "1,000 runs"),
        ({"confidence": 80}, "500 runs"),
        ({"sd": 0.0004, "margin": 0.00004}, "2,000 runs to know the true mean to within ±0.00004"),
        ({"sd": 2e6, "margin": 123456.789}, "±123,456.789"),
        ({"seconds": 90, "price": 0.02}, "takes 2.1 days and costs 40.00"),
        ({"pilot": 10}, "Make 30 pilot runs first"),
        ({"pilot": 30, "sd": 0}, "Make 100 pilot runs first"),
        ({"pilot": 30}, "upper bound, 640"),
        (
            {"question": "budget", "budget": 500},
            "within ±100, with 95% confidence. Or keep your margin of ±50, with 80%",
        ),
        ({"question": "budget", "budget": 50}, "promises nothing"),
        ({"question": "budget", "budget": 2, "budget_in": "hours", "seconds": 3.6}, "With 2,000 runs"),
        ({"question": "budget", "budget": 0.3, "budget_in": "money", "price": 0.1}, "With 3 runs"),
        ({"question": "compare"}, "86 runs of each"),
        ({"question": "compare", "difference": 1e9}, "2 runs of each"),
        ({"question": "compare", "measure": "rates", "rate_b": 75}, "77 runs of each"),
        ({"question": "check"}, "No method clearly broke it"),
        ({"question": "check", "shape": "trap"}, "Broken by: Normal and Student’s t"),
        ({"question": "check", "margin": 0.5, "shape": "skewed"}, "20,000,000 runs"),
    ],
)
def test_answers(parameters, said):
    assert said in answer(planner(**parameters))


def test_a_range_adds_hoeffding():
    assert "Hoeffding 738 runs" in text(planner(sd=0.5, margin=0.05, range=1, overlay=1, plain=1))


@pytest.mark.parametrize("typed", [0.95, 5])
def test_a_confidence_that_is_not_in_percent_gives_no_answer(typed):
    app = enter(planner(), "planner.confidence", typed)
    assert "type 95 for 95%" in notice(app) and not answer(app)
    assert widget(app, "planner.confidence").value == str(typed)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"question": "compare", "difference": 0}, "difference of 0"),
        ({"question": "budget", "budget_in": "hours"}, "Time per run"),
        ({"range": 100}, "at most half the range"),
        ({"margin": 1e-30}, "billion times finer"),
    ],
)
def test_impossible_questions_are_explained(parameters, cause):
    assert cause in notice(planner(**parameters))
