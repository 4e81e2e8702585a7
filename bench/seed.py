"""Seeds a new server with the full twin galaxy from a loopback host, beside `jetcone import` of the
same file. The server runs in 8 GB of address space, and follows 12 messages a second meanwhile.

The file is 6 GB, and is made with igzip (Debian's isal) unless --dump names one.
"""

import json
import resource
import shutil
import statistics
import subprocess
import sys
import time
import zlib
from pathlib import Path

import zmq

from common import answers, argument_parser, await_true, judge, missed, piped, run, status_of
from dump_host import DumpHost, Offer

ADDRESS_SPACE = 8 << 30


def jump(number: int) -> bytes:
    """To a new system in Sol's boxel."""
    return zlib.compress(json.dumps({
        "$schemaRef": "https://eddn.edcd.io/schemas/journal/1", "header": {},
        "message": {"timestamp": time.strftime("%FT%TZ", time.gmtime()), "event": "FSDJump",
                    "StarSystem": f"Meanwhile {number}", "StarPos": [1, 1, 1],
                    "SystemAddress": 10477373803 + ((500000 + number) << 35)}}).encode())


def peak_mb(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def seed(jetcone: Path, store: Path, dump: Path, systems: int) -> tuple[float, float]:
    """Gives the seconds from the start to readiness, and the peak of resident memory."""
    made_s = int(time.time())
    host = DumpHost(lambda _, name: Offer(made_s, lambda: dump) if name == "systems" else None)
    relay = zmq.Context.instance().socket(zmq.XPUB)
    relay.bind("tcp://127.0.0.1:*")
    endpoint = relay.getsockopt_string(zmq.LAST_ENDPOINT)
    started, sent, forecasts = time.perf_counter(), 0, []
    with subprocess.Popen(
        [jetcone, "serve", "--data", store, "--relay", endpoint, "--dumps", host.url],
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE,) * 2),
    ) as server:
        try:
            await_true(lambda: relay.poll(0) and answers(store), "the server's start")
            while seeding := status_of(store)["seeding"]:
                if seeding["seconds_left"]:
                    forecasts.append(time.perf_counter() - started + seeding["seconds_left"])
                relay.send(jump(sent))
                sent += 1
                time.sleep(1 / 12)
            seconds, resident_mb = time.perf_counter() - started, peak_mb(server.pid)
            time.sleep(1)
            if status_of(store)["systems"] != systems + sent:
                raise SystemExit(f"{systems + sent} systems were sent: {status_of(store)}")
        finally:
            server.terminate()
    host.shutdown()
    if server.returncode != 0:
        raise SystemExit(f"the server ended with status {server.returncode}")
    print(f"     seeded in {seconds:.0f} s; half of the forecasts were within "
          f"{statistics.median(abs(end_s - seconds) for end_s in forecasts):.0f} s", flush=True)
    return seconds, resident_mb


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--dump", type=Path)
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    jetcone, store = args.build / "jetcone", args.scratch / "seeded"
    dump = args.dump or args.scratch / "systems.json.gz"
    if not args.dump:
        piped([args.build / "bench/twin-galaxy"], ["sh", "-c", 'exec igzip -1 -c >"$0"', dump])

    imports_s, seeds = [], []
    for _ in range(args.rounds):
        imported = run([jetcone, "import", dump, "--json", "--data", store])
        print(f"     imported in {imported.seconds:.0f} s", flush=True)
        imports_s.append(imported.seconds)
        shutil.rmtree(store)
        seeds.append(seed(jetcone, store, dump, json.loads(imported.output)["systems"]))
        shutil.rmtree(store)
    if not args.dump:
        dump.unlink()
    judge("seeding time", sum(seconds for seconds, _ in seeds) / sum(imports_s), "times", most=1.2)
    judge("seeding memory", max(resident_mb for _, resident_mb in seeds), "MB", most=1000)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
