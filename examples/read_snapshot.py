"""Prints the systems of a snapshot as JSON lines, with nothing but docs/format.md.

    python3 read_snapshot.py SNAPSHOT

The lines are those of `jetcone export`, except that `permit` is only what the data says: the lists
of locked systems and regions are in the program.
"""

import datetime
import json
import mmap
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

CORNER = (-49985 * 32, -40985 * 32, -24105 * 32)
CLASSES = [None, *"""O B A F G K M A_BlueWhiteSuperGiant B_BlueWhiteSuperGiant F_WhiteSuperGiant
    G_WhiteSuperGiant K_OrangeGiant M_RedGiant M_RedSuperGiant N D DA DAB DAO DAZ DAV DB DBZ DBV DO
    DOV DQ DC DCV DX L T Y TTS AeBe W WN WNC WC WO CS C CN CJ CH CHd MS S H SupermassiveBlackHole X
    RoguePlanet Nebula StellarRemnantNebula""".split()]
COMPANIONS = ("companion_ls", "neutron_ls", "dwarf_ls")
UNCONFIRMED = {"position": 1, "class": 0, "name": 2}
DOUBTED = ("position", "class", "name", *COMPANIONS)
PINNED = {"position": 6, "class": 7, "name": 8, **dict(zip(COMPANIONS, (10, 11, 12))), "permit": 9}


class Block:
    """Reads a sealed block from front to back."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0
        if self.take("I")[0] != zlib.crc32(data[4:]):
            raise ValueError("the snapshot is damaged")

    def take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from("<" + layout, self.data, self.at)
        self.at += struct.calcsize("<" + layout)
        return values

    def bits(self, count: int, width: int) -> list[int]:
        column = int.from_bytes(self.take(f"{(count * width + 7) // 8}s")[0], "little")
        return [column >> i * width & (1 << width) - 1 for i in range(count)]

    def links(self, count: int) -> list[tuple[Any, ...]]:
        self.take(f"{count}Q")
        return [self.take("II") for _ in range(count)]

    def name(self) -> tuple[list[int], int, str]:
        *origin, form, length = self.take("3hBB")
        return origin, form, self.take(f"{length}s")[0].decode()


def spell(name: tuple[list[int], int, str], boxel: list[int], m: int, serial: int) -> str:
    origin, form, text = name
    if form == 0:
        return text
    x, y, z = (at - start & (127 >> m if form == 1 else 127) for at, start in zip(boxel, origin))
    n = x + 128 * y + 16384 * z
    a, b, c = (chr(ord("A") + n // 26**i % 26) for i in range(3))
    return f"{text} {a}{b}-{c} {'abcdefgh'[m]}{f'{n // 17576}-' if n >= 17576 else ''}{serial}"


def systems_of(page: Block) -> Iterator[dict[str, Any]]:
    count, *corner = page.take("8xI3i")
    first_day, extra_count, name_count = page.take("6xH2xHH")
    address_bits, day_bits, flag_bits, name_bits = page.take("4B2x")
    axes = [[start + offset for offset in page.take(f"{count}H")] for start in corner]
    traits = page.take(f"{count}B")
    addresses = page.bits(count, address_bits)
    details = page.bits(count, day_bits + flag_bits + name_bits)
    extras = {row[:2]: row[2] for row in (page.take("BBI") for _ in range(extra_count))}
    names = [page.name() for _ in range(name_count)]

    for i, position in enumerate(zip(*axes)):
        serial, m = divmod(addresses[i], 8)
        rest, day = divmod(details[i], 1 << day_bits)
        name, flags = divmod(rest, 1 << flag_bits)
        if flags >> 4 & 1:
            continue
        x, y, z = boxel = [(at - start) // (320 << m) for at, start in zip(position, CORNER)]
        id64 = serial << 44 - 3 * m | x << 30 - 2 * m | y << 17 - m | z << 3 | m
        date = datetime.date(1970, 1, 1) + datetime.timedelta(first_day + day)
        doubts = extras.get((i, 3), 0)
        yield {
            "id64": id64,
            "name": spell(names[name], boxel, m, serial),
            **{axis: at / 32 for axis, at in zip("xyz", position)},
            "class": CLASSES[traits[i] & 63],
            "scoopable": 1 <= traits[i] & 63 <= 14,
            **{field: extras.get((i, kind)) for kind, field in enumerate(COMPANIONS)},
            "permit": bool(flags >> 3 & 1),
            "updated": date.isoformat() if first_day + day else None,
            "unconfirmed": [fact for fact, bit in UNCONFIRMED.items() if flags >> bit & 1]
            + ["id64"] * (id64 >= 2**55),
            "pinned": [fact for fact, bit in PINNED.items() if flags >> bit & 1],
            "disputed": [fact for bit, fact in enumerate(DOUBTED) if doubts >> 6 + bit & 1],
            "one_source": [fact for bit, fact in enumerate(DOUBTED) if doubts >> bit & 1],
        }


def read_snapshot(folder: Path) -> Iterator[dict[str, Any]]:
    manifest = json.loads((folder / "manifest.json").read_text())
    if manifest["format"] not in (1, 2):
        raise ValueError(f"this reads formats 1 and 2, not {manifest['format']}")
    if manifest["root"] is None:
        return
    root = Block((folder / manifest["root"]).read_bytes())
    pack_count, directory_count = root.take("12xII56x")
    packs = {}
    for index in range(pack_count):
        digest, size = root.take("32sI4x")
        if size > 0:
            with open(folder / f"{digest.hex()}.pack", "rb") as file:
                packs[index] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def page_at(offset: int, pack: int) -> Block:
        size, = struct.unpack_from("<I", packs[pack], offset + 4)
        return Block(packs[pack][offset:offset + size])

    for directory in (page_at(*link) for link in root.links(directory_count)):
        for link in directory.links(*directory.take("8xI")):
            yield from systems_of(page_at(*link))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for system in read_snapshot(Path(sys.argv[1])):
        print(json.dumps(system))
