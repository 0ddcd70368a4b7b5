"""The HTML, styles and script that lie beside a module under its own name."""

from functools import cache
from pathlib import Path
from typing import Any


@cache
def beside(module: str) -> dict[str, Any]:
    """By ending, for `module`'s `__file__`: ready to be passed to a component."""
    paths = {kind: Path(module).with_suffix(f".{kind}") for kind in ("html", "css", "js")}
    return {kind: path.read_text(encoding="utf-8") for kind, path in paths.items() if path.exists()}


def style(module: str) -> str:
    return f"<style>{beside(module)['css']}</style>"
