"""Playing a game from a terminal, and the examples for helper programs."""

import json
import subprocess
import sys

from tests.builders import Game, bomber, ok, plane, put, ship
from tests.servers import CLEAN, COMMAND, ROOT, cli

RAID = [bomber("kate")], [ship("essex", 0)]


def test_a_player_needs_nothing_but_the_command_line(server, api, tmp_path):
    made = ok(api.post("/v1/games", json={"name": "x", "variant": "original", "side": "axis"}))
    game, axis = made["id"], server.client(made["token"])
    link = cli("join", f"<{server.url}/games/{game}/join#{made['invitation']}>.").stdout

    def allies(command, *more, **options):
        env = {"WIF_KAMIKAZE_TOKEN": link.strip().rpartition("#")[2]}
        return cli(command, game, *more, "--url", server.url, env=env, **options)

    assert "essex\tready" in allies("counters", "-", input="Name,Defense,AA\nEssex,0,0\n").stdout
    assert json.loads(allies("orders", "-", input='{"auto": true}').stdout) == {"auto": True}
    forces = {"axis": {"aircraft": RAID[0], "auto": True}, "allies": {"ships": ["essex"]}}
    opened = ok(axis.post("/v1/combats", json={"game": game, **forces}))
    stopped = allies("turn")
    assert (stopped.returncode, "Waiting: Do you accept" in stopped.stderr) == (3, True)
    assert allies("turn", input="maybe\nyes\n").returncode == 3
    ok(axis.put(f"/v1/combats/{opened['id']}/answers/strike.axis.result", json={"value": "X"}))

    done = allies("turn", input="y\n")
    assert (done.returncode, "Record digest" in done.stdout) == (0, True)
    assert "The Allied player confirms" in allies("events").stdout
    assert "essex\tdestroyed" in allies("counters", "--set", "Essex=destroyed").stdout
    assert cli("verify", "-", input=allies("export").stdout).returncode == 0


def terminal(server, game):
    env = {"WIF_KAMIKAZE_TOKEN": game.seat["token"]}
    return lambda *words, **options: cli(*words, "--url", server.url, env=env, **options)


def test_a_turn_settles_requests_for_consent(server):
    game = Game(server, charts="practice").auto()
    allies, path = terminal(server, game), f"/v1/combats/{game.accepted(*RAID)['id']}"
    for typed, status, host in (("n", "complete", "neither"), ("y", "void", "axis")):
        ok(game.axis.post(f"{path}/void", json={"reason": "wrong hex"}))
        ok(game.axis.put(f"{game.path}/host", json={"host": "axis"}))
        done = allies("turn", game.id, input=f"{typed}\n" * 2)
        assert (done.returncode, "wrong hex" in done.stderr) == (0, True), done.stderr
        assert ok(game.axis.get(path))["status"] == status
        assert ok(game.axis.get(game.path))["host"] == host


def test_a_turn_rejects_a_reading_with_the_right_one(server):
    game = Game(server).auto()
    combat = game.accepted(*RAID)
    ok(put(game.axis, combat, "strike.axis.result", "3X"))
    done = terminal(server, game)("turn", game.id, input="n\n1A\nn\n")
    assert done.returncode == 0, done.stderr
    (task,) = game.waiting(game.axis)
    assert (
        ok(put(game.axis, {"id": task["combat"]}, "accept.axis", True))["strikes"]["axis"]["result"]
        == "1A"
    )


def test_a_player_opens_a_combat_and_follows_the_game(server):
    game = Game(server)
    request = json.dumps(game.request([plane("kate", air_to_sea=4)], RAID[1], label="Leyte"))
    command = [*COMMAND, "events", game.id, "--after=1", "--follow", "--url", server.url]
    env = CLEAN | {"WIF_KAMIKAZE_TOKEN": game.made["token"]}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as follower:
        try:
            assert follower.stdout.readline().startswith("2. ")
            opened = terminal(server, game)("resolve", "-", input=request)
            assert (opened.returncode, "accept.axis" in opened.stderr) == (3, True), opened.stderr
            assert "opens combat 1: Leyte" in follower.stdout.readline()
        finally:
            follower.kill()


def test_two_example_helpers_play_by_the_event_feed(server, tmp_path):
    game = Game(server, host="allies", charts="practice").auto()
    file = tmp_path / "combat.json"
    file.write_text(json.dumps(game.request(*RAID)))

    def helper(seat, *more):
        command = [sys.executable, ROOT / "examples/helper.py", server.url, game.id, *more]
        env = CLEAN | {"WIF_KAMIKAZE_TOKEN": seat["token"]}
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        return subprocess.Popen(command, env=env, text=True, **pipes)

    with helper(game.made, file) as axis, helper(game.seat) as allies:
        try:
            mails = [allies.communicate("yes\n", 60)[0], axis.communicate("", 60)[0]]
        finally:
            axis.kill(), allies.kill()
    assert all("Record digest" in mail and "throws the dice" in mail for mail in mails)


def test_the_example_contract_test_passes(server):
    command = [sys.executable, "-m", "pytest", "-q", "examples/test_contract.py"]
    env = CLEAN | {"WIF_KAMIKAZE_URL": server.url}
    # The second run is another game, with other ids and nonces.
    for _ in range(2):
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
        assert "1 passed" in done.stdout, done.stdout
