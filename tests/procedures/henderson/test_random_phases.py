"""Random legal phases. What is legal is worked out afresh from the journal at each question."""

import random
from collections import Counter

from tests.procedures.henderson.random_phases import offered, random_answer, random_phase
from tests.procedures.playing import Player

MOVES = {"boot": 6, "regular": 5, "veteran": 4, "elite": 3}


class Tally:
    def __init__(self, request):
        self.request, self.supply = request, request["supply"]
        self.posts, self.trails, self.marines, self.alive = (
            {each["id"]: dict(each) for each in request[name]}
            for name in ("positions", "attack_positions", "marines", "japanese")
        )
        self.left = Counter(move=MOVES[request["difficulty"]], action=request["actions"])
        self.left.update(id for id, marine in self.marines.items() if marine["officer"])
        if "henderson_field" in request["comms"]:
            self.left.update((s, kind) for s in request["comms"] for kind in ("move", "action"))

    def linked(self, one, other):
        return one in self.posts[other]["links"] or other in self.posts[one]["links"]

    def purse(self, kind, answer):
        sector = self.posts[self.marines[answer["counter"]]["position"]]["sector"]
        return {None: kind, "comms": (sector, kind)}.get(answer["using"], answer["using"])

    def can_hit(self, marine, enemy):
        trail, weapon = self.trails[enemy["position"]], marine["weapon"]
        reach = {
            "entry": weapon in ("machine_gun", "artillery")
            or (weapon == "anti_tank" and enemy["tank"]),
            "middle": True,
            "front": weapon != "artillery",
        }
        sees = set(trail["sight"]) & set(self.posts[marine["position"]]["sight"])
        return sees and reach[trail["place"]] and marine["attack"] and not marine["out_of_ammo"]

    def allows(self, kind, answer):
        marine, officer = self.marines[answer["counter"]], self.marines.get(answer["using"])
        if not self.left[self.purse(kind, answer)]:
            return False
        if officer and not self.linked(officer["position"], marine["position"]):
            return False
        if kind == "move":
            return self.linked(marine["position"], answer["to"])
        enemy = self.alive.get(answer.get("target"))
        possible = {
            "attack": enemy and self.can_hit(marine, enemy),
            "reload": marine["out_of_ammo"] and self.supply,
            "other": True,
        }
        return possible[answer["action"]] and "acted" not in marine

    def everything(self, kind):
        deeds = [{"action": "attack", "target": each["id"]} for each in self.request["japanese"]]
        deeds += [{"action": "reload"}, {"action": "other"}]
        return [
            {"counter": id, **deed, "using": using}
            for id in self.marines
            for deed in ([{"to": to} for to in self.posts] if kind == "move" else deeds)
            for using in (None, "comms", *self.marines)
        ]

    def take(self, kind, answer, dice):
        self.left[self.purse(kind, answer)] -= 1
        marine = self.marines[answer["counter"]]
        marine |= {"position": answer["to"]} if kind == "move" else {"acted": True}
        if answer.get("action") == "reload":
            marine["out_of_ammo"], self.supply = False, self.supply - 1
        if answer.get("action") == "attack":
            assert len(dice) == marine["attack"] and max(dice) <= 6
            marine["out_of_ammo"] = 1 in dice
            if max(dice) >= self.alive[answer["target"]]["defense"]:
                del self.alive[answer["target"]]


def test_random_phases_offer_just_what_is_legal_and_verify():
    player, seen = Player("marine_phase"), Counter()
    for seed in range(50):
        rng = random.Random(seed)
        request = random_phase(rng) | {"seed": str(seed)}
        play, tally, answer = player.open(request), Tally(request), None
        while question := play["question"]:
            kind = question["key"].partition(".")[0]
            legal = [each for each in tally.everything(kind) if tally.allows(kind, each)]
            assert sorted(map(str, offered(question))) == sorted(map(str, legal)), seed
            for wrong in rng.sample(tally.everything(kind), 6):
                if wrong not in legal:
                    seen[player.refusal(play, wrong).rule] += 1
            answer = random_answer(rng, play)
            play = player.answer(play, answer)
            if answer != "done":
                rolls = {entry.get("key"): entry.get("dice") for entry in play["journal"]}
                tally.take(kind, answer, rolls.get(f"{question['key']}.roll"))
        assert answer == "done" or not any(
            tally.allows("action", each) for each in tally.everything("action")
        )
        assert play["supply"] == tally.supply
        assert [id for id, j in play["japanese"].items() if j["fate"] == "alive"] == [*tally.alive]
        for id, marine in play["marines"].items():
            assert marine == {name: tally.marines[id].get(name, False) for name in marine}
        player.check_finished(request, play, "supply")
    assert seen.keys() == {"M2", "M3", "M4", "M5", "M7"}
