"""One set of planner inputs, to be put to each method."""

from dataclasses import dataclass

from .one_mean import METHODS, runs_needed


@dataclass(frozen=True)
class Plan:
    sd: float
    margin: float
    confidence: float
    score_range: float | None = None

    @property
    def methods(self) -> list[str]:
        """Those that the inputs allow."""
        return [method for method in METHODS if method != "hoeffding" or self.score_range]

    def runs(
        self, method: str = "chebyshev", margin: float | None = None, confidence: float | None = None
    ) -> int:
        """At the plan's margin and confidence, unless others are given."""
        return runs_needed(
            self.sd, margin or self.margin, confidence or self.confidence, method, self.score_range
        )
