"""The named searches, gates, ellipses and route trees, from the command line and over HTTP."""
import json

import pytest

from stars import system

ALGORITHMS = ["auto", "exact", "bfs", "astar", "greedy", "bidirectional"]

# At 30 ly the straight way takes five jumps, and the one by Pulsar, backwards at first, two.
GALAXY = [
    system("Home", 0, star="G"),
    *(system(f"Step {n}", 20 * n, star="K") for n in range(1, 5)),
    system("Goal", 100, star="K"),
    system("Pulsar", -10, 15, star="N"),
    system("Twin", -10, -15, star="K", companions=[("N", 200)]),
    system("Island", 1000, star="M"),
]


@pytest.fixture
def stars(store):
    store.add(GALAXY)
    return store


def names(route):
    return [hop["name"] for hop in route["hops"]]


def test_every_algorithm_answers_alike_by_command_and_by_http(stars, serve):
    server = serve(stars)
    for algorithm in ALGORITHMS:
        route = stars.json("route", "Home", "Goal", "--range", 30, "--algorithm", algorithm)
        served = server.post("/v1/route", {"from": "Home", "to": "Goal", "range": 30,
                                           "algorithm": algorithm})
        assert route["hops"] == served["hops"]
        assert names(route) == ["Home", "Pulsar", "Goal"], algorithm


@pytest.mark.parametrize("algorithm", ["exact", "bfs", "bidirectional"])
def test_a_proof_sets_optimal_and_a_boost_does_not_work_backwards(stars, algorithm):
    route = stars.json("route", "Goal", "Home", "--range", 30, "--algorithm", algorithm)
    assert (route["jumps"], route["lower_bound"], route["optimal"]) == (5, 5, True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_ellipse_bounds_it_and_a_gate_goes_one_way(stars, algorithm):
    flags = ("--range", 30, "--algorithm", algorithm)
    assert stars.json("route", "Home", "Goal", *flags, "--ellipse", 0.1)["jumps"] == 5

    flags += ("--gates", "from=Step 1,to=Island")
    route = stars.json("route", "Home", "Island", *flags)
    assert [hop["boost"] for hop in route["hops"]] == ["none", "gate", "none"]
    assert route["lower_bound"] == 2
    assert stars.json("route", "Island", "Home", *flags, status=3)["error"]["reason"] == "range"


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional"])
def test_a_proof_that_injections_prevent_is_not_skipped_in_silence(stars, algorithm):
    flags = ("--algorithm", algorithm, "--injections", "when-needed", "--no-neutrons")
    route = stars.json("route", "Home", "Goal", "--range", 19, *flags)
    assert (route["jumps"], route["optimal"], route["cut_short"]) == (5, False, False)
    assert route["warnings"] == [
        "The route needs injections, so it was not proved to have the fewest jumps."]

    route = stars.json("route", "Home", "Goal", "--range", 20, *flags)
    assert (route["jumps"], route["optimal"], route["warnings"]) == (5, True, [])


def test_exact_proves_a_route_that_endless_injections_would_not_shorten(stars):
    route = stars.json("route", "Home", "Goal", "--range", 19, "--algorithm", "exact",
                       "--injections", "when-needed", "--no-neutrons")
    assert (route["jumps"], route["optimal"], route["warnings"]) == (5, True, [])


def test_exact_proves_a_ships_route_or_says_that_it_could_not(stars):
    ship = {"dry_mass": 95, "tank": 25, "max_fuel_per_jump": 5, "fuel_power": 2, "booster_ly": 0,
            "max_range": 38, "scoop_rate": 0}

    def plot(**figures):
        return stars.json("route", "Goal", "Home", "--algorithm", "exact",
                          "--ship", json.dumps(ship | figures))

    route = plot()
    assert (route["jumps"], route["optimal"]) == (5, True)
    assert not any("not proved" in warning for warning in route["warnings"])

    route = plot(max_range=60, tank=100)  # Light, it could skip every other star.
    assert (route["jumps"], route["optimal"], route["cut_short"]) == (5, False, False)
    assert any("not proved" in warning for warning in route["warnings"])


def test_a_gate_costs_no_fuel(stars, serve):
    route = serve(stars).post("/v1/route", {
        "from": "Home", "to": "Island", "ship": "mandalay", "fuel": 0.1,
        "gates": [{"from": "Home", "to": GALAXY[-1]["id64"]}]})
    assert [hop["fuel"] for hop in route["hops"]] == [0.1, 0.1]


def test_a_refusal_blames_the_ellipse(stars):
    refusal = stars.json("route", "Pulsar", "Twin", "--range", 20, "--no-neutrons", "--ellipse",
                         0.01, status=3)
    assert refusal["error"]["reason"] == "ellipse"


@pytest.mark.parametrize("flags, field", [
    (("--ship", "mandalay", "--algorithm", "bidirectional"), "algorithm"),
    (("--range", 30, "--algorithm", "dijkstra"), "algorithm"),
    (("--range", 30, "--algorithm", "bfs", "--objective", "time"), "objective"),
    (("--range", 30, "--greediness", 2), "greediness"),
    (("--range", 30, "--ellipse", -1), "ellipse"),
    (("--range", 30, "--gates", "Home"), "--gates"),
    (("--range", 30, "--gates", json.dumps({"from": "Home"})), "gates[0].to"),
])
def test_a_wrong_request_names_its_field(stars, flags, field):
    assert f"{field}:" in stars.run("route", "Home", "Goal", *flags, status=2).err


@pytest.fixture
def tree(stars, folder):
    path = folder / "home.tree"
    stars.run("tree", "build", path, "--from", "Home", "--range", 30)
    return path


def test_a_tree_has_the_shortest_route_to_every_system(stars, tree):
    for name in (record["name"] for record in GALAXY[:-1]):
        route = stars.json("tree", "route", tree, name)
        shortest = stars.json("route", "Home", name, "--range", 30, "--algorithm", "bfs")
        assert (route["jumps"], route["optimal"]) == (shortest["jumps"], True)
        assert not route["tree"]["stale"] and not route["warnings"]
    refusal = stars.json("tree", "route", tree, "Island", status=3)["error"]
    assert refusal["reason"] == "range" and refusal["min_range_ly"] > 30


def test_a_tree_records_what_it_was_built_for(stars, folder):
    built = stars.json("tree", "build", "--from", "Twin", "--range", 30, "--radius", 95,
                       "--secondary-boosts", cwd=folder)
    assert (built["systems"], built["most_jumps"]) == (7, 1)
    assert built["cursor"] == stars.json("status")["cursor"]

    route = stars.json("tree", "route", built["file"], "Step 4", cwd=folder)
    assert names(route) == ["Twin", "Step 4"]
    assert route["tree"] == built and (built["range"], built["secondary_boosts"]) == (30, True)
    assert "radius" in stars.run("tree", "route", built["file"], "Goal", cwd=folder, status=6).err


def test_a_stale_tree_says_so_and_is_checked(stars, tree):
    stars.add([system("Newer", 120, star="K")])
    route = stars.json("tree", "route", tree, "Newer")
    assert names(route) == ["Home", "Pulsar", "Goal", "Newer"]
    assert route["tree"]["stale"] and "changed" in route["warnings"][0]

    stars.add([system("Pulsar", -10, 15, star="K", date="2025-01-01 00:00:00+00")])
    assert "rebuild" in stars.run("tree", "route", tree, "Goal", status=6).err
    stars.run("forget", GALAXY[6]["id64"])
    assert "rebuild" in stars.run("tree", "route", tree, "Goal", status=6).err
    stars.run("tree", "build", tree, "--from", "Home", "--range", 30)
    assert stars.json("tree", "route", tree, "Goal")["jumps"] == 5


def test_a_damaged_tree_never_gives_a_wrong_route(stars, tree):
    whole = tree.read_bytes()
    for at in range(0, len(whole), 5):
        tree.write_bytes(whole[:at])
        stars.run("tree", "route", tree, "Goal", status=1)
        tree.write_bytes(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1:])
        done = stars.run("tree", "route", tree, "Goal", "--json", status=None)
        assert done.returncode in (1, 6) or names(json.loads(done.out)) == [
            "Home", "Pulsar", "Goal"]


def test_building_spares_other_files(stars, folder):
    notes = folder / "notes.txt"
    notes.write_text("mine")
    done = stars.run("tree", "build", notes, "--from", "Home", "--range", 30, status=1)
    assert "not a tree" in done.err and notes.read_text() == "mine"
