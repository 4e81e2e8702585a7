"""What is in deploy/, and what `make install` and `make deb` make of it."""
import http.client
import json
import os
import re
import shutil
import subprocess

import pytest

from harness import BUILD, PROMTOOL, ROOT, Store, jetcone, some
from nginx import fronting
from pipes import share
from stars import jump, system
from test_schemas import check_error

DEPLOY = ROOT / "deploy"


def run(*command, status=0, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          timeout=280, **options)
    assert done.returncode == status, done.stdout
    return done.stdout


def make(*arguments):
    outer = ("MAKEFLAGS", "MFLAGS")
    return run("make", "-s", "-C", ROOT, f"BUILD={os.path.relpath(BUILD, ROOT)}", *arguments,
               env={key: value for key, value in os.environ.items() if key not in outer})


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    path = tmp_path_factory.mktemp("prefix")
    make("install", f"PREFIX={path}")
    return path


def test_the_unit_is_sound_and_hardened(prefix):
    [unit] = (prefix / "lib/systemd/system").iterdir()
    assert run("systemd-analyze", "verify", "--man=no", unit) == ""
    run("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit)


def test_the_manual_has_every_flag_and_no_warning(prefix):
    page = prefix / "share/man/man1/jetcone.1"
    assert run("groff", "-man", "-ww", "-z", page) == ""
    text = run("groff", "-man", "-Tascii", "-P-cbou", "-rLL=200n", page)
    for command in some(re.findall(r"^  ([a-z]+) ", jetcone("--help").out, re.M)):
        assert f"jetcone {command}" in text
        for flag in some(re.findall(r"^  (--\S+)", jetcone("help", command).out, re.M)):
            assert flag in text


@pytest.mark.parametrize("line, offered", [
    ("co", "compact correct"), ("serve --rel", "--relay --relay-silence"),
    ("route --effort th", "thorough"), ("route --ship ma", "mandalay"),
    ("export --format js", "jsonl"), ("tree b", "build"),
])
def test_the_shell_completes(prefix, line, offered):
    words = [str(prefix / "bin/jetcone"), *line.split()]
    script = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
              '_jetcone "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"')
    assert run("bash", "-c", script, prefix / "share/bash-completion/completions/jetcone",
               *words).strip() == offered


def test_installing_again_keeps_the_operators_config(prefix):
    config = prefix / "etc/jetcone/jetcone.conf"
    config.write_text("threads = 1\n")
    make("install", f"PREFIX={prefix}")
    assert config.read_text() == "threads = 1\n"


def test_the_demo_runs_from_the_package(folder):
    make("deb")
    package = max(BUILD.glob("jetcone_*.deb"), key=lambda path: path.stat().st_mtime)
    assert "liblmdb" in run("dpkg-deb", "--field", package, "Depends")
    run("dpkg-deb", "--extract", package, folder)
    for part in ("lib/libjetcone.so", "lib/pkgconfig/jetcone.pc", "include/jetcone/jetcone.h",
                 "share/man/man1/jetcone.1.gz", "share/bash-completion/completions/jetcone"):
        assert (folder / "usr" / part).stat().st_size > 0
    assert "jumps" in run(folder / "usr/bin/jetcone", "demo", "--once", cwd=folder)


def test_every_key_of_the_sample_config_is_a_flag():
    """The file names the live relay, so no server is started with it."""
    text = (DEPLOY / "jetcone.conf").read_text()
    flags = re.findall(r"^  --(\S+)", jetcone("serve", "--help").out, re.M)
    assert all(f"\n{line}\n" in text for line in ("relay = live", "dumps = live", "listen = 8080"))
    assert set(some(re.findall(r"^#?([a-z-]+) = ", text, re.M))) <= set(flags)


def test_each_alert_fires_uses_real_metrics_and_is_explained(store, serve, relay, folder):
    run(PROMTOOL, "test", "rules", ROOT / "tests/e2e/alerts_test.yml")
    serve(store, relay=relay).stop()
    rules = (DEPLOY / "alerts.yml").read_text()
    primary = serve(store, *share(), relay=relay)
    replica = serve(Store(folder / "replica"), "--replica-of", primary.url)
    metrics = "".join(one.request("GET", "/metrics").body.decode() for one in (primary, replica))
    for metric in some(re.findall(r"jetcone_\w+", rules)):
        assert f"# TYPE {metric} " in metrics
    for alert in some(re.findall(r"alert: (\w+)", rules)):
        assert alert in (ROOT / "docs/operations.md").read_text()
        assert alert in (ROOT / "tests/e2e/alerts_test.yml").read_text()


@pytest.fixture
def front(store, serve, relay, folder):
    """A server, and a function that asks it through nginx with the shipped config."""
    store.add([system("Home", 0), system("Away", 20)])
    server = serve(store, "--listen", 0, "--share-snapshots", relay=relay)

    def ask(method, path, body=None, **headers):
        connection = http.client.HTTPConnection(*address, timeout=20)
        connection.request(method, path, body, headers)
        return connection.getresponse()

    with fronting(folder, "nginx.conf", server) as address:
        yield server, ask


def refusal(response):
    assert response.headers["Content-Type"] == "application/json"
    reply = json.load(response)
    check_error(reply)
    return response.status, reply["error"]["code"]


def test_nginx_limits_plots_sooner_than_lookups_and_refuses_as_the_api_does(front):
    _, ask = front
    route = json.dumps({"from": "Home", "to": "Away", "range": 25})
    replies = [ask("POST", "/v1/route", route) for _ in range(40)]
    assert all(json.load(reply)["jumps"] == 1 for reply in replies[:10])
    refused = next(reply for reply in replies if reply.status != 200)
    assert refusal(refused) == (429, "busy") and refused.headers["Retry-After"]
    assert ask("GET", "/v1/systems/Home").status == 200

    assert refusal(ask("POST", "/v1/near", **{"Content-Length": 2 << 20})) == (413, "too_large")
    assert refusal(ask("POST", "/v1/compact")) == (403, "read_only")
    for private in ("/metrics", "/v1/export", "/v1/snapshot/manifest.json", "//%6detrics"):
        assert refusal(ask("GET", private)) == (404, "not_found")


def test_nginx_passes_changes_on_as_they_come(front, relay):
    server, ask = front
    stream = ask("GET", "/v1/changes", Accept="text/event-stream")
    server.hear(relay, jump(system("Newcomer", 5)))
    assert any(b"Newcomer" in line for line in stream)


@pytest.fixture
def script(folder):
    """Runs scripts/run beside a jetcone that only prints its arguments, since `live` is in them."""
    for name, text in {"scripts/packages": "", "build/jetcone": 'echo "$@"'}.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / name).chmod(0o755)
    (folder / "Makefile").write_text("all:\n")
    (folder / "conf").write_text("#dumps = x\n  Relay = tcp://127.0.0.1:9\nrelay-silence = 1s\n")
    shutil.copy(ROOT / "scripts/run", folder / "scripts")
    return lambda flags: run("scripts/run", *flags.split(), cwd=folder).splitlines()[-1]


@pytest.mark.parametrize("flags, defaults", [
    ("", "--relay live --dumps live --listen 8080"),
    ("--relay-silence 5s --dumps-every 2h", "--relay live --dumps live --listen 8080"),
    ("--relay a --listen=9", "--dumps live"), ("--dumps none", "--relay live --listen 8080"),
    ("--replica-of url", "--listen 8080"), ("--config conf", "--dumps live --listen 8080")])
def test_a_flag_for_the_run_script_replaces_its_default(script, flags, defaults):
    assert script(flags) == f"serve {defaults} {flags}".strip()


def test_make_names_the_command_for_what_is_missing(folder):
    said = run("make", "-C", ROOT, f"BUILD={folder}", status=2,
               env={"PATH": os.environ["PATH"], "PKG_CONFIG_LIBDIR": str(folder)})
    assert "scripts/packages build" in said and "error:" not in said
