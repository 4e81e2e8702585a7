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

JOURNEYS = [("Sol", "Colonia"), ("Wongi", "Colonia"), ("Sol", "Sagittarius A*"), ("Wongi", "Spase"),
            ("Colonia", "Spase"), ("Sol", "Beagle Point"), ("East Rim", "West Rim")]

# With none of a pilot's precautions.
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

    def request(self, options: Request) -> Request:
        return request_for(self.ship, self.start, self.end, options)

    def __str__(self) -> str:
        return f"{self.ship}: {self.start} to {self.end}"


PINS = [Pin(ship, *ends)
        for ship in (*SHIPS, "50")
        for there in (JOURNEYS if ship in SHIPS else JOURNEYS[:1])
        for ends in (there, there[::-1])]
SHIP_PINS = [pin for pin in PINS if pin.ship in SHIPS]
