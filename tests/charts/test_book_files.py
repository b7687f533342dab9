"""A whole book as one file. The saved ones are exports of BOOK that LibreOffice has been through."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.sheets import saved
from wif_kamikaze.charts.bands import FAR, Band
from wif_kamikaze.charts.book import Book
from wif_kamikaze.charts.book_file import book_as_csv, book_as_workbook, read_book
from wif_kamikaze.charts.chart import Chart, Reading
from wif_kamikaze.charts.spec import Scale
from wif_kamikaze.errors import Illegal, Malformed
from wif_kamikaze.procedures.registry import CHARTS, practice

SPECS = [CHARTS[name] for name in ("air_to_air", "anti_aircraft", "air_to_sea")]
BOOK = Book(
    {
        "air_to_air": Chart().learning(
            Reading(-5, 2, "DC", columns=Band(-FAR, -4)),
            Reading(-3, 11, "none", columns=Band(-3, -2)),
            Reading(1, 20, "AX PX"),
        ),
        "anti_aircraft": Chart().learning(
            Reading(5, 2, "-1/3", columns=Band(5, 7), rows=Band(2, 3)),
            Reading(9, 8, "+2/2", rows=Band(8, FAR)),
        ),
        "air_to_sea": Chart().learning(
            Reading(6, 3, "1X 2A", columns=Band(5, 7)),
            Reading(6, 3, "2X", shift=1),
            Reading(22, 23, "1D", shift=-2),
        ),
    }
)
TEXT = book_as_csv(SPECS, BOOK)


def read(data, specs=SPECS):
    return read_book(specs, data, "me", "now")


@pytest.mark.parametrize("name", ["book.xlsx", "book.ods", "book.csv", "book-copied.txt"])
def test_a_book_survives_a_spreadsheet(name):
    charts, notes = read(saved(name))
    assert (book_as_csv(SPECS, Book(charts)), notes) == (TEXT, [])
    assert charts["air_to_sea"].value(7, 3, 1) == "2X"
    assert charts["anti_aircraft"].value(9, 30) == "+2/2"


@pytest.mark.parametrize("seed", range(20))
def test_whatever_was_learnt_comes_back_and_nothing_else(seed):
    rng, book = random.Random(seed), Book()
    places = [(c, r, s) for c in range(1, 14) for r in range(2, 9) for s in (-2, 0, 1)]
    for spec in SPECS:
        printed, chart = practice().chart(spec.name), Chart()
        for column, row, shift in rng.sample(places, 12):
            bands = printed.across.band_of(column), printed.down.band_of(row)
            given = [rng.choice([band, None]) for band in bands]
            with suppress(Illegal):
                value = printed.value(column, row, shift)
                chart = chart.learning(Reading(column, row, value, shift, *given))
        book = book.with_chart(spec.name, chart)
    charts, _ = read(rng.choice([book_as_csv, book_as_workbook])(SPECS, book))
    for name, chart in book.charts.items():
        assert [charts[name].value(*p) for p in places] == [chart.value(*p) for p in places]


def test_any_chart_goes_in_the_file():
    rows, columns = Scale("factors", "factors?"), Scale("ships", "ships?")
    other = replace(SPECS[2], name="mines", words="mines", rows=rows, columns=columns)
    book = BOOK.with_chart("mines", BOOK.chart("air_to_sea"))
    charts, _ = read(book_as_workbook([*SPECS, other], book), [*SPECS, other])
    assert charts["mines"].reads_like(BOOK.chart("air_to_sea"))
    charts, (note,) = read(book_as_csv([*SPECS, other], book))
    assert (len(charts), "'mines'" in note) == (3, True)


def test_the_practice_book_says_what_it_is():
    (note,) = read(book_as_csv(SPECS, practice()))[1]
    assert "not the game's" in note


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("1X 2A", "1Q", r"Cell B14 \(row 14, column 2"),
        ("Chart,air_to_air\r\n", "", "grid at row 1 has no name"),
        ("Chart,air_to_sea", "Chart,Air to air", "Cell B12: air_to_air is in this file twice"),
        ("Chart,anti_aircraft", "Chart,air_to_sea", "Cell A8.*another chart"),
        ("Chart,", "Table,", "No chart was found"),
    ],
)
def test_a_bad_file_is_refused_by_row_and_column(old, new, saying):
    with pytest.raises(Malformed, match=saying):
        read(TEXT.replace(old, new))


def test_a_note_may_stand_beside_a_charts_name():
    assert read(TEXT.replace("Chart,air_to_sea", "Chart,air_to_sea,,checked")) == read(TEXT)
