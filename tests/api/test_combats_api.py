"""The contract for combats: answers, retries, lists, reports and restarts."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.builders import (
    air,
    bomber,
    combat,
    dice_of,
    entry,
    example,
    fighter,
    ok,
    outcome,
    post,
    put,
    refused,
    ship,
)
from tests.servers import Server
from wif_kamikaze.procedures.wif.designation import RULES_VERSION

FIRE = "strike.axis.anti_aircraft."


def under_fire(answers=None, **more):
    axis = [bomber("kate"), bomber("val")]
    return combat(axis, [ship("essex", anti_air=4)], {"kamikazes": []} | (answers or {}), **more)


def patch(api, combat, answers):
    return api.patch(f"/v1/combats/{combat['id']}/answers", json=answers)


def test_a_combat_is_played_one_answer_at_a_time_across_restarts(tmp_path):
    request = example("bay-of-bengal")
    answers = request["answers"]
    steps = [
        (FIRE + "points", 8),
        ("kamikazes", answers["kamikazes"]),
        (FIRE + "losses", answers[FIRE + "losses"]),
    ]
    server = Server(tmp_path / "wif.db")
    with server, server.client() as api:
        whole = post(api, request)
        response = api.post("/v1/combats", json=request | {"answers": {}})
        stepwise = response.json()
    for key, value in steps:
        with server, server.client() as api:
            assert ok(api.get(response.headers["Location"])) == stepwise
            stepwise = ok(put(api, stepwise, key, value))
    assert (outcome(stepwise), stepwise["journal"]) == (outcome(whole), whole["journal"])
    assert stepwise["rules_version"] == RULES_VERSION


def test_a_settled_answer_can_be_sent_again_but_not_changed(api, fight):
    waiting = ok(put(api, fight(under_fire()), FIRE + "dice", "Lowest 1 of 3"))
    assert ok(put(api, waiting, FIRE + "dice", "-1/3")) == waiting
    refused(put(api, waiting, FIRE + "dice", "+1/2"), 409, "-1/3")
    refused(put(api, waiting, FIRE + "points", 3), 409, "has passed")
    refused(put(api, waiting, "air_to_air.1.axis.roll", [1, 1]), 409, "has passed")


def test_points_can_still_stand_in_while_the_chart_is_asked(api, fight):
    assert ok(put(api, fight(under_fire()), FIRE + "points", 0))["status"] == "complete"


def test_an_answer_is_held_replaced_and_deleted_until_it_is_used(api, fight):
    waiting = fight(under_fire())
    path = f"/v1/combats/{waiting['id']}/answers/strike.axis.result"
    assert ok(api.put(path, json={"value": "A"}))["unused_answers"] == ["strike.axis.result"]
    assert ok(api.delete(path))["unused_answers"] == []
    refused(api.delete(path), 404)
    for value in ("X", "2x,1d"):
        ok(api.put(path, json={"value": value, "note": "mail 17"}))
    done = ok(put(api, waiting, FIRE + "dice", "none"))
    assert done["strikes"]["axis"]["result"] == "2X 1D"
    assert entry(done, "strike.axis.result")["note"] == "mail 17"
    refused(api.delete(path), 409)
    refused(put(api, done, "strike.axis.hit.1.roll", [1]), 409, "complete")


def test_several_answers_are_all_or_none(api, fight):
    waiting = fight(under_fire())
    problem = refused(
        patch(api, waiting, {FIRE + "dice": "-1/3", FIRE + "roll": [1, 2]}), saying="3 dice"
    )
    assert problem["errors"][0]["pointer"] == f"/{FIRE}roll"
    assert ok(api.get(f"/v1/combats/{waiting['id']}")) == waiting


def test_a_batch_can_be_sent_again_though_part_of_it_was_never_reached(api, fight):
    waiting = fight(under_fire())
    batch = {FIRE + "dice": "none", FIRE + "roll": [1]}
    assert ok(patch(api, waiting, batch)) == ok(patch(api, waiting, batch))


def test_an_illegal_answer_is_set_aside_once_the_server_has_rolled(fight):
    answers = {FIRE + "dice": "+2/2", FIRE + "losses": {"destroy": ["nobody"]}}
    for seed in range(5):
        waiting = fight(under_fire(answers, dice="server", seed=str(seed)))
        assert list(waiting["set_aside"]) == [FIRE + "losses"]
        assert any(e.get("event") == "set_aside" for e in waiting["journal"])
        assert waiting["question"] is None or waiting["question"]["key"] == FIRE + "losses"


def test_an_illegal_answer_held_from_an_earlier_request_is_set_aside_even_on_auto(api, fight):
    request = under_fire({FIRE + "losses": {"destroy": ["kate"]}})
    request["axis"]["auto"] = True
    waiting = ok(put(api, fight(request), FIRE + "points", 2))
    assert waiting["question"]["key"] == FIRE + "losses"
    assert ok(patch(api, waiting, {}))["question"]["key"] == FIRE + "losses"


def test_an_answer_to_a_decision_with_one_choice_is_checked_and_counts_as_used(api, fight):
    request = combat([bomber("kate")], [fighter("f")], air("AX") | air("none", side="axis"))
    assert entry(fight(request), "air_to_air.1.allies.target")["decided_by"] == "only_choice"
    request["answers"]["air_to_air.1.allies.target"] = "kate"
    assert fight(request)["unused_answers"] == []
    request["answers"]["air_to_air.1.allies.target"] = "f"
    refused(api.post("/v1/combats", json=request), saying="Pick kate")


def test_a_seed_repeats_the_dice_and_says_so_and_no_seed_does_not(fight):
    request = example("okinawa-original")
    seeded = [fight(request | {"seed": seed}) for seed in ("a", "a", "b")]
    assert dice_of(seeded[0]) == dice_of(seeded[1]) != dice_of(seeded[2])
    assert {e["source"] for e in seeded[0]["journal"] if "dice" in e} == {"seed"}
    assert dice_of(fight(request)) != dice_of(fight(request))


def test_an_idempotency_key_gives_the_first_combat_even_in_a_race(api):
    def send(body):
        return api.post("/v1/combats", json=body, headers={"Idempotency-Key": "turn-12"})

    request = example("okinawa-original")
    with ThreadPoolExecutor(8) as pool:
        answers = [ok(response, 201) for response in pool.map(send, [request] * 16)]
    assert all(answer == answers[0] for answer in answers)
    refused(send(request | {"year": 1944}), saying="another body")
    elsewhere = api.post(
        "/v1/chart-books", json={"name": "x"}, headers={"Idempotency-Key": "turn-12"}
    )
    assert elsewhere.status_code == 201


def test_of_racing_answers_exactly_one_wins(api, fight):
    waiting = fight(under_fire({FIRE + "dice": "+1/1"}))
    with ThreadPoolExecutor(10) as pool:
        sent = list(pool.map(lambda die: put(api, waiting, FIRE + "roll", [die]), range(1, 11)))
    assert sorted(response.status_code for response in sent) == [200] + [409] * 9
    winner = next(die for die, response in enumerate(sent, 1) if response.is_success)
    assert dice_of(ok(api.get(f"/v1/combats/{waiting['id']}"))) == {FIRE + "roll": [winner]}


def test_the_list_is_newest_first_in_pages_and_a_refusal_stores_nothing(api, fight):
    ids = [fight(under_fire())["id"] for _ in range(5)]
    refused(api.post("/v1/combats", json=under_fire({"kamikazes": ["nobody"]})))
    first = ok(api.get("/v1/combats", params={"limit": 3}))
    second = ok(api.get("/v1/combats", params={"limit": 2, "cursor": first["next"]}))
    assert [item["id"] for item in first["items"] + second["items"]] == ids[::-1]


def test_polling_is_cheap_until_something_changes(api, fight):
    waiting = fight(under_fire())
    path = f"/v1/combats/{waiting['id']}"
    seen = {"If-None-Match": api.get(path).headers["ETag"]}
    assert api.get(path, headers=seen).status_code == 304
    ok(put(api, waiting, FIRE + "points", 0))
    assert api.get(path, headers=seen).status_code == 200


def test_the_report_is_the_journal_and_the_losses_by_power(api, fight):
    done = fight(example("bay-of-bengal"))
    path = f"/v1/combats/{done['id']}/report"
    report = api.get(path)
    assert report.headers["content-type"].startswith("text/plain")
    assert all(entry["text"] in report.text for entry in done["journal"])
    assert "22 factors against 23 ships, 4X 1D 2A" in report.text
    assert "Japan, aircraft destroyed (4): kate-1, kate-2, kate-3, val." in report.text
    since = api.get(path, params={"since": 12}).text
    assert ("\n12. " in since, "\n13. " in since) == (False, True)


def test_names_are_read_in_any_case_and_answered_in_one(fight):
    unit = {"id": "k", "type": " nav ", "power": "JAPAN ", "role": "Bomber", "air_to_sea": 1.0}
    done = fight(
        {
            "variant": " Original",
            "mission": "Port Attack",
            "axis": {"aircraft": [unit]},
            "allies": {},
        }
    )
    assert (done["variant"], done["mission"]) == ("original", "port_attack")
    assert done["forces"]["axis"]["aircraft"] == [
        unit | {"type": "NAV", "power": "japan", "role": "bomber"}
    ]


def test_a_void_combat_stays_with_its_reason_and_takes_no_answers(api, fight):
    waiting = fight(under_fire())
    void = ok(api.post(f"/v1/combats/{waiting['id']}/void", json={"reason": "wrong sea area"}))
    assert (void["status"], void["void"]["reason"], void["question"]) == (
        "void",
        "wrong sea area",
        None,
    )
    refused(put(api, void, FIRE + "points", 0), 409)


@pytest.mark.parametrize(
    ("answers", "saying"),
    [
        ({"strike.axis.reslt": "X"}, "strike.SIDE.result"),
        ({"air_to_air.0.axis.roll": [1, 1]}, "no question key"),
        ({"air_to_air.9.axis.roll": [11, 1]}, "/answers/air_to_air.9.axis.roll/0"),
        ({"air_to_air.9.axis.roll": [1]}, "at least 2"),
        ({"air_to_air.9.axis.result": "DA PX"}, "only an X"),
        ({"air_to_air.9.axis.break_off": 1}, "boolean"),
        ({"kamikazes": ["kate", "kate"]}, "once"),
        ({FIRE + "points": {"value": 1, "columns": "1-2"}}, "does not go with"),
    ],
)
def test_a_key_or_value_of_the_wrong_form_is_refused_even_if_never_reached(api, answers, saying):
    refused(api.post("/v1/combats", json=under_fire(answers)), saying=saying)
