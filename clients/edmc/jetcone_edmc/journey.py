"""How far the pilot has come along a route. It needs no server."""
import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .journal import Arrival, Mark
from .route import Hop, Route
from .stars import position
from .values import Json

ROUNDING_TONNES = 0.001  # The game's gauge can pass the tank's size by this.


class Limits(NamedTuple):
    """The fuel to leave a hop with, by the server's latest check."""
    least: float | None  # None if no load will do.
    most: float

    def allow(self, fuel: float) -> bool:
        return self.least is not None and (self.least - ROUNDING_TONNES <= fuel
                                           <= self.most + ROUNDING_TONNES)


@dataclass(frozen=True)
class Goal:
    stops: tuple[str, ...]
    any_order: bool = False
    passed_before: int = 0  # Stops that earlier routes of the same journey took care of.
    corrections: tuple[Json, ...] = ()  # Stars that are not what an earlier route took them for.


@dataclass(frozen=True)
class Journey:
    goal: Goal
    offers: dict[str, Route]  # By objective.
    objective: str
    at: int  # The id64 of where the ship is.
    seen: Mark  # Of the latest arrival that has been followed.
    hop: int = 0  # Where the ship is, or where it left the route.
    passed: frozenset[int] = frozenset()  # Of the route's stops.
    limits: dict[int, Limits] = field(default_factory=dict)  # By hop.
    is_outdated: bool = False  # The pilot has asked for something that needs a new route.

    @property
    def route(self) -> Route:
        return self.offers[self.objective]

    @property
    def ahead(self) -> tuple[Hop, ...]:
        return self.route.hops[self.hop:]

    @property
    def pending(self) -> list[int]:
        return [index for index in range(len(self.route.stops)) if index not in self.passed]

    @property
    def is_astray(self) -> bool:
        return self.at != self.route.hops[self.hop].id64

    @property
    def is_over(self) -> bool:
        return not self.pending

    @property
    def is_at_start(self) -> bool:
        return self.hop == 0 and not (self.is_astray or self.is_outdated or self.is_over)

    @property
    def rest(self) -> Goal:
        """What a new route has to do."""
        return replace(self.goal,
                       stops=tuple(self.route.stops[index].asked for index in self.pending),
                       passed_before=self.goal.passed_before + len(self.passed))

    def following(self, arrivals: Iterable[Arrival]) -> "Journey":
        journey = self
        for arrival in arrivals:
            if arrival.mark > journey.seen:
                journey = replace(journey.arriving(arrival.id64, arrival.name), seen=arrival.mark)
        return journey

    def arriving(self, id64: int, name: str = "") -> "Journey":
        hops, stops = self.route.hops, self.route.stops
        reached = []
        for index in self.pending:
            if hops[stops[index].hop].id64 == id64 or stops[index].asked.lower() == name.lower():
                reached.append(index)
            elif not self.goal.any_order:
                break
        journey = replace(self, at=id64, passed=self.passed.union(reached))

        # A route may pass a system twice, and a shortcut past a stop is no way along it.
        due = min(journey.pending, default=len(stops))
        first = stops[due - 1].hop if due > 0 else 0
        first = first if reached else min(first, self.hop)
        last = stops[min(due, len(stops) - 1)].hop
        found = [hop for hop in range(first, last + 1) if hops[hop].id64 == id64]
        return replace(journey, hop=min(found, default=self.hop,
                                        key=lambda hop: (hop < self.hop, abs(hop - self.hop))))

    def skipping_stop(self) -> "Journey":
        return replace(self, passed=self.passed.union(self.pending[:1]), is_outdated=True)

    def choosing(self, objective: str) -> "Journey":
        if objective == self.objective:
            return self
        if self.is_at_start:
            return replace(self, objective=objective, passed=frozenset(),
                           limits={}).arriving(self.at)
        return replace(self, offers=dict.fromkeys(self.offers, self.route), objective=objective,
                       is_outdated=True)

    def way_back(self, here: Json) -> tuple[Hop, float]:
        """The nearest system of the route up to the next stop, and how far off it is."""
        hops = self.route.hops[self.hop:self.route.stops[self.pending[0]].hop + 1]
        return min(((hop, math.dist(position(hop.star), position(here))) for hop in hops),
                   key=lambda pair: pair[1])
