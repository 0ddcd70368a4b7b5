"""The rules of Snake."""

from collections.abc import Callable
from dataclasses import dataclass

from .board import APPLE_POINTS, START_LENGTH, Board
from .bots import Bot

ENDINGS = ("trapped", "filled", "stalled")
PATIENCE = 2  # a game has stalled after this many moves per cell without an apple


@dataclass(frozen=True)
class Game:
    """Cells are the board's numbers; `board.place` turns one into (x, y)."""

    board: Board
    trail: list[int]  # the starting body, tail first, then the head after each move
    apples: list[int]  # in order; the last is uneaten unless the board was filled
    ending: str

    @property
    def moves(self) -> int:
        return len(self.trail) - START_LENGTH

    @property
    def score(self) -> int:
        return APPLE_POINTS * (len(self.apples) - (self.ending != "filled"))


def play(bot: Bot, random: Callable[[], float]) -> Game:
    """Walls and the body kill, but the head may enter the cell that the tail is leaving.

    A bot with no plan takes the first safe move of up, right, down, left. A fatal move is not counted.
    """
    board = bot.board
    bits, cells, area = board.bits, board.cells, len(board.cells)
    trail, length, apples = list(board.start), START_LENGTH, []
    free = board.free_at_start
    empty = list(board.empty_at_start)  # the same set as `free`, quicker to look up
    while free:
        while not empty[apple := cells[int(random() * area)]]:
            pass
        apples.append(apple)
        deadline = len(trail) + PATIENCE * area
        while trail[-1] != apple:
            if len(trail) >= deadline:
                return Game(board, trail, apples, "stalled")
            path = bot.plan(trail, length, free, apple) or _first_safe(board, trail, length, empty)
            for cell in path:
                if cell == apple:
                    length += 1
                    free ^= bits[cell]
                    empty[cell] = False
                    trail.append(cell)
                    break
                tail = trail[-length]
                empty[tail] = True
                if not empty[cell]:
                    return Game(board, trail, apples, "trapped")
                empty[cell] = False
                free ^= bits[cell] ^ bits[tail]
                trail.append(cell)
    return Game(board, trail, apples, "filled")


def _first_safe(board: Board, trail: list[int], length: int, empty: list[bool]) -> list[int]:
    """With no safe move, a fatal one."""
    for step in board.steps:
        cell = trail[-1] + step
        if empty[cell] or cell == trail[-length]:
            break
    return [cell]
