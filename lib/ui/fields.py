"""Inputs, each declared once. Its widget, its link parameter and its validation all come from that."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from .. import checks
from ..checks import LARGEST, InputError
from ..planner.one_mean import as_typed
from ..words import digits

T = TypeVar("T")
SMALLEST = 1 / LARGEST


class Form:
    """One tab's inputs. Those of a private form enter a link only on request."""

    def __init__(self, key: str, label: str, private: bool = False) -> None:
        self.key, self.label, self.private = key, label, private
        self.fields: dict[str, Field[Any]] = {}


@dataclass(eq=False)
class Field(ABC, Generic[T]):
    form: Form
    key: str  # its name in links, which must never change
    label: str
    default: T
    help: str | None = None

    def __post_init__(self) -> None:
        self.form.fields[self.key] = self
        self.slot = f"{self.form.key}.{self.key}"

    @property
    def entered(self) -> T:
        """As it stands, valid or not."""
        return st.session_state.get(self.slot, self.default)  # type: ignore[no-any-return]

    def set(self, value: T) -> None:
        st.session_state[self.slot] = value

    def draw(self) -> None:
        """Draw the widget, and note the input as one that the page now shows."""
        if self.slot not in st.session_state:
            self.set(self.default)
        st.session_state["drawn"].append(self)
        self.widget()

    @abstractmethod
    def widget(self) -> None: ...

    @abstractmethod
    def from_link(self, text: str) -> T:
        """Raises InputError for text that is no valid value."""

    @abstractmethod
    def to_link(self) -> str: ...

    @abstractmethod
    def in_words(self) -> str: ...

    def _common(self) -> dict[str, Any]:
        return {"label": self.label, "key": self.slot, "help": self.help, "persist_state": "session"}


@dataclass(eq=False)
class Number(Field[float | None]):
    """May be left empty only if its default is None.

    The widget has no limits of its own, so that what was typed stays and gets a sentence.
    """

    low: float = -LARGEST
    high: float = LARGEST
    step: float = 1.0
    whole: bool = False
    empty: str = "optional"  # what leaving it empty means

    @property
    def optional(self) -> float | None:
        return None if self.entered is None and self.default is None else self.value

    @property
    def value(self) -> float:
        return self.check(self.entered)

    @property
    def count(self) -> int:
        return int(self.value)

    def check(self, value: object) -> float:
        name = f"“{self.label}”"
        if self.low == SMALLEST:
            checks.positive(value, name)
        if self.whole:
            return checks.whole(value, name, self.low, self.high)
        number = checks.number(value, name, self.low, self.high)
        if 0 < abs(number) < SMALLEST:
            raise InputError(f"{name} is too close to 0. Use a smaller unit.")
        return number

    def set(self, value: float | None) -> None:
        super().set(value if value is None else int(value) if self.whole else float(value))

    def widget(self) -> None:
        step, style = (int(self.step), "%d") if self.whole else (float(self.step), "%g")
        clearable: dict[str, Any] = {"value": None, "placeholder": self.empty} if self.default is None else {}
        st.number_input(step=step, format=style, **clearable, **self._common())

    def from_link(self, text: str) -> float | None:
        if not text and self.default is None:
            return None
        try:
            number: float | str = float(text)
        except ValueError:
            number = text
        return self.check(number)

    def to_link(self) -> str:
        return "" if self.entered is None else repr(self.entered).removesuffix(".0")

    def in_words(self) -> str:
        return (
            digits(self.entered)
            if self.entered is not None
            else ""
            if self.empty == "optional"
            else self.empty
        )


@dataclass(eq=False)
class Percent(Number):
    """A chance that is meant to be high, typed in percent."""

    low: float = 50
    high: float = 99.9999

    @property
    def share(self) -> float:
        return float(as_typed(self.value) / 100)

    def check(self, value: object) -> float:
        if isinstance(value, int | float) and 0 <= value < self.low:
            raise InputError(
                f"“{self.label}” is in percent, from {self.low} up: type 95 for 95%, not 0.95 or 5."
            )
        return super().check(value)


@dataclass(eq=False)
class Choice(Field[str]):
    options: Mapping[str, str] = field(kw_only=True)  # link value: label
    buttons: bool = False  # side by side, and without the label
    captions: Mapping[str, str] | None = None  # a line under the chosen one

    @property
    def value(self) -> str:
        return self.from_link(self.entered)

    def widget(self) -> None:
        common: dict[str, Any] = {
            "options": list(self.options),
            "format_func": self.options.get,
            **self._common(),
        }
        if self.buttons:
            st.segmented_control(required=True, label_visibility="collapsed", wrap=True, **common)
        else:
            st.selectbox(filter_mode=None, **common)
        if self.captions:
            st.caption(self.captions[self.value])

    def from_link(self, text: str) -> str:
        return checks.one_of(text.lower(), f"“{self.label}”", self.options)

    def to_link(self) -> str:
        return self.entered

    def in_words(self) -> str:
        return self.options[self.value]


@dataclass(eq=False)
class Flag(Field[bool]):
    @property
    def value(self) -> bool:
        return self.entered

    def widget(self) -> None:
        st.toggle(**self._common())

    def from_link(self, text: str) -> bool:
        return checks.one_of(text, f"“{self.label}”", ("0", "1")) == "1"

    def to_link(self) -> str:
        return str(int(self.entered))

    def in_words(self) -> str:
        return "yes" if self.entered else ""
