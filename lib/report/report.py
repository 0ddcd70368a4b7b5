"""A verdict as values, sentences, tables and figures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from ..charts.base import Figure
from ..evidence import Comparison, Summary


@dataclass(frozen=True, eq=False)
class Results:
    """A table to show and pass on."""

    title: str
    values: pd.DataFrame  # numbers in full, for a spreadsheet
    shown: pd.DataFrame  # the same rows as text, for the page, Markdown and LaTeX
    method: str  # the confidence and the method, fit for a paper or a pull request


@dataclass(frozen=True, eq=False)
class Report:
    options: pd.DataFrame  # by option name: runs (independent ones; tasks, if there are tasks) and mean
    sentences: list[str]  # the answer, its headline first
    judged: str = ""  # one line on what was judged
    winner: str | None = None  # surely best on average
    typical: str | None = None  # surely best in a typical run, or on a typical task
    tasks: pd.DataFrame | None = None  # task, option, change, low, high, verdict
    split: Mapping[str, float] = field(default_factory=dict)  # shares of the next batch that earn most
    figures: Callable[[], Sequence[Figure]] = tuple  # drawn only when asked for
    tables: Callable[[], Sequence[Results]] = tuple
    next_batch: Results | None = None  # how to spend the next runs, while there is no winner
    limits: Sequence[str] = ()  # what no method can catch
    summaries: Mapping[str, Summary] = field(default_factory=dict)  # by option, if there are no tasks
    comparison: Comparison | None = None
