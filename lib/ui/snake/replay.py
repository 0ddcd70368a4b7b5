"""A game played back in the browser, with no reruns."""

from pathlib import Path

import streamlit as st

from ...snake import APPLE_POINTS, Game
from ...snake.board import START_LENGTH

PARTS = {
    kind: Path(__file__).with_suffix(f".{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
}
ENDINGS = {
    "trapped": "Trapped: no safe move was left",
    "filled": "Filled the board",
    "stalled": "Stalled: it was going in circles",
}


def replay(game: Game, name: str, colour: str) -> None:
    """`name` tells games apart, so that a rerun of the page does not restart the one that is playing."""
    board = game.board
    letters = dict(zip(board.steps, "urdl", strict=True))
    data = {
        "name": name,
        "size": board.size,
        "tail": board.place(game.trail[0]),
        "steps": "".join(
            [letters[after - before] for before, after in zip(game.trail, game.trail[1:], strict=False)]
        ),
        "length": START_LENGTH,
        "apples": [board.place(apple) for apple in game.apples],
        "points": APPLE_POINTS,
        "ending": ENDINGS[game.ending],
        "colour": colour,
    }
    st.components.v2.component("snake_replay", html=PARTS["html"], css=PARTS["css"], js=PARTS["js"])(
        data=data, key="replay"
    )
