"""A table that puts a prefix on every key, so that one procedure can run another's steps."""

from collections.abc import Hashable, Sequence
from typing import Any

from msgspec.structs import replace

from .steps import Cell, Decision, Roll, Table


class Prefixed:
    def __init__(self, table: Table, prefix: str) -> None:
        self.table, self.prefix = table, prefix
        self.explains = table.explains

    def holds(self, key: str) -> bool:
        return self.table.holds(self.prefix + key)

    def decide(self, decision: Decision) -> Any:
        return self.table.decide(replace(decision, key=self.prefix + decision.key))

    def roll[T: Hashable](self, roll: Roll[T]) -> T:
        also = tuple(self.prefix + key for key in roll.also)
        return self.table.roll(replace(roll, key=self.prefix + roll.key, also=also))

    def shown(self, roll: Roll[Any]) -> Sequence[int]:
        return self.table.shown(replace(roll, key=self.prefix + roll.key))

    def look_up(self, cell: Cell) -> str | None:
        return self.table.look_up(replace(cell, key=self.prefix + cell.key))

    def note(self, rule: str, text: str, arithmetic: str = "") -> None:
        self.table.note(rule, text, arithmetic)
