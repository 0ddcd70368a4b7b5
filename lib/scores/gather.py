"""The pieces of all plans, as one table of runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..checks import InputError, Ints
from ..runs import Runs
from ..words import distinct, quoted
from .account import better_of, labels_of, notes_of
from .amounts import Kept, amounts_of
from .choices import Choices
from .dates import in_time_order, without_midnight
from .grid import Cells
from .limits import LONGEST_NAME, MOST_BENCHMARKS, MOST_COMBINED, MOST_NAMED, MOST_TASKS, check_count
from .pieces import Piece, pieces_of
from .plan import KEYS, Plan, named
from .skips import Skips
from .structure import Grouping, Labels


def gather(plans: Sequence[Plan], choices: Choices) -> Runs:
    pieces, left_out = _of_one_kind([piece for plan in plans for piece in pieces_of(plan, len(plans) > 1)])
    pieces, skips = _with_ids(_with_distinct_options(pieces), choices.paired), Skips()
    used = list(dict.fromkeys(piece.plan for piece in pieces))
    amounts = amounts_of(pieces, skips)
    if not len(amounts.columns["score"]):
        raise InputError(f"There are no scores in {named(used[0].having('score'))}.")
    roles = [role for role in KEYS if all(role in piece.labels for piece in pieces)]
    labels = {
        role: _categories([piece.labels[role] for piece in pieces], amounts.kept, role) for role in roles
    }
    _check_limits(labels, used[0])
    table = pd.DataFrame({"option": labels["option"], **amounts.columns, **labels}, copy=False)
    if not _stand_together(pieces):
        table = table.take(np.argsort(labels["option"].codes, kind="stable")).reset_index(drop=True)
    notes, cautions = notes_of(used, {piece.mark for piece in pieces}, amounts.unit)
    return Runs(
        table,
        amounts.unit,
        better_of(used[0], amounts.unit, amounts.matches or "tries" in table),
        labels_of(used[0], roles),
        amounts.matches,
        tuple(dict.fromkeys([*left_out, *cautions, *skips.cautions()])),
        (*notes, *skips.notes()),
    )


def _stand_together(pieces: Sequence[Piece]) -> bool:
    """Whether each piece is one option, and no other piece is that option."""
    options = [piece.labels["option"] for piece in pieces]
    return all(o.count == 1 for o in options) and len({o.names[0].as_py() for o in options}) == len(options)


def _of_one_kind(pieces: list[Piece]) -> tuple[list[Piece], list[str]]:
    """Runs are preferred to summaries of them. Tasks cannot be set against no tasks."""
    kind = min(tuple(piece.counts) for piece in pieces)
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
        if options.count > MOST_COMBINED + 1:  # one may be blank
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
        new = [names.get((piece.plan, name), "") for name in options.names.to_pylist()]
        return replace(piece, labels=piece.labels | {"option": replace(options, names=pa.array(new))})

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
    cells = cells.paired_with(piece.labels["task"]) if "task" in piece.labels else cells
    codes = np.asarray(pd.Series(cells.codes).groupby(cells.codes).cumcount(), np.intp)
    count = int(codes.max(initial=0)) + 1
    return Labels(codes, count, pc.cast(pa.array(np.arange(1, count + 1)), pa.string()))


def _filled(ids: Labels | None, positions: Labels) -> Labels:
    """A row without an id is a run of its own."""
    if ids is None:
        return positions
    own = pc.binary_join_element_wise("row", positions.names.take(positions.codes), " ")
    return Labels.of(pc.if_else(pa.array(ids.codes == ids.blank), own, ids.names.take(ids.codes)), fold=False)


def _categories(labels: Sequence[Labels], kept: Sequence[Kept], role: str) -> pd.Categorical:
    """All pieces' labels, without those that no kept row has. Pieces may share one list of names."""
    lists = {id(found.names): found.names for found in labels}
    every = pc.dictionary_encode(pa.concat_arrays(list(lists.values())))
    starts = dict(zip(lists, np.cumsum([0, *map(len, lists.values())]), strict=False))
    places = [np.asarray(every.indices)[starts[id(found.names)] :] for found in labels]
    used, size = np.zeros(len(every.dictionary), dtype=bool), 0
    for found, place, rows in zip(labels, places, kept, strict=True):
        own = found.codes[rows]
        used[place[own[:1] if found.count == 1 else own]], size = True, size + len(own)
    order, names = _in_order(np.flatnonzero(used), every.dictionary, role)
    renumbered: Ints = np.zeros(len(used), np.min_scalar_type(-len(order) - 2))
    renumbered[order] = np.arange(len(order))
    codes, start = np.empty(size, renumbered.dtype), 0
    for found, place, rows in zip(labels, places, kept, strict=True):
        own, new = found.codes[rows], renumbered[place[: found.count]]
        codes[start : start + len(own)], start = new if found.count == 1 else new[own], start + len(own)
    return pd.Categorical.from_codes(codes, pd.Index(names.to_pandas()), validate=False)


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
