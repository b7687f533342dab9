"""What the service says about itself: its refusals, and its health."""

from ..charts.book import Place
from ..text.data import Reply


class Fault(Reply):
    pointer: str
    detail: str


class Problem(Reply):
    """RFC 9457."""

    type: str = "about:blank"
    """`/problems/KIND`, which is stable, and is a page that explains it."""
    title: str
    status: int
    detail: str
    rule: str | None = None
    errors: list[Fault] | None = None
    missing_cells: list[Place] | None = None


class Health(Reply):
    status: str
    version: str
    rules_version: str
