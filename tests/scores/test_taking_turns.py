"""The host pauses a large reading at any tick while smaller ones run."""

import json
from threading import Thread

import pytest

from lib.scores import Choices, attempt
from tests.scores.written import csv_of

ROWS = [(seed, bot, round(500 + 7.3 * seed % 11 + len(bot), 2)) for seed in range(40) for bot in ("A", "Bb")]
TEXTS = {
    "csv": csv_of("seed,bot,score", ROWS),
    "json": json.dumps([dict(zip(("seed", "bot", "score"), row, strict=True)) for row in ROWS]),
}


@pytest.mark.parametrize("kind", TEXTS)
def test_a_paused_reading_holds_nothing_that_another_one_needs(kind):
    files, finished, ticks = [(f"runs.{kind}", TEXTS[kind].encode())], [], []

    def pause(share):
        ticks.append(share)
        other = Thread(target=lambda: finished.append(attempt(files, Choices()).runs.names), daemon=True)
        other.start()
        other.join(20)
        assert not other.is_alive()

    assert attempt(files, Choices(), pause).runs
    assert ticks and finished == [["A", "Bb"]] * len(ticks)
