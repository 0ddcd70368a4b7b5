"""Results kept between runs of the page: for one visitor, or for all of them."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ..runs import Runs
from .room import MB, SMALL_JOB, Locker, Room
from .weight import weight

T = TypeVar("T")
Tick = Callable[[float], None]  # told the share of the work that is done

MOST_KEPT = 12  # values worked out from one visitor's runs
MOST_KEPT_BYTES = 150 * MB
JUDGING_COPIES = 1.5  # the memory that judging takes, against that of the runs
QUIET_SECONDS = 0.3  # before progress is first drawn, and between drawings
WAITING = "Waiting for another visitor’s file…"


@dataclass
class _Slot(Generic[T]):
    lock: Lock = field(default_factory=Lock)
    result: tuple[T, ...] = ()


class Recent(Generic[T]):
    """The few most recently used results. Unlike in Streamlit's caches, the work may draw its progress."""

    def __init__(self, most: int) -> None:
        self._most, self._slots, self._lock = most, OrderedDict[Hashable, _Slot[T]](), Lock()

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        """When a whole class asks for one thing at once, it is worked out once."""
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > self._most:
                self._slots.popitem(last=False)
        with slot.lock:
            slot.result = slot.result or (work(),)
        return slot.result[0]

    def holds(self, key: Hashable) -> bool:
        """Whether `get` would answer at once."""
        with self._lock:
            return key in self._slots and bool(self._slots[key].result)


def for_visitor(name: str, key: Hashable, work: Callable[[], T], most: int = 1) -> T:
    """Kept in this visitor's session only, and gone with it."""
    recent: Recent[T] = st.session_state.setdefault(f"recent:{name}", Recent(most))
    return recent.get(key, work)


def _is_connected(visitor: str) -> bool:
    return not runtime.exists() or runtime.get_instance().is_active_session(visitor)


ROOM = Room(_is_connected)


def visitor() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def locker() -> Locker:
    """This visitor's part of the room."""
    return ROOM.open(st.session_state.setdefault("locker", Locker(visitor())))


def scores_in_use(key: Hashable, work: Callable[[], T]) -> T:
    """The one set of scores that this visitor has open. Another key frees it, and all that came of it."""
    mine = locker()
    value: T | None = mine.results.get(key)
    if value is None:
        mine.drop_results()
        _keep(mine, key, value := work())
    return value


def with_runs(runs: Runs, key: Hashable, work: Callable[[], T]) -> T:
    """A value worked out from these runs. It counts against the host's memory, and is freed with them."""
    mine = locker()
    with suppress(KeyError):
        value: T = mine.results.pop((runs, key))
        mine.results[runs, key] = value
        return value
    need = int(JUDGING_COPIES * runs.table.memory_usage().sum())
    spinner = st.spinner("Judging the scores…") if need > SMALL_JOB else nullcontext()
    with spinner, ROOM.turn(mine, need, _stop_if_left):
        value = work()
    _keep(mine, (runs, key), value)
    return value


def _keep(mine: Locker, key: Hashable, value: object) -> None:
    mine.results[key] = value
    older = list(mine.results)[1:-1]  # the first is the scores themselves
    size = weight(dict(mine.results))
    while older and (len(older) >= MOST_KEPT or size > MOST_KEPT_BYTES):
        mine.results.pop(older.pop(0), None)
        size = weight(dict(mine.results))
    mine.results_bytes = size


def _stop_if_left() -> None:
    """Streamlit ends a run that is superseded, or whose visitor has left, when it next touches its state."""
    st.session_state.get("locker")


@contextmanager
def heavy_work(label: str, need: int) -> Iterator[Tick]:
    """For work that takes up to `need` bytes. Its ticks draw progress, let smaller jobs pass, or stop it."""
    bar, drawn, done = st.empty(), time.monotonic(), 0.0

    def draw(text: str) -> None:
        nonlocal drawn
        _stop_if_left()
        if time.monotonic() - drawn > QUIET_SECONDS:
            bar.progress(done, text)
            drawn = time.monotonic()

    def tick(share: float) -> None:
        nonlocal done
        done = min(max(share, 0.0), 1.0)
        draw(label)
        give_way()

    with ROOM.turn(locker(), need, lambda: draw(WAITING)) as give_way:
        yield tick
    bar.empty()
