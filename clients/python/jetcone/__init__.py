"""The stars of Elite Dangerous: look-ups, routes and data frames, from a store or a server.

    galaxy = jetcone.open("/var/lib/jetcone")    # or jetcone.connect("http://localhost:8080")
    galaxy.route("Sol", "Colonia", ship="mandalay")["jumps"]
    polars.DataFrame(galaxy.systems(classes="N", columns=["x", "y", "z"]))
"""

import os

from ._errors import Error, Unreachable
from ._galaxy import Galaxy
from ._library import VERSION
from ._replies import (Change, Changes, Found, Fuel, FuelStop, Hop, Leg, Location, Nearby,
                       Neighbour, Route, Synced, System)
from ._server import Server
from ._store import Store
from ._systems import Systems

__all__ = ["Change", "Changes", "Error", "Found", "Fuel", "FuelStop", "Galaxy", "Hop", "Leg",
           "Location", "Nearby", "Neighbour", "Route", "Synced", "System", "Systems", "Unreachable",
           "connect", "open"]
__version__ = VERSION


def open(folder: str | os.PathLike[str], *, threads: int = 0, plot_memory: int = 0) -> Galaxy:
    """A data folder, with or without a server on it, or a snapshot. Neither is ever changed.

    One route may use that many threads and bytes: by default, the cores and 256 MiB.
    """
    return Galaxy(Store(folder, threads, plot_memory))


def connect(url: str, *, timeout: float = 120) -> Galaxy:
    """A server. The URL may have a path, and `user:password@` for a proxy in front.

    A call fails once the server has been silent for `timeout` seconds.
    """
    return Galaxy(Server(url, timeout))
