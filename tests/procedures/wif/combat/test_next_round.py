"""A single combat's next round follows the rule of an engagement (D8)."""

from tests.builders import air, combat, fighter, ok, plane, ship


def test_planes_that_broke_off_stay_and_so_do_those_with_a_carrier(api, fight):
    axis = [ship("kaga"), fighter("shot"), plane("deck", "CVP", carrier="kaga"), fighter("quit")]
    answers = air("DA", "DA") | air("none", "none", side="axis")
    fought = fight(combat(axis, [fighter("p38")], answers | {"air_to_air.2.axis.break_off": True}))
    assert {fought["aircraft"][id]["fate"] for id in ("shot", "deck", "quit")} == {"aborted"}
    request = ok(api.get(f"/v1/combats/{fought['id']}/next-round"))
    assert [each["id"] for each in request["axis"]["aircraft"]] == ["deck", "quit"]
    assert request["left_out"] == {"shot": "aborted"}
