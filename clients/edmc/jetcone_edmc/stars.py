"""What the game has shown the pilot of stars, in the form of a request's `stars`."""
import math
import re

from .events import ARRIVALS
from .values import Json, items, number, objects, text, whole

STARS_MAX = 1000  # In a request.

# A companion's field, by the journal's codes.
USES = {"companion_ls": r"[OBAFGKM](_\w+)?", "neutron_ls": r"N", "dwarf_ls": r"D[A-Z]*"}


def use_of(star_class: str) -> str | None:
    return next((use for use, codes in USES.items()
                 if re.fullmatch(codes, star_class, re.IGNORECASE)), None)


def position(star: Json) -> tuple[float, float, float]:
    return star["x"], star["y"], star["z"]


def placed(entry: Json) -> Json | None:
    id64, name = whole(entry.get("SystemAddress")), text(entry.get("StarSystem"))
    at = [number(value) for value in items(entry.get("StarPos"))]
    if not id64 or not name or len(at) != 3 or None in at:
        return None
    return {"id64": id64, "name": name, **dict(zip("xyz", at))}


def plotted_stars(nav_route: Json) -> dict[int, Json]:
    """The galaxy map's class is now and then that of another star than the one at arrival."""
    stars = {}
    for entry in objects(nav_route.get("Route")):
        if star := placed(entry):
            star_class = text(entry.get("StarClass"))
            stars[star["id64"]] = star | (
                {"class": star_class, "unconfirmed": ["class"]} if star_class else {})
    return stars


class FoundStars:
    """The systems last visited. A star is replaced and never changed, so that it can be shared."""

    def __init__(self) -> None:
        self.visited: dict[int, Json] = {}
        self.target: dict[int, str] = {}  # The class of the system that was selected last.

    def note(self, name: str, entry: Json) -> None:
        id64 = whole(entry.get("SystemAddress"))
        if name in ARRIVALS and (star := placed(entry)):
            self.visited[id64] = self.visited.pop(id64, {}) | star
            if len(self.visited) > STARS_MAX:
                del self.visited[next(iter(self.visited))]
        elif name == "Scan" and id64 in self.visited:
            self.visited[id64] = self.visited[id64] | self._scanned(self.visited[id64], entry)
        elif name == "FSDTarget":
            self.target = {id64: text(entry.get("StarClass"))}

    @staticmethod
    def _scanned(star: Json, scan: Json) -> Json:
        star_class, ls = text(scan.get("StarType")), number(scan.get("DistanceFromArrivalLS"))
        if not star_class or ls is None:
            return {}
        if ls <= 0:
            return {"class": star_class}
        use = use_of(star_class)
        return {use: min(math.ceil(ls), star.get(use, math.inf))} if use else {}


def nearest(stars: dict[int, Json], centre: Json, count: int) -> dict[int, Json]:
    ranked = sorted(stars.values(), key=lambda star: math.dist(position(star), position(centre)))
    return {star["id64"]: star for star in ranked[:count]}
