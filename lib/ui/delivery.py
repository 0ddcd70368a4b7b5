"""Sending a short run to the browser in one piece.

The browser redraws the page for every few elements that reach it, for a new address, and to show that a run
is under way. For a short run, all that takes longer than the run itself.
"""

from asyncio import TimerHandle
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession

SHORT_RUN_SECONDS = 0.1  # no message waits longer for the end of its run
HEAD_START_SECONDS = 0.025  # of a run's elements over its address: by then the browser is drawing them
ADDRESS, STATUS = "page_info_changed", "session_status_changed"
HELD = {"delta", "ref_hash", "script_finished", ADDRESS, STATUS}  # the first two are elements

Send = Callable[[ForwardMsg], None]
Later = Callable[[float, Callable[[], None]], TimerHandle]


class Outbox:
    """One visitor's messages. It keeps no `send`, which would keep their session alive."""

    def __init__(self) -> None:
        self._waiting: list[ForwardMsg] = []
        self._timer: TimerHandle | None = None

    def take(self, message: ForwardMsg, send: Send, later: Later) -> None:
        kind = message.WhichOneof("type")
        if kind == "new_session":  # it begins each run, and the browser deals with it while the run goes on
            self._send_all(send)
        if kind not in HELD:
            send(message)
            return
        self._waiting.append(message)
        if kind == STATUS and not _says_running(message):
            self._end_run(send, later)
        elif self._timer is None:
            self._timer = later(SHORT_RUN_SECONDS, partial(self._send_all, send))

    def _end_run(self, send: Send, later: Later) -> None:
        """That it was running is no longer news."""
        addresses = [message for message in self._waiting if message.WhichOneof("type") == ADDRESS]
        self._waiting = [m for m in self._waiting if m.WhichOneof("type") != ADDRESS and not _says_running(m)]
        self._send_all(send)
        self._waiting, self._timer = addresses, later(HEAD_START_SECONDS, partial(self._send_all, send))

    def _send_all(self, send: Send) -> None:
        if self._timer:
            self._timer.cancel()
        for message in self._waiting:
            send(message)
        self._waiting, self._timer = [], None


def _says_running(message: ForwardMsg) -> bool:
    return message.session_status_changed.script_is_running


def intercept() -> None:
    """From now on all messages pass through an outbox. Streamlit sends them on its one event loop."""
    send, outboxes = AppSession._enqueue_forward_msg, WeakKeyDictionary[AppSession, Outbox]()

    def enqueue(session: AppSession, message: ForwardMsg) -> None:
        outbox = outboxes.setdefault(session, Outbox())
        outbox.take(message, partial(send, session), session._event_loop.call_later)

    AppSession._enqueue_forward_msg = enqueue  # type: ignore[method-assign,assignment]
