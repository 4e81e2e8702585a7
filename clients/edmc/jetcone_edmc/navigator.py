"""Keeps the journey in step with the game, and decides when to ask the server what."""
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from . import plotting, saving
from .journal import Journal, Mark, Pilot
from .journey import Goal, Journey
from .plotting import Check, NoRoute
from .route import Hop, Route
from .server import Away, Refused, Server, Session
from .settings import Settings
from .worker import Worker

LOOK_EVERY_S = 2  # At the folder, unless EDMC has news sooner.
RETRY_FIRST_S, RETRY_MAX_S = 2, 60
CLOSE_WAIT_S = 2
CORRECTIONS_MAX = 50
HOPS_WATCHED = 100  # For stars of the wrong class.
ANOTHER_SHIP = 0.02  # A change of the range by this share is worth a new route.


class Navigator:
    """For one thread, which calls poll() several times a second. Only close() ever waits."""

    def __init__(self, folder: Path, new_session: Callable[[], Session],
                 logger: logging.Logger) -> None:
        self.settings = Settings()
        self.pilot: Pilot | None = None
        self.journey: Journey | None = None
        self.wish: Goal | None = None  # The journey goes on until this has a route.
        self.check: Check | None = None  # Of the journey as it stands.

        # For the pilot, where they are not empty.
        self.file_fault = self.server_fault = self.replotted_for = ""
        self.refusal = ""  # Why there is no check, or no new route for the journey,
        self.mistake = ""  # and why the latest wish was dropped.

        self.new_session = new_session
        self._folder, self._logger = folder, logger
        self._journal: Journal | None = None
        self._server = Server("", new_session())
        self._disk, self._network = Worker(), Worker()
        self._saved: Journey | None = None
        self._look_at = self._retry_at = 0.0
        self._retry_s = RETRY_FIRST_S
        self._checked: object = None  # The latest questions, so that neither is asked twice.
        self._plotted: object = None

    # What the pilot does.

    def configure(self, settings: Settings, journals: Path | None) -> None:
        if journals != (self._journal and self._journal.folder):
            self._journal = Journal(journals) if journals else None
        if settings != self.settings:
            if replace(settings, server="") != replace(self.settings, server=""):
                self.plot_again()
            self.settings = settings
            self._server = Server(settings.server, self.new_session())
            self._ask_afresh()

    def go(self, stops: list[str], any_order: bool = False) -> None:
        self.wish = Goal(tuple(stops), any_order)
        self._ask_afresh()

    def plot_again(self) -> None:
        self._change(lambda journey: replace(journey, is_outdated=True))

    def skip_stop(self) -> None:
        self._change(Journey.skipping_stop)

    def choose(self, objective: str) -> None:
        self._change(lambda journey: journey.choosing(objective))

    def clear(self) -> None:
        self.journey = self.wish = None
        self._ask_afresh()

    def _change(self, change: Callable[[Journey], Journey]) -> None:
        if self.journey is not None and not self.journey.is_over:
            self.journey = change(self.journey)
        self._ask_afresh()

    def _ask_afresh(self) -> None:
        self.check = self._checked = self._plotted = None
        self.server_fault = self.refusal = self.mistake = self.replotted_for = ""
        self._retry_at, self._retry_s = 0, RETRY_FIRST_S

    # What keeps it going.

    def look(self) -> None:
        """The game has written something."""
        self._look_at = 0

    def poll(self) -> None:
        self._disk.poll()
        self._network.poll()
        if not self._disk.is_busy:
            self._use_disk()
        if not self._network.is_busy and time.monotonic() >= self._retry_at:
            self._use_network()

    @property
    def is_busy(self) -> bool:
        return self._disk.is_busy or self._network.is_busy

    @property
    def is_plotting(self) -> bool:
        return not self.refusal and bool(self.wish or self.danger or self.flown and (
            self.flown.is_astray or self.flown.is_outdated))

    def close(self) -> None:
        self._disk.poll(CLOSE_WAIT_S)
        if not self._disk.is_busy and self._save():
            self._disk.poll(CLOSE_WAIT_S)

    # The game's folder, and the plugin's own.

    def _use_disk(self) -> None:
        if not self._save() and self._journal is not None and time.monotonic() >= self._look_at:
            self._look_at = time.monotonic() + LOOK_EVERY_S
            self._disk.start(self._journal.read, self._follow)

    def _save(self) -> bool:
        if self.pilot is None or self.journey is self._saved:
            return False
        path = saving.path_of(self._folder, self.pilot.commander)
        journey = self._saved = self.journey
        self._disk.start(lambda: saving.save(path, journey), self._log_failure)
        return True

    def _log_failure(self, saved: Future[None]) -> None:
        if error := saved.exception():
            self._logger.error("The route cannot be saved: %s", error)

    def _follow(self, reading: Future[Pilot | None]) -> None:
        try:
            pilot = reading.result()
        except OSError as error:
            self.file_fault = f"The game's journal cannot be read: {error}"
            return
        self.file_fault = ""
        if pilot is None:
            return
        if self.pilot is None or pilot.commander != self.pilot.commander:
            self.journey = self._saved = saving.load(
                saving.path_of(self._folder, pilot.commander), self._logger)
            self._ask_afresh()
        elif pilot.arrived != self.pilot.arrived:
            self.check = self._checked = self._plotted = None
            self.refusal = self.mistake = self.replotted_for = ""
        self.pilot = pilot
        if self.journey is not None and pilot.arrived > self.journey.seen:
            was_over = self.journey.is_over
            self.journey = self.journey.following(pilot.arrivals)
            if was_over and self.journey.is_astray:
                self.journey = None

    # What is known without the server.

    @property
    def flown(self) -> Journey | None:
        return None if self.journey is None or self.journey.is_over else self.journey

    @property
    def spoilt_hops(self) -> list[tuple[Hop, str]]:
        """Those ahead whose star the game shows to be of no use, each with its class."""
        if self.flown is None or self.pilot is None:
            return []
        classes = self.pilot.classes
        return [(hop, classes[hop.id64]) for hop in self.flown.ahead[:-1][:HOPS_WATCHED]
                if classes.get(hop.id64) and hop.is_spoilt_by(classes[hop.id64])]

    @property
    def has_wrong_fuel(self) -> bool:
        """Whether leaving now would put some jump out of reach."""
        journey, pilot = self.flown, self.pilot
        if journey is None or journey.is_astray or pilot is None or pilot.is_jumping:
            return False
        limits = journey.limits.get(journey.hop)
        return limits is not None and pilot.fuel is not None and not limits.allow(pilot.fuel)

    @property
    def danger(self) -> str:
        """Why the route is not to be flown as it is, or nothing."""
        if self.flown is None or self.flown.is_astray:
            return ""
        for hop, star_class in self.spoilt_hops:
            return f"The route counts on the star at {hop.name}, but it is of class {star_class}."
        if self.check is not None and self.check.trouble:
            return self.check.trouble
        if self.has_wrong_fuel and not self.flown.ahead[0].refuels:
            return "With the fuel aboard, some jump ahead is out of reach."
        return ""

    # The server.

    def _use_network(self) -> None:
        pilot, journey = self.pilot, self.flown
        if (pilot is None or not pilot.is_live or pilot.is_jumping or not self.settings.server
                or journey is None and self.wish is None):
            return
        # The gauge moves all the time while the ship scoops, and matters only past a limit.
        fuel = round(pilot.fuel or 0) if self.danger or self.refusal else None
        question = pilot.mark, pilot.cargo, fuel
        if question != self._checked:
            self._checked = question
            ahead = journey.ahead if journey and not journey.is_astray else ()
            self._network.start(partial(plotting.check, self._server, pilot, ahead),
                                partial(self._take_check, question))
        elif self.check is not None:
            self._plot_if_due(self.check, pilot)

    def _take_check(self, question: object, outcome: Future[Check]) -> None:
        if question is not self._checked:
            return
        try:
            self.check = outcome.result()
        except Away as away:
            self._wait_for_server(away)
            return
        except Refused as refusal:
            self.check, self._plotted = None, None
            self.server_fault, self.refusal = "", plotting.sentence(str(refusal))
            return
        self.server_fault = ""
        if self._plotted is None:  # Then it was a check that was refused.
            self.refusal = ""
        if journey := self.flown:
            if self.check.at != journey.at:  # A carrier has moved it with the pilot on foot, say.
                self.journey = journey.arriving(self.check.at)
                self.check = self._checked = None
                return
            if not journey.is_astray:
                self.journey = replace(journey,
                                       limits=dict(enumerate(self.check.limits, journey.hop)))
        if not self.wish and not self._reason_to_replot(self.check):
            self.refusal, self._plotted, self._retry_s = "", None, RETRY_FIRST_S

    def _wait_for_server(self, away: Away) -> None:
        self.server_fault = str(away)
        self._checked = self._plotted = None
        self._retry_at = time.monotonic() + self._retry_s
        self._retry_s = min(2 * self._retry_s, RETRY_MAX_S)

    def _reason_to_replot(self, check: Check) -> str:
        journey = self.flown
        if journey is None:
            return ""
        if journey.is_astray:
            return "You left the route."
        if self.danger:
            return self.danger
        if abs(check.figure("max_range") - journey.route.max_range) > (
                ANOTHER_SHIP * journey.route.max_range):
            return "The ship's range has changed."
        return "You asked for it." if journey.is_outdated else ""

    def _plot_if_due(self, check: Check, pilot: Pilot) -> None:
        reason = ""
        if self.wish is not None:
            goal = self.wish
        elif self.flown is not None and (reason := self._reason_to_replot(check)):
            goal = self._corrected(self.flown.rest)
        else:
            return
        question = goal, check.request
        if question == self._plotted:
            return
        self._plotted = question
        # The best order is found once. A list that was shuffled at each wrong turn is hard to fly.
        request = plotting.request_for(goal, goal.any_order and goal is self.wish, check, pilot,
                                       self.settings)

        def finish(outcome: Future[dict[str, Route]]) -> None:
            if question is self._plotted:  # Otherwise the ship has moved, or the pilot's mind.
                self._take_routes(outcome, goal, check.at, pilot.arrived, reason)

        self._network.start(partial(plotting.plot, self._server, request, goal), finish)

    def _corrected(self, goal: Goal) -> Goal:
        stars = {star["id64"]: star for star in goal.corrections}
        stars |= {hop.id64: hop.star | {"class": shown} for hop, shown in self.spoilt_hops}
        return replace(goal, corrections=tuple(stars.values())[-CORRECTIONS_MAX:])

    def _take_routes(self, outcome: Future[dict[str, Route]], goal: Goal, start: int, seen: Mark,
                     reason: str) -> None:
        try:
            offers = outcome.result()
        except Away as away:
            self._wait_for_server(away)
            return
        except NoRoute as refusal:
            if self.wish is None:
                self.refusal = str(refusal)
            else:
                self.mistake, self.wish = str(refusal), None
            return
        before = self.journey
        objective = before.objective if before else "jumps"
        self.journey = Journey(goal, offers, objective, start, seen).arriving(start)
        self.wish = self.check = self._checked = None
        self.refusal = ""
        self.replotted_for = "" if before and before.is_outdated else reason
        self._retry_s = RETRY_FIRST_S
