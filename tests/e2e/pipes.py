"""What a data pipeline does with a store: export it, and keep a copy current."""
import json

from harness import Store, wait_for
from stars import address, envelope, jump, place, scan, system

ODD_NAMES = ["Plain", "=1+1", "-2", "@SUM(A1)", " +3", "a;=b", "\t=tab", 'Say "hi", \\', "end ",
             "two\nlines", "three\r\n\"\rlines\n", "Ünï \u2028 🚀", "\x01\x7f", "\"" * 255]


def lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def exported(store, *flags):
    """The systems, by id64."""
    return {system["id64"]: system for system in lines(store.run("export", *flags).out)}


def apply(systems, changes):
    for change in changes:
        if "removed" in change:
            systems.pop(change["removed"], None)
        else:
            systems[change["system"]["id64"]] = change["system"]
    return systems


def cursor_of(store):
    return store.json("status")["cursor"]


def shifted(cursor, by):
    history, number = cursor.split("-")
    return f"{history}-{int(number) + by}"


def correct(store, *corrections, **options):
    text = "".join(json.dumps(correction) + "\n" for correction in corrections)
    return store.run("correct", "-", input=text.encode(), **options)


def fill_with_oddities(store, serve, relay, *flags):
    """Gives the store a record of every kind, some of them pending. Returns its server."""
    rich = system("Rich", -20.03125, 0.5, -0.96875, "DA", [("K", 9), ("N", 10**8), ("DA", 1501)])
    pinned, gone = system("Pinned", 40, star="G"), system("Gone", 50)
    store.add([
        *(system(name, i) for i, name in enumerate(ODD_NAMES)), rich, pinned, gone,
        system("Sol", 0, star="G", id64=10477373803),
        system("Eol Prou RS-T d3-94", -9530.5, -910.28125, 19808.125, id64=3238296097059),
        system("Col 285 Sector AB-C d14-7", 60, id64=address((60, 0, 0), 7)),
        system("In a locked region", -43, 155, 37500),
        system("Far corner", -49985, -40985, -24105),
        {**system("Undated", 70), "date": None},
        {**system("Locked", 80), "needsPermit": True}])
    store.run("import", "-", input=b"name,x,y,z,class\nStand-in,90.125,1,1,K\n")

    server = serve(store, "--compact-every", "never", *flags, relay=relay)
    plotted = system("Plotted", 100)
    server.hear(relay, scan(system("Scanned", 110), "N"), jump(system("Jumped", 120)), envelope(
        {"event": "NavRoute", "Route": [{**place(plotted), "StarClass": "M"}]}, "navroute/1"),
        scan(rich, "K"))
    correct(store, {"id64": pinned["id64"], "class": "N", "name": "Renamed", "x": 41, "y": 0,
                    "z": 0, "companion_ls": 7, "neutron_ls": None, "dwarf_ls": 8, "permit": True},
            {"id64": 10477373803, "permit": False})
    store.run("forget", gone["id64"])
    return server


def snapshot(store, path, *flags):
    store.run("snapshot", path, *flags)
    return Store(path)


def manifest_of(taken):
    return json.loads((taken.path / "manifest.json").read_text())


def share(like=None):
    """The flags of a primary, on a free port or where an earlier one listened."""
    return "--share-snapshots", "--listen", like.url.removeprefix("http://") if like else 0


def await_level(replica, primary):
    cursor = primary.get("/v1/status")["cursor"]
    wait_for(lambda: replica.get("/v1/status")["cursor"] == cursor, "the replica")
