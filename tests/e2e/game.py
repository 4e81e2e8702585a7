"""A journal folder, written as the game would write it."""
import json

from stars import place, system

TODAY = "Journal.2024-05-02T100000.01.log"
STREET = [system(f"Street {number}", number * 20, star="K") for number in range(16)]
OUTPOST = system("Outpost", -25)
SECRET = "Jameson"
LOADOUT = {
    "event": "Loadout", "Ship": "asp", "ShipName": SECRET, "UnladenMass": 400.0,
    "MaxJumpRange": 45.0, "FuelCapacity": {"Main": 32.0, "Reserve": 0.63},
    "Modules": [{"Slot": "FrameShiftDrive", "Item": "int_hyperdrive_size5_class5", "On": True},
                {"Slot": "Slot01_Size6", "Item": "int_fuelscoop_size6_class5", "On": True}],
}


def line(event):
    return json.dumps({"timestamp": "2024-05-02T10:00:00Z", **event}) + "\r\n"


def load_game(fuel=32.0, tank=32.0):
    return {"event": "LoadGame", "Commander": SECRET, "FuelLevel": fuel, "FuelCapacity": tank}


def arrival(record, event="FSDJump", **more):
    return {"event": event, **place(record), **more}


def scanned(record, star, ls=0.0):
    return {"event": "Scan", "SystemAddress": record["id64"], "StarSystem": record["name"],
            "BodyName": record["name"], "StarType": star, "DistanceFromArrivalLS": ls}


def plotted(*records):
    return "\ufeff" + line({"event": "NavRoute",
                            "Route": [{**place(record), "StarClass": "M"} for record in records]})


class Game:
    """Writes a journal folder."""

    def __init__(self, path):
        self.path = path
        path.mkdir()

    def write(self, text, name=TODAY):
        with open(self.path / name, "a", newline="") as file:
            file.write(text)

    def log(self, *events, name=TODAY):
        self.write("".join(map(line, events)), name)

    def status(self, fuel, flags=1 << 24):
        (self.path / "Status.json").write_text(line(
            {"event": "Status", "Flags": flags, "Fuel": {"FuelMain": fuel}, "Cargo": 7.0}))
