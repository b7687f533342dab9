"""The slow and plain way to the odds, which every fast one must agree with."""

from collections import Counter, defaultdict
from itertools import product

import pytest
from msgspec.structs import replace

from wif_kamikaze.procedures.wif.combat.outcome import outcome_of
from wif_kamikaze.procedures.wif.combat.sequence import advance, start
from wif_kamikaze.procedures.wif.odds.tables import Assuming
from wif_kamikaze.referee.sequence import DONE


class NeedsDice(Exception):
    pass


class Scripted(Assuming):
    def roll(self, roll):
        if dice := self.shown(roll):
            return roll.effect(sum(roll.pool.kept(dice)))
        if not self.script:
            raise NeedsDice(roll.pool)
        return roll.effect(self.script.pop(0))


def every_total(pool, known={}):  # noqa: B006 - a cache
    if pool not in known:
        rolls = Counter(sum(pool.kept(dice)) for dice in product(range(1, 11), repeat=pool.count))
        known[pool] = [(total, ways / 10**pool.count) for total, ways in rolls.items()]
    return known[pool]


def brute_force(situation):
    """Whole states under every roll, round after round, until next to nothing is left."""
    battle, table = situation.battle, Scripted(situation)
    given = max(
        [int(key.split(".")[1]) for key in situation.answers if key.startswith("air_to_air")] + [0]
    )
    steps = {}

    def successors(state):
        found, todo = defaultdict(float), [((), 1.0)]
        while todo:
            script, chance = todo.pop()
            table.script = list(script)
            try:
                after = advance(battle, state, table)
            except NeedsDice as needed:
                todo += [((*script, total), chance * p) for total, p in every_total(needed.args[0])]
                continue
            if after.step == "aim":
                after = replace(after, number=min(after.number, given + 1))
            found[after] += chance
        return found

    chances, front = defaultdict(float), {start(battle): 1.0}
    while sum(front.values()) > 1e-11:
        after = defaultdict(float)
        for state, chance in front.items():
            if state not in steps:
                steps[state] = successors(state)
            for new, p in steps[state].items():
                (chances if new.step == DONE else after)[new] += chance * p
        front = after
    return tallied(
        (outcome_of(battle, state).model_dump(), chance) for state, chance in chances.items()
    )


def tallied(endings):
    found = defaultdict(float)
    for end, chance in endings:
        for kind in ("aircraft", "ships", "ground_units"):
            for id, unit in end[kind].items():
                found[kind, id, unit["fate"]] += chance
                found["ships", id, "aborted"] += chance * unit.get("aborted", 0)
                found["pilots_lost", id] += chance * unit.get("pilot_lost", 0)
        for side in ("axis", "allies"):
            found["factors", side, str(end["strikes"].get(side, {}).get("factors", 0))] += chance
    return found


def flat(odds):
    answer = odds.model_dump()
    found = {
        (kind, id, fate): chance
        for kind in ("aircraft", "ships", "ground_units")
        for id, fates in answer[kind].items()
        for fate, chance in fates.items()
    }
    found |= {("pilots_lost", id): chance for id, chance in answer["pilots_lost"].items()}
    for side, strike in answer["strikes"].items():
        found |= {
            ("factors", side, factors): chance for factors, chance in strike["factors"].items()
        }
    return found


def assert_close(answer, truth, tolerance):
    for key, chance in flat(answer).items():
        assert chance == pytest.approx(truth[key], abs=tolerance), key
    for fates in (
        *map(vars, answer.aircraft.values()),
        *(strike.factors for strike in answer.strikes.values()),
    ):
        assert sum(fates.values()) == pytest.approx(1, abs=1e-9)
    for fates in answer.ships.values():
        assert fates.undamaged + fates.damaged + fates.destroyed == pytest.approx(1, abs=1e-9)
