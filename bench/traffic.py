"""EDDN traffic about a store's own systems, in the real feed's proportions and sizes."""

import json
import random
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import json_lines

Json = dict[str, Any]
CLASSES = "MMMMMKKKGGFFABLTN"
PROGRAMS = ["Bench's Main Connector [Windows]"] * 5 + ["Bench's Second Tool"] * 2 + ["Bench"]


class Traffic:
    """An endless mix: 37% Scans, 9% FSDJumps, 4% NavRoutes, and the rest mostly markets and
    signals. A pilot's messages cluster in one system, and a third of the systems are new."""

    def __init__(self, build: Path, store: Path, systems: int) -> None:
        day = json_lines([build / "bench/day", store, str(systems * 4 // 3), "1"])
        self.luck = random.Random(1)
        self.known = day[1::2]
        self.places = iter(self.luck.sample(day[0::4] + self.known, systems - 2))
        self.here, self.program = next(self.places), PROGRAMS[0]
        self.stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self.goods = [{"name": f"commodity{i}", "buyPrice": self.luck.randrange(9000),
                       "sellPrice": self.luck.randrange(9000), "meanPrice": i * 37,
                       "demand": self.luck.randrange(90000), "demandBracket": 2, "stock": 0,
                       "stockBracket": 0} for i in range(70)]

    def frame(self, schema: str, message: Json, sender: str | None = None) -> bytes:
        return zlib.compress(json.dumps({
            "$schemaRef": "https://eddn.edcd.io/schemas/" + schema,
            "header": {"uploaderID": f"{self.luck.getrandbits(160):040x}",
                       "softwareName": sender or self.program,
                       "softwareVersion": "1.0", "gameversion": "4.0.0.1904",
                       "gatewayTimestamp": self.stamp},
            "message": {"timestamp": self.stamp, "horizons": True, "odyssey": True, **message},
        }).encode())

    @staticmethod
    def place(system: Json, name_key: str = "StarSystem") -> Json:
        return {name_key: system["name"], "SystemAddress": system["id64"],
                "StarPos": list(system["coords"].values())}

    def figures(self, count: int) -> Json:
        return {f"OrbitalFigure{i}": round(self.luck.random() * 1e4, 6) for i in range(count)}

    def jump_to(self, system: Json) -> bytes:
        factions = [{"Name": f"Faction {i}", "FactionState": "None", "Government": "Democracy",
                     "Influence": round(self.luck.random(), 6), "Allegiance": "Independent"}
                    for i in range(self.luck.choice((0, 0, 7, 7)))]
        return self.frame("journal/1", {"event": "FSDJump", **self.place(system),
                                        **self.figures(8), "Factions": factions})

    def jump(self) -> bytes:
        self.here, self.program = next(self.places), self.luck.choice(PROGRAMS)
        return self.jump_to(self.here)

    def scan(self) -> bytes:
        kind = self.luck.random()
        body = ({"StarType": self.luck.choice(CLASSES)} if kind < 0.35
                else {"PlanetClass": "Icy body"})
        return self.frame("journal/1", {
            "event": "Scan", **self.place(self.here), **body, **self.figures(20), "BodyID": 1,
            "BodyName": self.here["name"] + " A", "Parents": [{"Null": 0}],
            "DistanceFromArrivalLS": 0 if kind < 0.22 else self.luck.random() * 5000})

    def route(self) -> bytes:
        return self.frame("navroute/1", {"event": "NavRoute", "Route": [
            {**self.place(system), "StarClass": CLASSES[system["id64"] % len(CLASSES)]}
            for system in self.luck.choices(self.known, k=self.luck.randint(2, 28))]})

    def honk(self) -> bytes:
        return self.frame("fssdiscoveryscan/1", {
            "event": "FSSDiscoveryScan", **self.place(self.here, "SystemName"), "BodyCount": 9,
            "NonBodyCount": 0})

    def dock(self) -> bytes:
        return self.frame("journal/1", {"event": "Docked", **self.place(self.here),
                                        **self.figures(16), "StationName": "Port"})

    def signals(self) -> bytes:
        return self.frame("fsssignaldiscovered/1", {
            "event": "FSSSignalDiscovered", **self.place(self.here),
            "signals": [{"SignalName": f"Signal {i}", "IsStation": False, "timestamp": self.stamp}
                        for i in range(self.luck.randint(1, 12))]})

    def market(self) -> bytes:
        return self.frame("commodity/3", {"systemName": self.here["name"], "stationName": "Port",
                                          "marketId": 1, "commodities": self.goods})

    def __iter__(self) -> Iterator[bytes]:
        makers = (self.scan, self.jump, self.route, self.honk, self.dock, self.signals, self.market)
        while True:
            yield self.luck.choices(makers, (37, 9, 4, 17, 10, 18, 5))[0]()
