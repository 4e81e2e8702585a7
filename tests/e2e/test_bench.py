"""A benchmark passes only what it has measured."""
import subprocess
import sys

import pytest

from harness import ROOT


def verdicts(code):
    """Runs Python in bench/, and gives the first word of each line that it prints."""
    said = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "bench", text=True)
    return [line.split()[0] for line in said.splitlines()]


@pytest.mark.parametrize("replies, expected", [
    ([200] * 10, ["ok", "ok"]), ([200] * 10 + [503], ["MISS", "ok"]),
    ([503] * 10, ["MISS", "MISS"]), ([], ["ok", "MISS"])])
def test_the_soak_needs_every_route_answered(replies, expected):
    assert verdicts(f"import feed; feed.judge_routes({replies}, 10)") == expected


def test_a_baseline_that_cannot_be_built_is_a_miss():
    said = verdicts("import argparse, baseline, common;"
                    "baseline.baseline_for(argparse.Namespace(baseline='no-such-commit'));"
                    "assert common.missed")
    assert said == ["MISS"]


@pytest.mark.parametrize("fuel, distance, expected", [
    (5, 77, "True"), (5, 78, "False"), (1, 45, "True"), (1, 46, "False"), (0, 1, "False")])
def test_a_jump_is_checked_against_the_fuel_aboard(fuel, distance, expected):
    hops = [{"x": x, "y": 0, "z": 0, "boost": "none", "refuel": False} for x in (0, distance)]
    assert verdicts(f"import pins, planners; print(planners.can_fly("
                    f"dict(ship=pins.SHIPS['mandalay'], fuel={fuel}), dict(hops={hops})))") == [
        expected]


def test_no_plots_earn_no_pass():
    assert verdicts("import argparse, routes;"
                    "routes.Bench(argparse.Namespace(build=0, data=0)).judge_all_plots()") == []
