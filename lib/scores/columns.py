"""What each column of a table is for, judged from its header and a sample of its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from .cells import kind_of, parse
from .vocabulary import CLOCK, DATE, GROUP, MEAN, QUALIFIER, REMARK, SCORE, is_counter, label_key, words_of

FIRST_ROWS = 100  # a sample starts with this many rows in order


@dataclass(frozen=True)
class Column:
    index: int
    header: str  # empty if it has none
    name: str  # never empty, and unlike any other column's
    sample: list[str]

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.header)

    @cached_property
    def kinds(self) -> Counter[str]:
        return Counter(map(kind_of, self.sample))

    @property
    def has_numbers(self) -> bool:
        return self.kinds["number"] + self.kinds["outcome"] >= max(self.kinds["text"], 1)

    @property
    def named_as_score(self) -> bool:
        return bool(self.words & SCORE) and not self.named_as_counter

    @cached_property
    def named_as_counter(self) -> bool:
        """And its cells agree: "Index" over timings is an option, and "game" over names is a grouping."""
        if not is_counter(self.header):
            return False
        if self.has_numbers:
            fractions = sum(bool(re.search(r"[.,](?!\d{3}\b)\d*[1-9]", cell)) for cell in self.sample)
            return bool(self.words & CLOCK) or not (fractions or self.kinds["outcome"])
        return not self.repeats or all(re.search(r"\d", cell) for cell in self.sample if cell)

    @property
    def named_as_group(self) -> bool:
        return bool(self.words & GROUP) and self.words <= GROUP | {"id", "type", "test"}

    @property
    def distinct(self) -> int:
        return len({label_key(cell) for cell in self.sample if cell})

    @property
    def repeats(self) -> bool:
        return 1 < self.distinct <= 0.75 * (len(self.sample) - self.kinds["empty"])

    @property
    def plainly_a_score(self) -> bool:
        """ "Mean reward" is, but "Value network" may be an option."""
        return self.has_numbers and self.named_as_score and self.words <= SCORE | MEAN | QUALIFIER

    @property
    def is_setting(self) -> bool:
        """A few numbers used equally often, such as the learning rates of an experiment."""
        uses = Counter(self.sample).values()
        if not self.header or self.named_as_score or self.named_as_counter or not 2 <= len(uses) <= 12:
            return False
        even = min(uses) == max(uses) > 1 or (len(self.sample) > 2 * FIRST_ROWS and min(uses) >= 10)
        return even and self.kinds["number"] == len(self.sample)

    @property
    def has_labels(self) -> bool:
        """Text that could name options, as opposed to dates and remarks."""
        dates = sum(bool(DATE.match(cell)) for cell in self.sample)
        if self.words & REMARK or 2 * dates > len(self.sample):
            return False
        sparse = self.kinds["empty"] + self.kinds["missing"] > len(self.sample) / 2
        return (
            not self.has_numbers
            and self.kinds["text"] > 0
            and (not sparse or bool(self.sample[0] and self.index == 0))
        )

    @cached_property
    def counts(self) -> bool:
        """Whether the values behave like row numbers, steps or a clock."""
        values = parse(pa.array(self.sample[:FIRST_ROWS], pa.string()), ".").values
        values = values[~np.isnan(values)]
        if len(values) < 2 or self.kinds["outcome"]:
            return False
        steps = np.diff(values)
        since_1970 = any(1e9 < values[0] / 1000**power < 3e9 for power in range(4))
        if since_1970 and (steps >= 0).all() and steps.any():
            return True
        if self.named_as_score:
            return False
        if self.index == 0 and values[0] in (0, 1) and (steps == 1).all():
            return len(values) > 2 or not self.header
        if self.words == {"t"} and len(values) >= 10 and (steps > 0).all():
            return True
        even = np.isclose(steps, steps[0], rtol=1e-9, atol=0)
        restarts = (values[1:] == values[0]) & (values.max() - values[0] > 1.5 * steps[0])
        return bool(len(values) >= 5 and steps[0] > 0 and (even | restarts).all() and even.mean() > 0.6)
