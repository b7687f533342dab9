"""Forces from spreadsheets as players make them."""

import pytest

from wif_kamikaze.errors import Malformed
from wif_kamikaze.procedures.wif.force_sheet import free_id, read_forces

PLANES = "Power,Type,Unit,Name,Year,ATA,ATS,TAC,Cost,Other\nJapan,NAV,X1,Héron,1945,(4),6,,2,Bl. Skull\nJapan,FTR,X2,,1944,7,,1,2,\nJapan,FTR,X2,,1944,7,,1,2,\n"
SHIPS = "Type,Class,Name,Defence,AA,Carrier,Cost 1,Cost 2,Count\nCV,CVL,Osprey,5,2,3,1,2,\nSCS,CA,Town,6,1,,1,1,22\n"


def units_and_notes(text, taken):
    sheet = read_forces(text, taken)
    return sheet.as_json(), sheet.warnings


def read(text, field, kind="aircraft"):
    return [unit.get(field) for unit in read_forces(text, set()).as_json()[kind]]


def test_a_force_sheet_is_read_by_the_players_headers():
    units, notes = units_and_notes(PLANES + "\n" + SHIPS, {"town-3"})
    assert units["aircraft"][0] == {
        "id": "héron", "name": "X1 Héron", "type": "NAV", "power": "japan", "air_to_air": 4, "bracketed": True,
        "air_to_sea": 6, "build_cost": 2, "deaths_head": "black",
    }  # fmt: skip
    assert [unit["id"] for unit in units["aircraft"][1:] + units["ships"]] == [
        "x2",
        "x2-2",
        "osprey",
        "town-2",
    ]
    assert (units["ships"][0]["build_cost"], units["ships"][0]["type"], notes) == (3, "CVL", [])


@pytest.mark.parametrize(
    "data",
    [
        PLANES.replace(",", ";").encode("cp1252"),
        PLANES.replace("é", "e\u0301").encode(),
        PLANES.replace(",", "\t").encode("utf-16"),
        (
            "My air force,,\n\n" + PLANES.replace("ATA", " ata ").replace(",7,", ",7.0,") + ",,,\n"
        ).encode("utf-8-sig"),
    ],
)
def test_a_force_sheet_as_a_spreadsheet_saves_it_is_the_clean_one(data):
    assert read_forces(data, set()) == read_forces(PLANES, set())


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("(4)", "-4", r"F2.*\[5\]"),
        (",6,", ",six,", "G2"),
        ("NAV", "BMR", "Row 2 is no unit"),
        ("Cost", "ATS", "twice"),
    ],
)
def test_a_fault_in_a_force_sheet_names_its_cell(old, new, saying):
    with pytest.raises(Malformed, match=saying):
        read_forces(PLANES.replace(old, new), set())


def test_a_total_row_is_not_a_ship():
    units, (note,) = units_and_notes(SHIPS + "Total,,,11,3\n", set())
    assert (len(units["ships"]), "Row 4" in note) == (2, True)


@pytest.mark.parametrize(
    "header", ["A-A", "A/A", "AtoA", "AA", "Air to air rating", "ATA (factor)"]
)
def test_the_rating_is_read_under_its_other_headers(header):
    assert read(PLANES.replace("ATA", header), "air_to_air") == [4, 7, 7]


@pytest.mark.parametrize(
    ("header", "field"),
    [("A-S", "air_to_sea"), ("AtoS", "air_to_sea"), ("Tac. factor", "tactical"), ("Build points", "build_cost")],
)  # fmt: skip
def test_the_other_factors_are_read_under_their_other_headers(header, field):
    assert read(f"Type,ATA,{header}\nNAV,2,3\n", field) == [3]


@pytest.mark.parametrize(
    "sheet",
    [
        "Type,Name,AA,Defense\nFTR,Zeke,6,\nCV,Osprey,2,5\n",
        "Type,Name,ATA,AA,Defense\nFTR,Zeke,6,-,-\nCV,Osprey,,2,5\n",
        "Type,Name,A/A,Anti-air,Defense\nFTR,Zeke,6,0,\nCV,Osprey,*,2,5\n",
    ],
)
def test_aircraft_and_ships_share_a_header(sheet):
    assert (read(sheet, "air_to_air"), read(sheet, "anti_air", "ships")) == ([6], [2])


@pytest.mark.parametrize(
    ("sheet", "saying"),
    [
        ("Type,ATA,ATS\nFTR,6,\nNAV,,3", "B3.*ATA.*0"),
        ("Type,ATS,ATA\nFTR,,6\nNAV,3", "C3.*ATA.*0"),
        ("Type,ATA\nFTR,*", "B2.*whole number"),
        ("Name,Defense,AA\nOsprey,5,2\nTown,6,", "C3.*AA.*0"),
        ("Type,Defense,AA\nCV,5,2\nCA,,1", "B3.*Defense"),
    ],
)
def test_a_missing_rating_is_refused(sheet, saying):
    with pytest.raises(Malformed, match=saying):
        read_forces(sheet, set())


@pytest.mark.parametrize(
    ("sheet", "saying"),
    [
        ("Type,Dogfight\nFTR,6\nName,Defense,AA\nOsprey,5,2", "Row 2.*header"),
        ("Type,Name,Dogfight\nFTR,Zeke,[6]", "C1.*'Dogfight'.*ATA"),
        ("Type,ATA,Bombs\nCVP,4,\nCVP,4,3", "C1.*'Bombs'.*C3.*ATS.*Notes"),
        ("Type,ATA,,Cost\nCVP,4,3,1", "C1.*ATS"),
        ("Type,ATA,Suicide\nNAV,4,x", "C1.*Kamikaze"),
        ("Type,ATA,Flag\nNAV,4,Germany", "C1.*Power"),
        ("Type,ATA,Job\nCVP,4,bomber", "C1.*Role"),
        ("Name,Defense,AA,State\nOsprey,5,2,damaged", "D1.*Damaged"),
        ("Name,Defense,AA,How many\nTown,5,2,12", "D1.*Count"),
        ("Type,ATA,Other\nNAV,4,Ext Kamikaze", "C2.*Kamikaze"),
        ("Type,ATA,Other\nNAV,4,Skull", "C2.*Bl. Skull"),
        ("Type,ATA,Kamikaze\nNAV,4,*", "C2.*yes or no"),
        ("Name,Defense,AA,Damaged\nOsprey,5,2,*", "D2.*yes or no"),
        ("Type,ATA,Count\nNAV,4,*", "C2.*whole number"),
        ("Name,Defense,AA,Cost,Cost 1,Cost 2\nOsprey,5,2,4,1,2", "D2.*sum"),
    ],
)
def test_a_value_that_would_be_lost_is_refused(sheet, saying):
    with pytest.raises(Malformed, match=saying):
        read_forces(sheet, set())


@pytest.mark.parametrize(
    ("sheet", "saying"),
    [
        ("Type,ATA,Damaged\nNAV,4,yes", "C2.*an aircraft has no Damaged"),
        ("Type,ATA,AA\nNAV,4,3", "C2.*an aircraft has no AA"),
        ("Type,ATA,Cost 1\nNAV,4,3", "C2.*an aircraft has no Cost 1"),
        ("Name,Defense,AA,ATS\nOsprey,5,2,3", "D2.*a ship has no ATS"),
        ("Name,Defense,AA,Kamikaze\nOsprey,5,2,x", "D2.*a ship has no Kamikaze"),
        ("Type,Name,AA\nGROUND,Guns,3", "C2.*side's flak"),
        ("Type,ATA,Flak\nGROUND,,3", "C2.*side's flak"),
    ],
)
def test_a_value_under_another_kinds_column_is_refused(sheet, saying):
    with pytest.raises(Malformed, match=saying):
        read_forces(sheet, set())


@pytest.mark.parametrize(
    ("sheet", "cell"),
    [
        ("Power,Type,ATA\nGermany,NAV,4\n,NAV,3", "A3"),
        ("Power,Type,ATA\n,NAV,4\nGermany,NAV,3", "A2"),
        ("Power,Type,AA,Defense\nGermany,CA,1,6\n,NAV,3,", "A3"),
        ("Type,Name,ATA\nNAV,Betty,4\n,Nell,3", "A3"),
        ("Type,ATA,Role\nNAV,4,bomber\nCVP,3,", "C3"),
        ("Type,ATA,Carrier\nCVP,4,Osprey\nCVP,3,", "C3"),
        ("Type,ATA,Kamikaze\nNAV,4,yes\nNAV,3,\nNAV,3,no", "C3"),
        ("Class,Name,Defense,AA\nCV,Osprey,5,2\n,Tern,5,2", "A3"),
    ],
)
def test_a_cell_that_may_be_merged_is_refused(sheet, cell):
    with pytest.raises(Malformed, match=f"{cell}.*[Uu]nmerge"):
        read_forces(sheet, set())


def test_blanks_that_are_normal_mean_none():
    sheet = "Type,ATA,ATS,Carrier,K,Power\nCVP,4,3,Osprey,x,\nNAV,3,,,,\nCVP,-,*,-,\u2713,\n"
    assert [read(sheet, field) for field in ("air_to_air", "air_to_sea", "carrier", "kamikaze")] == [
        [4, 3, 0], [3, None, None], ["osprey", None, None], [True, None, True],
    ]  # fmt: skip


def test_harmless_columns_are_passed_over():
    sheet = "Type,ATA,Year,Range,Notes,Paint\nFTR,6,1944,9,2,green\n"
    units, notes = units_and_notes(sheet, set())
    assert units["aircraft"] == [{"id": "ftr", "type": "FTR", "air_to_air": 6}]
    assert notes == ["The column 'Paint' is not known, and was passed over."]


@pytest.mark.parametrize(
    ("sheet", "saying"),
    [
        ("Name,Defense,AA\nOsprey,5,2\nTown", "A3.*'Town'.*#"),
        ("Type,Defense,AA\nCV,5,2\nTRS", "A3.*'TRS'"),
        ("Type,Name,ATA\nFTR,Zeke,6\n,Jack", "B3.*'Jack'"),
        ("Type,Name,ATA\nFTR,Zeke,6\nFTR;Jack;7", "A3"),
        ("Type,Name,ATA\nFTR,Zeke,6\nGermany\nFTR,Emil,5", "A3.*Power"),
        ("German aircraft\nType,Name,ATA\nFTR,Emil,5", "A1.*Power"),
        ("Type,Name,ATA\nFTR,Zeke,6\nKamikazes:\nNAV,Betty,3", "A3.*Kamikaze"),
        ("FTR,Jack,7\nType,Name,ATA\nFTR,Zeke,6", "Row 1.*header"),
    ],
)
def test_a_unit_or_a_heading_over_units_is_not_taken_for_a_note(sheet, saying):
    with pytest.raises(Malformed, match=saying):
        read_forces(sheet, set())


def test_titles_notes_and_totals_are_passed_over():
    sheet = "Kamikaze raid,1945\nType,ATA\nFighters\nFTR,6\n\nShips\nName,Defense,AA\nOsprey,5,2\n# check\nTotal ships,5,2\n"
    assert (read(sheet, "air_to_air"), read(sheet, "id", "ships")) == ([6], ["osprey"])


def test_a_ground_unit_is_taken_for_neither_a_note_nor_a_header():
    sheet = "Type,Name,Kamikaze\nGROUND\nGROUND,AA,K\n"
    assert read(sheet, "kamikaze", "ground_units") == [None, True]


def test_a_ship_can_be_outside_the_port():
    sheet = "Name,Defense,AA,Outside\nOsprey,5,2,yes\nTown,6,1,no\n"
    assert read(sheet, "outside", "ships") == [True, False]


def test_ids_are_taken_in_any_case():
    taken = {"Kate", "TOWN-2"}
    ids = [free_id("kate", taken), free_id("KATE", taken), free_id("Town", taken, 2)]
    assert ids == ["kate-2", "KATE-3", "Town-3"]
