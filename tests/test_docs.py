import ast
import doctest
import re
from collections import Counter
from pathlib import Path

import pytest

from lib.ui.bandit.tab import BANDIT
from lib.ui.planner.tab import PLANNER
from lib.ui.scores.tab import SCORES
from lib.ui.snake.tab import SNAKE
from tests.ui.driver import answer, open_page

ROOT = Path(__file__).parents[1]


def test_the_library_examples():
    result = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 30 and not result.failed


@pytest.mark.parametrize("tab", [BANDIT, PLANNER, SCORES, SNAKE], ids=lambda tab: tab.form.key)
def test_every_link_parameter_is_documented(tab):
    section = (
        (ROOT / "docs/links.md").read_text(encoding="utf-8").split(f"### {tab.form.label}")[1].split("###")[0]
    )
    assert set(tab.form.fields) <= set(re.findall(r"`(\w+)`", section))


def test_the_classroom_lesson():
    assert re.search("in (49|50|51) of 100 replays", answer(open_page(start=0, explore=0)))


def test_only_the_page_imports_streamlit_and_only_charts_altair():
    for path in ROOT.glob("lib/**/*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
        imported, package = {name.split(".")[0] for name in names}, path.relative_to(ROOT).parts[1]
        assert package == "ui" or not imported & {"streamlit", "ui"}, path
        assert package in ("ui", "charts") or "altair" not in imported, path
        assert package in ("ui", "charts", "report") or "charts" not in imported, path
        assert "lib" not in imported, path


def test_no_constant_or_class_has_two_meanings():
    """Each tab has its own inputs and each format its own tool, and both simulations have a Game."""
    one_each = {"T", "FORM", "VIEW", "MARGIN", "CONFIDENCE", "COST", "SEED", "TOOL", "Game"}
    names = Counter()
    for path in ROOT.glob("lib/**/*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            targets = [name for target in getattr(node, "targets", []) for name in ast.walk(target)]
            names.update(name.id for name in targets if isinstance(name, ast.Name))
            names.update([node.name] if isinstance(node, ast.ClassDef) else [])
    assert {name for name, uses in names.items() if uses > 1 and name[0].isupper()} <= one_each
