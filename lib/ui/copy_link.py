"""The Share button. Only the browser can reach the clipboard, so it is a small component."""

from pathlib import Path

import streamlit as st

PARTS = {
    kind: Path(__file__).with_suffix(f".{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
}


def button(url: str) -> None:
    component = st.components.v2.component("copy_link", html=PARTS["html"], css=PARTS["css"], js=PARTS["js"])
    component(data=url, key="share")
