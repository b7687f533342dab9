"""Taking anti-aircraft losses where they cost least."""

from app.rules.anti_aircraft import FIVE, TEN, Exposed, Losses
from app.rules.units import Battle
from app.rules.variants import VARIANTS

# What a lost factor and a lost aircraft weigh under each order. The lighter only breaks ties.
WEIGHTS = {"keep_factors": (100_000, 1), "save_planes": (1, 100_000)}


def costs(battle: Battle, bomber: Exposed, order: str) -> tuple[int, int]:
    """What it costs to destroy this bomber, and to abort it."""
    per_factor, per_plane = WEIGHTS[order]
    plane = battle.planes[bomber.id]
    doomed = bomber.aborted.declared or VARIANTS[battle.variant].designated(plane)
    worth = 0 if doomed else per_plane * (10 + (plane.build_cost or 0))
    per_factor *= bomber.multiplier
    aborted = per_factor * (bomber.payload - bomber.payload_if_aborted)
    return per_factor * bomber.payload + worth, aborted


def victims(losses: Losses, cost: dict[str, tuple[int, int]]) -> tuple[list[str], list[str]]:
    """The cheapest legal choice of bombers to destroy and to abort."""
    ranked = sorted(losses.bombers, key=lambda bomber: cost[bomber.id][0])
    land = [bomber.id for bomber in ranked if bomber.price == TEN]
    carrier = [bomber.id for bomber in ranked if bomber.price == FIVE]
    choices = []
    for lost, aborts, planes in losses.mixes():
        for abort in [[plane] for plane in land] if aborts else [[]]:
            destroy = [plane for plane in land if plane not in abort][:lost] + carrier[:planes]
            total = sum([cost[plane][0] for plane in destroy] + [cost[plane][1] for plane in abort])
            choices.append((total, destroy, abort))
    _, destroy, abort = min(choices)
    return sorted(destroy), abort


def reduction_order(losses: Losses, destroy: list[str], abort: list[str]) -> list[tuple[str, int]]:
    """Each bomber's factors, undoubled ones first: a point off a declared kamikaze costs two."""
    room, _ = losses.room(destroy, abort)
    ranked = sorted(losses.bombers, key=lambda bomber: (bomber.multiplier, -bomber.payload))
    return [(bomber.id, room[bomber.id]) for bomber in ranked if bomber.id in room]


def reductions(points: int, ranked: list[tuple[str, int]]) -> dict[str, int]:
    reduce, due = {}, points % FIVE
    for plane, factors in ranked:
        if not due:
            break
        reduce[plane] = min(due, factors)
        due -= reduce[plane]
    return reduce
