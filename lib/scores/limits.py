"""How many options and tasks a reading may have."""

from ..checks import InputError

MOST_NAMED = 50  # options, files or sheets
MOST_BENCHMARKS = 200  # options, in a benchmark tool's own format
MOST_COMBINED = 1_000  # plain lists from several option columns at once, to be compared a few at a time
MOST_TASKS = 5_000
MOST_ACROSS = 2_000_000  # scores read along rows, or games written out from a count
LONGEST_NAME = 100


def check_count(found: int, most: int = MOST_NAMED, things: str = "options") -> None:
    if found > most:
        raise InputError(f"There are {found:,} {things}, and at most {most:,} can be compared at once.")
