"""Rows and cells that sum up the others, told by their labels or by what adds up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..checks import Flags, Floats, Ints
from ..words import quoted
from . import total_labels
from .adding_up import Match, is_other_statistic, match_of
from .body import Body
from .cells import kind_of
from .columns import Column
from .vocabulary import MISHAP, words_of

# How seldom a real run would add up as well, for a row to be left out, or to be kept with a caution.
LEFT_OUT_BELOW = 1e-3
DOUBTFUL_BELOW = 0.02
ODD_LUCK = 0.01  # that a real run also looks unlike the others
FOOT_ROWS = 8  # a total may have further statistics under it
MOST_SUBTOTALS = 100


@dataclass
class Totals:
    rows: Flags  # among the body's rows
    cells: list[tuple[int, int]] = field(default_factory=list)  # under columns of unequal length, in the grid
    cautions: list[str] = field(default_factory=list)


def totals_in(body: Body) -> Totals:
    totals = Totals(_labelled(body))
    _doubt_labelled(body, totals)
    if not body.has_bare_totals and not body.label(len(body) - 1):
        return totals
    if body.is_ragged():
        _take_column_ends(body, totals)
    if not totals.cells:
        _take_subtotals(body, totals)
        _take_foot(body, totals)
        _take_head(body, totals)
    return totals


def _labelled(body: Body) -> Flags:
    sure, unsure = np.zeros((2, len(body)), dtype=bool)
    for column in body.labelling:
        if column in body.numeric:
            sure |= body.among_numbers(column, total_labels.AMONG_NUMBERS)
        else:
            found = total_labels.among_names(body.names(column))
            sure, unsure = sure | found[0], unsure | found[1]
    return sure | unsure if sure.any() else sure


def _doubt_labelled(body: Body, totals: Totals) -> None:
    """An option may be called Total or Average. Then its figures are no statistic of the others."""
    places, runs = np.flatnonzero(totals.rows), np.flatnonzero(~totals.rows)
    if 0 < len(places) <= FOOT_ROWS and len(runs) > 1:
        for at in places.tolist():
            block = runs[(runs < at) & (runs > max(places[places < at], default=-1))]
            figures = body.figures(at, runs) + body.figures(at, block)
            if figures and not any(is_other_statistic(*figure) for figure in figures):
                totals.cautions.append(
                    f"{_name(body, at)} was left out for its label, though it does not add up."
                )


def _take_subtotals(body: Body, totals: Totals) -> None:
    """Rows with a label unlike the rest, each of which sums up the rows since the last."""
    odd = np.flatnonzero(body.odd & ~totals.rows)
    if not 1 < len(odd) <= MOST_SUBTOTALS:
        return
    edges = np.flatnonzero(body.odd | totals.rows)
    blocks = {at: np.arange(max(edges[edges < at], default=-1) + 1, at) for at in odd.tolist()}
    lucks = {at: _luck(body, at, block) for at, block in blocks.items() if len(block)}
    together = math.prod(lucks.values()) * ODD_LUCK
    if len(lucks) > 1 and max(lucks.values()) < 1 and together < LEFT_OUT_BELOW:
        for at in lucks:
            _leave_out(body, totals, at)


def _take_foot(body: Body, totals: Totals) -> None:
    """The last rows: a sum or mean, with any other statistics above or under it."""
    runs = np.flatnonzero(~totals.rows)
    for size in range(min(FOOT_ROWS, len(runs) - 2), 0, -1):
        above, foot = runs[:-size], runs[-size:].tolist()
        if size > 1 and not _is_block_of_statistics(body, foot, above):
            continue
        luck = min(_luck_with_looks(body, at, above) for at in foot)
        if luck < LEFT_OUT_BELOW:
            for at in foot:
                _leave_out(body, totals, at)
            return
        if size == 1 and luck < DOUBTFUL_BELOW:
            _keep_in_doubt(body, totals, foot[0])


def _is_block_of_statistics(body: Body, foot: Sequence[int], above: Ints) -> bool:
    """A run is seldom a statistic of those before it, but in a list of small whole numbers it often is."""
    if not (all(body.odd[foot]) or _surely_sums_up(body, foot[0], above)):
        return False
    return all(is_other_statistic(*figure) for at in foot for figure in body.each_figure(at, above))


def _surely_sums_up(body: Body, at: int, others: Ints) -> bool:
    return _may_be_mixed(body, at) and _luck_with_looks(body, at, others) < LEFT_OUT_BELOW


def _take_head(body: Body, totals: Totals) -> None:
    """Some reports put their total first."""
    runs = np.flatnonzero(~totals.rows)
    if len(runs) > 2 and _is_marked(body, runs[0]) and _holds_a_sum(body, runs[0], runs[1:]):
        luck = _luck_with_looks(body, runs[0], runs[1:])
        if luck < LEFT_OUT_BELOW:
            _leave_out(body, totals, runs[0])


def _holds_a_sum(body: Body, at: int, others: Ints) -> bool:
    matches = (match_of(*figure) for figure in body.each_figure(at, others))
    return any(match and match.statistic == "sum" for match in matches)


def _luck(body: Body, at: int, others: Ints) -> float:
    """How easily a run would add up as this row does; 1 if it does not.

    Beside sums, a row may hold rates and weighted means, which lie among the values that they sum up.
    """
    matches: list[Match] = []
    misses = 0
    for value, written, values in body.each_figure(at, others):
        if match := match_of(value, written, values):
            matches.append(match)
        elif len(values) and np.ptp(values) == 0 and value == values[0]:
            continue
        elif _may_be_mixed(body, at) and _lies_among(value, values):
            misses += 1
        else:
            return 1.0
    luck = math.prod(match.luck for match in matches) * math.comb(len(matches) + misses, misses)
    if misses and not any(match.statistic == "sum" for match in matches) and not _is_marked(body, at):
        return 1.0
    return min(luck * (ODD_LUCK if any(match.out_of_place for match in matches) else 1), 1.0)


def _may_be_mixed(body: Body, at: int) -> bool:
    return len(body) <= body.SMALL or _is_marked(body, at)


def _lies_among(value: float, values: Floats) -> bool:
    return not len(values) or values.min() <= value <= values.max()


def _is_marked(body: Body, at: int) -> bool:
    return bool(body.odd[at] or body.follows_gap(at) or _has_hint(body, at))


def _luck_with_looks(body: Body, at: int, others: Ints) -> float:
    """A row's looks add to the evidence of its figures, if those add up at all."""
    luck = _luck(body, at, others)
    if luck == 1:
        return luck
    signs = [body.odd[at], body.follows_gap(at), _has_hint(body, at), _is_word_for_number(body, at)]
    return luck * ODD_LUCK ** sum(map(bool, signs))


def _has_hint(body: Body, at: int) -> bool:
    return bool(total_labels.HINT.search(body.label(at)))


def _is_word_for_number(body: Body, at: int) -> bool:
    """As "Snitt" stands under the seeds."""
    cell = body.cell(at, body.columns[0])
    return body.columns[0] in body.numeric and kind_of(cell) == "text" and not words_of(cell) & MISHAP


def _take_column_ends(body: Body, totals: Totals) -> None:
    """Under columns of unequal length, each one's sum or mean stands at its own end."""
    ends = [_column_end(body, column, totals.rows) for column in body.measured]
    lucks = [luck for _, luck in ends]
    all_add_up = max(lucks) < 1 and math.prod(lucks) < LEFT_OUT_BELOW
    if len({at for at, luck in ends if luck < 1}) == 1 and sum(luck < 1 for luck in lucks) > 1:
        return  # they stand in one row
    for column, (at, luck) in zip(body.measured, ends, strict=True):
        figure = f"{quoted(body.cell(at, column))} at the end of {quoted(column.name)}"
        if all_add_up or luck < LEFT_OUT_BELOW:
            totals.cells.append((int(body.rows[at]), column.index))
            totals.cautions.append(f"{figure} is the sum or average of the scores above, and was left out.")
        elif luck < DOUBTFUL_BELOW:
            totals.cautions.append(f"{figure} counts as a run. If it is a sum or an average, delete it.")


def _column_end(body: Body, column: Column, left_out: Flags) -> tuple[int, float]:
    values = body.values(column)
    places = np.flatnonzero(~np.isnan(values) & ~left_out)
    if len(places) < 2:
        return 0, 1.0
    at = int(places[-1])
    match = match_of(values[at], body.cell(at, column), values[places[:-1]])
    if match is None:
        return at, 1.0
    after_gap = at - places[-2] > 1 and (np.diff(places[:-1]) == 1).all()
    return at, match.luck * ODD_LUCK ** (match.out_of_place + bool(after_gap or body.follows_gap(at)))


def _leave_out(body: Body, totals: Totals, at: int) -> None:
    totals.rows[at] = True
    if not _has_hint(body, at) and len(totals.cautions) < FOOT_ROWS:
        totals.cautions.append(f"{_name(body, at)} sums up the other rows, and was left out.")


def _keep_in_doubt(body: Body, totals: Totals, at: int) -> None:
    totals.cautions.append(
        f"{_name(body, at)} equals the sum or average of the rows above, but is counted. "
        "If it is a total, delete it."
    )


def _name(body: Body, at: int) -> str:
    label = body.label(at)
    return f"Line {body.grid.lines[body.rows[at]]:,}" + (f" ({quoted(label)})" if label else "")
