"""What the user decided about their scores, and how much of it still holds for other scores."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...scores import Choices, Preview


@dataclass(frozen=True)
class Seen:
    """Enough of some scores to know them again."""

    key: Hashable = None  # changes with every edit
    origins: frozenset[Hashable] = frozenset()  # stay the same while files grow
    previews: Sequence[Preview] = ()

    def continues(self, old: "Seen") -> bool:
        """The same scores, with some added or corrected."""
        pairs = ((before, now) for before in old.previews for now in self.previews)
        return bool(self.origins & old.origins) or any(_same_rows(*pair) for pair in pairs)

    def is_laid_out_like(self, old: "Seen") -> bool:
        """Columns without names count as the same only beside scores that were there before."""
        continues = self.continues(old)

        def alike(before: Preview, now: Preview) -> bool:
            named = before.headed and now.headed
            return _same_rows(before, now) or ((named or continues) and _same_columns(before, now))

        known = [any(alike(before, now) for before in old.previews) for now in self.previews]
        return bool(known) and all(known)


@dataclass(frozen=True)
class Decisions:
    about: Seen = field(default_factory=Seen)
    choices: Choices = field(default_factory=Choices)
    names: Mapping[str, str] = field(default_factory=dict)  # an option's name as read: its new one

    def carried_to(self, scores: Seen) -> "Decisions":
        """What the columns mean holds for any table like this one. The rest holds for these runs only."""
        choices = self.choices if scores.is_laid_out_like(self.about) else Choices()
        if scores.continues(self.about):
            return Decisions(scores, choices, self.names)
        return Decisions(scores, replace(choices, paired=None, where={}))


def _same_rows(before: Preview, now: Preview) -> bool:
    """At least half of the first rows are still there, though a column may have come or gone."""
    rows = [set(row) - {""} for row in now.rows if any(row)]
    old_rows = [set(row) - {""} for row in before.rows if any(row)]
    kept = [old for old in old_rows if any(old <= row or row <= old for row in rows)]
    return bool(kept) and 2 * len(kept) >= len(old_rows)


def _same_columns(before: Preview, now: Preview) -> bool:
    """Most are shared, or all but one: a second file brings a column that names the files."""
    old, new = set(before.columns), set(now.columns)
    return 2 * len(old & new) > len(old | new) or len(old ^ new) == 1
