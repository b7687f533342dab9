"""The forms of question keys: what each asks for, whose it is, and when it comes."""

import re
from functools import lru_cache
from typing import NamedTuple

from app.errors import Malformed
from app.rules.surprise import SEIZE_COST
from app.rules.units import ENEMY, Battle
from app.words import quoted


class Form(NamedTuple):
    kind: str
    # What the answer looks like; for a chart cell, the chart's name.
    shape: str
    # "side", "enemy" (of SIDE), "either", "picker", "surprise" or "axis".
    owner: str
    phase: int
    stage: int = 0


FORMS = {
    "accept.SIDE": Form("decision", "yes_no", "side", 0),
    "line_up.SIDE": Form("decision", "line_up", "side", 1),
    "surprise.air_to_air": Form("decision", "count", "surprise", 2),
    "air_to_air.N.SIDE.roll": Form("roll", "two_dice", "side", 3, 0),
    "air_to_air.N.SIDE.result": Form("chart", "air_to_air", "either", 3, 1),
    "air_to_air.N.SIDE.target": Form("decision", "unit", "either", 3, 2),
    "air_to_air.N.SIDE.break_off": Form("decision", "yes_no", "side", 3, 3),
    "kamikazes": Form("decision", "units", "axis", 4),
    "strike.SIDE.anti_aircraft.shift": Form("decision", "count", "surprise", 5, 0),
    "strike.SIDE.anti_aircraft.dice": Form("chart", "anti_aircraft", "either", 5, 1),
    "strike.SIDE.anti_aircraft.roll": Form("roll", "dice", "enemy", 5, 2),
    "strike.SIDE.anti_aircraft.points": Form("roll", "count", "enemy", 5, 3),
    "strike.SIDE.anti_aircraft.losses": Form("decision", "losses", "side", 5, 4),
    "strike.SIDE.shift": Form("decision", "count", "surprise", 6, 0),
    "strike.SIDE.result": Form("chart", "air_to_sea", "either", 6, 1),
    "strike.SIDE.hit.N.seize": Form("decision", "yes_no", "surprise", 6, 2),
    "strike.SIDE.hit.N.target": Form("decision", "unit", "picker", 6, 3),
    "strike.SIDE.hit.N.roll": Form("roll", "one_die", "enemy", 6, 4),
    "strike.SIDE.ground.N.roll": Form("roll", "one_die", "side", 6, 5),
}
NUMBER = re.compile(r"[1-9][0-9]{0,5}")


class Key(NamedTuple):
    form: Form
    side: str
    number: int


@lru_cache(maxsize=4096)
def parse_key(key: str) -> Key:
    side, number, parts = "", 0, []
    for part in key.split("."):
        if part in ENEMY:
            side, part = part, "SIDE"
        elif NUMBER.fullmatch(part):
            number, part = int(part), "N"
        else:
            part = part.lower() if part in ("SIDE", "N") else part
        parts.append(part)
    if form := FORMS.get(".".join(parts)):
        return Key(form, side, number)
    near = [form for form in FORMS if form.split(".")[0] == parts[0]] or FORMS
    raise Malformed(
        f"{quoted(key)} is no question key. With axis or allies for SIDE and a number from 1 for "
        f"N, the forms are: {', '.join(near)}."
    )


def owners(battle: Battle, key: str) -> set[str]:
    """The sides to which this question can come."""
    form, side, number = parse_key(key)
    surprise = {battle.surprise_side} if battle.surprise_side else set()
    if form.owner == "picker":
        seizers = {s for s in surprise if battle.force(s).surprise_points >= SEIZE_COST}
        return {side if number % 2 else ENEMY[side]} | seizers
    if form.owner == "enemy":
        return {ENEMY[side]}
    return {"side": {side}, "axis": {"axis"}, "surprise": surprise}.get(form.owner, set(ENEMY))


def _moment(battle: Battle, key: str) -> tuple[int, ...]:
    form, side, number = parse_key(key)
    turn = int(side != battle.active_side)
    if key.startswith("air_to_air."):
        # The inactive side shoots first, but the active side breaks off first.
        late = key.endswith("break_off")
        return form.phase, number, late, turn if late else 1 - turn, form.stage
    return form.phase, turn, number, form.stage


def has_passed(battle: Battle, key: str, open_key: str, settled: dict[str, object]) -> bool:
    """Whether a combat that waits at `open_key` is beyond the step of an unsettled key."""
    if key.endswith(".points"):
        fire = key.removesuffix("points")
        if any(fire + part in settled for part in ("shift", "dice", "roll")):
            return True
    return _moment(battle, key) < _moment(battle, open_key)
