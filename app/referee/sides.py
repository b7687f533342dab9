"""The sides of a procedure, or the seats of a game."""


class Sides(dict[str, str]):
    """Each side's name, with its adjective."""

    def player(self, side: str | None) -> str:
        return f"The {self[side]} player" if side else "Either player"

    def other(self, side: str) -> str:
        return next(other for other in self if other != side)
