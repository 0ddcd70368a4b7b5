"""A header's hint, held against the column's cells: "Index" over timings numbers nothing."""

from typing import TYPE_CHECKING

import numpy as np

from .naming import PERFORMANCES, REHEARSALS, TALLIES, hint_of

if TYPE_CHECKING:
    from .variables import Variable

MOST_WORDINGS = 4  # so few prompts are being compared, and are no questions
LONG_RISE = 3  # rows for each fall, in a count that starts again and again
FEWEST_ORDERED = 5  # rows, to see whether they are in any order


def hint_borne_out(variable: "Variable") -> str:
    hint = hint_of(variable.header, variable.is_numeric)
    if not hint and not variable.is_file and _marks_rehearsals(variable):
        return "metric"
    if not variable.is_numeric:
        return _over_words(hint, variable)
    fits = hint in ("option", "setting") or variable.is_whole
    return hint if fits and not _is_a_tally(variable) else ""


def _over_words(hint: str, variable: "Variable") -> str:
    if hint == "repeat" or (hint == "step" and not variable.is_clock):
        return hint if variable.is_numbered_text else ""
    if hint == "seed" and not any(map(str.isdigit, "".join(variable.sample))):
        return ""  # the corner cell, which says what the header's numbers are
    if hint == "day" and len(variable.words) > 1 and not (variable.is_date or variable.is_numbered_text):
        return ""  # "busiest day" describes a row
    if hint == "item" and "prompt" in variable.words and _has_few_wordings(variable):
        return "option"
    if hint == "remark" and _has_few_wordings(variable) and _is_by_design(variable):
        return ""
    return hint


def _has_few_wordings(variable: "Variable") -> bool:
    different = len(set(variable.sample))
    return different <= MOST_WORDINGS < len(variable.sample) / different


def _is_by_design(variable: "Variable") -> bool:
    return len(set(variable.sample)) > 1 and not np.ptp(variable.labels.sizes)


def _is_a_tally(variable: "Variable") -> bool:
    """Steps, rounds and levels are counted off or set, but may also be how far each run got."""
    if variable.words == {"no"}:  # beside "yes"
        return variable.different <= {0, 1}
    if len(variable.words) != 1 or not variable.words <= TALLIES or len(variable.leading) < FEWEST_ORDERED:
        return False
    if LONG_RISE * np.count_nonzero(np.diff(variable.leading) < 0) <= len(variable.leading):
        return False
    return not (variable.labels.is_even and (variable.labels.repeats or variable.is_unbroken_count))


def _marks_rehearsals(variable: "Variable") -> bool:
    """Training or warm-up rows stand among those that count."""
    if variable.is_numeric:
        return "warmup" in variable.words and variable.different == {0, 1}
    labels = {cell.casefold() for cell in variable.sample}
    return len(labels) <= MOST_WORDINGS and bool(labels & REHEARSALS and labels & PERFORMANCES)
