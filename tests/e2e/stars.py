"""Invented systems, as dump records and as EDDN messages."""
import datetime
import zlib

CORNER = (-49985, -40985, -24105)
SCHEMAS = "https://eddn.edcd.io/schemas/"
SUBTYPES = {
    "G": "G (White-Yellow) Star",
    "K": "K (Yellow-Orange) Star",
    "M": "M (Red dwarf) Star",
    "T": "T (Brown dwarf) Star",
    "N": "Neutron Star",
    "DA": "White Dwarf (DA) Star",
}


def address(position, serial, mass_code=3):
    """The id64 of that serial number in the boxel around the position."""
    x, y, z = (int((at - corner) // (10 << mass_code)) for at, corner in zip(position, CORNER))
    bits = serial
    for value, width in ((x, 14), (y, 13), (z, 14)):
        bits = bits << (width - mass_code) | value
    return bits << 3 | mass_code


def system(name, x, y=0, z=0, star=None, companions=(), date="2024-01-01 00:00:00+00", id64=None):
    """A record of Spansh's galaxy dump. Companions are pairs of class and distance in ls."""
    stars = ([(star, 0)] if star else []) + list(companions)
    return {
        "id64": id64 or address((x, y, z), zlib.crc32(name.encode()) % 2**20),
        "name": name,
        "coords": {"x": x, "y": y, "z": z},
        "date": date,
        "bodies": [{"type": "Star", "subType": SUBTYPES[code], "distanceToArrival": ls,
                    "mainStar": ls == 0} for code, ls in stars],
    }


def envelope(message, schema="journal/1"):
    now = datetime.datetime.now(datetime.timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {
        "$schemaRef": SCHEMAS + schema,
        "header": {"uploaderID": "test", "softwareName": "tests", "softwareVersion": "1",
                   "gameversion": "4.0.0.1904", "gatewayTimestamp": now},
        "message": {"timestamp": now, **message},
    }


def sent_by(sender, message):
    """The same message from NAME/VERSION."""
    name, version = sender.rsplit("/", 1)
    return {**message,
            "header": {**message["header"], "softwareName": name, "softwareVersion": version}}


def place(record):
    return {"StarSystem": record["name"], "SystemAddress": record["id64"],
            "StarPos": [record["coords"][axis] for axis in "xyz"]}


def jump(record):
    """A pilot arrives in the system."""
    return envelope({"event": "FSDJump", **place(record)})


def scan(record, star, ls=0):
    """A pilot scans its arrival star, or a companion that far away."""
    return envelope({"event": "Scan", **place(record), "StarType": star, "BodyID": int(ls > 0),
                     "BodyName": record["name"] + (" B" if ls else ""),
                     "DistanceFromArrivalLS": ls})
