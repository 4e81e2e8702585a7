"""Flies the EDMC plugin's logic, with the game's folder and a real server but without EDMC."""
import logging
import sys

import requests

from game import Game, arrival, load_game
from harness import ROOT, wait_for

sys.path.append(str(ROOT / "clients" / "edmc"))
from jetcone_edmc.display import describe  # noqa: E402
from jetcone_edmc.navigator import Navigator  # noqa: E402
from jetcone_edmc.settings import Settings  # noqa: E402

# Its range is 4800 / (95 + load), and a full burn of 5 t takes it 40 ly on a full tank of 25 t.
SHIP = {
    "event": "Loadout", "Ship": "asp", "ShipID": 3, "ShipName": "Jameson's Pride",
    "ShipIdent": "JAM-01", "UnladenMass": 95.0, "MaxJumpRange": 48.0, "CargoCapacity": 64,
    "FuelCapacity": {"Main": 25.0, "Reserve": 0.5},
    "Modules": [{"Slot": "FrameShiftDrive", "Item": "int_hyperdrive_size5_class5", "On": True},
                {"Slot": "Slot01_Size6", "Item": "int_fuelscoop_size4_class5", "On": True}],
}


class Wire(requests.Session):
    """Records what is sent, and can be cut."""

    def __init__(self):
        super().__init__()
        self.trust_env = False
        self.sent, self.is_cut = [], False

    def request(self, method, url, **options):
        if self.is_cut:
            raise requests.ConnectionError("cut")
        self.sent.append((url.rsplit("/", 1)[1], options["json"]))
        return super().request(method, url, **options)

    def bodies(self, name):
        return [body for path, body in self.sent if path == name]


class Cockpit:
    """Each action waits until the plugin has nothing left to do, and returns what it shows."""

    def __init__(self, folder, url, records):
        self.folder, self.url = folder, url
        self.records = {record["name"]: record for record in records}
        self.game, self.wire = Game(folder / "journals"), Wire()
        self.navigator = None

    def start(self, **settings):
        if self.navigator:
            self.navigator.close()
        self.navigator = Navigator(self.folder, lambda: self.wire, logging.getLogger("plugin"))
        return self.configure(**settings)

    def configure(self, **settings):
        self.navigator.configure(Settings(**{"server": self.url, **settings}), self.game.path)
        return self.settle()

    def settle(self):
        def is_idle():
            self.navigator.poll()
            return not self.navigator.is_busy

        wait_for(is_idle)
        self.navigator.look()
        wait_for(is_idle)
        return describe(self.navigator)

    def board(self, name, fuel=25.0, ship=SHIP):
        self.game.log({"event": "Commander", "Name": "Jameson", "FID": "F1234567"},
                      {**load_game(fuel, 25.0), "FID": "F1234567", "ShipID": 3, "Ship": "Asp",
                       "ShipName": ship["ShipName"], "Group": "Jameson's friends"},
                      arrival(self.records[name], "Location"), ship)
        return self.start()

    def log(self, *events):
        self.game.log(*events)
        return self.settle()

    def jump(self, name, fuel):
        return self.log(arrival(self.records[name], FuelLevel=fuel))

    def go(self, *stops, any_order=False):
        self.navigator.go(list(stops), any_order)
        return self.settle()

    def do(self, action, *arguments):
        getattr(self.navigator, action)(*arguments)
        return self.settle()

    @property
    def ahead(self):
        return [hop.name for hop in self.navigator.journey.ahead]
