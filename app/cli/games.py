"""wif-kamikaze join, turn, events, orders, counters and export: playing a game from a terminal."""

import json
import re
from argparse import Namespace
from typing import Any

from ..client import Client, Plays
from ..client.connection import FILE
from ..errors import Malformed
from ..text.prose import printable
from . import prompt
from .connection import connect, show_json
from .files import read_bytes, read_object
from .main import QUESTION
lazy from ..documents import MOST_LIST_BYTES
lazy from ..schemas.games import Task


def join(options: Namespace) -> None:
    if not (link := re.search(r"(https?://\S+)/games/(\w+)/join#(\w+)", options.link)):
        raise Malformed("Give the whole invitation link, in quotes.")
    options.url, game, invitation = link.groups()
    with connect(options) as client:
        seat = client.claim_seat(game, invitation)
    prompt.say(f"You play the {seat.side}. {seat.notice} Save this private link.")
    prompt.say(f"What follows its # is your WIF_KAMIKAZE_TOKEN, and the game is {game}.")
    print(f"{options.url}/games/{game}/seat#{seat.token}")


def _attend_to(client: Client, game: str, side: str, task: Task) -> bool:
    """Gives whether the player saw it through."""
    plays = Plays(client, task.collection or "", json.loads)
    if task.proposal:
        prompt.say(task.proposal.grid or "")
        right = prompt.agrees(f"{task.text} Does your chart agree?")
        value = None if right or not task.proposal.key else prompt.line("What does it say? ")
        again = value and prompt.agrees("Throw the later dice again?")
        beside = {"value": value, "dice": "again" if again else "stand"} if value else {}
        client.judge(game, task.proposal.id, right, **beside)
    elif task.kind == "alert":
        client.dismiss_alerts(game)
        prompt.say(printable(task.text))
    elif task.kind == "host":
        now = client.game(game)
        client.name_host(game, now.host_request or "" if prompt.agrees(task.text) else now.host)
    elif (play := plays.get(task.combat or ""))["void_request"] and task.kind == "void":
        if prompt.agrees(f"{task.text} Void it?"):
            plays.agree_to_void(play["id"], play["void_request"]["reason"])
        else:
            plays.keep(play["id"])
    else:
        question = prompt.converse(plays, task.collection or "", play, side)["question"]
        return not (question and question["side"] in (side, None))
    return True


def turn(options: Namespace) -> int:
    with connect(options) as client:
        before = client.waiting_as_json(options.game, throw=False)[0]
        try:
            while (waiting := client.waiting_as_json(options.game)[0])["items"]:
                if options.json or not _attend_to(
                    client, options.game, waiting["side"], Task.model_validate(waiting["items"][0])
                ):
                    break
        except EOFError:
            waiting = client.waiting_as_json(options.game)[0]
        if not options.json:
            news = _events(client, options.game, after=before["last_event"])["items"]
            for id, collection in {
                e["combat"]: e["collection"] for e in news if e["combat"]
            }.items():
                print(Plays(client, collection, json.loads).report(id))
    if options.json:
        show_json(waiting)
    left = [f"Waiting: {printable(task['text'])}" for task in waiting["items"]]
    prompt.say("\n".join(left) or "Nothing waits for you.")
    return QUESTION if left else 0


def _events(client: Client, game: str, **query: int) -> Any:
    return client.json("GET", "games", game, "events", params=query)


def events(options: Namespace) -> None:
    after = options.after
    with connect(options) as client:
        while True:
            page = _events(client, options.game, after=after, wait=25 if options.follow else 0)
            for event in page["items"]:
                if options.json:
                    line = json.dumps(event, ensure_ascii=False, separators=(",", ":"))
                else:
                    at = event["at"]
                    line = f"{event['n']}. {at[:10]} {at[11:16]} {printable(event['text'])}"
                print(line, flush=True)
            if not (page["items"] or options.follow):
                return
            after = page["last"]


def orders(options: Namespace) -> None:
    method, given = ("PUT", read_object(options.file)) if options.file else ("GET", None)
    with connect(options) as client:
        show_json(client.json(method, "games", options.game, "orders", json=given))


def counters(options: Namespace) -> None:
    path = ("games", options.game, "counters")
    with connect(options) as client:
        if options.file:
            sheet = read_bytes(options.file, MOST_LIST_BYTES)
            for warning in client.json("PUT", *path, content=sheet, headers=FILE)["warnings"]:
                prompt.say(printable(warning))
        for unit, _, state in (change.rpartition("=") for change in options.set):
            client.json("PATCH", *path, unit, json={"state": state})
        lists = client.json("GET", *path)
    if options.json:
        show_json(lists)
        return
    for side, units in lists.items():
        for id, counter in units.items():
            marks = ["kamikaze"] * counter["kamikaze"]
            print(side, printable(id), counter["state"], *marks, sep="\t")


def export(options: Namespace) -> None:
    with connect(options) as client:
        print(json.dumps(client.export(options.game), ensure_ascii=False))
