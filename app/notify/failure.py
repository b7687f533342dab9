"""A delivery that failed."""


class Undelivered(Exception):
    """The message is for the player and the host, so it holds no password."""

    def __init__(self, why: str, retry_after: float = 0) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class Gone(Undelivered):
    """The webhook has been deleted, and must not be called again."""
