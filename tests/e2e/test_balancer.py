"""A primary and two replicas behind a real nginx, with deploy/nginx-replicas.conf."""
import http.client
import json
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import PATIENCE_S, Store, wait_for
from lanes import SHIP, SYSTEMS, lane_y
from nginx import fronting
from pipes import await_level, cursor_of, share
from stars import jump, system

REQUESTS = [{"from": f"{lane} 0", "to": f"{lane} {end}", "ship": SHIP}
            for lane, end in (("Line", 12), ("Dry", 8), ("Jet", 6), ("Fork", 2), ("Gap", 2))]


class Cluster:
    def __init__(self, primary, replicas, address):
        self.primary, self.replicas, self.address = primary, replicas, address
        self.url = "http://%s:%d" % address

    def ask(self, path, body=None, status=200):
        connection = http.client.HTTPConnection(*self.address, timeout=PATIENCE_S)
        connection.request("POST" if body else "GET", path, body and json.dumps(body))
        with connection.getresponse() as response:
            reply = json.load(response)
        connection.close()
        assert response.status == status, reply
        return reply

    def level(self):
        for replica in self.replicas:
            await_level(replica, self.primary)


def plots_of(server):
    metrics = server.request("GET", "/metrics").body.decode()
    return int(re.search(r"^jetcone_route_seconds_count (\d+)", metrics, re.MULTILINE)[1])


def timeless(route):
    return {**route, "plan_ms": None}


@pytest.fixture
def cluster(store, serve, relay, folder):
    store.add(SYSTEMS)
    primary = serve(store, *share(), relay=relay)
    replicas = [serve(Store(folder / name), "--replica-of", primary.url, "--listen", 0)
                for name in ("a", "b")]
    with fronting(folder, "nginx-replicas.conf", primary, *replicas) as address:
        cluster = Cluster(primary, replicas, address)
        cluster.primary.hear(relay, jump(system("Bridge", 27, lane_y("Gap"))),
                             jump(system("Second bridge", 82, lane_y("Gap"))))
        cluster.level()
        yield cluster


def test_every_server_gives_the_same_routes_at_the_same_cursor(cluster, store):
    cluster.replicas[0].post("/v1/compact")
    for request in REQUESTS * 2:
        route = timeless(cluster.ask("/v1/route", request))
        assert route["cursor"] == cursor_of(store)
        for server in cluster.primary, *cluster.replicas:
            assert timeless(server.post("/v1/route", request)) == route
    assert route["hops"][1]["name"] == "Bridge"

    # Each was asked directly as often. Only the replicas were asked through nginx too.
    assert plots_of(cluster.primary) == 2 * len(REQUESTS)
    assert all(plots_of(replica) > 2 * len(REQUESTS) for replica in cluster.replicas)


def test_no_request_fails_while_replicas_are_killed_and_come_back(cluster, serve):
    over, answered = threading.Event(), []

    def keep_asking(request):
        expected = timeless(cluster.primary.post("/v1/route", request))
        while not over.is_set():
            assert timeless(cluster.ask("/v1/route", request)) == expected
            answered.append(cluster.ask("/v1/systems/Bridge"))

    def await_traffic(server):
        enough = plots_of(server) + 20
        wait_for(lambda: plots_of(server) > enough or any(pilot.done() for pilot in pilots))

    first, second = cluster.replicas
    with ThreadPoolExecutor(len(REQUESTS)) as pool:
        pilots = [pool.submit(keep_asking, request) for request in REQUESTS]
        try:
            await_traffic(first)
            first.stop(signal.SIGKILL)
            await_traffic(second)
            second.stop(signal.SIGKILL)
            await_traffic(cluster.primary)
            await_traffic(serve(first.store, "--replica-of", cluster.primary.url,
                                "--listen", first.url.removeprefix("http://")))
        finally:
            over.set()
    assert [pilot.exception() for pilot in pilots] == [None] * len(pilots) and answered


def test_a_job_is_found_whichever_replica_took_it(cluster):
    for _ in range(2):
        job = cluster.ask("/api/route?from=Jet+0&to=Jet+6&range=30", status=202)["job"]
        for _ in range(3):
            assert cluster.ask(f"/api/results/{job}")["status"] == "ok"
    cluster.ask("/api/results/none", status=404)


def test_pipelines_reach_the_primary_and_routes_outlive_it(cluster, store):
    for replica in cluster.replicas:
        replica.process.send_signal(signal.SIGSTOP)
    try:
        now = store.add([system("Ahead of the replicas", 5)])["cursor"]
        assert cluster.ask(f"/v1/changes?since={now}")["changes"] == []
    finally:
        for replica in cluster.replicas:
            replica.process.send_signal(signal.SIGCONT)
    for private in ("/metrics", "/v1/export", "/v1/snapshot/manifest.json",
                    "/v1//%73napshot/manifest.json"):
        cluster.ask(private, status=404)

    cluster.level()
    cluster.primary.stop(signal.SIGKILL)
    assert cluster.ask("/v1/route", REQUESTS[0])["cursor"] == now
    assert cluster.ask(f"/v1/changes?since={now}", status=503)["error"]["code"] == "busy"
    assert cluster.ask("/v1/compact", {"": 0}, status=403)["error"]["code"] == "read_only"
