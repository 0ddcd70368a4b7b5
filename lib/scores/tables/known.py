"""What a format says about its own table, so that nothing need be guessed."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Known:
    """A benchmark tool's table. It has no titles or totals."""

    tool: str  # as its users know it: "go test -bench"
    benchmark: str  # the column that names the options in one file, and the tasks among several files
    roles: Mapping[str, str]  # column: role; an id here only groups one option's rows, and pairs nothing
    units: Mapping[str, str] = field(default_factory=dict)  # for each column that could be the score
    better: Mapping[str, str] = field(default_factory=dict)  # for the same columns: "higher" or "lower"
