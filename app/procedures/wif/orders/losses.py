"""Taking anti-aircraft losses where they cost least."""

from ..combat.losses import FIVE, TEN, Exposed, Losses, LossesAnswer
from ..combat.variants import VARIANTS
from ..units import Battle

# What a lost factor and a lost aircraft weigh under each order. The lighter only breaks ties.
WEIGHTS = {"keep_factors": (100_000, 1), "save_planes": (1, 100_000)}
Plan = tuple[list[str], list[str], list[tuple[str, int]]]


class Triage:
    """Ranks one wave of bombers once, since the odds ask about it for every roll of the guns."""

    def __init__(self, battle: Battle, bombers: tuple[Exposed, ...], order: str) -> None:
        self.bombers = bombers
        per_factor, per_plane = WEIGHTS[order]
        designated = VARIANTS[battle.variant].designated
        self.if_destroyed: dict[str, int] = {}
        self.if_aborted: dict[str, int] = {}
        for bomber in bombers:
            plane, weight = battle.planes[bomber.id], per_factor * bomber.multiplier
            doomed = bomber.aborted.declared or designated(plane)
            worth = 0 if doomed else per_plane * (10 + (plane.build_cost or 0))
            self.if_destroyed[bomber.id] = weight * bomber.payload + worth
            self.if_aborted[bomber.id] = weight * (bomber.payload - bomber.payload_if_aborted)
        self.land, self.carrier = (
            sorted([b.id for b in bombers if b.price == price], key=self.if_destroyed.__getitem__)
            for price in (TEN, FIVE)
        )
        # Undoubled bombers first: a point off a declared kamikaze costs two factors.
        self.to_reduce = [b.id for b in sorted(bombers, key=lambda b: (b.multiplier, -b.payload))]
        self._plans: dict[int, Plan] = {}

    def answer(self, losses: Losses) -> LossesAnswer:
        # Points that differ only in their remainder claim the same bombers.
        fives, due = divmod(losses.points, FIVE)
        if fives not in self._plans:
            self._plans[fives] = self._plan(losses)
        destroy, abort, room = self._plans[fives]
        reduce = {}
        for plane, factors in room:
            if not due:
                break
            reduce[plane] = min(due, factors)
            due -= reduce[plane]
        return {"destroy": destroy, "abort": abort, "reduce": reduce}

    def _plan(self, losses: Losses) -> Plan:
        """The cheapest bombers to destroy and to abort, and the factors that the others have."""
        choices = []
        for lost, aborts, planes in losses.mixes():
            for abort in self._to_abort(lost) if aborts else [[]]:
                land = [plane for plane in self.land[: lost + 1] if plane not in abort]
                destroy = land[:lost] + self.carrier[:planes]
                cost = sum(map(self.if_destroyed.__getitem__, destroy))
                choices.append((cost + (self.if_aborted[abort[0]] if abort else 0), destroy, abort))
        _, destroy, abort = min(choices)
        room, _ = losses.room(destroy, abort)
        return sorted(destroy), abort, [(p, room[p]) for p in self.to_reduce if p in room]

    def _to_abort(self, lost: int) -> list[list[str]]:
        """Worth trying: each bomber that would be destroyed, and the cheapest of the rest."""
        cheapest = min(self.land[lost:], key=self.if_aborted.__getitem__)
        return [[plane] for plane in (*self.land[:lost], cheapest)]
