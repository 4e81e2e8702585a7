"""Seeded route requests of the kinds that pilots make, over the full twin galaxy."""

import math
import random
from dataclasses import dataclass

from baseline import Version
from common import get, serving
from pins import SHIPS, Request

Place = tuple[float, float, float]

CENTRE = (25, -21, 25_900)
NEIGHBOURS = 12  # Stars are sparse for a ship where fewer than this are within its reach.


def ship(dry_mass: float, tank: float, drive: tuple[float, float], booster_ly: float,
         max_range: float, scoop_rate: float) -> Request:
    return dict(dry_mass=dry_mass, tank=tank, max_fuel_per_jump=drive[0], fuel_power=drive[1],
                booster_ly=booster_ly, max_range=max_range, neutron_boost=4, dwarf_boost=1.5,
                scoop_rate=scoop_rate)


# The fuel for a jump, and the exponent.
SIZE_2, SIZE_4, SIZE_5, SIZE_6 = (0.9, 2), (3, 2.3), (5, 2.45), (8, 2.6)

FLEET: list[Request] = [
    *SHIPS.values(),
    ship(48, 2, SIZE_2, 0, 15.9, 0.075),        # A Sidewinder
    ship(261, 16, SIZE_4, 0, 21.9, 0.196),      # A Viper
    ship(450, 32, SIZE_5, 0, 35, 0.176),        # A Phantom with a weak scoop
    ship(1184, 32, SIZE_6, 10.5, 41.6, 0.878),  # An armed Anaconda
    ship(700, 32, SIZE_5, 10.5, 44, 0),         # A Krait with no scoop
    ship(363, 32, SIZE_5, 0, 50, 0.878),        # An Asp
    ship(369, 16, SIZE_5, 10.5, 68.6, 0.075),   # A light Asp with a small tank
    ship(290, 8, SIZE_5, 10.5, 90, 0.577),      # A stripped Mandalay
]


@dataclass(frozen=True)
class Stop:
    id64: int
    at: Place
    neighbours_ly: list[float]


class Maker:
    def __init__(self, version: Version, seed: int) -> None:
        self.version, self.dice = version, random.Random(seed)

    def stop_near(self, place: Place) -> Stop | None:
        def near(centre: str) -> list[Request]:
            return list(get(self.version.store, f"/v1/near?{centre}&limit={NEIGHBOURS + 1}")
                        ["systems"])

        x, y, z = place
        found = [one for one in near(f"x={x:.0f}&y={y:.0f}&z={z:.0f}") if not one["permit"]]
        if not found:
            return None
        star = self.dice.choice(found)
        distances = [one["distance_ly"] for one in near(f"system={star['id64']}")[1:]]
        return Stop(star["id64"], (star["x"], star["y"], star["z"]),
                    distances + [math.inf] * (NEIGHBOURS - len(distances)))

    def around(self, centre: Place, distance_ly: float, height_ly: float) -> Place:
        turn = self.dice.uniform(0, 2 * math.pi)
        return (centre[0] + distance_ly * math.cos(turn), self.dice.gauss(0, height_ly),
                centre[2] + distance_ly * math.sin(turn))

    def anywhere(self) -> Place:
        """The bubble, the core, the disc, the rim, or far off the plane."""
        centre, nearest, farthest, height = self.dice.choice([
            ((0, 0, 0), 0, 1000, 150), (CENTRE, 0, 3000, 400), (CENTRE, 3000, 30_000, 300),
            (CENTRE, 30_000, 42_000, 100), (CENTRE, 0, 30_000, 1500)])
        return self.around(centre, self.dice.uniform(nearest, farthest), height)

    def ends(self, figures: Request, is_sparse: bool) -> tuple[Stop, Stop] | None:
        """None unless each has somewhere to jump to, and they are as sparse as asked."""
        reach_ly = 0.9 * figures["max_range"]
        longest_ly = min(70_000, (1000 if figures["scoop_rate"] else 15) * reach_ly)
        distance_ly = 50 * (longest_ly / 50) ** math.sqrt(self.dice.random())
        first = self.stop_near(self.anywhere())
        if not first or first.neighbours_ly[1] > reach_ly:
            return None
        if (first.neighbours_ly[-1] > reach_ly) != is_sparse:
            return None
        for _ in range(4):
            second = self.stop_near(self.around(first.at, distance_ly, min(300, distance_ly)))
            if (second and second.id64 != first.id64
                    and second.neighbours_ly[1 if is_sparse else -1] <= reach_ly):
                return (first, second) if self.dice.random() < 0.5 else (second, first)
        return None

    def request(self, is_sparse: bool) -> Request:
        dice, figures = self.dice, self.dice.choice(FLEET)
        while not (ends := self.ends(figures, is_sparse)):
            pass
        start, goal = ends
        request: Request = {"from": start.id64, "to": goal.id64, "ship": figures}
        x, y, z = ((a + b) / 2 for a, b in zip(start.at, goal.at))
        length_ly = math.dist(start.at, goal.at)

        if dice.random() < 0.15:
            request["cargo"] = round(dice.uniform(0, 0.15) * figures["dry_mass"])
        if dice.random() < 0.1:
            request["fuel"] = round(dice.uniform(0.1, 0.5) * figures["tank"], 2)
        if dice.random() < 0.1:
            request["injections"] = "when-needed"
        if dice.random() < 0.1:
            request["avoid"] = [{"x": x, "y": y, "z": z, "radius": min(1000, length_ly / 8)}]
        elif dice.random() < 0.1:
            via = self.stop_near(self.around((x, y, z), length_ly / 5, 100))
            if via and via.neighbours_ly[-1] <= figures["max_range"]:
                request["via"] = [via.id64]
        return request


def workload(version: Version, seed: int, count: int) -> list[Request]:
    """Every third has an end where stars are sparse for its ship. A shorter list of the same seed
    is the start of a longer one."""
    maker = Maker(version, seed)
    with serving(version.jetcone, version.store):
        return [maker.request(number % 3 == 0) for number in range(count)]
