"""A small Play-by-Email helper: follows a game's events, and asks you when it is your turn.

    WIF_KAMIKAZE_TOKEN=... python examples/helper.py URL GAME [COMBAT.json]

It opens the combat if you name one. It stops when a combat ends, and prints the report.
"""

import json
import os
import sys
from pathlib import Path

from wif_kamikaze.client import Client, Plays, ProblemError


def take_turn(client: Client, game: str) -> None:
    # Asking what waits also throws any dice that are ours to throw.
    while waiting := client.waiting(game)[0]:
        task = next((task for task in waiting.items if task.question), None)
        if not (task and task.question and task.collection and task.combat):
            for other in waiting.items:
                print("Also waiting, on the game's page:", other.text)
            return
        plays, question = Plays(client, task.collection, json.loads), task.question
        usual = question.suggested if question.kind == "decision" else None
        hint = "" if usual is None else f" [Enter for {json.dumps(usual)}]"
        words = input(f"{question.text}{hint} ")
        answer = {"value": usual} if hint and not words else {"text": words}
        try:
            plays.answer(task.combat, question.key, **answer)
        except ProblemError as fault:
            print(fault)


def main(url: str, game: str, combat_file: str | None = None) -> None:
    with Client(url, os.environ["WIF_KAMIKAZE_TOKEN"]) as client:
        now = client.waiting(game, throw=False)[0]
        if now is None:
            return
        if combat_file:
            request = json.loads(Path(combat_file).read_bytes())
            # Quoting the commitment shows that it was published before our nonce went in.
            client.open_combat(request | {"game": game, "commitment": now.commitment})
        take_turn(client, game)
        for event in client.follow(game, after=now.last_event):
            print(event.text, flush=True)
            if event.record and event.collection and event.combat:
                print(Plays(client, event.collection, json.loads).report(event.combat))
                return
            if event.waits_for == now.side:
                take_turn(client, game)


if __name__ == "__main__":
    main(*sys.argv[1:])
