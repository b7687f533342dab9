"""B4.2 to B4.4 (11.5.9): the bombers' owner spends the guns' points."""

from collections.abc import Iterator
from math import comb
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ....errors import Illegal
from ....referee.steps import Decision, Legal, Table
from ....text.words import counted, listed
from ..sides import PLAYERS
from ..units import Battle
from .keys import LOSSES
from .state import Sortie, Wave
from .variants import VARIANTS

# Points to destroy a land-based bomber; and to abort one, or destroy a carrier plane.
TEN, FIVE = 10, 5
LossesAnswer = dict[str, Any]


class Exposed(Struct, frozen=True, cache_hash=True):
    """A bomber under fire: what each use of the points would do to it."""

    id: str
    price: int
    payload: int
    multiplier: int
    aborted: Sortie
    payload_if_aborted: int


class Losses(Decision):
    rule: ClassVar[str] = "11.5.9"
    points: int
    bombers: tuple[Exposed, ...]

    @property
    def to_spend(self) -> int:
        """B4.2: the points rounded down to fives, unless destroying every bomber takes less."""
        return min(self.points - self.points % FIVE, sum([b.price for b in self.bombers]))

    def mixes(self) -> Iterator[tuple[int, int, int]]:
        """Each legal count of land-based destroyed and aborted, and of carrier planes destroyed."""
        land, to_spend = [bomber.price for bomber in self.bombers].count(TEN), self.to_spend
        for aborts in (0, 1) if self.points % TEN >= FIVE else (0,):
            for destroyed in range(min(land - aborts, to_spend // TEN) + 1):
                carrier_planes = (to_spend - TEN * destroyed) // FIVE - aborts
                if 0 <= carrier_planes <= len(self.bombers) - land:
                    yield destroyed, aborts, carrier_planes

    def room(self, destroy: list[str], abort: list[str]) -> tuple[dict[str, int], int]:
        """B4.3: the factors that each remaining bomber can lose, and how many must be lost."""
        room = {
            bomber.id: payload
            for bomber in self.bombers
            if bomber.id not in destroy
            and (payload := bomber.payload_if_aborted if bomber.id in abort else bomber.payload)
        }
        return room, min(self.points % FIVE, sum(room.values()))

    def only(self) -> LossesAnswer | None:
        land = [bomber.id for bomber in self.bombers if bomber.price == TEN]
        carrier = [bomber.id for bomber in self.bombers if bomber.price == FIVE]
        (lost, aborts, planes), *other_mixes = self.mixes()
        ways = comb(len(land), lost) * comb(len(land) - lost, aborts) * comb(len(carrier), planes)
        if other_mixes or ways > 1:
            return None
        destroy, abort = sorted(land[:lost] + carrier[:planes]), land[lost : lost + aborts]
        room, due = self.room(destroy, abort)
        if 0 < due < sum(room.values()) and len(room) > 1:
            return None
        reduce = {plane: min(due, factors) for plane, factors in room.items() if due}
        return {"destroy": destroy, "abort": abort, "reduce": reduce}

    def check(self, value: LossesAnswer) -> None:
        if fault := self._fault(value["destroy"], value["abort"], value["reduce"]):
            raise Illegal(f"{fault} {self._terms()}")

    def _fault(self, destroy: list[str], abort: list[str], reduce: dict[str, int]) -> str | None:
        prices = {bomber.id: bomber.price for bomber in self.bombers}
        if strangers := [plane for plane in (*destroy, *abort, *reduce) if plane not in prices]:
            return f"{strangers[0]} is not under fire; these are: {listed(prices)}."
        if set(destroy) & set(abort):
            return "No bomber is both destroyed and aborted."
        if any(prices[plane] == FIVE for plane in abort):
            return "A carrier plane cannot be aborted by the guns."
        lost = [prices[plane] for plane in destroy]
        if (lost.count(TEN), len(abort), lost.count(FIVE)) not in self.mixes():
            spent = sum(lost) + FIVE * len(abort)
            if spent == self.to_spend:
                return "At most one bomber is aborted, and only if the points end in 5 to 9."
            return f"These losses spend {spent} points."
        room, due = self.room(destroy, abort)
        for plane, points in reduce.items():
            if points > room.get(plane, 0):
                return f"{plane} has {counted(room.get(plane, 0), 'factor')} to lose, not {points}."
        if sum(reduce.values()) != due:
            return f"The reductions add up to {sum(reduce.values())}, and must add up to {due}."
        return None

    def _terms(self) -> str:
        terms = []
        if self.to_spend:
            prices = [
                f"{price} to destroy {listed(planes, 'or')}"
                for price in (TEN, FIVE)
                if price <= self.to_spend
                and (planes := [bomber.id for bomber in self.bombers if bomber.price == price])
            ]
            if any(aborts for _, aborts, _ in self.mixes()):
                prices.append(f"{FIVE} to abort one land-based bomber")
            terms.append(f"spend exactly {self.to_spend} on bombers ({'; '.join(prices)})")
        if self.points % FIVE:
            terms.append(f"take {self.points % FIVE} off the factors of bombers that still attack")
        return f"Of {counted(self.points, 'anti-aircraft point')}, {' and '.join(terms)}."

    def legal(self) -> Legal:
        may_abort = any(aborts for _, aborts, _ in self.mixes())
        return {
            "points": self.points,
            "spend": self.to_spend,
            "reduce": self.points % FIVE,
            "bombers": {
                bomber.id: {
                    "destroy": bomber.price,
                    "abort": FIVE if may_abort and bomber.price == TEN else None,
                    "factors": bomber.payload,
                    "factors_if_aborted": bomber.payload_if_aborted,
                }
                for bomber in self.bombers
            },
        }

    def ask(self) -> str:
        return f"How do you take the anti-aircraft losses? {self._terms()}"

    def tell(self, value: LossesAnswer) -> str:
        prices = {bomber.id: bomber.price for bomber in self.bombers}
        uses = [f"{prices[plane]} to destroy {plane}" for plane in value["destroy"]]
        uses += [f"{FIVE} to abort {plane}" for plane in value["abort"]]
        uses += [f"{points} off {plane}" for plane, points in sorted(value["reduce"].items())]
        points = counted(self.points, "point")
        return f"{PLAYERS[self.side]} takes the {points}: {listed(uses) if uses else 'no effect'}"


def _attacking(sortie: Sortie, factors: int) -> Sortie:
    return replace(sortie, status="attacking", factors=factors)


def _exposure(battle: Battle, sortie: Sortie) -> tuple[Exposed, Sortie]:
    """The bomber under fire, and as it attacks if the guns leave it alone (B5)."""
    exposure: tuple[Exposed, Sortie] | None = battle.memo.get(sortie)
    if exposure is None:
        variant, plane = VARIANTS[battle.variant], battle.planes[sortie.id]
        payload, multiplier = variant.payload(battle, sortie)[0], variant.multiplier(sortie)
        aborted, left = variant.abort(plane, sortie), 0
        if aborted.status == "cleared":
            left = variant.payload(battle, aborted)[0]
            aborted = _attacking(aborted, left * multiplier)
        price = FIVE if plane.type == "CVP" else TEN
        exposed = Exposed(sortie.id, price, payload, multiplier, aborted, left)
        exposure = battle.memo[sortie] = exposed, _attacking(sortie, payload * multiplier)
    return exposure


class UnderFire:
    """A wave of bombers, ready for any number of points."""

    def __init__(self, battle: Battle, side: str, wave: Wave) -> None:
        self.battle, self.side = battle, side
        self.key = LOSSES(side)
        exposures = [_exposure(battle, sortie) for sortie in wave]
        self.bombers = tuple([bomber for bomber, _ in exposures])
        self.by_id = {bomber.id: bomber for bomber in self.bombers}
        self.untouched = {sortie.id: sortie for _, sortie in exposures}

    def take_losses(self, points: int, table: Table) -> Wave:
        """The bombers after the guns; each that still attacks carries its factors."""
        after, reduce = self.untouched.copy(), {}
        if points:
            losses = table.decide(Losses(self.key, self.side, points, self.bombers))
            for plane in losses["destroy"]:
                after[plane] = replace(after[plane], status="destroyed", cause="guns", factors=0)
            for plane in losses["abort"]:
                after[plane] = self.by_id[plane].aborted
                if table.explains and after[plane].status != "aborted":
                    table.note("14.8", _flipped(after[plane]))
            reduce = losses["reduce"]
            for plane, off in reduce.items():
                factors = after[plane].factors - off * self.by_id[plane].multiplier
                after[plane] = replace(after[plane], factors=factors)
        if table.explains:
            for sortie in after.values():
                if sortie.status == "attacking":
                    _explain_factors(self.battle, sortie, reduce.get(sortie.id, 0), table)
        return tuple(after.values())


def _flipped(sortie: Sortie) -> str:
    if sortie.status == "destroyed":
        return f"{sortie.id} takes its second abort from the guns, which destroys a kamikaze."
    return f"{sortie.id} takes its first abort from the guns: it turns face down and attacks."


def _explain_factors(battle: Battle, sortie: Sortie, reduction: int, table: Table) -> None:
    variant = VARIANTS[battle.variant]
    _, text = variant.payload(battle, sortie)
    if reduction:
        text += f" - {reduction} anti-aircraft"
    if (multiplier := variant.multiplier(sortie)) > 1:
        text = f"{f'({text})' if reduction else text} x {multiplier} kamikaze"
    kamikaze = sortie.declared or variant.designated(battle.planes[sortie.id])
    arithmetic = f"{text} = {sortie.factors}"
    table.note("14.8" if kamikaze else "B5", f"{sortie.id}: {arithmetic}", arithmetic)
