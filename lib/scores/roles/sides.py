"""Games between two players who change sides, as in "white, black, result"."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa

from ..tables.grid import Cells
from .draft import Draft
from .variables import Variable


def sides_among(variables: Sequence[Variable], draft: Draft) -> tuple[Variable, Variable] | None:
    """Two columns that hold the same two names, never the same one in a row, beside the games' results."""
    scores = draft.having("score")
    if len(scores) != 1 or not scores[0].is_outcome:
        return None
    for first, second in pairwise(variable for variable in variables if not variable.is_numeric):
        same_two = set(first.sample) == set(second.sample) and first.labels.count == 2
        if same_two and first.sample[0] != second.sample[0] and first.labels.matches(second.labels):
            return first, second
    return None


def results_of_first(sides: tuple[Variable, Variable], result: Variable) -> tuple[str, Cells]:
    """The player who is named first, and the results, turned round where that player came second."""
    players = sides[0].labels
    points = np.where(players.codes == 0, result.values, 1 - result.values)
    words = np.select([points == 1, points == 0.5, points == 0], ["win", "draw", "loss"], "unfinished")
    return players.names[0].as_py(), pa.array(words)
