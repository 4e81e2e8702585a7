"""The journal events that the server is told, from which src/pilot works out the ship.

Nothing of an event leaves this computer unless FIELDS lists it.
"""
from dataclasses import dataclass, replace

from .values import Json, members, number, objects, text

RIDE = ("Taxi", "Multicrew", "OnFoot")
PLACE = ("SystemAddress", *RIDE)
ARRIVALS = ("FSDJump", "Location", "CarrierJump")
SIGHTINGS = ("Docked", "SupercruiseEntry", "SupercruiseExit", "Embark", "Disembark", "Touchdown",
             "Liftoff", "DropshipDeploy")
CRAFTS = ("EngineerCraft", "EngineerLegacyConvert", "EngineerApply")

FIELDS: dict[str, tuple[str, ...]] = {
    "LoadGame": ("Ship", "ShipID", "GameMode", "FuelLevel", "FuelCapacity"),
    "Shutdown": (),
    "Died": (),

    "FSDJump": (*PLACE, "JumpDist", "FuelUsed", "FuelLevel", "BoostUsed"),
    "StartJump": RIDE,
    **dict.fromkeys(("Location", "CarrierJump", *SIGHTINGS), PLACE),

    "Loadout": ("Ship", "ShipID", "UnladenMass", "MaxJumpRange", "CargoCapacity", "FuelCapacity",
                "Modules"),
    **dict.fromkeys(CRAFTS, ("Slot", "Module", "Modifiers", "IsPreview")),
    "ModuleSwap": ("FromSlot", "ToSlot"),
    **dict.fromkeys(("ModuleBuy", "ModuleSell", "ModuleStore", "ModuleRetrieve", "MassModuleStore",
                     "ModuleInfo", "ShipyardSwap", "ShipyardNew"), ()),

    "FuelScoop": ("Total",),
    "ReservoirReplenished": ("FuelMain",),
    "RefuelAll": (),
    "RefuelPartial": ("Amount",),
    "Resurrect": ("Option",),
    "Cargo": ("Vessel", "Count"),
    "BuyDrones": ("Count",),
    "JetConeBoost": ("BoostValue",),
    "Synthesis": ("Name",),
    "Status": ("Flags", "Flags2", "Fuel", "Cargo"),
}
INNER_FIELDS = {
    "FuelCapacity": ("Main",),
    "Fuel": ("FuelMain",),
    "Modules": ("Slot", "Item", "On", "Engineering"),
    "Engineering": ("Modifiers",),
    "Modifiers": ("Label", "Value", "OriginalValue"),
}
MODIFIERS = ("Mass", "FSDOptimalMass", "MaxFuelPerJump", "FuelScoopRate")

# Each of these outdates the last of its kind.
PASSING = (*SIGHTINGS, "StartJump", "FuelScoop", "ReservoirReplenished", "JetConeBoost",
           "ModuleInfo")
# These add to a figure, until the event that states it anew.
ADDITIONS = {"RefuelPartial": "FSDJump", "BuyDrones": "Cargo"}
RECENT_MAX, OLD_MAX = 500, 100


def matters(key: str, item: Json) -> bool:
    """Paint, and weapons that weigh what they came with, have no bearing on a jump."""
    if key == "Modifiers":
        return item.get("Label") in MODIFIERS
    modifiers = objects(members(item.get("Engineering")).get("Modifiers"))
    return (text(item.get("Item")).lower().startswith("int_")
            or any(matters("Modifiers", modifier) for modifier in modifiers))


def strip(entry: Json, keys: tuple[str, ...]) -> Json:
    kept: Json = {}
    for key in keys:
        value = entry.get(key)
        if isinstance(value, bool) or number(value) is not None:
            kept[key] = value
        elif isinstance(value, str):
            kept[key] = text(value)
        elif isinstance(value, dict) and key in INNER_FIELDS:
            kept[key] = strip(value, INNER_FIELDS[key])
        elif isinstance(value, list) and key in INNER_FIELDS:
            kept[key] = [strip(item, INNER_FIELDS[key]) for item in objects(value)
                         if matters(key, item)]
    return kept


@dataclass(frozen=True)
class Event:
    name: str
    time: str
    fields: Json
    is_damaged: bool = False

    @property
    def is_ride(self) -> bool:
        return any(self.fields.get(key) for key in RIDE)

    @property
    def is_own_arrival(self) -> bool:
        return self.name in ARRIVALS and not self.is_ride and "SystemAddress" in self.fields

    @property
    def kind(self) -> tuple[object, ...]:
        keys = (*RIDE, "Slot", "Vessel", "IsPreview", "Option")
        return self.name, *(self.fields.get(key) or None for key in keys)

    def without(self, *keys: str) -> "Event":
        return replace(self, fields={key: value for key, value in self.fields.items()
                                     if key not in keys})

    def for_server(self) -> Json | str:
        return self.name if self.is_damaged else {"event": self.name, **self.fields}


def event_of(name: str, entry: Json | None) -> Event | None:
    """The entry is None for a damaged line. Gives None for what the server need not know."""
    if name not in FIELDS:
        return None
    if entry is None:
        is_missed = name in ("Loadout", *CRAFTS, *ARRIVALS)
        return Event(name, "", {}, is_damaged=True) if is_missed else None
    if name == "Synthesis" and not text(entry.get("Name")).startswith("FSD"):
        return None
    return Event(name, text(entry.get("timestamp")), strip(entry, FIELDS[name]))


class History:
    """One commander's events: those since the last Loadout, and the last of each kind before."""

    def __init__(self) -> None:
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        if event.name in PASSING:
            self.events = [old for old in self.events
                           if old.name != event.name or old.kind != event.kind]
        if event.name == "Loadout":
            self.events = [old for old in self.events if old.name not in (*CRAFTS, "ModuleSwap")]
            self._thin(len(self.events))
        elif len(self.events) >= RECENT_MAX:
            self._thin(RECENT_MAX // 2)
        self.events.append(event)

    def _thin(self, count: int) -> None:
        """An old jump's burn is left out, since the cargo that it was made with may be gone."""
        kept: list[Event] = []
        kinds: set[object] = set()
        stated: set[str] = set()
        for event in reversed(self.events[:count]):
            adds = event.name in ADDITIONS and ADDITIONS[event.name] not in stated
            if event.kind not in kinds or adds and len(kept) < OLD_MAX:
                kept.append(event.without("JumpDist", "FuelUsed"))
            kinds.add(event.kind)
            if not event.is_ride and event.fields.get("Vessel") != "SRV":
                stated.add(event.name)
        self.events[:count] = reversed(kept)

    def with_status(self, status: Event | None) -> list[Event]:
        """Status.json goes in its place in time, and nowhere if it is from before this session."""
        index = len(self.events)
        while status is not None and index > 0 and self.events[index - 1].time > status.time:
            index -= 1
        if status is None or any(event.name == "LoadGame" for event in self.events[index:]):
            return list(self.events)
        return [*self.events[:index], status, *self.events[index:]]


def for_server(events: list[Event]) -> list[Json | str]:
    """Where the ship was before its latest arrival is nobody's business."""
    latest = max((index for index, event in enumerate(events) if event.is_own_arrival), default=0)
    return [(event.without("SystemAddress") if index < latest else event).for_server()
            for index, event in enumerate(events)]
