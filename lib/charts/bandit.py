"""Charts of one game, and of a race between strategies."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from ..bandit import Game, Race, Study
from ..checks import Floats, Ints
from ..grids import landmarks
from .base import GREY, MOST_ROWS, Figure, colour, counting_axis, layered, marker, table, tooltips, value_axis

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
    marked = explored[landmarks(len(explored), 100) - 1]

    x = counting_axis("round", "Round", domain=[0, len(game.chosen)])
    y, colours = value_axis("score", "Score"), colour(names)
    points = (
        table("scores")
        .mark_point(filled=True, opacity=1, size=45 if len(scores) < 150 else 22)
        .transform_filter("datum.why != 'not pulled'")
    )
    details = [*tooltips(round="Round", paid="Paid", score="Score after"), alt.Tooltip("why:N", title="Why")]
    chart = layered(
        table("explored")
        .mark_rule(color=GREY, opacity=0.3, strokeWidth=3 if len(marked) < 30 else 1)
        .encode(x=x),
        _true_means(y, colours),
        table("scores").mark_line(interpolate="step-after").encode(x=x, y=y, color=colours),
        points.encode(x=x, y=y, color=colours, shape=marker(names), tooltip=details),
        height=300,
    )
    which = "Grey bars" if len(marked) == len(explored) else f"Grey bars ({len(marked)} of {len(explored):,})"
    return Figure(
        "The more a machine is pulled, the closer its score comes to its true mean",
        f"Each marker is a pull. Dashed lines are the true means. {which} mark rounds spent exploring.",
        chart,
        {"scores": scores, "explored": pd.DataFrame({"round": marked}), "means": _means(names, game.means)},
    )


def regret(race: Race) -> Figure:
    curves = [(s.regret[s.marks - 1], Z_95 * s.regret_error) for s in race.studies]
    title = "The flatter the line, the less is lost to not knowing"
    return _race_chart(race, curves, title, "Winnings lost so far", np.inf)


def best_share(race: Race) -> Figure:
    shares = [(study.best_share[study.marks - 1], len(study.lost)) for study in race.studies]
    curves = [(100 * share, 100 * Z_95 * np.sqrt(share * (1 - share) / replays)) for share, replays in shares]
    title = "The sooner the line rises, the sooner the best machine is found"
    return _race_chart(race, curves, title, "Pulls of the best machine (%)", 100)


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
        layered(*layers, *([] if means is None else [_true_means(y, colour(names))])),
        {"bands": bands, "markers": _few_markers(bands)}
        | ({} if means is None else {"means": _means(names, means)}),
    )


def _race_chart(
    race: Race, curves: Sequence[tuple[Floats, Floats]], title: str, axis: str, top: float
) -> Figure:
    names = [strategy.name for strategy in race.strategies]
    value, doubt = np.array(curves).transpose(1, 0, 2)
    low, high = (value - doubt).clip(0), (value + doubt).clip(max=top)
    bands = _long(names, race.studies[0].marks, score=value, low=low, high=high)
    layers = _banded_lines(names, value_axis("score", axis, zero=True), tooltips(round="Round", score=axis))
    key = "Lines are averages over the replays. The bands around them are 95% intervals, and often very thin."
    return Figure(title, key, layered(*layers), {"bands": bands, "markers": _few_markers(bands)})


def _banded_lines(names: Sequence[str], y: alt.Y, details: list[alt.Tooltip]) -> list[alt.Chart]:
    x, colours = counting_axis("round", "Round"), colour(names)
    points = table("markers").mark_point(filled=True, opacity=1, size=60)
    return [
        table("bands").mark_area(opacity=0.2).encode(x=x, y="low:Q", y2="high:Q", color=colours),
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


def _means(names: Sequence[str], means: Floats) -> pd.DataFrame:
    return pd.DataFrame({"name": names, "score": means})
