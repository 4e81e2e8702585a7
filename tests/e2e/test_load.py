"""Long plots hold nothing up, end when their clients go, and queue only so far."""
import contextlib
import json
import random
import re
from urllib.parse import urlencode

import pytest

from harness import wait_for
from stars import jump, system
from test_schemas import Inspector
from test_spansh import finish

RUNNING_MAX, WAITING_MAX = 16, 32
SHORT = {"from": "West", "to": "Next Door", "range": 20}
# Breadth first, with every state of the tank, through the crowd and back again and again.
ENDLESS = {"from": "West", "to": "East", "via": ["East", "West"] * 32, "ship": "mandalay",
           "algorithm": "bfs"}


@pytest.fixture
def server(store, serve, relay):
    dice = random.Random(1)
    store.add([system("West", -200, -200, -200, "K"), system("Next Door", -210, -200, -200, "K"),
               system("East", 200, 200, 200, "K"),
               *(system(f"Crowd {number}", *(dice.randrange(-200, 200) for _ in "xyz"), star="K")
                 for number in range(8000))])
    return serve(store, "--listen", 0, "--time-limit", "10m", "--threads", 1, relay=relay)


def await_plots(server, running, waiting=0):
    def counts():
        page = server.request("GET", "/metrics").body.decode()
        return [int(count) for count in re.findall(r"^jetcone_plots_\w+ (\d+)", page, re.MULTILINE)]
    wait_for(lambda: counts() == [running, waiting], f"{running} plots and {waiting} waiting")


@contextlib.contextmanager
def endless_plots(server, count, tcp=False):
    """Their clients hang up on leaving."""
    with contextlib.ExitStack() as stack:
        for _ in range(count):
            client = stack.enter_context(contextlib.closing(server.connect(tcp)))
            client.request("POST", "/v1/route", json.dumps(ENDLESS))
        yield


@pytest.mark.parametrize("tcp", [False, True])
def test_a_client_that_hangs_up_cancels_its_plot(server, tcp):
    with endless_plots(server, 1, tcp):
        await_plots(server, 1)
    await_plots(server, 0)


def test_long_plots_in_every_place_hold_nothing_up_and_the_queue_is_bounded(server, relay):
    with endless_plots(server, RUNNING_MAX):
        await_plots(server, RUNNING_MAX)
        assert server.post("/v1/route", SHORT)["jumps"] == 1
        server.hear(relay, jump(system("Newcomer", -220, -200, -200)))
        assert len(server.get("/v1/near", system="West", limit=501)["systems"]) == 501
        assert server.get("/api/systems", q="Newc") == ["Newcomer"]
        await_plots(server, RUNNING_MAX)

        with endless_plots(server, WAITING_MAX):
            await_plots(server, RUNNING_MAX, WAITING_MAX)
            refused = server.request("POST", "/v1/route", json.dumps(SHORT))
            assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
            assert json.loads(refused.body)["error"]["code"] == "busy"

            assert len(server.get("/v1/near", system="West", limit=500)["systems"]) == 500
            assert server.post("/api/systems/search", {"filters": {"name": {"value": "West"}}})
            ask = Inspector(server)
            ask(503, "/v1/near", {"system": "West", "limit": 501})
            ask(503, "/v1/density")
            ask(503, "/api/systems/search", json_body={"size": 1})
        await_plots(server, RUNNING_MAX)
    await_plots(server, 0)


def test_the_server_stops_cleanly_under_running_and_waiting_plots(server):
    with endless_plots(server, RUNNING_MAX + 1):
        await_plots(server, RUNNING_MAX, 1)
        assert server.stop() == 0


def test_a_waiting_plot_takes_a_place_that_falls_free(server):
    with contextlib.ExitStack() as first:
        first.enter_context(endless_plots(server, RUNNING_MAX))
        await_plots(server, RUNNING_MAX)
        with endless_plots(server, 1):
            await_plots(server, RUNNING_MAX, 1)
            first.close()
            await_plots(server, 1)
            assert server.stop() == 0


def test_a_job_for_spanshs_api_is_pending_while_it_waits(server):
    form = urlencode({**ENDLESS, "range": 40}, doseq=True)
    with endless_plots(server, RUNNING_MAX):
        await_plots(server, RUNNING_MAX)
        job = server.ask("POST", "/api/route", form, 202, tcp=True)["job"]
        pending = server.get(f"/api/results/{job}", status=202)
        assert pending.pop("parameters")["to"] == "East"
        assert pending == {"job": job, "status": "queued", "state": "started"}
        assert server.stop() == 0


def test_a_refusal_after_the_submission_is_one_that_spanshs_clients_can_show(server):
    form = urlencode({**ENDLESS, "via": ENDLESS["via"] * 3, "range": 40}, doseq=True)
    with endless_plots(server, RUNNING_MAX):
        await_plots(server, RUNNING_MAX)
        job = server.ask("POST", "/api/route", form, 202, tcp=True)["job"]
        server.store.run("forget", server.get("/v1/systems/West")["id64"])

    # They read `error` from a 400 or a 500, and go on polling while `status` is queued.
    reply = finish(server, job, status=400)
    assert finish(server, job, status=400) == reply
    assert "no system is known" in reply.pop("error")
    assert reply == {"job": job, "status": "error", "state": "failed"}


def test_a_plot_that_runs_out_of_time_gives_up_as_described(server):
    reply = Inspector(server)(422, "/v1/route", json_body={**ENDLESS, "time_limit_ms": 1})
    assert reply["error"]["code"] == "gave_up"
