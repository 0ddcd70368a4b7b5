"""What all charts share: named tables, and one colour and one marker for each thing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
import pandas as pd
from altair.utils.schemapi import disable_debug_mode

disable_debug_mode()  # checking each object against the schema takes most of the time; tests do it instead

# Readable on light and dark. 10 colours and 7 markers give 70 different pairs.
COLOURS = [
    "#2f86d0",
    "#e07b00",
    "#12a07a",
    "#cc5fa0",
    "#8a6fe0",
    "#d9483b",
    "#a08c00",
    "#2aa5b8",
    "#9a6b4f",
    "#7c8796",
]
MARKERS = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "triangle-right"]
GREY, INK = "#8590a0", "currentColor"
MOST_ROWS = 500  # the browser slows beyond about this many a chart
TOOLTIP_NUMBER = ",.6~r"


@dataclass(frozen=True)
class Figure:
    """The chart refers to its tables by name, so new numbers alone do not make the browser rebuild it."""

    title: str  # says what to see; shown above the chart, where it can wrap
    key: str  # says what the marks are
    chart: alt.LayerChart
    tables: Mapping[str, pd.DataFrame]

    def spec(self) -> dict[str, Any]:
        """Vega-Lite, with the tables as data frames under "datasets" and no layer for an empty one."""
        spec, tables = self.chart.to_dict(validate=False), {k: t for k, t in self.tables.items() if len(t)}
        layers = [layer for layer in spec["layer"] if layer.get("data", spec.get("data"))["name"] in tables]
        return spec | {"layer": layers, "datasets": tables}


def table(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


def layered(*layers: alt.Chart, height: int = 260) -> alt.LayerChart:
    return alt.LayerChart(
        layer=list(layers),
        height=height,
        autosize={"type": "fit-x", "contains": "padding"},
        usermeta={"embedOptions": {"renderer": "svg"}},
        config={
            "axis": {"labelColor": INK, "titleColor": INK, "titlePadding": 8, "titleFontSize": 13},
            "legend": {"labelColor": INK, "labelFontSize": 13, "rowPadding": 3, "columnPadding": 14},
            "mark": {"aria": False},
        },
    )


def _legend(names: Sequence[str]) -> alt.Legend | None:
    if len(names) < 2:
        return None
    width = min(35 + 7 * max(map(len, names)), 175)
    columns = alt.ExprRef(f"max(1, floor((containerSize()[0] - 50) / {width}))")
    return alt.Legend(title=None, orient="bottom", columns=columns, labelLimit=width - 30, symbolOpacity=1)


def colour(names: Sequence[str], places: Sequence[int] | None = None, legend: bool = True) -> alt.Color:
    """`places` are the things' fixed places among their kind, where not all of them are shown."""
    colours = [COLOURS[place % len(COLOURS)] for place in places or range(len(names))]
    scale = alt.Scale(domain=list(names), range=colours)
    return alt.Color("name:N", scale=scale, legend=_legend(names) if legend else None)


def marker(names: Sequence[str], places: Sequence[int] | None = None, legend: bool = True) -> alt.Shape:
    markers = [MARKERS[place % len(MARKERS)] for place in places or range(len(names))]
    scale = alt.Scale(domain=list(names), range=markers)
    return alt.Shape("name:N", scale=scale, legend=_legend(names) if legend else None)


def counting_axis(field: str, title: str, **scale: Any) -> alt.X:
    axis = alt.Axis(format=",d", tickMinStep=1, tickCount=6, labelOverlap=True, grid=False)
    return alt.X(f"{field}:Q", title=title, axis=axis, scale=alt.Scale(nice=False, **scale))


def value_axis(field: str, title: str, zero: bool = False) -> alt.Y:
    return alt.Y(f"{field}:Q", title=title, scale=alt.Scale(zero=zero), axis=alt.Axis(labelExpr=SHORT_LABEL))


def tooltips(**titles: str) -> list[alt.Tooltip]:
    """For numeric fields, after the name."""
    numbers = [
        alt.Tooltip(f"{field}:Q", title=title, format=TOOLTIP_NUMBER) for field, title in titles.items()
    ]
    return [alt.Tooltip("name:N", title="Name"), *numbers]


# Tick labels keep all the digits that tell them apart, unless those would fill the chart.
SHORT_LABEL = "length(datum.label) > 15 ? format(datum.value, '.3~e') : datum.label"
