"""A reading of one stack in the making: each column's role, why some have none, and what is in doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..words import quoted_list
from .choices import Choices
from .stack import Stack
from .structure import Grouping, together
from .variables import Variable

KEYS = ("option", "task", "id", "day")  # the roles that say which rows belong together


@dataclass(frozen=True)
class Doubt:
    message: str
    choice: str
    candidates: Sequence[str]
    others: Sequence[Choices]  # what leads to each of the other readings
    column: str = ""


@dataclass(eq=False)
class Plan:
    stack: Stack
    choices: Choices
    plain: bool = False  # only a list for each option is wanted, so tasks are asked about or pooled
    layout: str | None = None
    roles: dict[Variable, str] = field(default_factory=dict)
    given: set[str] = field(default_factory=set)  # the roles that the user handed out
    reasons: dict[Variable, str] = field(default_factory=dict)  # why a column cannot change the answer
    doubts: list[Doubt] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    is_summary: bool = False

    @classmethod
    def begun(cls, stack: Stack, choices: Choices, plain: bool) -> "Plan":
        roles = {found: role for name, role in choices.roles.items() if (found := stack.find(name))}
        return cls(stack, choices, plain, choices.layout, roles, set(roles.values()))

    @property
    def open(self) -> list[Variable]:
        return [variable for variable in self.stack.variables if variable not in self.roles]

    def having(self, *roles: str) -> list[Variable]:
        return [variable for variable, role in self.roles.items() if role in roles]

    def first(self, *roles: str) -> Variable | None:
        return next(iter(self.having(*roles)), None)

    def give(self, role: str, *variables: Variable) -> None:
        self.roles.update(dict.fromkeys(variables, role))

    def explain(self, variable: Variable, reason: str) -> None:
        """Leave out a column that cannot change the answer. The reason follows its name in a sentence."""
        self.roles[variable], self.reasons[variable] = "none", reason

    def grouping(self, *roles: str) -> Grouping:
        return together([variable.labels for variable in self.having(*roles)], self.stack.size)

    def choosing(self, **roles: Variable | Sequence[Variable]) -> Choices:
        """The user's choices, and these roles besides."""
        listed = {role: [given] if isinstance(given, Variable) else given for role, given in roles.items()}
        return self.choices.with_roles({v.name: role for role, given in listed.items() for v in given})

    def doubt(self, message: str, choice: str, about: Sequence[Variable], others: Iterable[Choices]) -> None:
        self.doubts.append(Doubt(message, choice, [variable.name for variable in about], list(others)))

    @property
    def is_told_enough(self) -> bool:
        """The user has said what is compared, so the rest is settled without asking where that is safe."""
        scores = self.having("score")
        return "score" in self.given and ("option" in self.given or len(scores) > 1)


def named(variables: Iterable[Variable], word: str = "and", most: int = 8) -> str:
    return quoted_list((variable.name for variable in variables), word, most)
