"""Getting a visitor's scores in. They live in that visitor's session and nowhere else."""

from dataclasses import dataclass
from functools import cache

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ...scores.files import MOST_BYTES, TOO_LARGE
from ...snake import BOTS, play_many
from ...words import distinct
from .. import show
from .inputs import LAST, OF_WINS, PAIRED, REPEATS, RUNS_EACH, SOURCE, typed

EXAMPLE_GAMES = 80
Files = tuple[tuple[str, bytes], ...]


@dataclass(frozen=True)
class Entered:
    files: Files
    is_example: bool = False


def entered() -> Entered | None:
    """The files or pasted text in use, the example while there are none, or None for typed summaries."""
    state = st.session_state
    if SOURCE.value == "summaries" and any(cell is not None for row in typed().entered for cell in row):
        return None
    if SOURCE.value == "paste" and state.get("pasted", "").strip():
        return Entered((("Your list", b"\xef\xbb\xbf" + state["pasted"].encode(errors="replace")),))
    if SOURCE.value == "upload" and state.get("files"):
        return Entered(state["files"])
    return _example()


def widgets() -> None:
    SOURCE.draw()
    if SOURCE.value == "upload":
        _uploader()
    elif SOURCE.value == "paste":
        st.text_area(
            "Numbers or spreadsheet cells",
            key="pasted",
            height=170,
            placeholder="Old, New\n12.5, 14.1\n13.2, 15.0",
            on_change=start_afresh,
            persist_state="session",
        )
        st.button("Judge these scores", help="Clicking anywhere outside the box does the same.")
    else:
        OF_WINS.draw()
        typed().draw()
    st.caption("Nothing entered here is stored or put in the address bar, so a reload clears it.")


def start_afresh() -> None:
    """Decisions about how to read the old scores do not carry over to new ones."""
    st.session_state.pop("choices", None)
    for field in (LAST, PAIRED, REPEATS, RUNS_EACH):
        field.set(field.default)  # type: ignore[arg-type]


def _uploader() -> None:
    """The widget forgets its files when its tab closes, so it only receives them. They are listed here."""
    state = st.session_state
    key = f"uploader:{state.get('uploads', 0)}"
    st.file_uploader(
        "CSV, TSV, text or xlsx files", accept_multiple_files=True, key=key, on_change=_take, args=(key,)
    )
    if state.pop("refused", False):
        show.notice(TOO_LARGE)
    for at, (name, _) in enumerate(state.get("files", ())):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            show.text(name)
            st.button(
                "Remove",
                f"remove:{at}",
                on_click=_remove,
                args=(at,),
                type="tertiary",
                icon=":material/close:",
            )


def _take(key: str) -> None:
    """A file replaces an earlier one of the same name only if it is that one with more runs added."""
    state, context = st.session_state, get_script_run_ctx()
    new = [(upload.name, upload.getvalue()) for upload in state[key]]
    old = state.get("files", ())
    files = [
        (n, data)
        for n, data in old
        if not any(n == name and more.startswith(data.rstrip()) for name, more in new)
    ]
    files += new
    if sum(len(data) for _, data in files) > MOST_BYTES:
        state["refused"] = True
    else:
        state["files"] = tuple(
            zip(distinct(name for name, _ in files), (data for _, data in files), strict=True)
        )
        start_afresh()
    for upload in state[key] if context else ():  # else Streamlit keeps them until the session ends
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[union-attr]
    state["uploads"] = state.get("uploads", 0) + 1


def _remove(at: int) -> None:
    files = st.session_state["files"]
    st.session_state["files"] = files[:at] + files[at + 1 :]
    start_afresh()


@cache
def _example() -> Entered:
    games = [
        play_many(bot, games=EXAMPLE_GAMES)["score"].rename(BOTS[bot].name) for bot in ("bfs", "dijkstra")
    ]
    return Entered(
        (("Example", games[0].to_frame().join(games[1]).to_csv(index=False).encode()),), is_example=True
    )
