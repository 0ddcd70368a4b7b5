"""What the user can decide about how a file is read, and the error that asks them to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..checks import InputError

SEPARATORS = {",": "Commas", ";": "Semicolons", "\t": "Tabs", "|": "Bars", " ": "Spaces", "": "Nothing"}
DECIMALS = {".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"}
LAYOUTS = {
    "columns": "A column per option",
    "rows": "A row per option",
    "groups": "A score column and an option column",
    "blocks": "A list under each heading",
    "list": "All one list",
}


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is worked out from the file."""

    separator: str | None = None
    decimal: str | None = None
    layout: str | None = None
    score: tuple[str, ...] = ()
    group: tuple[str, ...] = ()
    where: Mapping[str, str | None] = field(default_factory=dict)  # column: value to keep, or None for all
    pool: bool = False  # do not ask about grouping columns that `where` leaves out


class Ambiguous(InputError):
    """The file can be read in several ways. `choice` names the field of Choices that settles it."""

    def __init__(self, message: str, choice: str, candidates: Sequence[str], column: str = "") -> None:
        super().__init__(message)
        self.choice, self.candidates, self.column = choice, tuple(candidates), column
