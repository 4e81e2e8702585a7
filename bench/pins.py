"""The pinned routes over the full twin galaxy, and the ships that fly them."""

from dataclasses import dataclass
from typing import Any

Request = dict[str, Any]

SHIPS = {
    "explorer": dict(dry_mass=1323.3, tank=128, max_fuel_per_jump=6.8, fuel_power=2.5025,
                     booster_ly=10.5, max_range=77.81, neutron_boost=6, dwarf_boost=3,
                     scoop_rate=1.245),
    "mandalay": dict(dry_mass=319.2, tank=32, max_fuel_per_jump=5, fuel_power=2.45,
                     booster_ly=10.5, max_range=77.86, neutron_boost=4, dwarf_boost=1.5,
                     scoop_rate=0.577),
}

# For each ship, the fewest jumps out and back that the yardstick finds at any width up to 2,048.
JOURNEYS = {
    ("Sol", "Colonia"): {"explorer": (54, 52), "mandalay": (81, 80), "50": (127, 125)},
    ("Wongi", "Colonia"): {"explorer": (55, 52), "mandalay": (82, 80)},
    ("Sol", "Sagittarius A*"): {"explorer": (62, 63), "mandalay": (96, 96)},
    ("Wongi", "Spase"): {"explorer": (98, 97), "mandalay": (152, 153)},
    ("Colonia", "Spase"): {"explorer": (75, 78), "mandalay": (116, 120)},
    ("Sol", "Beagle Point"): {"explorer": (208, 202), "mandalay": (322, 320)},
    ("East Rim", "West Rim"): {"explorer": (370, 389), "mandalay": (532, 540)},
}

# The yardstick knows none of a pilot's precautions.
BARE: Request = {"reserve": 0, "margin_ly": 0, "top_up_safe": False, "permits": "all"}


FUEL_FIELDS = {"reserve", "top_up_safe", "fuel", "cargo", "refuel"}


def request_for(ship: str, start: str | Request, end: str | Request, options: Request) -> Request:
    """A ship that is a number is a fixed range."""
    if ship in SHIPS:
        return {"from": start, "to": end, "ship": SHIPS[ship], **options}
    return {"from": start, "to": end, "range": float(ship),
            **{key: value for key, value in options.items() if key not in FUEL_FIELDS}}


@dataclass(frozen=True)
class Pin:
    ship: str
    start: str
    end: str
    best: int

    def request(self, options: Request) -> Request:
        return request_for(self.ship, self.start, self.end, options)

    def __str__(self) -> str:
        return f"{self.ship}: {self.start} to {self.end}"


PINS = [Pin(ship, start, end, best)
        for ship in (*SHIPS, "50")
        for ends, bests in JOURNEYS.items()
        for (start, end), best in zip((ends, (ends[1], ends[0])), bests.get(ship, ()))]
SHIP_PINS = [pin for pin in PINS if pin.ship in SHIPS]
