"""Charts of one game, and of a race between strategies."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..bandit import Game, Race, Study
from ..checks import Floats, Ints
from ..grids import landmarks
from .base import GREY, MOST_ROWS, Figure, colour, counting_axis, marker, table, tooltips, value_axis

Z_95 = 1.96


def scores_by_round(game: Game, names: Sequence[str], upto: int) -> Figure:
    """The game as it stood after round `upto`."""
    reasons, payouts = game.reasons, game.payouts
    rows = []
    for machine, name in enumerate(names):
        # A score only moves on its machine's pulls, and moves most on the first of them.
        pulled = np.flatnonzero(game.chosen[:upto] == machine)
        kept = pulled[landmarks(len(pulled), MOST_ROWS // len(names) - 2) - 1].tolist()
        rows.append((0, name, game.scores[0, machine], np.nan, "start"))
        rows += [(at + 1, name, game.scores[at + 1, machine], payouts[at], reasons[at]) for at in kept]
        if not kept or kept[-1] + 1 < upto:
            rows.append((upto, name, game.scores[upto, machine], np.nan, "not pulled"))
    scores = pd.DataFrame(rows, columns=["round", "name", "score", "paid", "why"]).dropna(subset="score")
    explored = np.flatnonzero(game.explored[:upto]) + 1
    marked = explored[:: len(explored) // 150 + 1]
    # Full-height bars would hide the lines once there are many.
    bars: dict[str, Any] = {"strokeWidth": 3, "opacity": 0.35} if len(marked) < 30 else {"y": 290, "y2": 300}

    x = counting_axis("round", "Round")
    y, colours = value_axis("score", "Score"), colour(names)
    points = (
        table("scores")
        .mark_point(filled=True, opacity=1, size=45 if len(scores) < 150 else 22)
        .transform_filter("datum.why != 'not pulled'")
    )
    details = [*tooltips(round="Round", paid="Paid", score="Score after"), alt.Tooltip("why:N", title="Why")]
    layers = [
        table("span").mark_rule(opacity=0).encode(x=x),  # holds the axis still while stepping
        table("explored").mark_rule(color=GREY, **bars).encode(x=x),
        _true_means(y, colours),
        table("scores").mark_line(interpolate="step-after").encode(x=x, y=y, color=colours),
        points.encode(x=x, y=y, color=colours, shape=marker(names), tooltip=details),
    ]
    which = "Grey bars" if len(marked) == len(explored) else f"Grey bars ({len(marked)} of {len(explored):,})"
    return Figure(
        "The more a machine is pulled, the closer its score comes to its true mean",
        f"Each marker is a pull. Dashed lines are the true means. {which} mark rounds spent exploring.",
        layers,
        {
            "scores": scores,
            "explored": pd.DataFrame({"round": marked}),
            "means": _means(names, game.means),
            "span": pd.DataFrame({"round": [0, len(game.chosen)]}),
        },
        height=300,
    )


def regret(race: Race) -> Figure:
    curves = [(s.regret[s.marks - 1], Z_95 * s.regret_error) for s in race.studies]
    title = "The flatter the line, the less is lost to not knowing"
    key = "Losses against always pulling the best machine, averaged over the replays."
    return _race_chart(race, curves, (title, key), "Winnings lost so far", np.inf)


def best_share(race: Race) -> Figure:
    starts = np.append(0, race.studies[0].marks)  # each point averages the rounds since the one before
    shares = [
        (np.add.reduceat(s.best_share, starts[:-1]) / np.diff(starts), len(s.lost)) for s in race.studies
    ]
    curves = [(100 * share, 100 * Z_95 * np.sqrt(share * (1 - share) / replays)) for share, replays in shares]
    title = "The sooner it rises, the sooner the best is found"
    key = "A dip is a round in which a strategy checks a little-tried machine again."
    return _race_chart(race, curves, (title, key), "Pulls of the best machine (%)", 100)


def score_spread(study: Study, names: Sequence[str], means: Floats | None, strategy: str) -> Figure:
    """`means` is None when each replay has its own."""
    kept = landmarks(len(study.marks), MOST_ROWS // 2 // len(names)) - 1
    low, middle, high = study.spread[kept].transpose(1, 2, 0)
    bands = _long(names, study.marks[kept], score=middle, low=low, high=high).dropna()
    y = value_axis("score", "Score")
    layers = _banded_lines(names, y, tooltips(round="Round", score="Middle score", low="From", high="To"))
    return Figure(
        f"{strategy}: the narrower the band, the more alike the replays",
        "Lines are the middle score, and bands hold 8 of 10 replays."
        + (" Dashed lines are the true means." if means is not None else ""),
        [*layers, _true_means(y, colour(names))],
        {"bands": bands, "markers": _few_markers(bands), "means": _means(names, means)},
    )


def _race_chart(
    race: Race, curves: Sequence[tuple[Floats, Floats]], words: tuple[str, str], axis: str, top: float
) -> Figure:
    names = [strategy.name for strategy in race.strategies]
    value, doubt = np.array(curves).transpose(1, 0, 2)
    low, high = (value - doubt).clip(0), (value + doubt).clip(max=top)
    bands = _long(names, race.studies[0].marks, score=value, low=low, high=high)
    layers = _banded_lines(names, value_axis("score", axis, zero=True), tooltips(round="Round", score=axis))
    title, key = words
    return Figure(
        title,
        f"{key} The thin bands are 95% intervals.",
        layers,
        {"bands": bands, "markers": _few_markers(bands)},
    )


def _banded_lines(names: Sequence[str], y: alt.Y, details: list[alt.Tooltip]) -> list[alt.Chart]:
    x, colours = counting_axis("round", "Round"), colour(names)
    points = table("markers").mark_point(filled=True, opacity=1, size=60)
    return [
        table("bands").mark_area(opacity=0.2).encode(x=x, y=alt.Y("low:Q"), y2=alt.Y2("high"), color=colours),
        table("bands").mark_line().encode(x=x, y=y, color=colours),
        points.encode(x=x, y=y, color=colours, shape=marker(names), tooltip=details),
    ]


def _long(names: Sequence[str], rounds: Ints, **columns: Floats) -> pd.DataFrame:
    """From arrays of shape (names, rounds)."""
    flat = {field: values.ravel() for field, values in columns.items()}
    return pd.DataFrame({"name": np.repeat(names, len(rounds)), "round": np.tile(rounds, len(names)), **flat})


def _few_markers(bands: pd.DataFrame) -> pd.DataFrame:
    rounds = np.unique(bands["round"])
    return bands[bands["round"].isin(rounds[np.searchsorted(rounds, np.linspace(0.2, 1, 5) * rounds[-1])])]


def _true_means(y: alt.Y, colours: alt.Color) -> alt.Chart:
    rule: alt.Chart = table("means").mark_rule(strokeDash=[5, 4])
    return rule.encode(y=y, color=colours, tooltip=tooltips(score="True mean"))


def _means(names: Sequence[str], means: Floats | None) -> pd.DataFrame:
    return pd.DataFrame({} if means is None else {"name": names, "score": means})
