"""Writes a gzipped galaxy dump whose lines are as fat as Spansh's, from invented data.

The shape is that of a sample of 100 real systems: most lines have a few kB of bodies, two in a
hundred have a megabyte or two of stations, and gzip shrinks the whole by 6.7 times.

    fat_dump.py OUT.json.gz UNPACKED_BYTES
"""

import json
import random
import struct
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

Json = dict[str, object]

STARS = ["M (Red dwarf) Star", "K (Yellow-Orange) Star", "L (Brown dwarf) Star", "Neutron Star"]
ELEMENTS = ["Carbon", "Chromium", "Iron", "Nickel", "Phosphorus", "Sulphur", "Tin", "Vanadium"]
ORBIT = ["orbitalEccentricity", "orbitalInclination", "argOfPeriapsis", "meanAnomaly",
         "ascendingNode", "axialTilt", "surfaceTemperature"]
SYLLABLES = ["al", "ber", "con", "dri", "en", "fu", "gar", "ite", "lo", "mat", "or", "um"]
CORNER_LY = (-49985, -40985, -24105)


class Inventor:
    """Makes up the parts of systems, the same ones every time."""

    def __init__(self) -> None:
        self.rng = random.Random(1)
        self.goods = [self.words(2) for _ in range(380)]
        self.modules = [self.words(2) for _ in range(60)]

    def words(self, count: int) -> str:
        return " ".join("".join(self.rng.choices(SYLLABLES, k=3)).title() for _ in range(count))

    def stamp(self) -> str:
        month, day, hour, minute = (self.rng.randint(1, most) for most in (12, 28, 23, 59))
        return f"2025-{month:02}-{day:02} {hour:02}:{minute:02}:00+00"

    def figure(self, digits: int) -> float:
        return round(self.rng.uniform(0, 360), digits)

    def body(self, system: str, number: int) -> Json:
        is_star = number == 0 or self.rng.random() < 0.3
        stamp = self.stamp()
        body: Json = {
            "id64": number << 55 | 1_000_000, "bodyId": number, "name": f"{system} {number}",
            "type": "Star" if is_star else "Planet",
            "subType": self.rng.choice(STARS) if is_star else "Icy body",
            "distanceToArrival": round(number * self.figure(6), 6),
        }
        if number == 0:
            body["mainStar"] = True
        if not is_star:
            body |= {"isLandable": True, "gravity": self.figure(12), "atmosphereType": None,
                     "volcanismType": "No volcanism", "terraformingState": "Not terraformable",
                     "materials": {element: self.figure(6) for element in ELEMENTS}}
        return body | {key: self.figure(6) for key in ORBIT} | {
            "orbitalPeriod": self.figure(12), "semiMajorAxis": self.figure(12),
            "parents": [{"Star": 0}, {"Null": 1}],
            "timestamps": {"distanceToArrival": stamp, "meanAnomaly": stamp},
            "stations": [], "updateTime": stamp,
        }

    def commodity(self, number: int) -> Json:
        name, price = self.goods[number], self.rng.randrange(100, 90_000)
        return {"name": name, "symbol": name.replace(" ", ""), "category": self.goods[number % 15],
                "commodityId": 128_049_000 + number, "demand": self.rng.randrange(9000),
                "supply": 0, "buyPrice": 0, "sellPrice": price}

    def module(self, number: int) -> Json:
        name, size, grade = self.modules[number // 15], number // 5 % 3 + 1, number % 5
        return {"name": name, "symbol": f"Int_{name.replace(' ', '')}_Size{size}_Class{grade + 1}",
                "moduleId": 128_064_000 + number, "class": size, "rating": "EDCBA"[grade],
                "category": "internal"}

    def some(self, count: int, out_of: int) -> list[int]:
        return sorted(self.rng.sample(range(out_of), count))

    def station(self) -> Json:
        return {
            "name": self.words(2), "id": self.rng.randrange(1 << 32), "updateTime": self.stamp(),
            "distanceToArrival": self.figure(6), "type": "Outpost", "services": self.goods[:20],
            "market": {"commodities": [self.commodity(n) for n in self.some(120, 380)]},
            "outfitting": {"modules": [self.module(n) for n in self.some(200, 900)]},
        }

    def tail(self, bodies: int, stations: int) -> bytes:
        """All of a line that follows its coordinates."""
        name = self.words(2)
        members = {
            "allegiance": None, "government": "None", "security": "Anarchy", "population": 0,
            "bodyCount": bodies, "date": self.stamp(),
            "bodies": [self.body(name, number) for number in range(bodies)],
            "stations": [self.station() for _ in range(stations)],
        }
        return json.dumps(members, separators=(",", ":")).encode()[1:]


@dataclass(frozen=True)
class Piece:
    """Text, and deflate blocks for it that may follow any others."""

    text: bytes
    blocks: bytes

    @staticmethod
    def of(text: bytes) -> "Piece":
        deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return Piece(text, deflater.compress(text) + deflater.flush(zlib.Z_SYNC_FLUSH))


def head(number: int) -> bytes:
    """The start of a line, for a system alone in a boxel of mass code a."""
    boxel = (4900 + number % 200, 4000 + number // 200 % 200, 2400 + number // 40_000)
    id64 = boxel[0] << 30 | boxel[1] << 17 | boxel[2] << 3
    x, y, z = (corner + 10 * index + 3.40625 for corner, index in zip(CORNER_LY, boxel))
    return (f'\t{{"id64":{id64},"name":"Fat {number}",'
            f'"coords":{{"x":{x},"y":{y},"z":{z}}},').encode()


def write(path: Path, unpacked_bytes: int) -> int:
    """Writes one gzip stream that unpacks to at least that many bytes, and counts its systems.

    Compressing gigabytes would take minutes, so a hundred tails are compressed once and used in
    turn. They lie far beyond deflate's window, so inflating gains nothing from that.
    """
    inventor = Inventor()
    shapes = [(1 + n * n // 450, 0) for n in range(98)] + [(40, 20), (60, 40)]
    tails = [Piece.of(inventor.tail(*shape)) for shape in shapes]
    checksum = size = systems = 0

    with path.open("wb") as out:
        def put(piece: Piece) -> None:
            nonlocal checksum, size
            out.write(piece.blocks)
            checksum, size = zlib.crc32(piece.text, checksum), size + len(piece.text)

        out.write(b"\x1f\x8b\x08\0\0\0\0\0\0\x03")
        while systems == 0 or size < unpacked_bytes:
            put(Piece.of((b",\n" if systems else b"[\n") + head(systems)))
            put(tails[systems % len(tails)])
            systems += 1
        put(Piece.of(b"\n]\n"))
        last_block = zlib.compressobj(wbits=-zlib.MAX_WBITS).flush()
        out.write(last_block + struct.pack("<II", checksum, size & 0xFFFFFFFF))
    return systems


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write(Path(sys.argv[1]), int(sys.argv[2]))
