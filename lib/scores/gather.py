"""The pieces of all plans, as one table of runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..checks import Flags, Floats, InputError, Ints
from ..runs import Runs
from ..words import distinct, quoted
from .account import Skips, better_of, labels_of, notes_of
from .cells import Numbers, parse, to_one_unit
from .choices import Ambiguous, Choices
from .dates import in_time_order, without_midnight
from .grid import Cells
from .limits import LONGEST_NAME, MOST_BENCHMARKS, MOST_COMBINED, MOST_NAMED, MOST_TASKS, check_count
from .pieces import Piece, pieces_of
from .plan import Plan, named
from .structure import Grouping, Labels


def gather(plans: Sequence[Plan], choices: Choices) -> Runs:
    pieces = [piece for plan in plans for piece in pieces_of(plan, len(plans) > 1)]
    pieces, left_out = _of_one_kind(pieces)
    pieces = _with_ids(_with_distinct_options(pieces), choices.paired)
    skips = Skips()
    columns, kept, unit, matches = _numbers(pieces, skips)
    if not len(columns["score"]):
        raise InputError(f"There are no scores in {named(pieces[0].plan.having('score'))}.")
    roles = [role for role in ("option", "id", "task", "day") if all(role in p.labels for p in pieces)]
    labels = {role: _categories([p.labels[role] for p in pieces], kept, role) for role in roles}
    _check_limits(labels, pieces[0].plan)
    table = pd.DataFrame({"option": labels["option"]} | columns | labels, copy=False)
    codes = labels["option"].codes
    if (codes[1:] < codes[:-1]).any():
        table = table.take(np.argsort(codes, kind="stable")).reset_index(drop=True)
    used = list(dict.fromkeys(piece.plan for piece in pieces))
    notes, cautions = notes_of(used, {piece.mark for piece in pieces}, unit)
    return Runs(
        table,
        unit,
        better_of(used[0], unit, matches or "tries" in columns),
        labels_of(used[0], roles),
        matches,
        tuple(dict.fromkeys([*left_out, *cautions, *skips.cautions()])),
        (*notes, *skips.notes()),
    )


def _of_one_kind(pieces: list[Piece]) -> tuple[list[Piece], list[str]]:
    """Runs are preferred to summaries of them. Tasks cannot be set against no tasks."""
    kinds = {tuple(piece.counts) for piece in pieces}
    kind = min(kinds)
    kept = [piece for piece in pieces if tuple(piece.counts) == kind]
    if len({"task" in piece.labels for piece in kept}) > 1:
        raise InputError("Only some of the tables have tasks. Give them all the same columns.")
    others = dict.fromkeys(piece.plan.stack.name for piece in pieces if tuple(piece.counts) != kind)
    return kept, [f"{quoted(name)} is left out, because it holds summaries and not runs." for name in others]


def _with_distinct_options(pieces: list[Piece]) -> list[Piece]:
    """Options of unlike tables stay apart, and go by the table's name where theirs are the same."""
    found: dict[Plan, dict[str, None]] = {}
    for piece in pieces:
        options = piece.labels["option"]
        if options.count > MOST_COMBINED + 1:
            check_count(options.count)
        found.setdefault(piece.plan, {}).update(dict.fromkeys(options.names.to_pylist()))
    uses = Counter(name for names in found.values() for name in names)

    def full_name(plan: Plan, name: str) -> str:
        if uses[name] > 1:
            name = plan.stack.name if len(found[plan]) == 1 else f"{plan.stack.name}: {name}"
        return " ".join(name.split())[:LONGEST_NAME]

    keys = [(plan, name) for plan, names in found.items() for name in names if name]
    names = dict(zip(keys, distinct(full_name(*key) for key in keys), strict=True))

    def renamed(piece: Piece) -> Piece:
        options = piece.labels["option"]
        new = pa.array([names.get((piece.plan, name), "") for name in options.names.to_pylist()], pa.string())
        return replace(piece, labels=piece.labels | {"option": replace(options, names=new)})

    return [renamed(piece) for piece in pieces]


def _with_ids(pieces: list[Piece], paired: bool | None) -> list[Piece]:
    """Either every piece has ids or none has. Ids that must not pair are made different for each option."""
    by_position = paired and not any("day" in piece.labels or piece.counts for piece in pieces)
    if not by_position and not any("id" in piece.labels or piece.plan.rows_are_runs for piece in pieces):
        return pieces

    def ids(piece: Piece) -> Labels:
        own, options = piece.labels.get("id"), piece.labels["option"]
        pairs = paired if paired is not None else own is not None and not piece.plan.stack.known
        own = own if own and own.blank < 0 else _filled(own, _positions(piece))
        return own if pairs else options.joined(own, " ")

    return [replace(piece, labels=piece.labels | {"id": ids(piece)}) for piece in pieces]


def _positions(piece: Piece) -> Labels:
    """Each row's number among those of its option and task."""
    cells: Grouping = piece.labels["option"]
    cells = cells & piece.labels["task"] if "task" in piece.labels else cells
    codes = pd.Series(cells.codes).groupby(cells.codes).cumcount().to_numpy()
    count = int(codes.max(initial=0)) + 1
    return Labels(codes, count, pc.cast(pa.array(np.arange(1, count + 1)), pa.string()))


def _filled(ids: Labels | None, positions: Labels) -> Labels:
    """A row without an id is a run of its own."""
    if ids is None:
        return positions
    own = pc.binary_join_element_wise("row", positions.names.take(positions.codes), " ")
    return Labels.of(pc.if_else(pa.array(ids.codes == ids.blank), own, ids.names.take(ids.codes)), fold=False)


def _numbers(
    pieces: Sequence[Piece], skips: Skips
) -> tuple[dict[str, Floats], list[Flags | slice], str, bool]:
    """The numeric columns, the rows of each piece that they keep, the unit, and whether there are draws."""
    scores, start = np.empty(sum(piece.size for piece in pieces)), 0
    parsed: list[Numbers] = []
    kept: list[Flags | slice] = []
    for piece in pieces:
        cells = piece.scores.fetch()
        numbers, place = parse(cells, piece.mark, piece.scores.unit), scores[start : start + piece.size]
        place[:], start = numbers.values, start + piece.size
        parsed.append(replace(numbers, values=place))
        usable = skips.usable(piece, cells, place)
        kept.append(slice(None) if usable.all() else usable)
    spreads = {at: parse(p.spread.fetch(), p.mark, p.spread.unit) for at, p in enumerate(pieces) if p.spread}
    for at, spread in spreads.items():
        if not spread.units and len(parsed[at].units) == 1:  # an sd is in its mean's unit
            spreads[at] = replace(
                spread, units={next(iter(parsed[at].units)): np.flatnonzero(~np.isnan(spread.values))}
            )
    unit = "" if "tries" in pieces[0].counts else to_one_unit([*parsed, *spreads.values()])
    tallies = [_tally(p, parsed[at].values, spreads.get(at), kept[at]) for at, p in enumerate(pieces)]
    end = 0
    for numbers, rows in zip(parsed, kept, strict=True):
        values = numbers.values[rows]
        scores[end : end + len(values)], end = values, end + len(values)
    columns = {"score": scores[:end] if 2 * end > len(scores) else scores[:end].copy()}
    columns |= {name: np.concatenate([tally[name] for tally in tallies]) for name in tallies[0]}
    return columns, kept, unit, any(numbers.matches for numbers in parsed)


def _tally(piece: Piece, scores: Floats, spread: Numbers | None, rows: Flags | slice) -> dict[str, Floats]:
    """The counts that go with the scores. Rates are turned into wins, in place."""
    counts = {name: values[rows] for name, values in piece.counts.items()}
    if any(((values < 1) | (values % 1 > 0)).any() for values in counts.values()):
        raise InputError("The number of runs or tries must be a whole number, and at least 1.")
    if "tries" in counts:
        if piece.per_try:
            scores[rows] = np.round(scores[rows] / piece.per_try * counts["tries"])
        if ((scores[rows] > counts["tries"]) | (scores[rows] < 0) | (scores[rows] % 1 > 0)).any():
            wins, tries = (named(piece.plan.having(role)[:1]) for role in ("score", "tries"))
            raise InputError(f"{wins} must be a whole number from 0 to {tries} in every row.")
    elif "runs" in counts:
        if np.isnan(counts["runs"]).any():
            message = "These are averages. Say how many runs each one is the average of."
            raise Ambiguous(message, "runs_each", [])
        sd = spread.values[rows] if spread else np.full(len(counts["runs"]), np.nan)
        if (sd < 0).any():
            raise InputError("An sd or a standard error cannot be negative.")
        counts["sd"] = sd * np.sqrt(counts["runs"]) if piece.is_error else sd
    return counts


def _categories(labels: Sequence[Labels], kept: Sequence[Flags | slice], role: str) -> pd.Categorical:
    """All pieces' labels, without those that no kept row has."""
    lists = {id(found.names): found.names for found in labels}
    every = pc.dictionary_encode(pa.concat_arrays(list(lists.values())))
    starts = dict(zip(lists, np.cumsum([0, *map(len, lists.values())]), strict=False))
    used = np.zeros(len(every.dictionary), dtype=bool)
    places = [np.asarray(every.indices)[starts[id(found.names)] :] for found in labels]
    for found, place, rows in zip(labels, places, kept, strict=True):
        used[place[found.codes[rows]]] = True
    order, names = _in_order(np.flatnonzero(used), every.dictionary, role)
    renumbered = np.zeros(len(used), np.min_scalar_type(-len(order) - 1))
    renumbered[order] = np.arange(len(order))
    codes = [renumbered[place][f.codes[rows]] for f, place, rows in zip(labels, places, kept, strict=True)]
    return pd.Categorical.from_codes(np.concatenate(codes), pd.Index(names.to_pandas()), validate=False)


def _in_order(used: Ints, names: Cells, role: str) -> tuple[Ints, Cells]:
    if role != "day":
        return used, names.take(used)
    days = [without_midnight(name) for name in names.take(used).to_pylist()]
    order = in_time_order(days)
    return used[order], (pa.array(days) if len(set(days)) == len(days) else names.take(used)).take(order)


def _check_limits(labels: dict[str, pd.Categorical], plan: Plan) -> None:
    combined = plan.plain and len(plan.having("option")) > 1
    most = MOST_COMBINED if combined else MOST_BENCHMARKS if plan.stack.known else MOST_NAMED
    check_count(len(labels["option"].categories), most)
    if "task" in labels:
        check_count(len(labels["task"].categories), MOST_TASKS, "tasks")
