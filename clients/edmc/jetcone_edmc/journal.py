"""Following the game's folder.

EDMC hands a plugin only the events that come after it has started, and its `state` has neither the
fuel, nor a charge, nor what engineering did to the range. So the plugin reads the files itself.
"""
import json
import re
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .events import FIELDS, Event, History, event_of, for_server
from .stars import FoundStars, plotted_stars
from .values import Json, members, number, text, whole

# As many of the latest journals are read at the start: the fewest of these that have the ship.
JOURNAL_COUNTS = (8, 32, 256)
ARRIVALS_MAX = 5000
TEXT_MAX_BYTES = 4 << 20  # Of a line, or of a file that the game writes whole.

JOURNAL_NAME = re.compile(r"Journal\.(?:20)?(\d\d)-?(\d\d)-?(\d\d)T?(\d{6})\.(\d\d)\.log")
EVENT_NAME = re.compile(rb'"event" *: *"(\w+)"')
FOLLOWED = {*FIELDS, "Fileheader", "Commander", "Scan", "FSDTarget", "Music", "JoinACrew",
            "QuitACrew"}

IN_MAIN_SHIP = 1 << 24  # Of Status.json's Flags,
RIDING, HYPERDRIVE_CHARGING = 0b110, 1 << 19  # and of its Flags2.

Mark = tuple[str, int]  # A journal's time, and an offset in it.


class Arrival(NamedTuple):
    mark: Mark
    id64: int
    name: str


@dataclass(frozen=True)
class Pilot:
    """Whoever played last, as of one look at the folder."""
    commander: str  # Only to keep commanders' routes apart.
    is_live: bool
    is_playing: bool
    is_jumping: bool  # The fuel is burnt, but the ship has yet to arrive.
    is_charging: bool
    mark: Mark  # Of the latest event that the server is told.
    events: list[Json | str]
    arrivals: tuple[Arrival, ...]
    fuel: float | None
    cargo: float | None
    stars: dict[int, Json]
    classes: dict[int, str]

    @property
    def arrived(self) -> Mark:
        return self.arrivals[-1].mark if self.arrivals else ("", 0)


def parse(data: bytes) -> Json | None:
    """A file may start with a byte order mark, and a line with the NULs that a crash leaves."""
    try:
        return members(json.loads(data[data.index(b"{"):].replace(b"-nan(ind)", b"null")))
    except (ValueError, RecursionError):
        return None


def gauge(events: list[Event]) -> float | None:
    """The tonnes in the tank, where the game has stated them since they last changed."""
    for event in reversed(events):
        fields = event.fields
        if event.name == "Status":
            if is_own_ships(event):
                return number(members(fields.get("Fuel")).get("FuelMain"))
        elif event.name.startswith(("Refuel", "Shipyard", "Resurrect", "LoadGame")):
            return None
        elif not event.is_ride:
            for key in fields.keys() & {"FuelLevel", "Total", "FuelMain"}:
                return number(fields[key])
    return None


def is_own_ships(status: Event) -> bool:
    return bool(whole(status.fields.get("Flags")) & IN_MAIN_SHIP
                and not whole(status.fields.get("Flags2")) & RIDING)


class Commander:
    def __init__(self) -> None:
        self.history = History()
        self.stars = FoundStars()
        self.arrivals: deque[Arrival] = deque(maxlen=ARRIVALS_MAX)
        self.mark: Mark = ("", 0)
        self.is_playing = self.is_jumping = self.is_crew = self.is_in_arena = False

    @property
    def has_ship(self) -> bool:
        return any(event.name == "Loadout" for event in self.history.events)

    def note(self, name: str, entry: Json | None, mark: Mark) -> None:
        self._note_session(name, members(entry))
        if self.is_crew or self.is_in_arena:
            return
        self.stars.note(name, members(entry))
        event = event_of(name, entry)
        if event is None:
            return
        self.history.add(event)
        self.mark = mark
        self.is_playing = name != "Shutdown"
        if name in ("StartJump", "FSDJump", "LoadGame", "Shutdown"):
            self.is_jumping = members(entry).get("JumpType") == "Hyperspace"
        if event.is_own_arrival:
            self.arrivals.append(Arrival(mark, whole(event.fields["SystemAddress"]),
                                         text(members(entry).get("StarSystem"))))

    def _note_session(self, name: str, entry: Json) -> None:
        """In an Arena match or another's crew, the journal is about some other ship."""
        if name == "LoadGame" and entry:
            self.is_crew = False
            self.is_in_arena = not entry.keys() & {"Ship", "GameMode", "FuelCapacity"}
        elif name == "Music":
            self.is_in_arena |= text(entry.get("MusicTrack")).startswith("CQC")
        elif name in ("JoinACrew", "QuitACrew"):
            self.is_crew = name == "JoinACrew"


class Journal:
    """For one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._start()

    def _start(self) -> None:
        self._commanders: dict[str, Commander] = {}
        self._current = ""
        self._is_live = True
        self._read_to: Mark = ("", 0)

    def read(self) -> Pilot | None:
        """None until some commander has played. Raises OSError."""
        journals = sorted(("".join(match.groups()), path) for path in self.folder.iterdir()
                          if (match := JOURNAL_NAME.fullmatch(path.name)))
        if self._current:
            self._read_on(journals)
        else:
            for count in JOURNAL_COUNTS:
                self._start()
                self._read_on(journals[-count:])
                if count >= len(journals) or self._current and self._commander.has_ship:
                    break
        return self._describe() if self._current else None

    @property
    def _commander(self) -> Commander:
        return self._commanders[self._current]

    def _read_on(self, journals: list[tuple[str, Path]]) -> None:
        for time, path in journals:
            if time < self._read_to[0]:
                continue
            with path.open("rb") as file:
                file.seek(self._read_to[1] if time == self._read_to[0] else 0)
                while line := file.readline(TEXT_MAX_BYTES):
                    if not line.endswith(b"\n") and len(line) < TEXT_MAX_BYTES:
                        break  # The game is still writing it.
                    self._read_to = time, file.tell()
                    self._note(line)

    def _note(self, line: bytes) -> None:
        match = EVENT_NAME.search(line)
        name = match[1].decode() if match else ""
        if name not in FOLLOWED or name == "Scan" and b'"StarType"' not in line:
            return
        entry = parse(line)
        if entry is not None and (version := text(entry.get("gameversion"))):
            self._is_live = not re.search(r"^3\.|alpha|beta", version, re.IGNORECASE)
        if entry is not None and name in ("Commander", "LoadGame"):
            who = text(entry.get("FID") or entry.get("Commander") or entry.get("Name"))
            self._current = f"{who} {'live' if self._is_live else 'other'}"
            self._commanders.setdefault(self._current, Commander())
        if self._current:
            self._commander.note(name, entry, self._read_to)

    def _side_file(self, name: str) -> Json:
        """The game rewrites these in place, so one that is missing or cut short says nothing."""
        try:
            with (self.folder / name).open("rb") as file:
                return parse(file.read(TEXT_MAX_BYTES)) or {}
        except OSError:
            return {}

    def _describe(self) -> Pilot:
        commander = self._commander
        entry = self._side_file("Status.json")
        status = event_of("Status", entry) if entry and not commander.is_in_arena else None
        events = commander.history.with_status(status)
        own = status.fields if status and status in events and is_own_ships(status) else {}

        stars = plotted_stars(self._side_file("NavRoute.json"))
        for id64, star in commander.stars.visited.items():
            stars[id64] = star if "class" in star else stars.get(id64, {}) | star
        classes = commander.stars.target | {id64: star["class"] for id64, star in stars.items()
                                            if "class" in star}
        return Pilot(
            commander=self._current,
            is_live=self._is_live,
            is_playing=commander.is_playing,
            is_jumping=commander.is_jumping,
            is_charging=bool(whole(own.get("Flags2")) & HYPERDRIVE_CHARGING),
            mark=commander.mark,
            events=for_server(events),
            arrivals=tuple(commander.arrivals),
            fuel=gauge(events),
            cargo=number(own.get("Cargo")),
            stars=stars,
            classes=classes)
