"""What the pilot can set."""
from dataclasses import dataclass

WHAT_IS_SENT = (
    "While you plot or fly a route, the server is told:\n"
    "• the system that you are in, your stops, and what you type as a destination\n"
    "• your ship's model and modules, and its fuel, cargo tonnage and charge\n"
    "• the latest jumps, refuels, refits and logins, without their times or places\n"
    "• any star on the route that the game shows to be of another class\n\n"
    "It sees your IP address. It is never told your commander's name or ID, or your ship's name.")


@dataclass(frozen=True)
class Settings:
    server: str = ""
    send_stars: bool = True
    neutrons: bool = True
    white_dwarfs: bool = False
    injections: bool = False


SWITCHES = {
    "neutrons": "Supercharge at neutron stars",
    "white_dwarfs": "Supercharge at white dwarfs",
    "injections": "Use FSD injections where there is no other way (materials are not checked)",
    "send_stars": "Send the stars that I have found, so that routes can use them:\n"
                  "up to 1,000 systems that I visited of late or plotted in the galaxy map",
}
