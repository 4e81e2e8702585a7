"""Asks again what Spansh once answered, over just the stars of that answer, and compares.

    python3 bench/spansh_replay.py --build build RESULT.json...

Each file is a saved reply of the galaxy or fleet carrier plotter. The exit status is 1 if one of
our routes is longer, or burns other fuel than Spansh's on the same jump with the same load.

Older results count the reservoir as mass, which the game does not. To replay one on its own terms,
give --reservoir-has-mass.
"""
import argparse
import json
import re
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
from pathlib import Path
from typing import Any

Json = dict[str, Any]
TOLERANCE_T = 1e-4


def dump_record(row: Json) -> Json:
    """A row does not say how far its stars are, so where it has two, the fuel is put at 1 ls."""
    kinds = [kind for flag, kind in (("has_neutron", "Neutron Star"),
                                     ("is_scoopable", "K (Yellow-Orange) Star")) if row.get(flag)]
    return {"id64": int(row["id64"]), "name": row["name"],
            "coords": {axis: row[axis] for axis in "xyz"},
            "bodies": [{"type": "Star", "subType": kind, "distanceToArrival": ls,
                        "mainStar": ls == 0} for ls, kind in enumerate(kinds)]}


def plot(url: str, path: str, form: Json) -> list[Json]:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    body = urllib.parse.urlencode(form, doseq=True).encode()
    reply = json.load(opener.open(url + path, body))
    while reply["status"] == "queued":
        reply = json.load(opener.open(f"{url}/api/results/{reply['job']}"))
    rows: list[Json] = reply["result"]["jumps"]
    return rows


def replot(jetcone: Path, form: Json, rows: list[Json], data: str) -> list[Json]:
    dump = ",\n".join(json.dumps(dump_record(row)) for row in rows)
    subprocess.run([jetcone, "import", "-", "--data", data], input=f"[\n{dump}\n]\n".encode(),
                   check=True, capture_output=True)
    with subprocess.Popen([jetcone, "serve", "--data", data, "--listen", "0"],
                          stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stderr or []
                       if (found := re.search(r"http://\S+", line)))
            plotter = "fleetcarrier" if "destinations" in form else "generic"
            return plot(url, f"/api/{plotter}/route", form)
        finally:
            server.terminate()


def burns(rows: list[Json]) -> dict[tuple[str, str, float], float]:
    """The fuel for each jump, by its ends and the load that it left with."""
    return {(a["name"], b["name"], round(a["fuel_in_tank"], 3)): b["fuel_used"]
            for a, b in zip(rows, rows[1:])}


def compare(jetcone: Path, path: Path, reservoir_has_mass: bool) -> bool:
    reply = json.loads(path.read_text(encoding="utf-8-sig"))
    form = {**reply.get("parameters", {}), **reply["result"]}
    theirs = form.pop("jumps")
    form = {"source": theirs[0]["name"], "destination": theirs[-1]["name"],
            **{name: value for name, value in form.items() if value is not None}}
    if reservoir_has_mass:
        form["internal_tank_size"] = 0
    with tempfile.TemporaryDirectory() as data:
        ours = replot(jetcone, form, theirs, data)

    our_burns = burns(ours)
    errors = [abs(our_burns[jump] - burn) for jump, burn in burns(theirs).items()
              if jump in our_burns]
    worst = max(errors, default=float("inf"))
    print(f"{path.name}: {len(ours) - 1} jumps against Spansh's {len(theirs) - 1}; "
          f"on the {len(errors)} flown alike, the fuel differs by at most {worst:.2g} t")
    return len(ours) <= len(theirs) and worst <= TOLERANCE_T


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("results", nargs="+", type=Path)
    parser.add_argument("--reservoir-has-mass", action="store_true")
    options = parser.parse_args()
    agreed = [compare(options.build / "jetcone", path, options.reservoir_has_mass)
              for path in options.results]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
