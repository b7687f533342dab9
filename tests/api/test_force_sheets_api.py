from tests.builders import combat, fighter, ok, post, refused
from tests.sheets import saved


def test_a_sheet_becomes_units_that_a_combat_takes(api):
    sheet = "Type,Name,ATA,ATS,Paint\nNAV,Tern,2,4,grey\n\nName,Defense,AA\nTown,6,1\n"
    units = ok(api.post("/v1/force-sheets", content=sheet), 200)
    assert units.pop("warnings") == ["The column 'Paint' is not known, and was passed over."]
    allies = {"aircraft": [fighter("gull")], "ships": [{"id": "cv", "defense": 5, "anti_air": 0}]}
    assert "tern" in post(api, combat(units, allies))["aircraft"]


def test_a_workbook_is_read_as_one_sides_list(api):
    units = ok(api.post("/v1/force-sheets?side=allies", content=saved("counters.xlsx")))
    assert [unit["id"] for unit in units["aircraft"] + units["ships"]] == ["y1-osprey-1944", "town"]
    refused(
        api.post("/v1/force-sheets", content=saved("counters.ods")),
        saying="Sheet 'Aircraft': Cell F7",
    )
