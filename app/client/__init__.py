"""A typed client for the API. docs/client.md shows it in use.

Its models are imported when they are first used, so that a command starts quickly.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from .books import BookCalls
from .connection import Data, ProblemError, path_to
from .games import GameCalls
from .plays import Plays
lazy from ..procedures.registry import PROCEDURES
lazy from ..procedures.wif.force_sheet import ForceSheet
lazy from ..schemas.odds import Advice, Comparison, EngagementOdds, Odds, RoundOdds
lazy from ..schemas.replies import Combat, CombatSummary, Designation, Engagement
lazy from ..schemas.requests import (
    AdviceRequest,
    CombatRequest,
    CorrectionRequest,
    DesignationRequest,
    EngagementRequest,
    Weights,
)
lazy from ..schemas.service import Health

__all__ = ["Client", "Plays", "ProblemError"]


class Client(GameCalls, BookCalls):
    def plays(self, procedure: str) -> Plays[Any]:
        """The calls for one procedure, such as `roll`."""
        found = PROCEDURES[procedure]
        return Plays(self, found.collection, found.view.model_validate_json)

    @cached_property
    def engagements(self) -> Plays[Engagement]:
        return self.plays("engagement")

    @cached_property
    def _combats(self) -> Plays[Combat]:
        return self.plays("combat")

    def open_combat(self, request: CombatRequest | Data) -> Combat:
        return self._combats.open(request)

    def combat(self, id: str) -> Combat:
        return self._combats.get(id)

    def combats(self) -> Iterator[CombatSummary]:
        return self._combats.all()

    def answer(self, id: str, key: str, value: Any = None, **beside: Any) -> Combat:
        return self._combats.answer(id, key, value, **beside)

    def answer_all(self, id: str, answers: Data) -> Combat:
        return self._combats.answer_all(id, answers)

    def report(self, id: str, since: int = 0, markdown: bool = False) -> str:
        return self._combats.report(id, since, markdown)

    def record(self, id: str) -> Any:
        return self._combats.record(id)

    def void(self, id: str, reason: str) -> Combat:
        return self._combats.void(id, reason)

    def correct(self, id: str, request: CorrectionRequest | Data) -> Combat:
        return self._combats.correct(id, request)

    def next_round(self, id: str) -> CombatRequest:
        return self.get(CombatRequest, path_to("combats", id, "next-round"))

    def odds(self, request: CombatRequest | Data) -> Odds:
        return self.call(Odds, "POST", path_to("odds"), request)

    def combat_odds(self, id: str) -> Odds:
        return self.get(Odds, path_to("combats", id, "odds"))

    def engagement_odds(self, engagement: str | EngagementRequest | Data) -> EngagementOdds:
        """Of a stored engagement, by its id, or of a request."""
        if isinstance(engagement, str):
            return self.get(EngagementOdds, path_to("engagements", engagement, "odds"))
        return self.call(EngagementOdds, "POST", path_to("odds", "engagement"), engagement)

    def round_odds(self, engagement: str | EngagementRequest | Data) -> RoundOdds:
        if isinstance(engagement, str):
            return self.get(RoundOdds, path_to("engagements", engagement, "odds", "next-round"))
        return self.call(RoundOdds, "POST", path_to("odds", "engagement", "next-round"), engagement)

    def advice(self, request: AdviceRequest | Data) -> Advice:
        return self.call(Advice, "POST", path_to("odds", "advice"), request)

    def combat_advice(self, id: str, weights: Weights | Data | None = None) -> Advice:
        return self.call(Advice, "POST", path_to("combats", id, "advice"), weights or {})

    def engagement_advice(self, id: str, weights: Weights | Data | None = None) -> Advice:
        return self.call(Advice, "POST", path_to("engagements", id, "advice"), weights or {})

    def compare_variants(self, request: AdviceRequest | Data) -> Comparison:
        return self.call(Comparison, "POST", path_to("odds", "variants"), request)

    def designate(self, request: DesignationRequest | Data) -> Designation:
        return self.call(Designation, "POST", path_to("designations"), request)

    def designation(self, id: str) -> Designation:
        return self.get(Designation, path_to("designations", id))

    def record_event(self, designation: str, unit: str, event: str) -> Designation:
        path = path_to("designations", designation, "units", unit, "events")
        return self.call(Designation, "POST", path, {"event": event})

    def read_sheet(self, file: str | bytes, **query: str | bool) -> ForceSheet:
        """A spreadsheet as units. Nothing is stored."""
        return self.upload(ForceSheet, "POST", path_to("force-sheets"), file, **query)

    def health(self) -> Health:
        return self.get(Health, "/healthz")
