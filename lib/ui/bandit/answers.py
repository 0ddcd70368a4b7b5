"""A game and a race in plain sentences."""

from collections.abc import Sequence

import numpy as np

from ...bandit import EpsilonGreedy, Game, Machine, Race
from ...words import count, digits, in_100, listed, rounded, to_within


def score(value: float, machines: Sequence[Machine], unknown: str = "none yet", finer: int = 1) -> str:
    """With enough digits to tell the machines apart."""
    gaps = np.diff(np.unique([machine.mean for machine in machines]))
    scales = [scale for scale in (*gaps, max(machine.sd for machine in machines)) if scale > 0]
    return unknown if np.isnan(value) else to_within(value, min(scales, default=0) / 5 / finer)


def setting(machines: Sequence[Machine]) -> str:
    """What is going on, for a reader who has not seen the inputs."""
    if machines[0].redraw or len(machines) > 3:
        truth = f"There are {len(machines)} machines"
    else:
        truth = "On average " + listed(
            [f"{machine.name} pays {digits(machine.mean)}" for machine in machines]
        )
    return f"{truth}. The player is not told what they pay, pulls one a round, and keeps a score for each."


def pick(game: Game, machines: Sequence[Machine]) -> str:
    after = f"after {count(len(game.chosen), 'round')}"
    if game.pick is None:
        return f"Not sure: the highest scores are tied {after}."
    best = [
        machine.name for machine, mean in zip(machines, game.means, strict=True) if mean == game.means.max()
    ]
    name = machines[game.pick].name
    if len(best) == len(machines):
        return f"The pick {after} is {name}, but only by luck."
    if name not in best:
        return f"The pick {after} is {name}, and it is wrong: the most is paid by {listed(best)}."
    equals = [other for other in best if other != name]
    shared = f", equally with {listed(equals)}" if equals else ""
    return f"The pick {after} is {name}, and it is right: it truly pays the most{shared}."


def all_equal(machines: Sequence[Machine]) -> str:
    """A sentence if there is no best machine, else nothing."""
    if machines[0].redraw or len({machine.mean for machine in machines}) > 1:
        return ""
    return (
        f"The machines have the same true mean, {digits(machines[0].mean)}, so none is better than another."
    )


def trust(right: float, replays: int) -> str:
    share = f"in {in_100(right)} of 100 replays ({replays:,} were played)"
    return f"The same set-up picks the truly best machine {share}."


def head_start(game: Game, machines: Sequence[Machine]) -> str:
    """A sentence while the starting score still moves some score by over a twentieth of an sd."""
    greedy = game.strategy
    if not isinstance(greedy, EpsilonGreedy) or greedy.start is None:
        return ""
    weights = (1 - greedy.step) ** game.pulls if greedy.step else 1 / (game.pulls + 1)
    lifts = weights * (greedy.start - np.where(game.pulls > 0, game.averages, game.means))
    most = int(np.abs(lifts).argmax())
    if abs(lifts[most]) <= (max(machine.sd for machine in machines) or np.ptp(game.means)) / 20:
        return ""
    effect = "inflates" if lifts[most] > 0 else "lowers"
    opening = f"The starting score of {rounded(greedy.start, 10)} still {effect} the scores"
    name = machines[most].name
    if not game.pulls[most]:
        return f"{opening}: {name} was never pulled."
    shown, paid = score(game.scores[-1, most], machines), score(game.averages[most], machines)
    return f"{opening}: {name} shows {shown}, though its payouts averaged {paid}."


def one_round(game: Game, machines: Sequence[Machine], number: int) -> str:
    if number == 0:
        return "Before round 1, nothing has been pulled."
    chosen = int(game.chosen[number - 1])
    before, after = (
        score(value, machines, "nothing", finer=10) for value in game.scores[number - 1 : number + 1, chosen]
    )
    return (
        f"Round {number:,}: {machines[chosen].name} was pulled ({game.reasons[number - 1]}) and paid "
        f"{score(game.payouts[number - 1], machines)}, which took its score from {before} to {after}."
    )


def race(result: Race) -> tuple[str, str]:
    """Which earns most, and which is surest."""
    richest, surest = result.richest, result.surest

    def names(places: list[int]) -> str:
        return listed([result.strategies[place].name for place in places])

    lost = f"{rounded(result.studies[richest[0]].regret[-1])} a game to not knowing which machine is best"
    right = f"right in {in_100(result.studies[surest[0]].right.mean())} of 100 replays"
    return (
        f"{names(richest)} earns most: it loses only {lost}."
        if len(richest) == 1
        else f"On earnings it is too close to call between {names(richest)}, which lose about {lost}.",
        f"{names(surest)} is surest: its final pick is {right}."
        if len(surest) == 1
        else f"On the final pick it is too close to call between {names(surest)}. The top one is {right}.",
    )
