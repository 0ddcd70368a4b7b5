"""How many runs of each tell two options apart?"""

from ...charts import planner as charts
from ...planner.two_options import Means, Rates, Rivals
from ...words import digits, in_100, percent
from .. import show
from .inputs import CONFIDENCE, COST, DIFFERENCE, MEASURE, POWER, RATE_A, RATE_B, SD_A, SD_B


def runs_for_difference() -> None:
    rivals: Rivals
    if MEASURE.value == "scores":
        rivals = Means(SD_A.value, SD_B.value, DIFFERENCE.value, CONFIDENCE.share)
        goal = f"spot a difference of {digits(abs(DIFFERENCE.value))}"
        assumes = "Welch’s t test, for independent runs with roughly bell-shaped scores."
    else:
        rivals = Rates(RATE_A.value / 100, RATE_B.value / 100, CONFIDENCE.share)
        goal = f"tell a win rate of {digits(RATE_A.value)}% from one of {digits(RATE_B.value)}%"
        assumes = "The usual test of two proportions, for independent tries."
    power = POWER.share
    once, checking = rivals.runs(power), rivals.runs(power, checking=True)
    risk = percent(round(1 - rivals.confidence, 9))
    show.answer(
        f"You need {once:,} runs of each option to {goal}, if you look once at the end. " + COST.of(2 * once),
        f"If the difference is there, you spot it with a chance of {percent(power)}. "
        f"If the options are equal, you are fooled with a chance of {risk}.",
    )
    early = rivals.chance_checking(once)
    show.cards(
        [
            ["If you look once", f"{once:,} each", "Fix the number now, and judge only at the end.", assumes],
            [
                "If you check as you go",
                f"{checking:,} each",
                "Look whenever you like, as “Your scores” does, and stop when it names a winner.",
                f"By {once:,} each it has done so about {in_100(early)} times in 100."
                if early
                else "It names none from only a few runs, which can miss rare disasters.",
                COST.of(2 * checking),
            ],
        ]
    )
    show.figure(charts.chance_of_spotting(rivals, once, checking))
