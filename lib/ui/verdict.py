"""A verdict's pictures and numbers. Shared by "Your scores" and "Snake"."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..charts import evidence as charts
from ..evidence import Comparison, Estimate, estimate
from ..evidence.one_look import t_interval, welch_interval, wilson_interval
from ..words import percent
from . import show
from .verdict_words import Voice


def axis_title(voice: Voice) -> str:
    return (
        "Win rate (0 to 1)" if voice.rates else f"Score ({voice.case.unit})" if voice.case.unit else "Score"
    )


def pictures(found: Comparison, voice: Voice) -> dict[str, Estimate]:
    """Draws them, and returns each option's own estimate."""
    estimates = {
        name: estimate(option, found.confidence, found.bounds) for name, option in found.options.items()
    }
    options = charts.side_by_side(estimates, voice.case.scores, found.ranking, axis_title(voice))
    leader, *others = found.ranking
    if all(found.seasoned(leader, other) for other in others):
        show.figures(options, charts.leads(found))
    else:
        show.figure(options)
    return estimates


def numbers(estimates: Mapping[str, Estimate], found: Comparison | None, voice: Voice) -> None:
    """Each interval beside its classic counterpart."""

    def details() -> None:
        table = results(estimates, found)
        means, gaps = table[: len(estimates)], table[len(estimates) :]
        intervals = ["Safe to check repeatedly", "If you look only once"]

        def spans(row: list[float]) -> list[str]:
            return [voice.span(*row[:2]), voice.span(*row[2:])]

        show.table(
            ["Option", f"{voice.run.capitalize()}s", "Average", "sd", *intervals],
            [
                [
                    name,
                    f"{runs:,.0f}",
                    voice.number(mean, sd / runs**0.5),
                    voice.number(sd, sd / 5),
                    *spans(ends),
                ]
                for name, runs, mean, sd, *ends in means.drop(columns="one-look method").itertuples(
                    index=False
                )
            ],
        )
        if len(gaps):
            rows = gaps.drop(columns=["runs", "average", "sd", "one-look method"]).itertuples(index=False)
            show.table(["Difference", *intervals], [[name, *spans(ends)] for name, *ends in rows])
        sure = percent(next(iter(estimates.values())).confidence)
        methods = ", ".join(table["one-look method"].unique())
        show.note(
            f"All are {sure} intervals for the true mean. The one-look ones ({methods}) "
            f"are what reports expect. They hold only if the number of {voice.run}s was fixed in advance, "
            "and are not corrected for the number of options."
        )
        show.download(
            "Download the results (CSV)", "results.csv", lambda: table.replace([-np.inf, np.inf], np.nan)
        )

    show.folded("The numbers, and classic intervals for reports", details)


def results(estimates: Mapping[str, Estimate], found: Comparison | None) -> pd.DataFrame:
    """A row for each option, then one for the leader minus each of the others."""
    rows: list[tuple[object, ...]] = []
    for name, at in estimates.items():
        method, classic = ("Wilson", wilson_interval) if at.scores.binary else ("t", t_interval)
        seen = at.scores
        rows.append(
            (name, seen.runs, seen.mean, seen.sd, at.low, at.high, *classic(seen, at.confidence), method)
        )
    if found:
        leader, *others = found.ranking
        for other in others:
            a, b = found.options[leader], found.options[other]
            once = (
                (*t_interval(found.rows(leader, other), found.confidence), "paired t")
                if found.pairs
                else (*welch_interval(a, b, found.confidence), "Welch")
            )
            rows.append(
                (
                    f"{leader} minus {other}",
                    None,
                    a.mean - b.mean,
                    None,
                    *found.differences[leader, other],
                    *once,
                )
            )
    columns = [
        "name",
        "runs",
        "average",
        "sd",
        "low",
        "high",
        "one-look low",
        "one-look high",
        "one-look method",
    ]
    return pd.DataFrame(rows, columns=columns).astype({"runs": "Int64"})
