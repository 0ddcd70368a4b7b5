"""Columns that name only one outcome, as "yes" beside empty cells or "pass" beside "reject"."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...checks import InputError
from ...words import quoted, quoted_list
from ..tables.cells import kind_of, parse
from ..tables.grid import Cells
from ..vocabulary import NOT_RUN
from .pieces import Piece

MOST_WORDS = 20  # a column with more different cells holds no outcomes


def with_opposites(pieces: list[Piece]) -> tuple[list[Piece], list[str]]:
    """The pieces with the other outcome written out, and what to say of it. Else all rates would be 100%."""
    if not all(map(_may_name_one_outcome, pieces)):
        return pieces, []
    cells = pc.unique(pa.concat_arrays([pc.unique(piece.scores.fetch()) for piece in pieces]))
    if len(cells) > MOST_WORDS:
        return pieces, []
    values = parse(cells, pieces[0].mark).values
    outcomes, named = set(values[~np.isnan(values)]), cells.filter(~np.isnan(values)).to_pylist()
    if outcomes not in ({0}, {1}):
        return pieces, []
    rest = cells.filter(np.isnan(values)).to_pylist()
    words = [cell for cell in rest if kind_of(cell) == "text" and cell.casefold() not in NOT_RUN]
    words = words if kind_of(named[0]) == "outcome" else []
    empty = "" in rest and _empty_cells_are_runs(pieces, named[0])
    if not words and not empty:
        return pieces, []
    write = partial(_written_out, others=words + [""] * empty, opposite="no" if outcomes == {1} else "yes")
    pieces = [replace(p, scores=replace(p.scores, fetch=partial(write, p.scores.fetch))) for p in pieces]
    which = " and ".join(["Empty cells"] * empty + [quoted_list(words, most=4)] * bool(words))
    verb = "was" if len(words) == 1 and not empty else "were"
    return pieces, [f"{which} {verb} counted as the opposite of {quoted(named[0])}, the only outcome named."]


def _may_name_one_outcome(piece: Piece) -> bool:
    draft = piece.draft
    if piece.counts or draft.plain or draft.stack.known:
        return False
    return all(score.names_one_outcome for score in draft.having("score"))


def _empty_cells_are_runs(pieces: Sequence[Piece], outcome: str) -> bool:
    """They are where another column holds each row in place. A row of only empty cells leaves no trace."""
    drafts = {piece.draft for piece in pieces}
    if any(draft.layout in ("rows", "list", "blocks") for draft in drafts):
        return False
    if all(any(not v.is_file and v not in d.having("score") for v in d.stack.variables) for d in drafts):
        return True
    if any(_has_gaps(piece.scores.fetch()) for piece in pieces):
        raise InputError(
            f"The scores are only {quoted(outcome)} and empty cells, so the runs cannot be counted. "
            "Write the other outcome in the empty cells, such as “no” or 0."
        )
    return False


def _has_gaps(cells: Cells) -> bool:
    """Whether a filled cell follows an empty one."""
    filled = np.asarray(pc.binary_length(cells)) > 0
    return bool((filled[1:] > filled[:-1]).any())


def _written_out(fetch: Callable[[], Cells], others: Sequence[str], opposite: str) -> Cells:
    cells = fetch()
    return pc.if_else(pc.is_in(cells, pa.array(others, cells.type)), pa.scalar(opposite, cells.type), cells)
