import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from dump_host import DumpHost
from harness import Relay, Server, Store

pytest_plugins = ["browser"]

# A shell's background job ignores SIGINT, and would pass that on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def folder():
    """A temporary folder whose path is short enough for a socket."""
    path = Path(tempfile.mkdtemp(prefix="jetcone-"))
    yield path
    shutil.rmtree(path)


@pytest.fixture
def store(folder):
    return Store(folder / "data")


@pytest.fixture
def relay():
    relay = Relay()
    yield relay
    relay.close()


@pytest.fixture
def host():
    host = DumpHost()
    yield host
    host.close()


@pytest.fixture
def serve(folder):
    """Starts servers. Any that the test leaves running must stop cleanly."""
    servers = []

    def start(store, *flags, relay=None, **options):
        if relay:
            flags += ("--relay", relay.endpoint)
        servers.append(Server(store, folder / f"server-{len(servers)}.log", *flags, **options))
        servers[-1].wait_until_up()
        if relay:
            relay.await_subscriber()
        return servers[-1]

    yield start
    endings = [server.stop(signal.SIGTERM) for server in servers
               if server.process.returncode is None]
    assert not any(endings), [server.log.read_text() for server in servers]
