"""Tables as people keep them: each is read rightly, or refused with the cause."""
import csv
import io
import json
import random

import pytest

from stars import system

HEADER = "name,x,y,z\n"
PAIR = {"Ash": (1, 2, 3), "Elm": (4, 5, 6)}
COLONIA = "Eol Prou RS-T d3-94"


def bring(store, text, **options):
    return store.json("import", "-", input=text.encode(), **options)


def exported(store):
    return [json.loads(line) for line in store.run("export").out.splitlines()]


def places(store):
    return {one["name"]: (one["x"], one["y"], one["z"]) for one in exported(store)}


SAME_AS_PAIR = {
    "no empty last cells": "name,x,y,z,note\nAsh,1,2,3\nElm,4,5,6,wreck\n",
    "nor a last line end": "name,x,y,z,note,seen\nAsh,1,2,3\nElm,4,5,6,wreck",
    "a note of two lines": 'name,x,y,z,note\r\nAsh,1,2,3,"ice,\n\n""rings"""\r\nElm,4,5,6,\r\n',
    "a heading of two lines": '"System\nname",x,y,z\nAsh,1,2,3\nElm,4,5,6\n',
    "inches": 'name,x,y,z,note\nAsh,1,2,3,a 5" rock\nElm,4,5,6,a 6" rock\n',
    "pasted names": HEADER + "\u00a0Ash\u200b,1,2,3\n\" Elm \",4,5,6\n",
    **{axis: "Star System," + ",".join(map(axis.format, "XYZ")) + "\nAsh,1,2,3\nElm,4,5,6\n"
       for axis in ("pos_{}", "Coord {}", "coords.{}", "{} (ly)", "StarPos{}", "{}-coordinate")},
}


@pytest.mark.parametrize("case", SAME_AS_PAIR)
def test_the_layout_makes_no_difference(store, case):
    done = bring(store, SAME_AS_PAIR[case])
    assert (done["files"][0]["records"], done["rejected"], places(store)) == (2, {}, PAIR)


@pytest.mark.parametrize("delimiter, rows, place", [
    (",", "Ash,\u221212.5,\u20133,+4", (-12.5, -3, 4)),
    (",", 'Ash,"-1,200","1,000.5",7', (-1200, 1000.5, 7)),
    (",", 'Ash,7,0,"31,400"\nElm,0.5,0,0', (7, 0, 31400)),
    (";", "Ash;7;0;31.400\nElm;0,5;0;0", (7, 0, 31400)),
    (";", "Ash;1 200;-1'300;31\u202f400,25", (1200, -1300, 31400.25)),
    (",", "Ash,12.125,0,-7.281", (12.125, 0, -7.28125)),
    (";", "Ash;12,125;0;-7,281", (12.125, 0, -7.28125)),
    (",", "Ash,1.500,2.000,3.250", (1.5, 2, 3.25)),
    ("\t", "Ash\t1,125\t2,375\t3,625", (1.125, 2.375, 3.625)),
    (",", f'Ash,7,0,"31,400"\n{COLONIA},"-9,531",-910,"19,808"', (7, 0, 31400)),
])
def test_numbers_are_read_as_the_table_shows_them_to_be_meant(store, delimiter, rows, place):
    assert bring(store, HEADER.replace(",", delimiter) + rows + "\n")["rejected"] == {}
    assert places(store)["Ash"] == place


EDASTRO = "ID64 SystemAddress,EDSM System ID,Name,Rotation Period Seconds,Region ID,X,Y,Z\r\n"
REFUSED = {
    "thousands commas": (HEADER + 'Ash,7,0,"31,400"\n', 'line 2: "31,400" could be 31400 or 31.4'),
    "which end as eighths do": (HEADER + 'Ash,7,0,"31,125"\n', "could be 31125 or 31.125"),
    "in every cell": (HEADER + 'Ash,"1,100","1,200","1,300"\n', "could be 1100 or 1.1"),
    "among semicolons": ("name;x;y;z\nAsh;7;0;31,400\n", "could be 31400 or 31.4"),
    "thousands points": (HEADER + "Ash,1,2,3\nElm,7,0,31.500\n", 'line 3: "31.500" could be'),
    "among tabs": ("name\tx\ty\tz\nAsh\t7\t0\t31.417\n", "could be 31417 or 31.417"),
    "a quote left open": (HEADER + '"Ash,1,2,3\nElm,4,5,6\n', "line 2: a stray quote"),
    "a quote that hides a row": ('name,x,y,z,note\nAsh,1,2,3,"ice\nElm,4,5,6,\nOak,7,8,9,5"\n',
                                 "line 2: a stray quote"),
    "cut in a quote": ('name,x,y,z,note\nAsh,1,2,3,"ic', "is truncated"),
    "cut before z": (HEADER + "Ash,1,2,3\nElm,4,5", "is truncated"),
    "cut after many full rows": ("name,x,y,z,class\n" + "Ash,1,2,3,K\n" * 100 + "Elm,4,5,6",
                                 "is truncated"),
    "no z": ("name,x,y\nAsh,1,2\n", 'has no column "z"'),
    "no names": ("place;x;y;z\nAsh;1;2;3\n", 'has no column "system"'),
    "EDAstro's neutron stars": (EDASTRO + f"{system('Ash', 1)['id64']},7,Ash B,1.5,18,1,0,0\r\n",
                                "EDAstro's lists of bodies"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_would_be_a_guess_is_refused(store, case):
    text, cause = REFUSED[case]
    assert cause in bring(store, text, status=1)["error"]["message"]
    assert not store.path.exists()


@pytest.mark.parametrize("row, reason", [
    ("Total,5,7,9", "bad_name"),
    ("Average:,2.5,3.5,4.5", "bad_name"),
    (f"{COLONIA} B,-9530.5,-910.28125,19808.125", "bad_name"),
    ("Oak,7,8", "bad_record"),
    ("Oak,7,8,31,400", "bad_record"),
])
def test_a_row_that_is_no_system_is_rejected_by_its_line(store, row, reason):
    done = store.run("import", "-", input=f'{HEADER}"Ash\n",1,2,3\nElm,4,5,6\n{row}\n'.encode())
    assert f"line 5: skipped a record: {reason}" in done.err
    assert places(store) == PAIR


def test_a_body_s_class_is_not_taken_for_the_arrival_star_s(store):
    ash = system("Ash", 1)
    bring(store, f"ID64 SystemAddress,System,Body,Class,X,Y,Z\n{ash['id64']},Ash,Ash B,N,1,0,0\n")
    assert [(one["id64"], one["class"]) for one in exported(store)] == [(ash["id64"], None)]


def test_notes_of_many_lines_may_straddle_the_readers_chunks(store):
    dice, text = random.Random(1), io.StringIO()
    rows = [(f"Camp {x}", x, 0, 0, "".join(dice.choices('a,"\r\n', k=dice.randrange(9000))))
            for x in range(700)]
    csv.writer(text).writerows([("name", "x", "y", "z", "note"), *rows])
    assert bring(store, text.getvalue())["rejected"] == {}
    assert places(store) == {row[0]: row[1:4] for row in rows}
