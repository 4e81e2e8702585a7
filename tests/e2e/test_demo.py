import os
import re

from harness import jetcone


def test_the_demo_shortens_its_route_and_leaves_nothing(folder):
    home = folder / "home"
    done = jetcone("demo", "--once",
                   env={**os.environ, "TMPDIR": str(folder), "JETCONE_DATA": str(home)})

    assert "invented" in done.out
    after, before = re.findall(r"now takes (\d+) jumps, and took (\d+)", done.out)[-1]
    assert int(after) < int(before)
    assert not list(folder.iterdir())
