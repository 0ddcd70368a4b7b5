"""Results kept between runs of the page: for one visitor, or for all of them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

import streamlit as st

T = TypeVar("T")


class Recent(Generic[T]):
    """The few most recently used results. Unlike Streamlit's caches, the work may draw its progress."""

    def __init__(self, most: int) -> None:
        self._most, self._kept, self._lock = most, OrderedDict[Hashable, T](), Lock()

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        result = work()
        with self._lock:
            self._kept[key] = result
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        return result


def for_visitor(name: str, key: Hashable, work: Callable[[], T], most: int = 1) -> T:
    """Kept in this visitor's session only, and gone with it."""
    recent: Recent[T] = st.session_state.setdefault(f"recent:{name}", Recent(most))
    return recent.get(key, work)
