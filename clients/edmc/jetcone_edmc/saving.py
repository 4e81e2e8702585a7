"""Keeping each commander's journey across restarts."""
import hashlib
import json
import logging
import os
from pathlib import Path

from .journey import Goal, Journey, Limits
from .route import as_reply, read_route
from .values import Json, amount, number, objects, text, texts, whole


def path_of(folder: Path, commander: str) -> Path:
    return folder / f"route-{hashlib.sha256(commander.encode()).hexdigest()[:12]}.json"


def save(path: Path, journey: Journey | None) -> None:
    """Raises OSError, and then leaves the file as it was."""
    if journey is None:
        path.unlink(missing_ok=True)
        return
    saved = {
        "any_order": journey.goal.any_order,
        "passed_before": journey.goal.passed_before,
        "corrections": journey.goal.corrections,
        "offers": {objective: {"stops": [stop.asked for stop in route.stops], **as_reply(route)}
                   for objective, route in journey.offers.items()},
        "objective": journey.objective,
        "at": journey.at,
        "seen": journey.seen,
        "hop": journey.hop,
        "passed": sorted(journey.passed),
        "limits": [[hop, *limits] for hop, limits in journey.limits.items()],
        "is_outdated": journey.is_outdated,
    }
    draft = path.with_suffix(".new")
    with draft.open("w", encoding="utf-8") as file:
        file.write(json.dumps(saved))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def journey_of(saved: Json) -> Journey:
    offers = {objective: read_route(saved["offers"][objective],
                                    texts(saved["offers"][objective]["stops"]))
              for objective in ("jumps", "time")}
    route = offers[saved["objective"]]
    if not 0 <= whole(saved["hop"]) <= route.jumps:
        raise ValueError("the ship is on no hop of the route")
    return Journey(
        Goal(tuple(stop.asked for stop in route.stops), bool(saved["any_order"]),
             whole(saved["passed_before"]),
             tuple(star for star in objects(saved["corrections"]) if whole(star.get("id64")))),
        offers, saved["objective"], whole(saved["at"]),
        (text(saved["seen"][0]), whole(saved["seen"][1])), whole(saved["hop"]),
        frozenset(map(whole, saved["passed"])),
        {whole(hop): Limits(number(least), amount(most)) for hop, least, most in saved["limits"]},
        bool(saved["is_outdated"]))


def load(path: Path, logger: logging.Logger) -> Journey | None:
    try:
        return journey_of(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        logger.warning("The route in %s cannot be used: %r", path, error)
        return None
