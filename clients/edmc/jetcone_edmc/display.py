"""What the pilot is told, as text."""
import math
from dataclasses import dataclass, field

from .journey import Journey
from .navigator import Navigator
from .values import amount, text, texts

OBJECTIVES = {"jumps": "Fewest jumps", "time": "Fastest"}
WARNINGS_MAX = 4
FULL = 0.97  # Of the tank.


@dataclass
class Display:
    next_system: str = ""  # For the clipboard. There is none that is not safe to jump to.
    action: str = ""
    progress: str = ""
    alert: str = ""
    is_urgent: bool = False
    notes: list[str] = field(default_factory=list)
    offers: dict[str, str] = field(default_factory=dict)  # By objective.


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def lasting(seconds: float) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def tonnes_up(tonnes: float) -> str:
    return f"{math.ceil(tonnes * 10) / 10:.1f} t"


def offer(journey: Journey, objective: str) -> str:
    route = journey.offers[objective]
    return (f"{'●' if objective == journey.objective else '○'} {OBJECTIVES[objective]}: "
            f"{counted(route.jumps, 'jump')}, {lasting(route.seconds)}")


def action(navigator: Navigator, journey: Journey) -> str:
    """The hop's instructions that are still to do. Fuel is the first, and a boost the last."""
    hop, limits = journey.ahead[0], journey.limits.get(journey.hop)
    pilot, check = navigator.pilot, navigator.check
    steps = list(texts(hop.fields["instructions"]))
    if check and check.request.get("supercharged") == hop.fields["boost"]:
        del steps[-1:]
    if steps and hop.refuels:
        if navigator.has_wrong_fuel and limits and limits.least:
            steps[0] += f" (you need {tonnes_up(limits.least)})"
        elif pilot and amount(pilot.fuel) >= FULL * amount(hop.fields["fuel"]):
            del steps[0]
    words = ", then ".join([*steps, "jump"])
    return f"{words[0].upper()}{words[1:]}."


def progress(journey: Journey) -> str:
    ahead, stops = journey.ahead, journey.route.stops
    left = counted(len(ahead) - 1, "jump")
    refuel = next((jumps for jumps, hop in enumerate(ahead) if jumps and hop.refuels), 0)
    fuel = (f"Next refuel in {counted(refuel, 'jump')}." if refuel else
            "This is the last refuel." if ahead[0].refuels else "No more refuels.")
    words = f"{left} and {lasting(journey.route.seconds - ahead[0].elapsed_s)} left. {fuel}"
    stop, total = stops[journey.pending[0]], journey.goal.passed_before + len(stops)
    if total == 1:
        return f"To {stop.asked}: {words}"
    return (f"{words}\nStop {journey.rest.passed_before + 1} of {total}, {stop.asked}, "
            f"in {counted(stop.hop - journey.hop, 'jump')}.")


def describe_end(journey: Journey) -> Display:
    route = journey.route
    if journey.is_outdated:
        return Display(action="No stop is left.")
    if route.short_by_ly > 0 and not journey.is_astray:
        return Display(route.stops[-1].asked,
                       f"The known stars end here, about {route.short_by_ly:.0f} ly short. "
                       "Plot the rest in the galaxy map.")
    return Display(action="You have arrived.")


def describe_astray(navigator: Navigator, journey: Journey) -> Display:
    here = navigator.pilot.stars.get(journey.at) if navigator.pilot else None
    if here is None or not (navigator.server_fault or navigator.refusal):
        return Display(alert="You are off the route.")
    hop, distance_ly = journey.way_back(here)
    return Display(alert=f"You are off the route. Its nearest system is {hop.name}, "
                         f"{distance_ly:.1f} ly away, and the fuel for that is not checked.")


def describe_flight(navigator: Navigator, journey: Journey) -> Display:
    if navigator.danger:
        return Display(progress=progress(journey), alert=f"Do not jump. {navigator.danger}",
                       is_urgent=True)
    shown = Display(journey.ahead[1].name, action(navigator, journey), progress(journey))
    if navigator.has_wrong_fuel and navigator.pilot and navigator.pilot.is_charging:
        shown.alert = "Cancel the jump and scoop: this fuel will not last to the next refuel."
        shown.is_urgent = True
    if navigator.replotted_for:
        shown.notes.append(f"{navigator.replotted_for} This is a new route.")
    if journey.hop and any(journey.route.stops[index].hop == journey.hop
                           for index in journey.passed):
        shown.notes.append("This is one of your stops.")
    if warning := text(journey.ahead[0].fields["warning"]):
        shown.notes.append(warning)
    if journey.is_at_start:
        shown.notes += journey.route.warnings[:WARNINGS_MAX]
        shown.offers = {objective: offer(journey, objective) for objective in OBJECTIVES}
    if navigator.check and navigator.check.fuel_is_assumed:
        shown.notes.append("The game has not said how much fuel you have. A full tank is assumed.")
    return shown


def obstacle(navigator: Navigator) -> str:
    """What keeps the plugin from working at all."""
    if not navigator.settings.server:
        return "Give a server's address in File > Settings > jetcone."
    if navigator.file_fault:
        return navigator.file_fault
    if navigator.pilot is None:
        return "Waiting for the game's journal. Its folder is in File > Settings > Configuration."
    return "" if navigator.pilot.is_live else "Routes are only for the live galaxy."


def describe(navigator: Navigator) -> Display:
    journey = navigator.journey
    if journey is None:
        shown = Display()
    elif journey.is_over:
        shown = describe_end(journey)
    elif journey.is_astray:
        shown = describe_astray(navigator, journey)
    else:
        shown = describe_flight(navigator, journey)

    shown.alert = " ".join(filter(None, (shown.alert, navigator.refusal, navigator.mistake)))
    if words := obstacle(navigator):
        shown.notes.append(words)
    elif navigator.server_fault:
        shown.notes.append(f"{navigator.server_fault} Trying again." + (
            " Until then, a change of ship or cargo is not checked." if shown.next_system else ""))
    elif navigator.is_plotting:
        shown.notes.append("Plotting...")
    return shown
