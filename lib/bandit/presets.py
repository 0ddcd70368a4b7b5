"""Ready-made set-ups, each with a lesson."""

from dataclasses import dataclass

from .machines import Machine


@dataclass(frozen=True)
class Preset:
    machines: tuple[Machine, ...]
    rounds: int


PRESETS = {
    "The classic": Preset((Machine("Machine 1", 500, 50), Machine("Machine 2", 550, 100)), 40),
    "A close call": Preset((Machine("Machine 1", 500, 100), Machine("Machine 2", 510, 100)), 200),
    "Three web page designs": Preset(
        tuple(
            Machine(f"Design {name}", rate, kind="win")
            for name, rate in zip("ABC", (0.04, 0.05, 0.07), strict=True)
        ),
        2_000,
    ),
    "A jackpot trap": Preset((Machine("Steady", 100, 10), Machine("Jackpot", 150, 700, "jackpot")), 200),
    "The best machine wears out": Preset(
        (Machine("Machine 1", 500, 50), Machine("Machine 2", 550, 100, later=(500, 450))), 1_000
    ),
    "The ten-armed testbed": Preset(tuple(Machine(f"Arm {n}", 0, 1, redraw=1) for n in range(1, 11)), 1_000),
}
