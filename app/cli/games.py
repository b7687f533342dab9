"""wif-kamikaze join, turn, events, orders, counters and export: playing a game from a terminal."""

import json
import re
from argparse import Namespace

from ..client import Client, Plays
from ..errors import Malformed
from ..text.prose import printable
from . import prompt
from .connection import connect, show_json
from .files import read_bytes, read_object
from .main import QUESTION
lazy from ..documents import MOST_LIST_BYTES
lazy from ..schemas.games import Task
lazy from ..text.data import encode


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
        before = client.waiting(options.game, throw=False)[0]
        try:
            while (waiting := client.waiting(options.game)[0]) and waiting.items:
                if options.json or not _attend_to(
                    client, options.game, waiting.side, waiting.items[0]
                ):
                    break
        except EOFError:
            waiting = client.waiting(options.game)[0]
        if before and waiting and not options.json:
            news = client.events(options.game, before.last_event).items
            for id, collection in {e.combat: e.collection for e in news if e.combat}.items():
                print(Plays(client, collection or "", json.loads).report(id))
    if waiting and options.json:
        show_json(waiting)
    left = waiting.items if waiting else []
    prompt.say(
        "\n".join(f"Waiting: {printable(task.text)}" for task in left) or "Nothing waits for you."
    )
    return QUESTION if left else 0


def events(options: Namespace) -> None:
    after = options.after
    with connect(options) as client:
        while True:
            page = client.events(options.game, after, wait=25 if options.follow else 0)
            for event in page.items:
                line = f"{event.n}. {event.at[:10]} {event.at[11:16]} {printable(event.text)}"
                print(encode(event).decode() if options.json else line, flush=True)
            if not (page.items or options.follow):
                return
            after = page.last


def orders(options: Namespace) -> None:
    given = read_object(options.file) if options.file else None
    with connect(options) as client:
        show_json(
            client.orders(options.game)
            if given is None
            else client.give_orders(options.game, given)
        )


def counters(options: Namespace) -> None:
    with connect(options) as client:
        if options.file:
            for warning in client.list_counters(
                options.game, read_bytes(options.file, MOST_LIST_BYTES)
            ).warnings:
                prompt.say(printable(warning))
        for unit, _, state in (change.rpartition("=") for change in options.set):
            client.change_counter(options.game, unit, state=state)
        lists = client.counters(options.game)
    if options.json:
        show_json(lists)
        return
    for side, units in lists:
        for unit in units.values():
            print(side, printable(unit.id), unit.state, *["kamikaze"] * unit.kamikaze, sep="\t")


def export(options: Namespace) -> None:
    with connect(options) as client:
        print(json.dumps(client.export(options.game), ensure_ascii=False))
