"""Where a grid's titles end and its scores begin."""

import re
from collections import Counter
from collections.abc import Sequence

from .cells import kind_of
from .grid import HEAD_ROWS, Grid
from .vocabulary import GROUP, is_counter, is_statistic, words_of

SEEN_COLUMNS = 100
SCORES = ("number", "outcome")


def find_header(grid: Grid) -> tuple[list[str], int] | None:
    """The header's cells (none without a header) and the first row below; None if there are no scores."""
    rows = [grid.row(row, SEEN_COLUMNS) for row in range(min(len(grid), 2 * HEAD_ROWS))]
    kinds = [[kind_of(cell) for cell in row] for row in rows]
    scored = [at for at, row in enumerate(kinds) if any(kind in SCORES for kind in row)]
    if not scored or (len(rows) == 1 and "number" not in kinds[0] and "text" in kinds[0]):
        return None
    start = _after_preamble(grid, kinds, scored)
    first = next(at for at in scored if at >= start)
    named = [
        at for at in range(first) if any(re.search(r"\w", cell) for cell in rows[at]) and "text" in kinds[at]
    ]
    width = Counter(_filled(row) for row in kinds[first:]).most_common(1)[0][0]
    above = (
        named[-1]
        if named and (_filled(kinds[named[-1]]) > 1 or _fits_over(kinds, named[-1], width))
        else None
    )
    if _heads_numbers(rows[first:], kinds[first:], rows[above] if above is not None else []):
        upper = rows[above] if above is not None else []
        header = grid.row(first)
        return [cell or "".join(upper[at : at + 1]) for at, cell in enumerate(header)], first + 1
    if above is not None:
        return grid.row(above), above + 1 + sum(
            not re.search(r"\w", "".join(row)) for row in rows[above + 1 : first]
        )
    comment = [cell for cell in (cell.strip("#/ ") for cell in grid.last_comment) if cell]
    return (comment if len(comment) == width > 1 and first == 0 else []), first


def _filled(kinds: Sequence[str]) -> int:
    return sum(kind != "empty" for kind in kinds)


def _fits_over(kinds: Sequence[Sequence[str]], row: int, width: int) -> bool:
    """Whether a lone word is a header rather than a title, as in ",score" over an index and scores."""
    return width == 1 or kinds[row][0] == "empty"


def _after_preamble(grid: Grid, kinds: Sequence[Sequence[str]], scored: Sequence[int]) -> int:
    """Lines such as "Seed, 42" may stand above the header. They are narrower, or set off by a gap."""
    for at in range(scored[0] + 1, min(scored[-1], HEAD_ROWS)):
        words, before = kinds[at].count("text"), [row for row in scored if row < at]
        if not words or at in scored or len(scored) < 2 * len(before):
            continue
        if any("text" not in kinds[row] and _filled(kinds[row]) >= words for row in before):
            continue  # rows of plain numbers are scores
        narrower = all(_filled(kinds[row]) < words for row in before)
        set_off = any(grid.lines[row + 1] > grid.lines[row] + 1 for row in range(before[-1], at))
        fits = at + 1 in scored and words >= _filled(kinds[at + 1]) - 1
        first_of_its_kind = not any(kinds[row].count("text") >= max(words, 2) for row in range(before[0]))
        if fits and (
            narrower or ((set_off or before[-1] < 3) and first_of_its_kind and _is_header(grid, at))
        ):
            return at
    return 0


def _is_header(grid: Grid, at: int) -> bool:
    """A row such as "A, crashed" is not: its first word comes again as a label."""
    first = grid.row(at, 1)
    return all(grid.row(row, 1) != first for row in range(min(len(grid), HEAD_ROWS)) if row != at)


def _heads_numbers(rows: Sequence[list[str]], kinds: Sequence[list[str]], above: list[str]) -> bool:
    """Whether the first row with numbers is a header, like "name, 1, 2, 3" or "seed, 0.1, 0.01"."""
    if len(rows) < 2:
        return False
    row, below = rows[0], kinds[1:]

    def scores_below(column: int) -> bool:
        return 2 * sum(column < len(other) and other[column] in SCORES for other in below) > len(below)

    numbers = [cell for cell, kind in zip(row, kinds[0], strict=True) if kind == "number"]
    words = [at for at, kind in enumerate(kinds[0]) if kind in ("text", "outcome")]
    if not numbers:  # "n" and "t" are headers here, not "no" and "true"
        outcomes = [at for at in words if kinds[0][at] == "outcome"]
        return any(all(other[at : at + 1] != ["outcome"] for other in below) for at in outcomes) and not above
    counts_up = len(numbers) > 1 and numbers in (
        [str(n) for n in range(start, start + len(numbers))] for start in (0, 1)
    )
    corner = not row[0] or is_counter(row[0]) or (words_of(row[0]) <= GROUP | {"test"} and " " not in row[0])
    corner = corner and kinds[0][0] != "number" and not re.search(r"\d", row[0])
    corner = corner and all(other[0] != row[0] for other in rows[1:])
    if counts_up and (corner or any(is_statistic(row[at]) and scores_below(at) for at in words)):
        return True
    return not above and corner and (scores_below(0) or bool(row[0])) and len(numbers) > 1
