"""A side's whole list of counters, from the untidy file that its player keeps."""

import pytest

from tests.sheets import saved
from wif_kamikaze.errors import Malformed
from wif_kamikaze.procedures.wif.force_sheet import AT_SEA, read_counter_list, read_forces

HEADER = "Power,Type,Unit,Year,ATA,ATS,Cost\n"


def listed(text, side="axis"):
    return read_counter_list(text.encode(), side)


@pytest.mark.parametrize("name", ["counters.xlsx", "counters.ods"])
def test_a_workbook_gives_one_sides_printed_values(name):
    sheet = read_counter_list(saved(name), "axis")
    assert [(unit.id, unit.air_to_air) for unit in sheet.aircraft] == [
        ("x1-héron-1944", 4), ("x2-1943", 7), ("x2-1943-2", 7), ("x3-crane-heavy-1942", 0),
    ]  # fmt: skip
    assert sheet.as_json()["ships"][0] == {
        "id": "tsuru", "name": "Tsuru", "type": "CVL", "power": "japan", "defense": 6,
        "anti_air": 2, "attack": 1, "build_cost": 3,
    }  # fmt: skip
    for saying in ("'Diary'", "'Paint'", "'USA'", "blank ATA was read as 0, in F7", "'CONV'"):
        assert saying in " ".join(sheet.warnings)
    assert [unit.id for unit in read_counter_list(saved(name), "allies").ships] == ["town"]


def test_copied_cells_give_what_their_workbook_does():
    copied = read_counter_list(saved("ships-copied.txt"), "axis")
    assert copied.ships == read_counter_list(saved("counters.ods"), "axis").ships


def test_ids_stay_when_rows_are_added_sorted_or_corrected():
    rows = ["Japan,FTR,Gull,1941,5,,2", "Japan,FTR,Gull,1943,7,,2", "Japan,NAV,Tern,1941,2,4,3"]
    first = listed(HEADER + "\n".join(rows)).aircraft
    rows = ["Japan,FTR,Gull,1940,4,,2", *reversed(rows)]
    again = listed(
        HEADER + "\n".join(rows).replace(",4,3", ",5,3").replace("1943", "1943.0")
    ).aircraft
    assert {(u.id, u.air_to_air) for u in first} < {(u.id, u.air_to_air) for u in again}


def test_a_place_in_a_fight_is_left_out_and_a_count_is_spelt_out():
    sheet = listed("Name,Defense,AA,Damaged,Section,Count,Cost\nConvoy,9,0,yes,3,2,-1\n")
    assert sheet.as_json()["ships"] == [
        {"id": id, "name": "Convoy", "defense": 9, "anti_air": 0} for id in ("convoy", "convoy-2")
    ]


def test_a_list_holds_5000_units():
    row = "Japan,FTR,Gull,1941,5,,2\n"
    assert len({unit.id for unit in listed(HEADER + row * 5000).aircraft}) == 5000
    with pytest.raises(Malformed, match="at most 5000 units"):
        listed(HEADER + row * 5001)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (HEADER + "Japan,FTR,Gull,1941,five,,2", "Cell E2"),
        (HEADER + "USA,FTR,Gull,1941,5,,2", "no Axis units"),
        (HEADER + "USA,FTR,Gull,1941,5,,2\n,FTR,Tern,1941,5,,2", "Cell A3.*both sides"),
        ("Id,Type,ATA\ngull,FTR,5\nGULL,FTR,6", "Cell A3.*twice"),
    ],
)
def test_a_bad_list_is_refused_by_its_cell(text, saying):
    with pytest.raises(Malformed, match=saying):
        listed(text)


def test_section_and_attack_are_read_only_for_an_engagement():
    text = "Name,Defense,AA,Sea box,Attack\nTown,6,1,3,4\n"
    (ship,) = read_forces(text, set(), AT_SEA).ships
    assert (ship.section, ship.attack) == (3, 4)
    (ship,) = read_forces(text, set()).ships
    assert (ship.section, ship.attack) == (None, None)
    with pytest.raises(Malformed, match=r"Cell D2.*0 to 4"):
        read_forces(text.replace(",3,", ",5,"), set(), AT_SEA)
