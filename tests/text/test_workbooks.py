import io
from zipfile import ZipFile

import pytest

from tests.sheets import altered, saved
from wif_kamikaze.errors import Malformed
from wif_kamikaze.text.workbooks import MOST_UNPACKED, read_workbook, write_workbook

SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize("name", ["counters.xlsx", "counters.ods"])
def test_a_workbook_gives_its_cells_as_text(name):
    aircraft, ships, diary = read_workbook(saved(name))
    assert aircraft.lines[3][:7] == ["Japan", "NAV", "X1", "Héron", "1944", "(4)", "6"]
    # The first is a merged cell, and the second a formula.
    assert [line[0] for line in aircraft.lines[3:]] == ["Japan"] * 4 + ["USA"]
    assert ships.lines[1][-1] == "2"
    assert diary.name == "Diary"


@pytest.mark.parametrize(
    ("name", "part", "old", "new", "saying"),
    [
        ("counters.xlsx", SHEET, "<sheetData>", "<sheetData>" + " " * MOST_UNPACKED, "20 MB"),
        ("counters.xlsx", SHEET, 'r="B8"', 'r="XFD1048576"', "row 1048576, column 16384"),
        ("counters.xlsx", SHEET, "</sheetData>", "", "cannot be read"),
        ("counters.xlsx", "xl/worksheets/sheet2.xml", "</f><v>2</v>", "</f>", "K2 has a formula"),
        (
            "counters.ods",
            "content.xml",
            "<table:table-row ",
            '<table:table-row table:number-rows-repeated="9000000" ',
            "spans at most",
        ),
    ],
    ids=["large", "far corner", "damaged", "never calculated", "repeated"],
)
def test_a_workbook_that_cannot_be_used_is_refused(name, part, old, new, saying):
    with pytest.raises(Malformed, match=saying):
        read_workbook(altered(name, part, old, new))


def test_a_workbook_that_is_cut_short_is_refused():
    with pytest.raises(Malformed, match="Save it again"):
        read_workbook(saved("counters.ods")[:5000])


def test_written_cells_are_text_and_never_formulas():
    lines = [["=1+1", "5-7", "+2/4", "007"]]
    data = write_workbook({"one": lines})
    assert read_workbook(data)[0].lines == lines
    assert b"<f>" not in ZipFile(io.BytesIO(data)).read(SHEET)
