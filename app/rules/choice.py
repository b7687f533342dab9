"""A decision that picks one unit from a list."""

from typing import Any

from app.errors import Illegal
from app.steps import Decision
from app.words import listed


class PickUnit(Decision):
    units: list[str]

    def only(self) -> str | None:
        return self.units[0] if len(self.units) == 1 else None

    def check(self, value: str) -> None:
        if value not in self.units:
            raise Illegal(f"{value} cannot be picked. Pick {listed(self.units, 'or')}.")

    def legal(self) -> dict[str, Any]:
        return {"choices": self.units}
