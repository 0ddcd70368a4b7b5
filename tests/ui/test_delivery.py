from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from lib.ui.delivery import HEAD_START_SECONDS, SHORT_RUN_SECONDS, Outbox

MESSAGES = {
    "begun": ForwardMsg(new_session={"name": "page"}),
    "running": ForwardMsg(session_status_changed={"script_is_running": True}),
    "address": ForwardMsg(page_info_changed={"query_string": "rounds=41"}),
    "element": ForwardMsg(delta={"new_element": {"html": {"body": "An answer"}}}),
    "known element": ForwardMsg(ref_hash="abc"),
    "finished": ForwardMsg(script_finished=ForwardMsg.FINISHED_SUCCESSFULLY),
    "idle": ForwardMsg(session_status_changed={"script_is_running": False}),
    "upload address": ForwardMsg(file_urls_response={"response_id": "1"}),
}


class Line:
    """An outbox on a clock that moves only when told to."""

    def __init__(self):
        self.outbox, self.sent, self.timers, self.now = Outbox(), [], {}, 0

    def take(self, *names):
        for name in names:
            self.outbox.take(MESSAGES[name], self._send, self._later)
        return self

    def wait(self, seconds):
        self.now += seconds
        for key, (due, action) in list(self.timers.items()):
            if due <= self.now:
                del self.timers[key]
                action()
        return self

    def _send(self, message):
        self.sent += [name for name, known in MESSAGES.items() if known is message]

    def _later(self, seconds, action):
        self.timers[key := object()] = self.now + seconds, action
        return SimpleNamespace(cancel=lambda: self.timers.pop(key, None))


def test_a_short_run_arrives_in_one_piece_and_then_its_address():
    line = Line().take("begun", "running", "address", "element", "known element", "finished")
    assert line.sent == ["begun"]
    assert line.take("idle").sent == ["begun", "element", "known element", "finished", "idle"]
    assert line.wait(HEAD_START_SECONDS).sent[5:] == ["address"]


def test_a_long_run_shows_that_it_runs_and_what_it_has_drawn():
    line = Line().take("begun", "running", "address", "element").wait(SHORT_RUN_SECONDS)
    assert line.sent == ["begun", "running", "address", "element"]
    assert line.take("element").wait(SHORT_RUN_SECONDS).sent[4:] == ["element"]


def test_an_upload_does_not_wait_for_a_run():
    assert Line().take("begun", "element", "upload address").sent == ["begun", "upload address"]


RUN = st.lists(st.sampled_from(["element", "known element", "address", 0.03, SHORT_RUN_SECONDS]), max_size=6)


@given(st.lists(st.tuples(RUN, st.booleans()), max_size=4))
def test_nothing_is_lost_or_passes_into_another_run(runs):
    line, given, running = Line(), [], False
    for steps, superseded in [*runs, ([], False)]:
        for step in ["begun", *["running"] * (not running), *steps, *["finished", "idle"] * (not superseded)]:
            if isinstance(step, str):
                given.append(step)
                line.take(step)
            else:
                line.wait(step)
        running = superseded
    line.wait(SHORT_RUN_SECONDS)

    def among(names, *kinds):
        return [name for name in names if name in kinds]

    for kinds in (["element", "known element", "finished", "idle"], ["address"]):
        assert among(line.sent, "begun", *kinds) == among(given, "begun", *kinds)
    assert among(line.sent, "running", "idle")[-1] == "idle"
    assert not line.timers
