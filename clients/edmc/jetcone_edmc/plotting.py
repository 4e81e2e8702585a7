"""The two questions for the server: whether the route still holds, and for a new one."""
import re
from dataclasses import dataclass

from .journal import Pilot
from .journey import Goal, Limits
from .route import FLOWN_FIELDS, Hop, Route, read_route
from .server import PLOT_S, Away, Refused, Server
from .settings import Settings
from .stars import STARS_MAX, nearest
from .values import Json, amount, members, number, objects, text, texts, whole

HOPS_CHECKED_MAX = 500
NAMES_SHOWN_MAX = 5
POSITION = re.compile(",".join([r" *([-+]?\d{1,6}(?:\.\d+)?) *"] * 3))

# Of the server's remedies, those that a pilot can take from here.
REMEDIES = {"cargo": "at most {} t of cargo", "fuel": "a full tank",
            "neutrons": "neutron stars (see the settings)",
            "white_dwarfs": "white dwarfs (see the settings)",
            "injections": "FSD injections (see the settings)", "injection_stock": ""}


@dataclass(frozen=True)
class Check:
    """The ship as the server works it out, and how it would fare."""
    request: Json
    fuel_is_assumed: bool
    limits: tuple[Limits, ...]
    trouble: str  # A sentence, or nothing.

    @property
    def at(self) -> int:
        return whole(self.request.get("from"))

    def figure(self, name: str) -> float:
        return amount(members(self.request.get("ship")).get(name))


class NoRoute(Exception):
    """Its text is for the pilot."""


def check(server: Server, pilot: Pilot, ahead: tuple[Hop, ...]) -> Check:
    hops = ahead[:HOPS_CHECKED_MAX]
    reply = server.ask("/v1/flight", {
        "events": pilot.events,
        "hops": [{key: hop.fields[key] for key in FLOWN_FIELDS} for hop in hops]})
    failed = members(reply.get("trouble"))
    trouble = ""
    if 0 < (index := whole(failed.get("hop"))) < len(hops):
        trouble = ("The fuel would not last to {}." if failed.get("reason") == "fuel" else
                   "The ship would not make the jump to {}.").format(hops[index].name)
    return Check(members(reply.get("request")), reply.get("fuel_is_assumed") is True,
                 tuple(Limits(number(limit.get("least_fuel")), amount(limit.get("max_fuel")))
                       for limit in objects(reply.get("limits"))), trouble)


def place(stop: str) -> str | Json:
    match = POSITION.fullmatch(stop)
    return dict(zip("xyz", map(float, match.groups()))) if match else stop


def request_for(goal: Goal, reorder: bool, ship: Check, pilot: Pilot, settings: Settings) -> Json:
    """The system that the ship is in always goes along, since the server may lack it."""
    here = pilot.stars.get(ship.at)
    stars = {} if here is None else nearest(
        pilot.stars if settings.send_stars else {ship.at: here}, here,
        STARS_MAX - len(goal.corrections))
    stars |= {star["id64"]: star for star in goal.corrections}
    stops = list(map(place, goal.stops))
    ends: Json = {"via": stops, "order": "best"} if reorder else {"via": stops[:-1],
                                                                  "to": stops[-1]}
    return {
        **ship.request,
        **ends,
        "neutrons": settings.neutrons,
        "white_dwarfs": settings.white_dwarfs,
        "injections": "when-needed" if settings.injections else "never",
        "stars": list(stars.values()),
    }


def ask_for_route(server: Server, request: Json, goal: Goal, objective: str) -> Route:
    reply = server.ask("/v1/route", request | {"objective": objective}, wait_s=PLOT_S)
    try:
        return read_route(reply, goal.stops)
    except ValueError as error:
        raise Refused({"message": f"the server's reply cannot be used: {error}"}) from error


def plot(server: Server, request: Json, goal: Goal) -> dict[str, Route]:
    """The routes to offer, by objective. Raises Away or NoRoute."""
    try:
        routes = [ask_for_route(server, request, goal, "jumps")]
    except Refused as refusal:
        if refusal.code == "bad_request" and len(request["stars"]) > 1:
            # One star that the server cannot take, of a class that is new, say, spoils them all.
            here = [star for star in request["stars"] if star["id64"] == request.get("from")]
            return plot(server, request | {"stars": here[:1]}, goal)
        raise NoRoute(explain(refusal) + nearest_fuel(server, request, refusal)) from refusal
    try:
        routes.append(ask_for_route(server, request | {"advice": False}, goal, "time"))
    except (Away, Refused):
        pass  # One route is enough to fly by.
    # Neither search is exact, so either may have found the better route by the other's measure.
    return {"jumps": min(routes, key=lambda route: (route.jumps, route.seconds)),
            "time": min(routes, key=lambda route: (route.seconds, route.jumps))}


def sentence(message: str) -> str:
    """Without the request's field, which the pilot has never seen."""
    message = re.sub(r"^(to|via\[\d+\]): ", "", message).rstrip(".")
    return f"{message[:1].upper()}{message[1:]}."


def explain(refusal: Refused) -> str:
    error = refusal.error
    words = [sentence(str(refusal))]
    if suggestions := texts(error.get("suggestions")):
        words.append(f"Did you mean {' or '.join(suggestions[:NAMES_SHOWN_MAX])}?")
    words += ["{} is at {:.0f}, {:.0f}, {:.0f}.".format(
        whole(system.get("id64")), *(amount(system.get(axis)) for axis in "xyz"))
        for system in objects(error.get("candidates"))[:NAMES_SHOWN_MAX]]
    remedies = [" and ".join(REMEDIES[key].format(f"{amount(value):g}")
                             for key, value in remedy.items() if REMEDIES[key])
                for remedy in objects(error.get("remedies")) if remedy.keys() <= REMEDIES.keys()]
    if any(remedies):
        words.append(f"There is a route with {', or with '.join(filter(None, remedies))}.")
    return " ".join(words)


def nearest_fuel(server: Server, request: Json, refusal: Refused) -> str:
    """For a pilot who has no route, and whose tank is not full."""
    if (refusal.code not in ("no_route", "gave_up")
            or amount(request.get("fuel")) >= amount(members(request.get("ship")).get("tank"))):
        return ""
    question = {key: request.get(key) for key in
                ("ship", "fuel", "cargo", "supercharged", "neutrons", "white_dwarfs", "stars")}
    try:
        reply = server.ask("/v1/fuel", question | {"system": request.get("from"), "limit": 1})
    except (Away, Refused):
        return ""
    for system in objects(reply.get("systems")):
        way = [text(hop.get("name")) for hop in objects(system.get("hops"))[1:]]
        return (f" The way to the nearest fuel: {', '.join(way[:NAMES_SHOWN_MAX])}"
                f"{', ...' * (len(way) > NAMES_SHOWN_MAX)}." if way else " You can scoop here.")
    return " No known fuel is within reach."
