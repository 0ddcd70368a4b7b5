"""Saving a chart as SVG or PNG, in the browser. Streamlit's own picture has no title and no background."""

import streamlit as st


def buttons() -> None:
    """Last in the container that holds a chart's title, key and drawing."""
    made = (
        f'<button type="button" data-save="{kind}" aria-label="Save the chart as {kind}">{kind}</button>'
        for kind in ("SVG", "PNG")
    )
    st.html(f'<div class="save screen">Save as {"".join(made)}</div>')
