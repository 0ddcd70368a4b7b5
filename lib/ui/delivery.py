"""Sending a short run to the browser in one piece.

The browser redraws the page for every few elements that reach it, and twice more to show that a run is
under way. For a short run, that takes longer than the run itself.
"""

from asyncio import TimerHandle
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession

SHORT_RUN_SECONDS = 0.1
ELEMENTS = ("delta", "ref_hash")  # an element, or the mark of one that the browser already has


@dataclass
class _Timers:
    announcing: TimerHandle | None = None  # that a run is under way
    sending: TimerHandle | None = None  # the elements that wait

    def cancel(self) -> None:
        for timer in filter(None, (self.announcing, self.sending)):
            timer.cancel()
        self.announcing = self.sending = None


def intercept() -> None:
    """From now on, a message waits for the end of its run, but no longer than a short run takes."""
    send, timers_of = AppSession._enqueue_forward_msg, WeakKeyDictionary[AppSession, _Timers]()

    def enqueue(session: AppSession, message: ForwardMsg) -> None:
        """Always called on the server's one event loop."""
        timers, later = timers_of.setdefault(session, _Timers()), session._event_loop.call_later

        def send_those_waiting() -> None:
            timers.sending = None
            if session._message_enqueued_callback:
                session._message_enqueued_callback()

        if message.WhichOneof("type") in ELEMENTS:
            session._browser_queue.enqueue(message)
            timers.sending = timers.sending or later(SHORT_RUN_SECONDS, send_those_waiting)
        elif message.session_status_changed.script_is_running:
            timers.announcing = later(SHORT_RUN_SECONDS, send, session, message)
        else:
            if message.HasField("session_status_changed"):
                timers.cancel()
            send(session, message)

    AppSession._enqueue_forward_msg = enqueue  # type: ignore[method-assign,assignment]
