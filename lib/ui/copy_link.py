"""The Share button. Only the browser can reach the clipboard, so it is a small component."""

import streamlit as st

from . import assets


def button(url: str) -> None:
    component = st.components.v2.component("copy_link", **assets.beside(__file__))
    component(data=url, key="share")
