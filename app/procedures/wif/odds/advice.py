"""Should these planes fly as kamikazes? Tries the choices, and ranks them by what they gain."""

import time
from collections.abc import Iterator
from itertools import combinations, islice, pairwise

from msgspec.structs import replace

from ....errors import Illegal
from ....referee.journal import Settled
from ....text.words import listed
from ..requests import Weights
from ..units import Battle
from .models import Advice, Comparison, Odds, Option
from .situation import ADVICE_BUDGET, Situation
from .solver import EXACT_SHARE
from .tally import Tally, assumed_orders
from .trials import Choice, Trials, designating, is_escort
from .worth import option_of, rung_between

MOST_CHOICES = 256
MOST_RUNGS = 12
# With more candidates than this, there are too many choices to try them all.
FEW = 10
# Choices that are not on the ladder are tried until this many seconds have gone in all.
EXTRA_SECONDS = 1.5
# These plays find a choice's net well within this share of its damage and cost together.
GLIMPSE_PLAYS, GLIMPSE_ERROR = 150, 0.06


class _Search:
    """The choices tried so far."""

    def __init__(self, situation: Situation, weights: Weights, budget: float) -> None:
        self.situation, self.weights, self.budget = situation, weights, budget
        self.began = time.monotonic()
        self.deadline = self.began + budget
        self.trials = Trials(situation)
        self.names = names = self.trials.names
        battle = situation.battle
        self.bombers = [n for n in names if not is_escort(battle, battle.planes[n])] or names
        self.tallies: dict[Choice, Tally] = {}
        self.options: dict[Choice, Option] = {}

    @property
    def all_exact(self) -> bool:
        return all(option.method == "exact" for option in self.options.values())

    def ranked(self) -> list[Choice]:
        return sorted(self.options, key=lambda choice: (-self.options[choice].net, len(choice)))

    def climb(self) -> None:
        """The ladder: none, the best bomber, the best two and so on. The escorts come last."""
        sizes = sorted({len(self.bombers) * rung // MOST_RUNGS for rung in range(MOST_RUNGS + 1)})
        with_escorts = [tuple(self.names)] if self.names != self.bombers else []
        self._try([tuple(self.bombers[:size]) for size in sizes], rungs_after=len(with_escorts))
        # Many escorts make the hardest odds of all, for a choice that is seldom any good.
        self._try([c for c in with_escorts if len(c) <= FEW or self._might_be_best(c)])

    def _try(self, ladder: list[Choice], rungs_after: int = 0) -> None:
        # Each rung is harder than the last, so after one that is too big, the rest are sampled.
        for done, choice in enumerate(ladder):
            exact_until = self.began + EXACT_SHARE * self.budget
            tally = self.trials.exactly(choice, exact_until) if self.all_exact else None
            now = time.monotonic()
            share = (self.deadline - now) / (len(ladder) - done + rungs_after)
            self._keep(choice, tally or self.trials.sampled(choice, now + share))

    def _might_be_best(self, choice: Choice) -> bool:
        tally = self.trials.glimpsed(choice, self.deadline, GLIMPSE_PLAYS)
        rough = option_of(self.situation, choice, tally, self.weights)
        best = self.options[self.ranked()[0]]
        return rough.net + GLIMPSE_ERROR * (rough.damage + rough.cost) >= best.net

    def try_others(self) -> bool:
        """Tries choices that are not on the ladder, and says whether it came to their end."""
        until = min(self.deadline, self.began + EXTRA_SECONDS)
        for choice in _others(self.situation.battle, self.names, self.ranked()):
            goes_on = self.all_exact and len(self.options) < MOST_CHOICES
            if not (goes_on and time.monotonic() < until):
                return False
            if (tally := self.trials.exactly(choice, until)) is None:
                return False
            self._keep(choice, tally)
        return len(self.names) <= FEW

    def _keep(self, choice: Choice, tally: Tally) -> None:
        self.tallies[choice] = tally
        self.options[choice] = option_of(self.situation, choice, tally, self.weights)


def _others(battle: Battle, names: list[str], ranked: list[Choice]) -> Iterator[Choice]:
    """Each choice not yet tried, those most like the best one first.

    Aircraft with the same values count as the same choice.
    """

    def kinds(choice: Choice) -> str:
        return str(sorted(str(replace(battle.planes[n], id="", name=None)) for n in choice))

    seen = set(map(kinds, ranked))
    for size in range(1, len(names) + 1):
        for changed in islice(combinations(names, size), MOST_CHOICES):
            chosen = set(ranked[0]).symmetric_difference(changed)
            choice = tuple([name for name in names if name in chosen])
            if (kind := kinds(choice)) not in seen:
                seen.add(kind)
                yield choice


def advise(situation: Situation, weights: Weights, budget: float = ADVICE_BUDGET) -> Advice:
    if not situation.battle.apply_hits:
        raise Illegal("Advice weighs the hits, so leave apply_hits true.", pointer="/apply_hits")
    search = _Search(situation, weights, budget)
    search.climb()
    options, tallies = search.options, search.tallies
    rungs = [rung_between(before, after) for before, after in pairwise(options.values())]
    complete = search.try_others()

    ranked = search.ranked()
    best, compared = ranked[0], ranked[0] or ranked[1]
    verb = "Declare" if situation.battle.variant == "original" else "Designate"
    margin = abs(options[compared].net - options[()].net)
    by = f"{margin:.1f} build points" if round(margin, 1) else "only slightly"
    rival = "no kamikazes" if best else "the best choice of kamikazes"
    summary = f"{verb} {listed(best)}: that is {by} better than {rival}."
    if not search.all_exact:
        summary += " Some of these odds are sampled, so close choices may swap."
    assumed = assumed_orders(situation)
    del assumed["axis"]["declare"]
    return Advice(
        variant=situation.battle.variant,
        notice=situation.book.notice,
        summary=summary,
        complete=complete,
        options=[options[choice] for choice in ranked],
        ladder=rungs,
        # Every weight is answered, and not only those that were sent.
        weights=Weights(**vars(weights)),
        assumed_orders=assumed,
        compared=list(compared),
        odds_without=_answer(situation, (), tallies[()]),
        odds_with=_answer(situation, compared, tallies[compared]),
    )


def _answer(situation: Situation, choice: Choice, tally: Tally) -> Odds:
    declared = (
        {"kamikazes": Settled(value=list(choice))} if tally.battle.variant == "original" else {}
    )
    return tally.answer(replace(situation, answers=declared))


def compare_variants(situation: Situation, weights: Weights) -> Comparison:
    battle, advice, deadline = situation.battle, {}, time.monotonic() + ADVICE_BUDGET
    for variant, share in (("original", 0.4), ("replacement", 1)):
        under = replace(battle, variant=variant)
        if variant == "original":
            under = designating(under, list(battle.planes), ())
        budget = share * (deadline - time.monotonic())
        advice[variant] = advise(replace(situation, battle=under), weights, budget)
    bests = [
        f"Under the {variant} rule the best choice is {listed(best.kamikazes)}: "
        f"{best.damage:.2f} damage at a cost of {best.cost:.2f}."
        for variant, each in advice.items()
        for best in each.options[:1]
    ]
    return Comparison(notice=situation.book.notice, summary=" ".join(bests), **advice)
