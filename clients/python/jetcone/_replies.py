"""The API's replies, for type checkers. schemas/ describes each field."""

from typing import Any, TypedDict

# `class` and `from` are keywords, so these two cannot be written as classes.
System = TypedDict("System", {
    "id64": int, "name": str, "x": float, "y": float, "z": float, "class": str | None,
    "scoopable": bool, "companion_ls": int | None, "neutron_ls": int | None, "dwarf_ls": int | None,
    "permit": bool, "updated": str | None, "unconfirmed": list[str], "pinned": list[str],
    "disputed": list[str], "one_source": list[str]})
Leg = TypedDict("Leg", {"from": str, "to": str, "stop": int | None, "jumps": int, "refuels": int,
                        "distance_ly": float, "fuel_used": float, "seconds": int})


class Neighbour(System):
    distance_ly: float


class Nearby(TypedDict):
    systems: list[Neighbour]


class Unresolved(TypedDict):
    index: int
    code: str


class Found(TypedDict):
    systems: list[System | None]
    unresolved: list[Unresolved]
    cursor: str


class Location(TypedDict):
    id64: int
    name: str
    x: float
    y: float
    z: float
    radius_ly: float
    known: bool


class _CarrierHop(TypedDict, total=False):
    tritium_stored: int
    restock: int


class Hop(System, _CarrierHop):
    distance_ly: float
    fuel_used: float
    refuel: bool
    fuel: float
    boost: str
    max_fuel: float
    cruise_to_scoop_ls: int
    cruise_to_boost_ls: int
    scoop_limit: float | None
    stop: int | None
    repair: bool
    elapsed_s: int
    instructions: list[str]
    warning: str | None


class Route(TypedDict):
    jumps: int
    refuels: int
    distance_ly: float
    short_by_ly: float
    fuel_used: float
    seconds: int
    lower_bound: int
    optimal: bool
    cut_short: bool
    cursor: str
    plan_ms: float
    ship: dict[str, Any]
    warnings: list[str]
    legs: list[Leg]
    hops: list[Hop]


class FuelStop(Neighbour):
    jumps: int
    fuel: float
    hops: list[Hop]


class Fuel(TypedDict):
    systems: list[FuelStop]
    reach_ly: float
    cut_short: bool


class _Outcome(TypedDict, total=False):
    system: System
    removed: int


class Change(_Outcome):
    """It has either `system` or `removed`."""
    cursor: str
    sequence: int
    time: str
    source: dict[str, str]
    id64: int


class Changes(TypedDict):
    changes: list[Change]
    cursor: str
    more: bool


class Synced(TypedDict):
    """The table is at `cursor`, after `changes` were applied and `fetched` rows were copied."""
    cursor: str
    changes: int
    fetched: int
