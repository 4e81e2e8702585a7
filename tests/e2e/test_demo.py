import json
import os
import re
import signal
import subprocess
import urllib.request

from harness import JETCONE, ROOT, wait_for


def ask(url, body=None):
    return json.load(urllib.request.urlopen(url, body and json.dumps(body).encode()))


def test_the_demo_shortens_its_route_stays_live_and_leaves_nothing(folder):
    env = {**os.environ, "TMPDIR": str(folder), "JETCONE_DATA": str(folder / "home")}
    landmarks = re.findall(r'{ name: "(.*)", x', (ROOT / "src/http/web/paint.js").read_text())
    with subprocess.Popen([JETCONE, "demo"], env=env, stdout=subprocess.PIPE, text=True) as demo:
        try:
            said = ""
            while "http://127" not in said:
                said += next(demo.stdout)
            url = re.search(r"http://[\d.:]+", said)[0]
            first = ask(f"{url}/v1/status")
            wait_for(lambda: ask(f"{url}/v1/status")["systems"] > first["systems"] + 3, "news")
            feed = ask(f"{url}/v1/status")["feed"]
            routes = [ask(f"{url}/v1/route", {"from": "Wongi", "to": name, "ship": "explorer",
                                              "permits": "all"}) for name in landmarks]
        finally:
            demo.send_signal(signal.SIGINT)

    after, before = re.findall(r"now takes (\d+) jumps, and took (\d+)", said)[-1]
    assert "invented" in said and int(after) < int(before)
    assert (feed["gaps"], feed["rejected"]) == ([], {}) and first["complete_until"]
    assert [route["hops"][-1]["name"] for route in routes] == landmarks and len(landmarks) == 4
    assert demo.returncode == 0 and not list(folder.iterdir())
