"""Whether the posted forces may fly at all, and the journal's opening account of them."""

from itertools import groupby

from msgspec.structs import replace

from ....errors import Illegal, pointer_to
from ....referee.steps import Table
from ....text.words import counted
from ..sides import ADJECTIVES, SIDE_NAMES, SIDES
from ..units import FOUL, JAPAN, Aircraft, Battle, Ship
from .line_up import roles_for
from .variants import VARIANTS

MISSION_NAMES = {
    "naval_air": "Naval air combat",
    "port_attack": "Port attack",
    "ground_strike": "Ground strike",
    "ground_support": "Ground support",
}


def check(battle: Battle) -> None:
    if battle.weather in FOUL:
        raise Illegal(f"Nothing flies in a {battle.weather}.", pointer="/weather", rule="B")
    check_forces(battle)


def check_forces(battle: Battle) -> None:
    wet_sea = battle.mission == "naval_air" and battle.weather in ("rain", "snow")
    if wet_sea and battle.options.rain_halves_at_sea is None:
        raise Illegal(
            f"Accounts differ on whether {battle.weather} halves factors at sea. Check your "
            "rulebook and set options.rain_halves_at_sea to true or false.",
            pointer="/options/rain_halves_at_sea",
            rule="B5",
        )
    if battle.axis.surprise_points and battle.allies.surprise_points:
        raise Illegal(
            "At most one side has surprise points. Give the difference to the side with more.",
            pointer="/allies/surprise_points",
            rule="11.5.6",
        )
    for side in SIDES:
        _check_place(battle, side)
        ships = {ship.id: ship for ship in battle.force(side).ships}
        for place, plane in enumerate(battle.force(side).aircraft):
            try:
                VARIANTS[battle.variant].check(battle, side, plane)
                _check_role(battle, side, plane)
                _check_carrier(battle, plane, ships)
            except Illegal as fault:
                fault.pointer = pointer_to(side, "aircraft", place)
                raise


def _check_place(battle: Battle, side: str) -> None:
    force = battle.force(side)
    if force.flak and battle.mission == "naval_air":
        detail = "There is no flak at sea: it is the guns on land. Remove it."
        raise Illegal(detail, pointer=f"/{side}/flak", rule="B4.1")
    if battle.mission != "port_attack" and (outside := [s.id for s in force.ships if s.outside]):
        detail = f"{outside[0]} is marked as outside, but only a port attack has an outside."
        raise Illegal(detail, pointer=f"/{side}/ships", rule="B1.5")


def _check_role(battle: Battle, side: str, plane: Aircraft) -> None:
    if side == "allies" and plane.power == JAPAN:
        raise Illegal(f"{plane.id} is Japanese, so it belongs on the Axis side.", rule="B1")
    if roles_for(battle, side, plane):
        return
    factor = "air_to_sea" if battle.on_ships else "tactical"
    needs = {
        "fighter": "only an FTR or a CVP can be a fighter",
        "bomber": f"a bomber needs {factor} above 0"
        if battle.may_bomb(side)
        else battle.why_no_bombers,
    }
    why = needs[plane.role] if plane.role else ", and ".join(needs.values())
    raise Illegal(f"{plane.id} cannot fly: {why}.", rule="B1.2")


def _check_carrier(battle: Battle, plane: Aircraft, ships: dict[str, Ship]) -> None:
    if plane.carrier is None:
        if plane.type != "CVP" or battle.options.carrier_planes:
            return
        fault = "is a built-in air group without Carrier Planes, so it must name its carrier"
    elif plane.carrier not in ships:
        fault = f"names the carrier {plane.carrier}, which is not the id of a ship on its side"
    elif ships[plane.carrier].damaged:
        fault = f"cannot launch from the damaged {plane.carrier}"
    else:
        return
    raise Illegal(f"{plane.id} {fault}.", rule="B1.4")


def introduce(battle: Battle, table: Table, title: str = "") -> None:
    facts = [f"{battle.variant} rule 14.8", f"{SIDE_NAMES[battle.active_side]} active"]
    facts += [f"{battle.weather} weather"] + ([] if battle.on_ships else [battle.terrain])
    if battle.surprise_side:
        points = battle.force(battle.surprise_side).surprise_points
        facts.append(counted(points, f"{ADJECTIVES[battle.surprise_side]} surprise point"))
    options = battle.options
    facts += [] if options.carrier_planes else ["without Carrier Planes"]
    facts += [] if options.pilots else ["without Pilots"]
    facts += ["backup fighters add 1"] if options.backup_fighters == "one" else []
    year = f" in {battle.year}" if battle.year else ""
    table.note("B", f"{title or MISSION_NAMES[battle.mission]}{year}: {', '.join(facts)}.")
    for side in battle.sides:
        force = battle.force(side)
        lists = {
            "aircraft": [_aircraft(battle, plane) for plane in force.aircraft],
            "ships": _ships(force.ships),
            "ground units": [_called(u.id, u.name) + " K" * u.kamikaze for u in force.ground_units],
        }
        for kind, units in lists.items():
            if units:
                table.note("B", f"{ADJECTIVES[side]} {kind}: {'; '.join(units)}.")
        if force.flak:
            table.note("B", f"{ADJECTIVES[side]} flak: {counted(force.flak, 'factor')}.")


def _called(unit: str, name: str | None) -> str:
    return f'{unit} "{name}"' if name and name.lower() != unit.lower() else unit


def _aircraft(battle: Battle, plane: Aircraft) -> str:
    variant = VARIANTS[battle.variant]
    rating = f"({plane.air_to_air})" if variant.bracketed(plane) else plane.air_to_air
    text = f"{_called(plane.id, plane.name)} {plane.type}, air-to-air {rating}"
    if printed := battle.printed(plane):
        text += f", {'air-to-sea' if battle.on_ships else 'tactical'} {printed}"
    if plane.deaths_head:
        text += f", {plane.deaths_head} death's head"
    elif variant.designated(plane):
        text += f", kamikaze of cost {plane.build_cost}"
    if plane.face_down and variant.designated(plane):
        text += ", face down"
    if plane.search_bonus:
        text += f", search +{plane.search_bonus}"
    if plane.section is not None:
        text += f", {'standing by for' if plane.standing_by else 'in'} section {plane.section}"
    return f"{text}, from {plane.carrier}" if plane.carrier else text


def _series(listed: tuple[int, Ship]) -> object:
    place, ship = listed
    stem, _, number = ship.id.rpartition("-")
    return (replace(ship, id=stem), int(number) - place) if number.isdecimal() else place


def _ships(ships: tuple[Ship, ...]) -> list[str]:
    """Like ships that are numbered in a row, as a count makes them, are written once."""
    texts = []
    for _, alike in groupby(enumerate(ships), _series):
        (_, ship), *others = alike
        name = _called(ship.id, ship.name)
        if others:
            name = f"{name} to {others[-1][1].id}, {len(others) + 1} ships of"
        marks = (", damaged" if ship.damaged else "") + (", outside" if ship.outside else "")
        if ship.attack is not None:
            marks += f", attack {ship.attack}"
        if ship.convoy_points:
            marks += f", {counted(ship.convoy_points, 'convoy point')}"
        if ship.section is not None:
            marks += f", in section {ship.section}"
        texts.append(f"{name} defense {ship.defense}, anti-air {ship.anti_air}{marks}")
    return texts
