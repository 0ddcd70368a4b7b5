"""How the tables were read, in sentences."""

from collections.abc import Collection, Sequence

from ..words import count, listed, quoted
from .choices import LAYOUTS
from .naming import FAILURES, names_a_cost
from .plan import Plan, named
from .sides import sides_among
from .table import Table
from .units import is_time
from .vocabulary import MEAN

MOST_EXPLAINED = 20


def reading_of(plan: Plan) -> str:
    """One line for a whole reading: “accuracy” by “model”, on each “dataset”, paired by “seed”."""
    parts = [_what_is_compared(plan)]
    paired = (
        plan.choices.paired is not False and not plan.stack.known and all(map(plan.shares, plan.having("id")))
    )
    by_id = "paired by" if paired else "one run for each"
    for role, opening in (("task", "on each"), ("day", "on each"), ("id", by_id)):
        if plan.having(role):
            parts.append(f"{opening} {named(plan.having(role), most=3)}")
    for role, opening in (("runs", "runs in"), ("sd", "sd in"), ("error", "standard error in")):
        if plan.having(role):
            parts.append(f"{opening} {named(plan.having(role), most=2)}")
    where = plan.choices.where.items()
    parts += [
        f"where {quoted(name)} is {quoted(value)}" for name, value in where if value and plan.stack.find(name)
    ]
    return ", ".join(parts)


def _what_is_compared(plan: Plan) -> str:
    scores, options = named(plan.having("score"), most=4), named(plan.having("option"), most=3)
    if sides := sides_among(plan.having("option"), plan):
        first, second = (quoted(side.sample[0]) for side in sides)
        return f"{scores} for {first} against {second}, on either side"
    if plan.is_record:
        return f"Games counted in {scores}" + (f" by {options}" if options else "")
    if plan.having("tries"):
        scores += f" out of {named(plan.having('tries')[:1])}"
    if plan.layout in ("list", "blocks"):
        return LAYOUTS[plan.layout]
    if plan.layout == "rows":
        return f"{LAYOUTS['rows']}{f' ({options})' if options else ''}, with scores in {scores}"
    if plan.has_option_columns:
        return f"{LAYOUTS['columns']}: {scores}" + (f", apart for each {options}" if options else "")
    return f"{scores} by {options}" if options else scores if plan.is_tallied else f"{scores} as one list"


def notes_of(plans: Sequence[Plan], marks: Collection[str], unit: str) -> tuple[list[str], list[str]]:
    """The notes, and the cautions."""
    notes, cautions = [], []
    several = sum(len(plan.stack.tables) for plan in plans) > 1
    for plan in plans:
        label = f"{quoted(plan.stack.name)}: " if len(plans) > 1 else ""
        notes += [label + sentence for sentence in _about_columns(plan)]
        cautions += [label + sentence for sentence in plan.cautions]
        for table in plan.stack.tables:
            label = f"{quoted(table.sheet.name)}: " if several else ""
            notes += [label + sentence for sentence in _about_rows(table)]
            cautions += [label + sentence for sentence in table.cautions]
    notes += ["Commas are decimal marks."] if "," in marks else []
    return notes + ([f"Scores are in {quoted(unit)}."] if unit else []), cautions


def _about_columns(plan: Plan) -> list[str]:
    tool = [f"Read as the output of {plan.stack.known.tool}."] if plan.stack.known else []
    explained = [f"{quoted(variable.name)} {reason}" for variable, reason in plan.reasons.items()]
    unused = [v for v in plan.having("none") if v not in plan.reasons and not v.is_file]
    sentences = [*tool, reading_of(plan) + "."]
    sentences += [f"Not needed: {'; '.join(explained[:MOST_EXPLAINED])}."] if explained else []
    return sentences + ([f"Columns not used: {named(unused)}."] if unused else [])


def _about_rows(table: Table) -> list[str]:
    lines, sheet = table.sheet.grid.lines, table.sheet
    span = "" if sheet.known else f" (lines {lines[table.rows[0]]:,} to {lines[table.rows[-1]]:,})"
    sentences = [f"{count(len(table.rows), 'row')} used{span}."]
    if len(table.totals):
        where = listed([f"{line:,}" for line in lines[table.totals[:1000]]])
        sentences.append(f"Left out as a total or an average: line {where}.")
    if not sheet.encoding.lower().startswith(("utf", "ascii")):
        sentences.append(f"The text was read as {sheet.encoding}. If names look wrong, save it as UTF-8.")
    return sentences


def labels_of(plan: Plan, roles: Collection[str]) -> dict[str, str]:
    """The name of each role's column, where it has a single one with a header."""
    found = {role: plan.having(role) for role in ("score", "tries", *roles)}
    found["score"] = found["score"] if len(found["score"]) == 1 else []
    return {
        role: " and ".join(variable.name for variable in variables)
        for role, variables in found.items()
        if variables and all(variable.header for variable in variables)
    }


def better_of(plan: Plan, unit: str, wins: bool) -> str | None:
    scores = plan.having("score")
    if plan.stack.known:
        return plan.stack.known.better.get(scores[0].name)
    if plan.is_record:
        return "higher"
    if all(names_a_cost(score.header) or (score.words and score.words <= FAILURES) for score in scores):
        return "lower"
    if wins or all(score.is_outcome for score in scores):
        return None if scores[0].words & FAILURES else "higher"
    return "lower" if _is_plain_time(plan, unit) else None


def _is_plain_time(plan: Plan, unit: str) -> bool:
    """Under no name that could make longer better, as "survival (s)" does, or too short to be lived."""
    scores = plan.having("score")
    unnamed = len(scores) > 1 or scores[0].words <= MEAN | {"value", "median"}
    return is_time(unit) and (unnamed or unit.startswith(("ns", "µs", "ms")))
