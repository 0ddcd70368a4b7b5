"""Saving a chart as SVG or PNG, in the browser. Streamlit's own picture has no title and no background."""

from pathlib import Path

import streamlit as st

PARTS = {kind: Path(__file__).with_suffix(f".{kind}").read_text(encoding="utf-8") for kind in ("css", "js")}


def install() -> None:
    """Once on a page, for all its charts."""
    st.html(
        f'<style>{PARTS["css"]}</style><span class="saving"></span><script>{PARTS["js"]}</script>',
        unsafe_allow_javascript=True,
    )


def buttons() -> None:
    """Last in the container that holds a chart's title, key and drawing."""
    made = (
        f'<button type="button" data-save="{kind}" aria-label="Save the chart as {kind}">{kind}</button>'
        for kind in ("SVG", "PNG")
    )
    st.html(f'<div class="save screen">Save as {"".join(made)}</div>')
