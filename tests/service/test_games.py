"""Two seats that do not trust each other."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.builders import (
    Game,
    bomber,
    dice_of,
    entry,
    fighter,
    kamikaze,
    ok,
    plane,
    post,
    put,
    refused,
    ship,
)
from wif_kamikaze.referee.dice import commitment_to
from wif_kamikaze.schemas.games import GameExport
from wif_kamikaze.service.verify import verify

FIRE, RESULT = "strike.axis.anti_aircraft.", "strike.axis.result"
RAID = [bomber("kate"), bomber("val")], [ship("essex"), ship("iowa")]
NEW_GAME = {"name": "Pacific", "variant": "original", "side": "axis"}


@pytest.fixture
def game(server):
    return Game(server, charts="practice")


def get(seat, combat, part=""):
    return seat.get(f"/v1/combats/{combat['id']}{part}")


def void(seat, combat, reason="wrong forces"):
    return ok(seat.post(f"/v1/combats/{combat['id']}/void", json={"reason": reason}))


@pytest.mark.parametrize("variant", ["original", "replacement"])
def test_a_1945_carrier_battle_takes_one_request_from_each_player(server, variant):
    game = Game(server, variant, host="axis", charts="practice")
    orders = {
        "line_up": "best", "lose": "fighter", "hit": "bomber", "clear_own": "strongest", "clear_enemy": "weakest",
        "break_off": {"losses": 3}, "declare": ["judy"], "anti_aircraft": "keep_factors",
        "enemy_ships": ["CV", "weakest"], "own_ships": "toughest", "surprise": "best",
    }  # fmt: skip
    axis = [
        plane("zeke", "CVP", 7, carrier="unryu"),
        plane("judy", "CVP", 3, air_to_sea=4, carrier="unryu"),
        kamikaze("betty", air_to_sea=3) | {"kamikaze": variant == "replacement"},
        ship("unryu", 6, 2, type="CV"),
        ship("yamato", 1, 4),
    ]
    allies = [
        plane(id, "CVP", 6, air_to_sea=n, carrier="essex")
        for n, id in enumerate(["hellcat", "corsair"])
    ]
    allies += [
        plane("avenger", "CVP", 3, air_to_sea=5, carrier="essex"),
        ship("essex", 5, 4, type="CV"),
        ship("ca", 6, 2, count=9),
    ]
    request = game.request(axis, allies, nonce="mine", commitment=game.made["commitment"])
    request["axis"] |= {"orders": orders, "surprise_points": 3}

    opened = post(game.axis, request)
    assert (opened["question"]["key"], dice_of(opened), opened["dice"]["seed"]) == (
        "accept.allies",
        {},
        None,
    )
    orders = {name: order for name, order in orders.items() if name != "declare"}
    done = ok(put(game.allies, opened, "accept.allies", True, nonce="yours", orders=orders))

    assert done["status"] == "complete"
    assert commitment_to(done["dice"]["seed"]) == game.made["commitment"]
    assert entry(done, "line_up.allies")["decided_by"] == "standing_order"
    record = ok(get(game.allies, done, "/record"))
    assert verify(record)
    assert post(game.allies, ok(get(game.allies, done, "/next-round")))["number"] == 2
    assert record["digest"] in get(game.axis, done, "/report").text


def test_an_invitation_works_once_even_in_a_race(api):
    made = ok(api.post("/v1/games", json=NEW_GAME))
    path = f"/v1/games/{made['id']}/seats"
    refused(api.post(path, json={"invitation": made["token"]}), 403)
    with ThreadPoolExecutor(8) as pool:
        claims = list(
            pool.map(lambda _: api.post(path, json={"invitation": made["invitation"]}), range(8))
        )
    assert sorted(claim.status_code for claim in claims) == [201] + [409] * 7


def test_a_retry_with_its_own_token_gets_the_same_game_and_seat(api):
    def twice(path, body, letter):
        first, second = (ok(api.post(path, json=body | {"token": letter * 40}), 201) for _ in "12")
        assert first == second
        return first

    made = twice("/v1/games", NEW_GAME, "a")
    seat = twice(f"/v1/games/{made['id']}/seats", {"invitation": made["invitation"]}, "b")
    assert seat["side"] == "allies"


def test_tokens_are_replaced_issued_to_teammates_and_revoked(server, game):
    mate = server.client(
        ok(game.allies.post(f"{game.path}/tokens", json={"name": "Commonwealth"}))["token"]
    )
    assert ok(put(mate, game.open(*RAID), "accept.allies", True))["question"]["side"] == "axis"
    refused(mate.post(f"{game.path}/tokens", json={"name": "friend"}), 403)
    ok(game.allies.delete(f"{game.path}/tokens/Commonwealth"))
    refused(mate.get(game.path), 401)
    ok(game.axis.put(f"{game.path}/token", json={"token": game.id * 2}))
    refused(game.axis.get(game.path), 401)
    assert ok(server.client(game.id * 2).get(game.path))["side"] == "axis"


def test_only_the_two_seats_see_a_games_combats(server, api, game):
    combat, stranger = game.open(*RAID), Game(server).axis
    paths = [
        f"/v1/combats/{combat['id']}{part}"
        for part in ("", "/report", "/record", "/odds", "/next-round")
    ]
    paths += [
        game.path + part for part in ("", "/waiting", "/export", "/roster", "/orders", "/proposals")
    ]
    for path in (*paths, f"/v1/chart-books/{game.book}", f"/v1/combats?game={game.id}"):
        refused(api.get(path), 401)
        refused(stranger.get(path), 403)
    assert combat["id"] not in api.get("/v1/combats").text + stranger.get("/v1/combats").text
    assert game.book not in api.get("/v1/chart-books").text
    assert [item["id"] for item in ok(game.allies.get("/v1/combats"))["items"]] == [combat["id"]]
    refused(api.post("/v1/games", json=NEW_GAME | {"charts": game.book}), 401)


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"allies": {"auto": True}}, 403),
        ({"allies": {"orders": {"break_off": {"losses": 1}}}}, 403),
        ({"allies": {"aircraft": [bomber("avenger", type="CVP")]}}, 403),
        ({"answers": {"line_up.allies": {}}}, 403),
        ({"answers": {"accept.allies": True}}, 403),
        ({"answers": {"accept.axis": True}}, 403),
        ({"answers": {"air_to_air.1.allies.break_off": True}}, 403),
        ({"answers": {"strike.axis.hit.2.target": "essex"}}, 403),
        ({"answers": {"air_to_air.1.axis.roll": [10, 10]}}, 403),
        ({"answers": {FIRE + "points": 0}}, 403),
        ({"answers": {RESULT: "9X"}}, 403),
        ({"seed": "lucky"}, 422),
        ({"dice": "ask"}, 422),
        ({"charts": "practice"}, 422),
        ({"apply_hits": False}, 422),
        ({"variant": "replacement"}, 422),
        ({"options": {"pilots": False}}, 422),
        ({"commitment": "00" * 32}, 409),
    ],
)
def test_the_opener_cannot_play_the_other_side_nor_pick_dice_or_charts(game, change, status):
    refused(game.axis.post("/v1/combats", json=game.request(*RAID) | change), status)
    assert ok(game.axis.get(game.path))["combats"] == 0


def test_the_allies_cannot_declare_japans_kamikazes(game):
    marked = game.request([plane("kate", air_to_sea=3, kamikaze=True)], [ship("essex")])
    refused(game.allies.post("/v1/combats", json=marked), 403, "kamikaze")
    refused(put(game.allies, game.accepted(*RAID), "kamikazes", ["kate"]), 403)


def test_the_openers_listing_is_not_the_other_sides_line(game):
    waiting = game.accepted([bomber("kate")], [fighter("weak", 2), fighter("strong", 8)])
    assert (waiting["question"]["key"], waiting["question"]["side"]) == ("line_up.allies", "allies")
    refused(put(game.axis, waiting, "line_up.allies", {"fighters": ["weak", "strong"]}), 403)


def test_no_order_accepts_and_declining_voids(game):
    waiting = game.auto().open(*RAID)
    refused(put(game.axis, waiting, "accept.allies", True), 403)
    declined = ok(put(game.allies, waiting, "accept.allies", False, note="Iowa is in port"))
    assert (declined["status"], declined["void"]["reason"], dice_of(declined)) == (
        "void",
        "Iowa is in port",
        {},
    )
    assert verify(ok(get(game.axis, declined, "/record")))


def test_orders_and_unused_or_set_aside_answers_stay_secret(game):
    ok(game.axis.put(f"{game.path}/orders", json={"enemy_ships": ["SECRET-1", "toughest"]}))
    axis = [bomber("kate", kamikaze=True), bomber("val")]
    answers = {"strike.axis.hit.1.target": "SECRET-2", "strike.axis.hit.99.target": "SECRET-3"}
    opened = game.open(axis, RAID[1], answers=answers)

    def seen_by_allies():
        paths = [
            f"/v1/combats/{opened['id']}{part}"
            for part in ("", "/report", "/record", "/odds", "/next-round")
        ]
        paths += [
            "/v1/combats",
            *(game.path + part for part in ("", "/waiting", "/export", "/orders")),
        ]
        return "".join(game.allies.get(path).text for path in paths)

    assert '"kamikaze":true' not in seen_by_allies()
    waiting = ok(put(game.allies, opened, "accept.allies", True, orders={"auto": True}))
    own = ok(get(game.axis, opened))
    assert "SECRET-2" in own["set_aside"]["strike.axis.hit.1.target"]
    assert (own["unused_answers"], waiting["unused_answers"]) == (["strike.axis.hit.99.target"], [])
    refused(get(game.allies, opened, "/orders/axis"), 403)
    assert ok(put(game.axis, opened, "strike.axis.hit.1.target", "iowa"))["status"] == "complete"
    assert not any(secret in seen_by_allies() for secret in ("SECRET", "hit.99", "toughest"))
    assert verify(ok(get(game.allies, opened, "/record")))


@pytest.mark.parametrize("plan", ["held answer", "order"])
def test_an_illegal_answer_is_no_free_look_at_the_other_seats_plan(server, plan):
    game, stay, leave = Game(server), *(f"air_to_air.1.{s}.break_off" for s in ("axis", "allies"))
    waiting = game.accepted([fighter("zero"), bomber("kate")], [fighter("f"), ship("essex")])
    while waiting["question"]["kind"] == "chart":
        waiting = ok(put(game.axis, waiting, waiting["question"]["key"], "none"))
    if plan == "order":
        ok(game.allies.put(f"{game.path}/orders", json={"break_off": {"differential": 5}}))
    else:
        ok(put(game.allies, waiting, leave, True))

    # The declaration is reached without a die only if the Allies break off.
    probe = {stay: False, "kamikazes": ["ghost"]}
    after = ok(game.axis.patch(f"/v1/combats/{waiting['id']}/answers", json=probe))

    assert (entry(after, stay)["value"], entry(after, leave)["value"]) == (False, True)
    assert (after["question"]["key"], list(after["set_aside"])) == ("kamikazes", ["kamikazes"])
    refused(put(game.axis, after, "kamikazes", ["ghost"]), saying="kate")


def test_an_illegal_answer_is_no_free_look_at_the_other_seats_dice(server):
    game = Game(server, dice="ask", charts="practice")
    waiting = game.accepted([bomber("kate"), bomber("val")], [ship("essex", anti_air=9)])
    ok(put(game.allies, waiting, FIRE + "points", 3))
    probe = {"kamikazes": [], FIRE + "losses": {"destroy": ["kate", "val"]}}
    after = ok(game.axis.patch(f"/v1/combats/{waiting['id']}/answers", json=probe))
    assert (entry(after, "kamikazes")["value"], list(after["set_aside"])) == ([], [FIRE + "losses"])


def test_an_illegal_answer_is_refused_while_it_shows_nothing_secret(game):
    waiting = game.open([fighter("zero"), *RAID[0]], [fighter("f"), fighter("g")])
    answers = {"line_up.allies": {"fighters": ["ghost"]}}
    refused(put(game.allies, waiting, "accept.allies", True, answers=answers), saying="line_up")
    assert ok(get(game.allies, waiting))["question"]["key"] == "accept.allies"


@pytest.mark.parametrize("break_off", ["never", {"differential": 5}])
def test_a_correction_is_judged_without_the_other_seats_orders(server, break_off):
    game, shot = Game(server), "air_to_air.1.axis.result"
    ok(game.axis.put(f"{game.path}/orders", json={"break_off": "never"}))
    ok(game.allies.put(f"{game.path}/orders", json={"break_off": break_off}))
    combat = game.accepted([fighter("zero"), bomber("kate")], [fighter("f", 5), ship("essex")])
    for key, value in {"air_to_air.1.allies.result": "none", shot: "AX", "kamikazes": []}.items():
        ok(put(game.axis, combat, key, value))
    probe = {"answers": {shot: "none", "kamikazes": ["ghost"]}}
    ok(game.axis.post(f"/v1/combats/{combat['id']}/corrections", json=probe), 201)


def test_a_held_answer_is_not_used_when_the_pick_falls_to_the_other_side(server):
    game = Game(server, dice="ask")
    waiting = game.accepted(
        [fighter("zero"), bomber("kate")],
        [fighter("f")],
        answers={"air_to_air.1.allies.target": "zero"},
    )
    refused(put(game.axis, waiting, "air_to_air.1.allies.roll", [1, 1]), 403)
    ok(put(game.allies, waiting, "air_to_air.1.allies.roll", [9, 9], note="mail 88"))
    waiting = ok(put(game.allies, waiting, "air_to_air.1.allies.result", "AX"))
    assert (waiting["question"]["key"], waiting["question"]["side"]) == (
        "air_to_air.1.allies.target",
        "allies",
    )
    assert entry(waiting, "air_to_air.1.allies.roll")["source"] == "entered"


def test_a_reading_counts_for_later_combats_only_once_it_is_confirmed(server):
    game = Game(server).auto()
    first = ok(put(game.axis, game.accepted(*RAID), RESULT, "X"))
    assert (first["status"], first["unconfirmed_readings"]) == ("complete", [RESULT])
    assert "unconfirmed" in get(game.allies, first, "/report").text
    second = game.accepted(*RAID)
    assert second["question"]["key"] == RESULT
    proposal = next(
        task["proposal"] for task in game.waiting(game.allies) if task["kind"] == "proposal"
    )
    path = f"{game.path}/proposals/{proposal['id']}"
    refused(game.axis.put(path, json={"confirmed": True}), 403)
    ok(game.allies.put(path, json={"confirmed": True}))
    assert ok(get(game.axis, first))["unconfirmed_readings"] == []
    assert entry(ok(get(game.axis, second)), RESULT)["source"] == "book"


def test_nobody_changes_the_games_book_alone(server):
    game = Game(server)
    path = f"/v1/chart-books/{game.book}/air_to_sea"
    loaded = ok(game.axis.put(path, content=",1+\n1+,A"))["proposal"]
    assert "1A" not in game.axis.get(path).text
    ok(game.allies.put(f"{game.path}/proposals/{loaded['id']}", json={"confirmed": True}))
    changed = ok(game.axis.put(f"{path}/cell", json={"column": 1, "row": 1, "value": "9X"}))[
        "proposal"
    ]
    ok(game.allies.put(f"{game.path}/proposals/{changed['id']}", json={"confirmed": False}))
    assert game.auto().accepted(*RAID)["strikes"]["axis"]["result"] == "1A"


def test_nobody_opens_five_and_reports_the_best(game):
    combats = [game.auto().accepted(*RAID) for _ in range(3)]
    assert [combat["number"] for combat in combats] == [1, 2, 3]
    assert len({combat["dice"]["seed"] for combat in combats}) == 3
    refused(game.axis.delete(f"/v1/combats/{combats[0]['id']}"), 405)
    for _ in range(2):
        assert void(game.axis, combats[0])["status"] == "complete"
    assert [task["kind"] for task in game.waiting(game.allies)] == ["void"]
    assert void(game.allies, combats[0], "fine")["status"] == "void"
    assert void(game.axis, game.open(*RAID))["status"] == "void"
    listed = ok(game.allies.get("/v1/combats"))["items"]
    assert [(item["number"], item["void"] and item["void"]["reason"]) for item in listed] == [
        (4, "wrong forces"), (3, None), (2, None), (1, "wrong forces"),
    ]  # fmt: skip
    export = ok(game.allies.get(f"{game.path}/export"))
    assert GameExport.model_validate(export).game.combats == 4
    assert "its 4 combats" in " ".join(verify(export))


def test_a_request_to_void_lapses_when_the_combat_moves_on(game):
    waiting = game.accepted(*RAID)
    void(game.allies, waiting)
    ok(put(game.axis, waiting, "kamikazes", []))
    assert void(game.axis, waiting)["status"] == "waiting"


def test_the_seed_is_secret_while_the_combat_is_open(game):
    waiting = game.accepted(*RAID)
    refused(get(game.axis, waiting, "/record"), 409)
    shown = (
        json.dumps(waiting)
        + game.axis.get(f"{game.path}/export").text
        + get(game.axis, waiting, "/report").text
    )
    void(game.axis, waiting)
    assert void(game.allies, waiting)["dice"]["seed"] not in shown


def test_what_waits_for_me_is_polled_by_etag(game):
    path = f"{game.path}/waiting"
    seen = {"If-None-Match": game.allies.get(path).headers["ETag"]}
    assert game.allies.get(path, headers=seen).status_code == 304
    game.open(*RAID)
    assert ok(game.allies.get(path, headers=seen))["items"][0]["question"]["key"] == "accept.allies"
    assert game.waiting(game.axis) == []


def test_the_roster_follows_each_kamikaze_and_warns_the_opponent(server):
    game = Game(server, "replacement", charts="practice").auto()

    def designate(seat, *ids, location="map"):
        units = [{"id": id, "type": "LND", "location": location} for id in ids]
        return seat.post("/v1/designations", json={"game": game.id, "year": 1944, "units": units})

    refused(designate(game.allies, "spent"), 403)
    designation = ok(designate(game.axis, "spent", "overrun", "busy", "ready"))
    ok(designate(game.axis, "early", location="production_spiral"))
    refused(designate(game.axis, "ready"), saying="already")
    ok(
        game.axis.post(
            f"/v1/designations/{designation['id']}/units/overrun/events", json={"event": "overrun"}
        )
    )
    spent_in = game.accepted([kamikaze("spent")], RAID[1])
    game.open([kamikaze("busy")], RAID[1])

    ids = ("spent", "overrun", "busy", "early", "stranger", "ready")
    ohka = plane("ohka", air_to_sea=5, deaths_head="black")
    warnings = game.open([*map(kamikaze, ids), ohka], [ship("wasp")])["question"]["warnings"]
    assert warnings == [
        "busy is in another open combat, number 2.",
        "early has not arrived from the production spiral.",
        "overrun is listed as destroyed by an overrun.",
        "spent is listed as destroyed in combat.",
        "stranger was never designated in this game.",
    ]
    unit = ok(game.allies.get(f"{game.path}/roster"))["units"]["spent"]
    assert (unit["status"], unit["combat"]) == ("destroyed", spent_in["id"])
    assert ok(designate(game.axis, "spent"))["units"]["spent"]["status"] == "on_map"
