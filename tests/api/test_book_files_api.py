"""A book's file, the cells read along with an asked one, and confirming many at once."""

import pytest

from tests.builders import Game, bomber, combat, ok, plane, post, put, refused, ship
from tests.servers import Server, cli
from tests.sheets import saved

RESULT = "strike.axis.result"
MORE = [{"rows": "2 to 4", "value": "2A"}, {"columns": "8+", "rows": "at 1", "value": "2X"}]


def new_book(api, **more):
    return ok(api.post("/v1/chart-books", json={"name": "Ours", **more}))["id"]


def file_of(book):
    return f"/v1/chart-books/{book}/file"


def pending(game):
    return [task["proposal"] for task in game.waiting(game.allies) if task.get("proposal")]


def judge(game, seat, proposals, confirmed=True):
    verdicts = {"confirmed": confirmed, "ids": [each["id"] for each in proposals]}
    return seat.put(f"{game.path}/proposals", json=verdicts)


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_what_one_book_gives_another_takes(api, format):
    first, second = new_book(api), new_book(api)
    empty = api.get(file_of(first), params={"format": format}).content
    assert len(ok(api.put(file_of(first), content=saved("book.ods")))["charts"]) == 3
    ok(api.put(file_of(second), content=api.get(file_of(first), params={"format": format}).content))
    assert ok(api.put(file_of(second), content=empty))["charts"] == []
    assert api.get(file_of(second)).text == api.get(file_of(first)).text
    assert "5 to 7 shifted +1" in api.get(file_of(second)).text


def test_a_bad_file_changes_no_chart(api):
    book = new_book(api)
    before = api.get(file_of(book)).text
    refused(api.put(file_of(book), content=saved("book.csv").replace(b"2X", b"2Q")), saying="C14")
    assert api.get(file_of(book)).text == before
    refused(api.put(file_of("practice"), content=saved("book.csv")), 403)


def test_a_games_file_is_confirmed_at_once_and_starts_the_next_game(server, api):
    game = Game(server)
    ok(game.axis.put(file_of(game.book), content=saved("book.xlsx")))
    proposals, before = pending(game), game.axis.get(file_of(game.book)).text
    last = ok(game.allies.get(f"{game.path}/events"))["items"][-1]
    assert (last["type"], last["waits_for"]) == ("book.proposed", "allies")
    refused(judge(game, game.axis, proposals), 403)
    refused(judge(game, game.allies, [*proposals, {"id": 10**9}]), 404)
    assert (len(pending(game)), game.axis.get(file_of(game.book)).text) == (3, before)
    judged = ok(judge(game, game.allies, proposals))["items"]
    assert [each["status"] for each in judged] == ["confirmed"] * 3
    assert ok(game.axis.put(file_of(game.book), content=saved("book.csv")))["charts"] == []

    refused(api.post("/v1/chart-books", json={"name": "Ours", "copy_of": game.book}), 401)
    later = Game(server, charts=new_book(api, copy_of=game.book, seat=game.seat["token"]))
    assert (
        later.axis.get(file_of(later.book)).text == game.axis.get(file_of(game.book)).text != before
    )


def test_cells_read_with_the_asked_one_are_not_asked_again(api):
    book = new_book(api)

    def strike(factors, ships):
        fleet = [ship(f"s{n}") for n in range(ships)]
        return post(
            api,
            combat(
                [bomber("kate", factors)], fleet, {"kamikazes": []}, charts=book, apply_hits=True
            ),
        )

    asked = strike(6, 1)
    clash = [{"rows": "1+", "value": "2A"}]
    refused(put(api, asked, RESULT, "A", more=clash), saying="cannot be both")
    refused(put(api, asked, RESULT, "A", more=[{"value": "Q"}]), saying="/more/0/value")
    ok(put(api, asked, RESULT, "A", columns="5 to 7", more=MORE))
    assert strike(5, 3)["strikes"]["axis"]["result"] == "2A"
    assert strike(9, 1)["strikes"]["axis"]["result"] == "2X"
    assert strike(9, 3)["question"]["key"] == RESULT


def test_an_offered_cell_that_a_combat_uses_can_be_disputed(server):
    game = Game(server, seed="both strike").auto()
    sides = [
        {"aircraft": [plane(f"{s}-b", air_to_sea=n)], "ships": [ship(f"{s}-s")]}
        for s, n in (("a", 6), ("b", 9))
    ]
    asked = game.accepted(*sides)
    more = [{"columns": "at 6", "value": "D"}, {"columns": "at 9", "value": "D"}]
    done = ok(put(game.axis, asked, asked["question"]["key"], "D", more=more))
    first, offered, used = pending(game)
    assert (done["status"], offered["key"]) == ("complete", None)
    assert {first["key"], used["key"]} == {RESULT, "strike.allies.result"}
    refused(judge(game, game.axis, [used], confirmed=False), 409, "rests on")
    ok(judge(game, game.allies, [used], confirmed=False))
    assert ok(game.axis.get(f"/v1/combats/{done['id']}"))["disputed"]["key"] == used["key"]
    verdict = {"confirmed": False, "value": "A"}
    ok(game.allies.put(f"{game.path}/proposals/{used['id']}", json=verdict))
    revision = {"id": ok(game.axis.get(f"/v1/combats/{done['id']}"))["proposed_correction"]}
    corrected = ok(put(game.axis, revision, "accept.axis", True))
    assert sorted(strike["result"] for strike in corrected["strikes"].values()) == ["1A", "1D"]
    # The offered cells still wait, and do not undo what the seats have agreed.
    ok(judge(game, game.allies, pending(game)))
    cells = ok(game.axis.get(f"/v1/chart-books/{game.book}"))["charts"]["air_to_sea"]["cells"]
    assert sorted(cell["value"] for cell in cells) == ["1A", "1D"]


def test_the_host_loads_a_book_by_command_and_names_it_for_new_games(tmp_path):
    def charts(*words):
        done = cli("charts", *words, "--database", tmp_path / "wif.db")
        assert done.returncode == 0, done.stderr
        return done.stdout

    book, file = charts("new", "Ours").strip(), tmp_path / "book.ods"
    file.write_bytes(saved("book.ods"))
    assert "The air_to_sea chart has 3 known cells." in charts("import", book, file)
    charts("export", book, "--xlsx", tmp_path / "out.xlsx")
    assert "Nothing changes." in charts("import", book, tmp_path / "out.xlsx")
    with Server(tmp_path / "wif.db", {"WIF_KAMIKAZE_CHARTS": book}) as server:
        usual, empty = Game(server), Game(server, charts=None)
        assert "AX PX" in usual.axis.get(file_of(usual.book)).text
        assert "AX PX" not in empty.axis.get(file_of(empty.book)).text
        assert f'value="{book}" selected' in usual.axis.get("/").text
    wrong = cli("serve", "--database", tmp_path / "wif.db", env={"WIF_KAMIKAZE_CHARTS": "none"})
    assert (wrong.returncode, "WIF_KAMIKAZE_CHARTS" in wrong.stderr) == (1, True)
