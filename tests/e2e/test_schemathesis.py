"""Requests that schemathesis makes up from the served OpenAPI document."""
import os
import subprocess
import sys
from pathlib import Path

from stars import system
from test_schemas import PATHS

HERE = Path(__file__).parent


def test_schemathesis_finds_no_fault(store, serve, folder):
    # The document's examples name the two ends, so that some requests get as far as a route.
    store.add([system("Sol", 0, star="G"), system("Jet", 30, star="N"), system("Twin", 60),
               system("Twin", 90, star="K"), system("Colonia", 120, star="K")])
    server = serve(store, "--listen", 0, "--share-snapshots")
    done = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "--config-file", HERE / "schemathesis.toml",
         "run", server.url + "/openapi.json"],
        cwd=folder, env={**os.environ, "PYTHONPATH": HERE}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    operations = sum(len(methods) for path, methods in PATHS.items() if path != "/openapi.json")
    assert f"Tested: {operations}\n" in done.stdout
    assert server.metrics()["jetcone_route_seconds_count"] > 50
