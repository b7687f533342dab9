"""From a request to the facts of a battle, and each side's orders."""

from typing import Literal

from msgspec import convert
from msgspec.structs import asdict, replace

from ...errors import Forbidden, Malformed, pointer_to
from ...referee.procedure import Opener
from ...text.fields import ID_LENGTH
from ...text.words import matching
from . import requests
from .combat import forces
from .engagement.requests import EngagementRequest, SeaForce
from .orders.models import AUTO, NO_ORDERS, Orders
from .orders.names import check_names
from .requests import MOST_SHIPS, CombatRequest
from .sides import ADJECTIVES, SIDES
from .units import JAPAN, Aircraft, Battle, Force, GameRules, GroundUnit, Options, Ship

type Posted = CombatRequest | EngagementRequest
type PostedForce = requests.Force | SeaForce

# By side: the power of a unit that names none.
POWERS = {"axis": JAPAN, "allies": None}


def aircraft_of(plane: requests.Aircraft, side: str) -> Aircraft:
    fields = {name: value for name, value in vars(plane).items() if value is not None}
    fields.setdefault("power", POWERS[side])
    return convert(fields, Aircraft)


def units_of(
    posted: PostedForce, side: str, seen: set[str]
) -> tuple[tuple[Aircraft, ...], tuple[Ship, ...]]:
    """A side's aircraft and ships. `seen` gathers the ids of both sides."""
    if sum([ship.count or 1 for ship in posted.ships]) > MOST_SHIPS:
        raise Malformed(f"A side has at most {MOST_SHIPS} ships.", pointer=f"/{side}/ships")

    def claim(id: str, kind: str, place: int) -> str:
        if id in seen or len(id) > ID_LENGTH:
            detail = f"The id {id} is used twice. Ids are unique within a combat."
            detail = detail if id in seen else f"The id {id} is over {ID_LENGTH} characters."
            raise Malformed(detail, pointer=pointer_to(side, kind, place, "id"))
        seen.add(id)
        return id

    for kind in ("aircraft", "ground_units"):
        for place, unit in enumerate(getattr(posted, kind, ())):
            claim(unit.id, kind, place)
    ships = []
    for place, given in enumerate(posted.ships):
        ship, power = convert(vars(given), Ship), given.power or POWERS[side]
        for id in given.ids:
            ships.append(replace(ship, id=claim(id, "ships", place), power=power))
    aircraft, decks = [aircraft_of(plane, side) for plane in posted.aircraft], [s.id for s in ships]
    aircraft = [
        replace(p, carrier=matching(p.carrier, decks)) if p.carrier else p for p in aircraft
    ]
    return tuple(aircraft), tuple(ships)


def _force(posted: requests.Force, side: str, seen: set[str]) -> Force:
    return Force(
        *units_of(posted, side, seen),
        tuple([convert(vars(unit), GroundUnit) for unit in posted.ground_units]),
        posted.surprise_points,
        posted.flak,
    )


def _fit_to_game(request: Posted, game: GameRules) -> Options:
    if request.variant not in (None, game.variant):
        raise Malformed(f"This game plays the {game.variant} rule.", pointer="/variant")
    agreed = asdict(game.options)
    for name, value in (
        request.options.model_dump(exclude_unset=True).items() if request.options else ()
    ):
        # An option that the game left open is the opponent's to accept with the forces.
        if value is not None and agreed[name] not in (None, value):
            detail = f"This game has {name} set to {str(agreed[name]).lower()}."
            raise Malformed(detail, pointer=f"/options/{name}")
        agreed[name] = agreed[name] if value is None else value
    return Options(**agreed)


def _check_not_deciding_for(other: str, request: Posted, variant: str) -> None:
    force: PostedForce = getattr(request, other)
    theirs = [f"/{other}/{name}" for name in ("auto", "orders") if getattr(force, name)]
    for place, plane in enumerate(force.aircraft):
        theirs += [f"/{other}/aircraft/{place}/role"] * bool(plane.role)
        declared = plane.kamikaze and variant == "original"
        theirs += [f"/{other}/aircraft/{place}/kamikaze"] * declared
    if theirs:
        detail = f"Only the {ADJECTIVES[other]} seat decides {theirs[0]}. Remove it."
        raise Forbidden(detail, pointer=theirs[0])


def _declaring(marked: list[str], order: str | list[str] | None) -> Literal["all"] | list[str]:
    if order == "none":
        detail = f"{marked[0]} is marked as a kamikaze, but the order is to declare none."
        raise Malformed(f"{detail} Remove one of the two.", pointer="/axis/orders/declare")
    if isinstance(order, list):
        return marked + order
    return "all" if order == "all" else marked


def rules_of(request: Posted, opener: Opener | None) -> tuple[str, Options]:
    """The variant and the options, which a game may supply."""
    if opener:
        rules: GameRules = opener.game.rules
        variant, options = rules.variant, _fit_to_game(request, rules)
        if opener.typed:
            _check_not_deciding_for(opener.typed, request, variant)
    elif request.variant is None:
        raise Malformed("Give the variant: original or replacement.", pointer="/variant")
    else:
        variant = request.variant
        options = convert(vars(request.options), Options) if request.options else Options()
    if variant == "replacement" and request.year is None:
        raise Malformed("The replacement rule needs the year.", pointer="/year", rule="14.8")
    return variant, options


def read_request(request: CombatRequest, opener: Opener | None) -> tuple[Battle, dict[str, Orders]]:
    if opener and request.apply_hits is not None:
        detail = "A game's combat cannot set apply_hits: its hits always count. Remove the field."
        raise Malformed(detail, pointer="/apply_hits")
    variant, options = rules_of(request, opener)
    supported = (request.land_factors, request.defending_land_factors)
    if request.mission == "ground_support" and supported == (None, None):
        detail = "Ground support needs land_factors, defending_land_factors or both."
        raise Malformed(detail, pointer="/land_factors")
    seen: set[str] = set()
    battle = Battle(
        variant=variant,
        axis=_force(request.axis, "axis", seen),
        allies=_force(request.allies, "allies", seen),
        year=request.year,
        mission=request.mission,
        active_side=request.active_side,
        weather=request.weather,
        terrain=request.terrain,
        land_factors=request.land_factors,
        defending_land_factors=request.defending_land_factors,
        options=options,
        apply_hits=request.apply_hits is not False,
        listed_by_opponent=opener.typed if opener else None,
        awaited=opener.awaited if opener else None,
    )
    forces.check(battle)
    return with_orders(battle, request)


def with_orders[B: Battle](battle: B, request: Posted) -> tuple[B, dict[str, Orders]]:
    """The facts with nothing secret in them, and each side's orders."""
    orders = {}
    for side in SIDES:
        force: PostedForce = getattr(request, side)
        orders[side] = force.orders or NO_ORDERS
        check_names(battle, side, orders[side], f"/{side}/orders")
        if force.auto:
            orders[side] = orders[side] | AUTO if force.orders else AUTO
    if battle.variant == "original" and (
        marked := [p.id for p in battle.axis.aircraft if p.kamikaze]
    ):
        # Here the mark is an order, and so a secret, rather than a fact about the counter.
        declare = _declaring(marked, orders["axis"].declare)
        orders["axis"] |= NO_ORDERS.model_copy(update={"declare": declare})
        planes = tuple([replace(plane, kamikaze=False) for plane in battle.axis.aircraft])
        battle = replace(battle, axis=replace(battle.axis, aircraft=planes))
    return battle, orders
