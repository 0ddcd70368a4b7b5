"""Notes and sums that people type beside a table, which are no part of it."""

from itertools import groupby

from .cells import SCORE_KINDS
from .header import Top

FULL_SHARE = 0.8  # of the rows have something in a column that belongs to the table
FEWEST_ROWS = 4  # in a shorter table, every column looks full


def span_of_table(top: Top) -> tuple[int, int] | None:
    """The table's first column and the one after its last, if numbers are noted beside it."""
    start = _first_row_of_scores(top)
    if start is None:
        return None
    body = range(start, len(top.rows))
    blocks = _blocks(top, body)
    kept = [block for block in blocks if _belongs(top, body, block)]
    if not kept:
        return None
    first, end = kept[0][0], kept[-1][-1] + 1
    beside = [column for block in blocks for column in block if not first <= column < end]
    has_scores = any(
        top.kind(row, column) in SCORE_KINDS for row in range(len(top.rows)) for column in beside
    )
    return (first, end) if has_scores else None


def _columns(top: Top) -> range:
    return range(max(map(len, top.rows), default=0))


def _first_row_of_scores(top: Top) -> int | None:
    """Where the longest column of scores begins."""
    rows = range(len(top.rows))
    scored = ([row for row in rows if top.kind(row, column) in SCORE_KINDS] for column in _columns(top))
    longest = max(scored, key=len, default=[])
    return longest[0] if len(longest) >= FEWEST_ROWS else None


def _is_full(top: Top, body: range, column: int) -> bool:
    return sum(top.kind(row, column) != "empty" for row in body) >= FULL_SHARE * len(body)


def _blocks(top: Top, body: range) -> list[list[int]]:
    """Neighbouring columns. An empty one parts them, and so does a number in the row of the header."""
    block_of, block = {}, 0
    for column in _columns(top):
        is_empty = all(top.kind(row, column) == "empty" for row in body)
        stray = body[0] > 0 and top.kind(body[0] - 1, column) == "number" and not _is_full(top, body, column)
        block += is_empty or stray
        if stray or not is_empty:
            block_of[column] = block
        block += is_empty
    return [list(columns) for _, columns in groupby(block_of, block_of.get)]


def _belongs(top: Top, body: range, block: list[int]) -> bool:
    if any(_is_full(top, body, column) for column in block):
        return True
    return all(_is_short_list(top, body, column) for column in block) or _names_groups(top, body, block)


def _is_short_list(top: Top, body: range, column: int) -> bool:
    """An option with fewer runs than the others. One number under a word is a note, such as an average."""
    kinds = [top.kind(row, column) for row in body if top.kind(row, column) != "empty"]
    return (
        len(kinds) > 1 and top.kind(body[0], column) in SCORE_KINDS and 2 * kinds.count("text") < len(kinds)
    )


def _names_groups(top: Top, body: range, block: list[int]) -> bool:
    """As merged cells are saved: a name at the left of the first score, then blanks until the next."""
    at_the_left = not any(top.rows[body[0]][: block[0]])
    return len(block) == 1 and at_the_left and top.kind(body[0], block[0]) == "text"
