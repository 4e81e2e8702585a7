"""A route as the server gave it."""
import itertools
from dataclasses import dataclass

from .stars import use_of
from .values import Json, amount, members, objects, text, texts, whole

# What the server needs of a hop to fly it again, and then all that is kept of one.
FLOWN_FIELDS = ("boost", "class", "distance_ly", "cruise_to_boost_ls", "refuel", "fuel",
                "fuel_used")
KEPT_FIELDS = (*FLOWN_FIELDS, "id64", "name", "x", "y", "z", "cruise_to_scoop_ls", "elapsed_s",
               "instructions", "warning")


@dataclass(frozen=True)
class Hop:
    fields: Json

    @property
    def id64(self) -> int:
        return whole(self.fields.get("id64"))

    @property
    def name(self) -> str:
        return text(self.fields.get("name"))

    @property
    def refuels(self) -> bool:
        return self.fields.get("refuel") is True

    @property
    def elapsed_s(self) -> float:
        return amount(self.fields.get("elapsed_s"))

    @property
    def star(self) -> Json:
        """As a request's `stars` has it."""
        return {"id64": self.id64, "name": self.name,
                **{axis: amount(self.fields.get(axis)) for axis in "xyz"}}

    def is_spoilt_by(self, star_class: str) -> bool:
        """Whether the route counts on the arrival star for what a star of that class lacks."""
        fields = self.fields
        use = use_of(text(fields.get("class")))
        if use == "companion_ls":
            counts_on_it = self.refuels and not fields.get("cruise_to_scoop_ls")
        else:
            counts_on_it = (use is not None and fields.get("boost") in ("neutron", "white_dwarf")
                            and not fields.get("cruise_to_boost_ls"))
        return counts_on_it and use_of(star_class) != use


@dataclass(frozen=True)
class Stop:
    asked: str  # As the pilot gave it. If nobody has visited it, the hop is a system nearby.
    hop: int


@dataclass(frozen=True)
class Route:
    hops: tuple[Hop, ...]
    stops: tuple[Stop, ...]  # As they are flown. The last is the end.
    warnings: tuple[str, ...]
    short_by_ly: float
    max_range: float

    @property
    def jumps(self) -> int:
        return len(self.hops) - 1

    @property
    def seconds(self) -> float:
        return self.hops[-1].elapsed_s


def read_route(reply: Json, asked: tuple[str, ...]) -> Route:
    """`asked` is the request's `via`, and then its `to` if it had one. Raises ValueError."""
    hops = tuple(Hop({key: hop.get(key) for key in KEPT_FIELDS})
                 for hop in objects(reply.get("hops")))
    legs = objects(reply.get("legs"))
    order = [len(asked) - 1 if leg.get("stop") is None else whole(leg["stop"]) for leg in legs]
    ends = list(itertools.accumulate(max(0, whole(leg.get("jumps"))) for leg in legs))
    if (sorted(order) != list(range(len(asked))) or ends[-1:] != [len(hops) - 1]
            or not all(hop.id64 and hop.name for hop in hops)):
        raise ValueError("it is not a route through the stops that were asked for")
    return Route(hops, tuple(Stop(asked[index], end) for index, end in zip(order, ends)),
                 texts(reply.get("warnings")), amount(reply.get("short_by_ly")),
                 amount(members(reply.get("ship")).get("max_range")))


def as_reply(route: Route) -> Json:
    """What read_route() takes back, given the route's own stops."""
    starts = [0, *(stop.hop for stop in route.stops)]
    return {"hops": [hop.fields for hop in route.hops],
            "legs": [{"stop": index, "jumps": stop.hop - starts[index]}
                     for index, stop in enumerate(route.stops)],
            "warnings": route.warnings, "short_by_ly": route.short_by_ly,
            "ship": {"max_range": route.max_range}}
