"""Cells, bands and grids as people make them."""

import re

import pytest

from wif_kamikaze.charts.bands import FAR, Band, read_band
from wif_kamikaze.charts.chart import Chart, Reading
from wif_kamikaze.charts.grid import read_grid
from wif_kamikaze.charts.layout import layout, write_grid
from wif_kamikaze.charts.review import unknown_count, warnings
from wif_kamikaze.errors import Illegal, Malformed
from wif_kamikaze.procedures.registry import CHARTS, GAME_CHARTS, practice
from wif_kamikaze.procedures.wif.charts import AIR_TO_SEA
from wif_kamikaze.text.sheets import text_of

CLEAN = ",1-4,5-7,8+\n1,A,D,X\n2-5,none,,2X 1D\n"


def grid(text, chart="air_to_sea"):
    return read_grid(CHARTS[chart], text, "", "", CHARTS.values())[0]


@pytest.mark.parametrize(
    ("text", "band"),
    [
        ("5", (5, 5)), ("+2", (2, 2)), ("5-7", (5, 7)), ("5 \u2013 7", (5, 7)), ("5 TO 7", (5, 7)),
        ("-3 to -2", (-3, -2)), ("\u22123--2", (-3, -2)), ("38+", (38, FAR)), ("\u226538", (38, FAR)),
        ("-4 or less", (-FAR, -4)), ("+4 or more", (4, FAR)), ("5.0", (5, 5)), (">37", (38, FAR)), ("< -3", (-FAR, -4)), ("'5-7", (5, 7)),
    ],
)  # fmt: skip
def test_bands(text, band):
    assert read_band(text) == Band(*band) == read_band(str(Band(*band)))


@pytest.mark.parametrize(
    ("chart", "text", "cell"),
    [
        ("air_to_sea", "2x,1d", "2X 1D"), ("air_to_sea", "X D 2A", "1X 1D 2A"), ("air_to_sea", "2A X 0D", "1X 2A"),
        ("air_to_sea", "\u2013", "none"), ("anti_aircraft", "Lowest 1 of 3", "-1/3"),
        ("anti_aircraft", "\u20131/3", "-1/3"), ("air_to_air", " ax  px", "AX PX"),
        ("air_to_air", "DX (Orange)", "DX orange"), ("air_to_air", "NONE", "none"),
    ],
)  # fmt: skip
def test_cells(chart, text, cell):
    assert CHARTS[chart].read(text) == cell


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace(",", ";").encode(),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").lower().encode("utf-8-sig"),
        CLEAN.replace("-", "\u2013").encode("cp1252"),
        (
            "Air to sea,2024\n2027-01-02\n,factors,,\n\n"
            + CLEAN.replace("\n1,", "\n,,,\n1,")
            + "from the box\n"
        ).encode(),
        "".join(f",,{line},,\n" for line in CLEAN.splitlines()).encode(),
        b",1-4,5-7,8+,Remarks\n1,A,D,X,checked\n2-5,none,,2X 1D\n",
        b"sep=;\nships;1-4;5-7;8+\n1;a;d;x\n2-5;-;;2x,1d\n",
    ],
)
def test_a_grid_as_people_save_it_is_the_clean_one(data):
    assert grid(text_of(data)) == grid(CLEAN)
    assert len(grid(CLEAN).readings) == 5


@pytest.mark.parametrize(
    ("chart", "text", "saying"),
    [
        *(
            ("air_to_sea", CLEAN.replace("5-7", date), "C1.*a date.*'5 to 7'")
            for date in (
                "7-May",
                "May-07",
                "05.07.2027",
                "2027-05-07",
                "5/7/27",
                "46149",
                "05. Jul",
                "05-07",
            )
        ),
        ("air_to_sea", CLEAN.replace("2-5", "5-Feb"), "A3.*a date"),
        *(
            ("anti_aircraft", f";1;2\n1;none;{mangled}\n", "C2.*'lowest 1 of 3'")
            for mangled in ("-0.333333", "-0,33", "=-1/3", "#NAME?", "3-Jan", "1/3", "1")
        ),
        ("air_to_sea", CLEAN.replace("5-7", "4-7"), "C1.*overlaps"),
        ("air_to_sea", CLEAN.replace("2-5", "1-5"), "A3.*overlaps"),
        ("air_to_sea", CLEAN.replace("2X 1D", "2x,1d"), "E3.*quotes"),
        ("air_to_sea", CLEAN.replace(",D,", ",2Q,"), r"C2 \(row 2, column 3"),
        ("air_to_sea", CLEAN.removeprefix(","), "A1.*corner"),
        ("anti_aircraft", ",1\n1,+4/3\n", "B2.*impossible"),
        ("air_to_air", ",7\n-2,DA\n", "A2.*2 to 20"),
        ("air_to_air", "hello", "No row of column bands"),
    ],
)
def test_a_fault_names_its_cell_and_the_cure(chart, text, saying):
    with pytest.raises(Malformed, match=saying):
        grid(text, chart)


def cornered(corner, chart):
    return grid(f"{corner},2 to 4,5 or more\n2 to 3,none,\n4 or more,,none\n", chart)


@pytest.mark.parametrize(
    ("chart", "corner"),
    [
        *(("air_to_sea", corner) for corner in (
            "factors \\ ships", "Factors/Ships", "ships \u2192", "Ships ->", "\u2193 factors", "Factors",
            "ATS vs. no. of ships", "ships across; factors down", "\u2192 ships / \u2193 factors",
            "Rows: factors", ",Ships\n", "Factors,Ships\n",
        )),
        ("anti_aircraft", "anti-air factors \\ bombers"), ("anti_aircraft", "AA/Planes"),
        ("air_to_air", "differential \\ roll"), ("air_to_air", "Diff / 2d10"), ("air_to_air", "dice \u2192"),
    ],
)  # fmt: skip
def test_a_grid_that_is_the_other_way_round_is_refused(chart, corner):
    with pytest.raises(Malformed, match=r"Cell [AB]1.*other way round.*Transpose"):
        cornered(corner, chart)


@pytest.mark.parametrize(
    ("chart", "corner"),
    [
        ("air_to_sea", "bombers \\ factors"), ("air_to_sea", "roll \\ differential"),
        ("air_to_sea", "Anti-aircraft chart"), ("anti_aircraft", "ships \\ factors"),
        ("air_to_air", "Factors/Ships"),
    ],
)  # fmt: skip
def test_a_grid_of_another_chart_is_refused(chart, corner):
    with pytest.raises(Malformed, match=r"Cell A1.*another chart"):
        cornered(corner, chart)


@pytest.mark.parametrize(
    ("chart", "corner"),
    [
        *(("air_to_sea", corner) for corner in (
            "Ships/Factors", "ships", "factors \u2192", "factors \u2192 ships \u2193", "Air to sea",
            "\u2192 factors \u2193 ships", "Air-to-sea chart: ships \\ factors", "Ships,Factors\n",
            "Air-to-sea factors against ships\n", "Mine",
        )),
        ("anti_aircraft", "Anti-aircraft"), ("anti_aircraft", "Aircraft \\ AA factors"),
        ("anti_aircraft", "Total bombers \\ AA"), ("air_to_air", "Die roll / air-to-air differential"),
    ],
)  # fmt: skip
def test_a_corner_that_agrees_with_the_chart_changes_nothing(chart, corner):
    assert cornered(corner, chart) == cornered("", chart)


def test_a_label_over_the_row_bands_must_agree_with_the_chart():
    assert grid(CLEAN.replace("\n", "\nShips\n", 1)) == grid(CLEAN)
    with pytest.raises(Malformed, match=r"Cell A2.*other way round"):
        grid(CLEAN.replace("\n", "\nFactors\n", 1))


def test_gaps_and_likely_slips_are_pointed_out():
    found = " ".join(warnings(AIR_TO_SEA, grid(",1-4,6-9,10+\n1,3X,X,\n20+,A,2A,X\n")))
    for part in (
        "gap between the column bands",
        "gap between the row",
        "1 cell is empty",
        "weaker than 3X",
        "published",
    ):
        assert part in found
    assert warnings(AIR_TO_SEA, grid(",11-21,22+\n23,2X 2D 3A,4X 1D 2A\n")) == []
    assert "'8 or more'" in warnings(AIR_TO_SEA, grid(",1-7,8\n1,A,D\n"))[0]


@pytest.mark.parametrize(
    ("columns", "column", "shift", "cell"),
    [
        ("1-4,5-7,8+", 3, 1, "1D"), ("1-4,5-7,8+", 3, 5, "1X"), ("1-4,5-7,8+", 9, -2, "1A"),
        ("1-4,5-7,8+", 5, -2, "none"), ("2-4,5-7,8+", 3, -1, None), ("1-4,5-7,8-9", 9, 1, None),
        ("1-4,6-7,8+", 3, 1, None), ("1-4,at 5,6+", 3, 1, None), ("1-4,6-7,8+", 5, 0, None),
    ],
)  # fmt: skip
def test_a_shift_crosses_only_known_bands_that_adjoin(columns, column, shift, cell):
    assert grid(f",{columns}\n1,A,D,X\n").value(column, 1, shift) == cell


def test_a_reading_serves_only_the_values_that_were_given():
    chart = Chart().learning(Reading(18, 23, "3X")).learning(Reading(19, 23, "4X"))
    chart = chart.learning(Reading(6, 2, "1D", 0, Band(5, 7), Band(2, 3))).learning(
        Reading(30, 23, "6X", 1)
    )
    exported = grid(write_grid(AIR_TO_SEA, chart))
    for each in (chart, exported):
        assert [each.value(*at) for at in ((18, 23), (7, 3), (30, 23, 1))] == ["3X", "1D", "6X"]
        assert [each.value(*at) for at in ((17, 23), (18, 22), (18, 23, 1), (8, 3), (30, 23))] == [
            None
        ] * 5


def test_a_shifted_reading_may_give_the_band_that_it_landed_on():
    chart = Chart().learning(Reading(22, 23, "5X", 1, Band(25, 29)))
    assert [chart.value(*at) for at in ((22, 23, 1), (27, 23), (22, 23), (23, 23, 1))] == [
        "5X",
        "5X",
        None,
        None,
    ]


@pytest.mark.parametrize("columns", [Band(19, 21), Band(17, 22), Band(8, 20)])
def test_bands_that_contradict_the_book_are_refused(columns):
    chart = Chart().learning(Reading(18, 1, "3X")).learning(Reading(9, 2, "1X", 0, Band(8, 10)))
    with pytest.raises(Illegal):
        chart.learning(Reading(22 if columns.high > 20 else 20, 1, "4X", 0, columns))


@pytest.mark.parametrize("name", GAME_CHARTS)
def test_the_practice_book_is_complete_and_its_export_is_safe_in_a_spreadsheet(name):
    chart = practice().chart(name)
    assert unknown_count(chart) == 0
    assert grid(write_grid(CHARTS[name], chart, "A title"), name).cells.keys() == chart.cells.keys()
    for cell in (cell for row in layout(CHARTS[name], chart) for cell in row):
        assert re.fullmatch(r"-?\d+|\w[\w \\-]*", cell)
        assert not re.search(r"\d[-/]\d", cell)
    assert grid(write_grid(CHARTS[name], Chart()), name).readings == ()
