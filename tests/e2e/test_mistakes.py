"""A mistyped name or flag is answered with what was meant."""
import pytest

from harness import jetcone
from stars import system


def test_one_slip_is_undone_however_many_names_begin_alike(store):
    crowd = [f"{start}{number}" for start in ("Ca ", "Coa ", "Sa ", "Eol Praa ", "Eol Prou A")
             for number in range(60)]
    meant = {"Colonia": ["Kolonia", "olonia", "xColonia", "oClonia", "Clonia", "cplonia",
                         "Coolonia", "Colonai", "Colonia.", "Colonya x"],
             "Sol": ["Slo"],
             "Eol Prou RS-T d3-94": ["Eol Pruo RS-T d3-94", "Eol. Prou RS-T d3-94",
                                     "EolProu RS-T d3-94", "Eol Prou RST d3-94"]}
    store.add([system(name, x) for x, name in enumerate([*crowd, "Colonia", "Sol"])]
              + [system("Eol Prou RS-T d3-94", -9530.5, -910.28125, 19808.125, id64=3238296097059)])
    for name, slips in meant.items():
        for typed in slips:
            assert store.json("system", typed, status=5)["error"]["suggestions"][0] == name, typed
    for typed in "Nothing like it", "C" * 300:
        assert store.json("system", typed, status=5)["error"]["suggestions"] == []


@pytest.mark.parametrize("words, advice", [
    ("Sol", "usage: jetcone route FROM TO"),
    ("A B --shp=asp", "unknown flag --shp; did you mean --ship?"),
    ("A B -ship asp", "unknown flag -ship; did you mean --ship?"),
    ("-json A B", "unknown flag -json; did you mean --json?"),
    ("A B --no-nuetrons", "did you mean --no-neutrons?"),
    ("A B --no-ship", "unknown flag --no-ship; see jetcone route --help"),
    ("A B --supercharged dwarf", 'unexpected "dwarf"; write --supercharged [white_dwarf|'),
    ("A B --carrier 8000 --json", "as in capacity_used=5000"),
    ("--carrier A Beagle Point", '"Point" (a name with spaces needs quotes)'),
    ("A Beagle Point --carrier", '"Point" (a name with spaces needs quotes)'),
    ("-1,0,0 Beagle Point", '"Point" (a name with spaces needs quotes)'),
])
def test_a_mistyped_flag_gets_advice(words, advice):
    assert advice in jetcone("route", *words.split(), status=2).err
