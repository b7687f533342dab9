import pytest

from tests.builders import air, bomber, combat, fighter, ok, plane, post, refused, ship
from wif_kamikaze.schemas.odds import Advice, Comparison

AXIS = [
    bomber("kate", 5, build_cost=2),
    bomber("jill", 4, build_cost=3),
    bomber("val", 1, build_cost=2),
]
FLEET = [ship("essex", 5, build_cost=6), ship("escort", 6, count=4, build_cost=2)]


def request(axis=AXIS, allies=FLEET, **more):
    return combat(axis, allies, charts="practice", apply_hits=True, **more)


def advice(api, body):
    return Advice.model_validate(ok(api.post("/v1/odds/advice", json=body)))


def test_every_declaration_is_ranked_and_each_matches_its_own_odds(api):
    body = request(allies=[fighter("f"), *FLEET])
    found = advice(api, body)
    assert found.complete
    assert len({frozenset(option.kamikazes) for option in found.options}) == 8
    assert [o.net for o in found.options] == sorted((o.net for o in found.options), reverse=True)
    for option in found.options:
        marked = [unit | {"kamikaze": unit["id"] in option.kamikazes} for unit in AXIS]
        losses = ok(api.post("/v1/odds", json=body | {"axis": {"aircraft": marked}}))[
            "expected_losses"
        ]
        assert option.ships_sunk == pytest.approx(losses["allies"]["ships_sunk"], abs=1e-3)
        assert option.pilots_lost == pytest.approx(losses["axis"]["pilots"], abs=1e-3)


def test_it_shows_which_kamikaze_reaches_the_next_column_and_which_adds_nothing(api):
    """10 factors become 15, 19 and 20; the practice columns are 7 to 10, 11 to 15 and 16 to 21."""
    ladder = advice(api, request()).ladder
    assert [(rung.add, rung.next_column) for rung in ladder] == [
        (["kate"], 1),
        (["jill"], 1),
        (["val"], 0),
    ]
    assert "adds nothing" in ladder[2].text


def test_weighting_the_ships_changes_the_answer(api):
    assert advice(api, request()).options[0].kamikazes == []
    assert (
        advice(api, request(weights={"units": {"essex": 500, "escort": 500}})).options[0].kamikazes
    )
    refused(
        api.post("/v1/odds/advice", json=request(weights={"units": {"yamato": 1}})), saying="yamato"
    )


def test_a_stored_combat_is_advised_at_its_question(api):
    waiting = post(api, request())
    stored = Advice.model_validate(ok(api.post(f"/v1/combats/{waiting['id']}/advice")))
    assert stored.options == advice(api, request()).options


def test_only_bombers_that_got_through_are_offered(api):
    answers = air("DX") | air("DX", side="axis")
    waiting = post(api, request(allies=[fighter("f"), *FLEET], answers=answers))
    options = ok(api.post(f"/v1/combats/{waiting['id']}/advice"))["options"]
    assert sorted(sorted(option["kamikazes"]) for option in options) == [
        [],
        ["jill"],
        ["jill", "val"],
        ["val"],
    ]


def test_designating_none_some_or_all(api):
    axis = [bomber("val", 1, build_cost=3), plane("tabby", "ATR", build_cost=3, kamikaze=True)]
    found = advice(api, request(axis, variant="replacement"))
    assert {frozenset(o.kamikazes): o.factors for o in found.options} == {
        frozenset(): 1,
        frozenset({"val"}): 6,
        frozenset({"tabby"}): 7,
        frozenset({"val", "tabby"}): 12,
    }


def test_the_two_variants_on_one_force(api):
    both = Comparison.model_validate(ok(api.post("/v1/odds/variants", json=request())))
    most = [
        max(option.factors for option in each.options) for each in (both.original, both.replacement)
    ]
    assert most == [20, 15]
