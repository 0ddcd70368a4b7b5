import json
import re
import shutil
import subprocess
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.harness import settle

LONG_NAMES = [
    [f"{'非常长的机器名字' if n % 2 else 'A long machine name '}{n}" * 2, 500 + n, 50] for n in range(20)
]
VIEWS = [
    "tab=bandit",
    urlencode({"machines": json.dumps(LONG_NAMES), "rounds": 500}),
    "view=race",
    "tab=planner&overlay=1&range=2000",
    "tab=planner&question=compare",
    "tab=planner&question=budget",
    "tab=planner&question=check",
    "tab=scores",
    "tab=snake",
    "tab=snake&mode=compare",
]
TOO_WIDE = """() => [...document
    .querySelectorAll('[data-testid=stMain], .table, [role=tablist], .stVegaLiteChart')]
    .filter(element => element.scrollWidth > element.clientWidth + 1).map(element => element.className)"""


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view[:30])
def test_on_a_phone(visit, view):
    page = visit(view, width=390, color_scheme="dark")
    expect(page.locator(".hint")).to_be_visible()
    assert page.locator(".answer").bounding_box()["y"] < 480
    assert page.evaluate(TOO_WIDE) == []
    charts = page.locator(".stVegaLiteChart")
    assert charts.count() and all(len(chart.get_attribute("aria-label")) > 20 for chart in charts.all())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Reading a PDF needs pdftotext on PATH.")
@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("tab=bandit", ["92 of 100", "950 900 850", "Rounds: 40", "tab=bandit"]),
        ("tab=planner", ["You need 2,000 runs", "You: 2,000", "σ): 500", "tab=planner"]),
        ("tab=scores", ["ahead so far", "Distance behind", "%): 95", "tab=scores"]),
        ("tab=snake", ["BFS averages", "full board", "Pilot games: 30", "tab=snake"]),
    ],
)
def test_on_paper(visit, view, expected):
    page = visit(view)
    if view == "tab=scores":
        page.get_by_role("button", name="Make a link").click()
        settle(page)
    pdf = page.pdf(format="A4")
    printed = subprocess.run(
        ["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout.decode()
    assert b"/URI (http" in pdf
    assert printed.count("\f") <= 2
    letters = re.sub("[\\s\u200b]", "", printed)  # pdftotext guesses at the spaces in small print
    assert [phrase for phrase in expected if phrase.replace(" ", "") not in letters] == []
    assert "Moresettings" not in letters and "Download" not in letters
