"""A contract test to copy. A game with a seed rolls the same dice for the same requests.

WIF_KAMIKAZE_URL=http://127.0.0.1:8000 pytest examples/test_contract.py
"""

import os

from wif_kamikaze.client import Client

URL = os.environ.get("WIF_KAMIKAZE_URL", "http://127.0.0.1:8000")
GAME = {"name": "CI", "variant": "original", "side": "axis", "charts": "practice", "seed": "ci-1"}
RAID = {
    "axis": {"aircraft": [{"id": "kate", "type": "NAV", "air_to_sea": 5, "kamikaze": True}]},
    "allies": {"ships": [{"id": "essex", "defense": 5}]},
}


def test_a_kamikaze_raid() -> None:
    with Client(URL, os.environ.get("WIF_KAMIKAZE_API_KEY")) as host:
        game = host.create_game(GAME)
        seat = host.claim_seat(game.id, game.invitation or "")
    with Client(URL, game.token) as axis, Client(URL, seat.token) as allies:
        opened = axis.open_combat({"game": game.id, **RAID})
        done = allies.answer(opened.id, "accept.allies", True, orders={"auto": True})

    assert done.strikes["axis"].factors == 10
    assert [entry.dice for entry in done.journal if entry.dice] == [[7], [2]]
