"""Everything a verdict rests on, small enough for a link once the scores are left out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from itertools import combinations

from .. import checks
from ..checks import Floats, InputError
from .oddities import Drift, drift, outlier
from .summary import Summary, summarise
from .verdict import MOST_OPTIONS, row_differences


@dataclass(frozen=True, eq=False)
class Case:
    summaries: Mapping[str, Summary]
    pairs: Sequence[Summary] = ()  # the row differences, if paired
    drifts: Mapping[str, Drift] = field(default_factory=dict)
    outliers: Mapping[str, float] = field(default_factory=dict)
    unit: str = ""
    scores: Mapping[str, Floats] = field(default_factory=dict)

    @classmethod
    def of(
        cls, scores: Mapping[str, Floats], unit: str = "", paired: bool = False, repeats: bool = False
    ) -> "Case":
        """`repeats` vouches that the scores are repeats of one thing, whatever their order suggests."""
        drifts = {} if repeats else {name: drift(values, len(scores)) for name, values in scores.items()}
        outliers = {name: outlier(values) for name, values in scores.items()}
        return cls(
            {name: summarise(values) for name, values in scores.items()},
            row_differences(scores) if paired else (),
            {name: found for name, found in drifts.items() if found},
            {name: found for name, found in outliers.items() if found is not None},
            unit,
            scores,
        )

    def to_json(self) -> str:
        """Without the scores. The format is part of share links; see docs/links.md."""
        parts = {
            "options": [
                [name, s.runs, s.mean, s.sd, s.skew, int(s.binary)] for name, s in self.summaries.items()
            ],
            "pairs": [[pair.sd, pair.skew] for pair in self.pairs],
            "drifts": {name: astuple(found) for name, found in self.drifts.items()},
            "outliers": dict(self.outliers),
            "unit": self.unit,
        }
        return json.dumps({k: v for k, v in parts.items() if v}, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Case":
        try:
            parts = json.loads(text)
            if not 1 <= len(parts["options"]) <= MOST_OPTIONS:
                raise ValueError
            summaries = {
                _text(name): Summary(checks.whole(runs, "", 1, 1e12), mean, sd, skew, bool(binary))
                for name, runs, mean, sd, skew, binary in parts["options"]
            }
            rivals = combinations(summaries.values(), 2) if "pairs" in parts else ()
            pairs = [
                Summary(a.runs, a.mean - b.mean, sd, skew)
                for (a, b), (sd, skew) in zip(rivals, parts.get("pairs", ()), strict=True)
            ]
            drifts = {
                _text(n): Drift(*(checks.number(v, "") for v in ends))
                for n, ends in parts.get("drifts", {}).items()
            }
            outliers = {
                _text(name): checks.number(value, "") for name, value in parts.get("outliers", {}).items()
            }
            return cls(summaries, pairs, drifts, outliers, _text(parts.get("unit", "")))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise InputError("The summaries are damaged. The link may have been cut short.") from None


def _text(value: str) -> str:
    """Fails on anything but text that can be written out."""
    return value.encode().decode()[:120]
