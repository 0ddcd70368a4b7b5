"""From a reading or typed summaries to the case to be judged."""

import math

from ... import checks
from ...checks import InputError
from ...evidence import Summary
from ...evidence.case import Case
from ...evidence.estimate import MOST_RUNS
from ...scores import Reading
from ...words import distinct, quoted
from ..memory import for_visitor
from ..rows import named_rows
from .inputs import LAST, OF_WINS, PAIRED, REPEATS, RUNS_EACH, typed


def of_reading(reading: Reading) -> Case:
    if reading.summaries:
        names = distinct(row.name or "Unnamed" for row in reading.summaries)
        rows = [(row.runs or RUNS_EACH.optional, row.mean, row.sd, row.wins) for row in reading.summaries]
        return Case({name: _summary(name, *row) for name, row in zip(names, rows, strict=True)})
    paired, last, repeats = PAIRED.value and len(reading.options) > 1, LAST.optional or 100, REPEATS.value

    def work() -> Case:
        scores = reading.paired() if paired else reading.options
        kept = {name: values[-math.ceil(len(values) * last / 100) :] for name, values in scores.items()}
        return Case.of(kept, reading.unit, paired, repeats)

    return for_visitor("case", (reading, paired, last, repeats), work)


def of_typed() -> Case:
    if not (rows := named_rows(typed().entered, "option")):
        raise InputError("Type each option’s name and numbers into the table of summaries.")
    if OF_WINS.value:
        return Case({name: _summary(name, tries, None, None, wins) for name, wins, tries in rows})
    return Case({name: _summary(name, runs, mean, sd, None) for name, runs, mean, sd in rows})


def _summary(
    name: str, runs: float | None, mean: float | None, sd: float | None, wins: float | None
) -> Summary:
    name = quoted(name)
    if runs is None:
        raise InputError(f"{name} still needs its number of runs or tries.")
    runs = checks.whole(runs, f"The runs of {name}", 1, MOST_RUNS)
    if wins is not None:
        return Summary.of_wins(checks.whole(wins, f"The wins of {name}", 0, runs), runs)
    if mean is None or (sd is None and runs > 1):
        raise InputError(f"{name} still needs {'its mean or its wins' if mean is None else 'an sd'}.")
    return Summary(runs, mean, checks.number(sd or 0, f"The sd of {name}", 0))
