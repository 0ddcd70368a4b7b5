"""What scores show, in plain sentences. Shared by "Your scores" and "Snake"."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ..evidence import RUNS_FLOOR, Comparison, Estimate
from ..evidence.case import Case
from ..words import count, digits, listed, percent, roughly, to_within


@dataclass(frozen=True)
class Voice:
    """How to speak of one case."""

    case: Case
    cost: Callable[[int], str] = lambda runs: ""
    run: str = "run"
    directed: bool = True  # the user has said which direction is better

    @property
    def rates(self) -> bool:
        options = self.case.summaries.values()
        return all(option.binary for option in options) and any(option.mean for option in options)

    def number(self, value: float, doubt: float) -> str:
        if math.isinf(value):
            return "unknown"
        return to_within(100 * value, 100 * doubt) + "%" if self.rates else to_within(value, doubt)

    def amount(self, value: float, doubt: float) -> str:
        return self._with_unit(self.number(value, doubt))

    def gap(self, value: float, doubt: float) -> str:
        return self.amount(value, doubt).replace("%", " percentage points")

    def margin(self, margin: float) -> str:
        return "±" + (
            f"{digits(100 * margin)} percentage points" if self.rates else self._with_unit(digits(margin))
        )

    def span(self, low: float, high: float) -> str:
        if math.isinf(high - low):
            return "cannot tell yet"
        return f"{self.number(low, (high - low) / 2)} to {self.number(high, (high - low) / 2)}"

    def _with_unit(self, number: str) -> str:
        return f"{number} {self.case.unit}".strip()


def average(name: str, found: Estimate, voice: Voice) -> str:
    """The average and its interval."""
    verb, truth = ("wins", "rate") if voice.rates else ("averages", "mean")
    runs = count(found.scores.runs, voice.run)
    opening = f"{name} {verb} {voice.amount(found.scores.mean, found.reach)} over {runs}"
    if math.isinf(found.reach):
        return f"{opening}, which are too few to say how far off that may be."
    low, high = voice.number(found.low, found.reach), voice.number(found.high, found.reach)
    sure = percent(found.confidence)
    return f"{opening}. Its true {truth} is between {low} and {high}, with {sure} confidence."


def one_option(name: str, found: Estimate, margin: float | None, voice: Voice) -> list[str]:
    """The headline, then what qualifies it."""
    runs, run, exactly = found.scores.runs, voice.run, voice.amount(found.scores.mean, 0)
    rest = [*_outliers(voice), _missed(runs, found.bounds, run)]
    if runs == 1:
        more = RUNS_FLOOR - 1
        headline = f"One score, {exactly}, cannot show how much {run}s vary. Add at least {more} more."
        return [headline, voice.cost(more), *rest]
    if found.flat:
        more = found.more_runs(1)
        then = f"Add {more} more before trusting that it never varies." if more else "That is enough."
        spread = (
            f"With no spread to measure, there is no interval to give. {voice.cost(more) if more else ''}"
        )
        return [f"All {runs:,} {run}s of {name} scored {exactly}. {then}", spread, *rest]
    fact = average(name, found, voice)
    if margin is None:
        return [fact, f"Set a margin of error to see whether that is enough {run}s.", *rest]
    if not (more := roughly(found.more_runs(margin))):
        return [f"Enough {run}s: the average is within {voice.margin(margin)} of the truth.", fact, *rest]
    headline = f"Not enough yet: add about {count(more, 'more ' + run)} to be within {voice.margin(margin)}."
    early = f"From so few {run}s that count is rough, so look again at {RUNS_FLOOR}." * (runs < RUNS_FLOOR)
    return [f"{headline} {voice.cost(more)}", f"{fact} {early}", *rest]


def several_options(found: Comparison, voice: Voice) -> list[str]:
    leader, second = found.ranking[:2]
    low, high = found.lead(leader, second)
    doubt, gap = (high - low) / 2, abs(found.options[leader].mean - found.options[second].mean)
    sure = f"with {percent(found.confidence)} confidence"
    if found.winner:
        top = f"surely has the {'lowest' if found.lower_is_better else 'highest'} average"
        headline = f"{leader} is best: it {top}." if voice.directed else f"{leader} {top}."
        if found.margin and found.matches(leader, second):
            within = voice.margin(found.margin)
            headline = f"{leader} {top}, but {second} is practically the same: within {within}."
        truly = f"truly by {voice.span(low, high).replace('%', '')}, {sure}" if doubt else "every time"
        lead = f"It leads {second} by {voice.gap(gap, doubt)}, {truly}. No more {voice.run}s are needed."
        lines = [headline, lead]
    elif found.same and found.margin:
        lines = [
            f"{listed(found.contenders)} are practically the same.",
            f"Their true means are within {voice.margin(found.margin)} of each other, {sure}.",
            _dropped(found, voice),
        ]
    else:
        end, side = ("lowest", "below") if found.lower_is_better else ("highest", "above")
        by = voice.gap(gap, min(doubt, gap))
        standing = f"{leader} is ahead so far, with the {end} average: {by} {side} {second}."
        standing = standing if gap else f"{leader} and {second} are level so far."
        lines = [f"Too early to tell. {standing}", _still_needed(found, voice), _dropped(found, voice)]
    fewest = min(option.runs for option in found.options.values())
    lines += [] if voice.directed else ["If lower scores are better, as with times, say so among the inputs."]
    return [*lines, *_outliers(voice), _missed(fewest, found.bounds, voice.run)]


def drifting(voice: Voice) -> list[str]:
    name, drift = next(iter(voice.case.drifts.items()))
    names, change = listed(list(voice.case.drifts)), abs(drift.late - drift.early)
    return [
        f"The scores of {names} drift along the list, so they are not repeats of one thing.",
        f"{name} averages {voice.amount(drift.early, change / 5)} in the first quarter and "
        f"{voice.amount(drift.late, change / 5)} in the last. Training logs and sorted lists look like this. "
        "An interval or a winner from all of them would mislead.",
        _missed(min(option.runs for option in voice.case.summaries.values()), None, voice.run),
    ]


def _still_needed(found: Comparison, voice: Voice) -> str:
    contenders, run = found.contenders, voice.run
    have = [found.options[name].runs for name in contenders]
    floor = max(found.floor(contenders[0], rival) for rival in contenders[1:])
    why = "while some never vary, since they may hide" if floor > RUNS_FLOOR else "because fewer can miss"
    rule = f"No winner is named before {floor} {run}s each, {why} a rare disaster. " * (min(have) < floor)
    total = floor if min(have) == 1 else found.runs_to_decide()
    if total is None:
        way_out = "Widen the" if found.margin else "Set a"
        return f"{rule}So small a gap may never be settled. {way_out} margin of error to see if it matters."
    total = min(have) + roughly(total - min(have))
    more = [max(total - runs, 0) for runs in have]
    plan = (
        f"{count(more[0], 'more ' + run)} of each" if len(set(more)) == 1 else f"{total:,} {run}s each in all"
    )
    start = "Start with" if min(have) == 1 else "If the gap stays as it is, it will take about"
    return f"{rule}{start} {plan}. {voice.cost(sum(more))}"


def _dropped(found: Comparison, voice: Voice) -> str:
    unless = "" if voice.directed else ", if higher is better"
    return f"No longer worth running{unless}: {listed(found.dropped, most=12)}." if found.dropped else ""


def _outliers(voice: Voice) -> list[str]:
    return [
        f"One {voice.run} of {name} scored {voice.amount(score, 0)}, far from the rest, "
        "and much of the doubt comes from it. Check that it is real."
        for name, score in list(voice.case.outliers.items())[:2]
    ]


def _missed(runs: int, bounds: tuple[float, float] | None, run: str) -> str:
    what = f"anything rarer than about 1 {run} in {round(runs / 3):,}" if runs >= 6 else "even common events"
    sentence = f"{count(runs, run)} can still have missed {what}."
    if bounds:
        sentence += (
            f" The answer allows for that, for scores from {digits(bounds[0])} to {digits(bounds[1])}."
        )
    return sentence
