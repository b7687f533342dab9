from wif_kamikaze.charts.grid import read_grid
from wif_kamikaze.charts.markup import markup
from wif_kamikaze.procedures.registry import CHARTS

SPEC = CHARTS["air_to_sea"]


def marked(before, after):
    grid = markup(SPEC, *(read_grid(SPEC, text, "me", "now")[0] for text in (before, after)))
    return {
        (column, row): (mark.old, mark.new)
        for row, marks in grid.rows.items()
        for column, mark in zip(grid.columns, marks, strict=True)
        if mark.changed
    }


def test_only_what_changes_is_marked():
    assert marked(",1,2,3\n1,A,D,X", ",1,2,3\n1,A,X,") == {
        ("2", "1"): ("1D", "1X"),
        ("3", "1"): ("1X", None),
    }


def test_a_band_that_narrows_shows_what_is_lost():
    assert marked(",1+\n1,A", ",1\n1,D") == {
        ("1", "1"): ("1A", "1D"),
        ("1 or more", "1"): ("1A", None),
    }


def test_a_band_that_widens_shows_each_value_that_it_overrules():
    assert marked(",at 2,at 3\n1,A,D", ",1 to 4\n1,A") == {
        ("1 to 4", "1"): (None, "1A"),
        ("at 3", "1"): ("1D", "1A"),
    }
