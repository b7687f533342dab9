"""A small Play-by-Email helper: takes your turn in a game, and prints what to paste in a mail.

    WIF_KAMIKAZE_TOKEN=... python examples/helper.py URL GAME [COMBAT.json]

It opens the combat if you name one, then asks about everything that waits for you.
"""

import json
import os
import sys
from pathlib import Path

from wif_kamikaze.client import Client, ProblemError
from wif_kamikaze.schemas.games import Task


def agrees(question: str) -> bool:
    return input(f"{question} [y/n] ").strip().lower().startswith("y")


def attend_to(client: Client, game: str, task: Task) -> None:
    if task.kind == "alert":
        print(task.text)
        client.send("DELETE", f"/v1/games/{game}/alerts")
    elif task.kind == "host":
        now = client.game(game)
        host = now.host_request if agrees(task.text) else now.host
        client.send("PUT", f"/v1/games/{game}/host", json={"host": host})
    elif task.proposal:
        right = agrees(f"{task.text} Does your chart agree?")
        value = {} if right or not task.proposal.key else {"value": input("What does it say? ")}
        client.judge(game, task.proposal.id, right, **value)
    elif task.combat and task.question and task.question.key.startswith("accept."):
        print(client.report(task.combat))
        client.answer(task.combat, task.question.key, agrees("Accept?"))
    elif task.combat and task.question:
        print(task.text, json.dumps(task.question.legal))
        client.answer(task.combat, task.question.key, json.loads(input("Your answer, as JSON: ")))
    elif task.combat and (asked := client.combat(task.combat).void_request):
        path = f"/v1/combats/{task.combat}/void"
        if agrees(f"{task.text} Void it?"):
            client.send("POST", path, json={"agree_to": asked.reason})
        else:
            client.send("DELETE", path)


def main(url: str, game: str, combat_file: str | None = None) -> None:
    with Client(url, os.environ["WIF_KAMIKAZE_TOKEN"]) as client:
        touched = []
        if combat_file:
            request = json.loads(Path(combat_file).read_bytes())
            # Quoting the commitment shows that it was published before our nonce went in.
            request |= {"game": game, "commitment": client.game(game).commitment}
            touched.append(client.open_combat(request).id)
        while (waiting := client.waiting(game)[0]) and waiting.items:
            task = waiting.items[0]
            try:
                attend_to(client, game, task)
            except (ProblemError, json.JSONDecodeError) as fault:
                print(fault)
            touched += [task.combat] if task.combat else []
        for combat in dict.fromkeys(touched):
            print(client.report(combat))
        print("Nothing more waits for you.")


if __name__ == "__main__":
    main(*sys.argv[1:])
