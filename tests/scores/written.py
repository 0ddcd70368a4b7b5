"""Small tables as text, and what the reader makes of them."""

import random

from lib.scores import Choices, attempt


def csv_of(header, rows, shuffled=False):
    lines = [",".join(map(str, row)) for row in rows]
    if shuffled:
        random.Random(1).shuffle(lines)
    return "\n".join([header, *lines])


def files_of(*texts):
    """ " / " stands for a line break."""
    names = ["old", "new", "third", "fourth"]
    return [
        (f"{name}.csv", text.replace(" / ", "\n").encode()) for name, text in zip(names, texts, strict=False)
    ]


def at_once(*texts, choices=None, **roles):
    """The runs, which must come without a question."""
    chosen = (choices or Choices()).with_roles({column: role for role, column in roles.items()})
    reading = attempt(files_of(*texts), chosen)
    assert reading.runs, reading.question or reading.problem
    return reading.runs


def asked(*texts, choices=None):
    reading = attempt(files_of(*texts), choices or Choices())
    assert reading.question, reading.problem or reading.runs.notes
    return reading.question


def by_first_reply(*texts):
    """The runs, at once or after one click."""
    reading = attempt(files_of(*texts), Choices())
    return reading.runs or at_once(*texts, choices=asked(*texts).replies[0].choices)


def column(runs, name="score"):
    return {option: rows[name].tolist() for option, rows in runs.by_option().items()}


def keyed(runs, key):
    """Each option's mean score by id, task or day."""
    means = {
        name: rows.groupby(key, observed=True)["score"].mean() for name, rows in runs.by_option().items()
    }
    return {name: found.to_dict() for name, found in means.items()}
