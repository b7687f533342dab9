"""Which entries of a journal are news to the player who looks at it, and how they read."""

from fastapi import Response

from ..referee.journal import Entry
from ..referee.models import PlayView
from ..service.callers import hashed, mark_of
from .page import Page

COOKIE = "wif_seen"
MOST_REMEMBERED = 30
HIS_OWN = ("player", "entered")


class Visits:
    """How far this browser has read each journal. A cookie holds it, so a look stores nothing."""

    def __init__(self, page: Page) -> None:
        self.page = page
        # By play: how long the journal was at the visit before it last grew, and is now.
        self.lengths: dict[str, tuple[int, int]] = {}
        for item in page.cookies.get(COOKIE, "").split("|"):
            id, *lengths = item.split(":")
            if len(lengths) == 2 and all(n.isdecimal() and len(n) < 9 for n in lengths):
                self.lengths[id] = int(lengths[0]), int(lengths[1])

    def visit(self, play: PlayView) -> int:
        """How many entries are old. A reload gives the same answer, so it hides nothing."""
        old, shown = self.lengths.pop(play.id, (0, 0))
        old = old if shown == len(play.journal) else min(shown, len(play.journal))
        self.lengths[play.id] = old, len(play.journal)
        return old

    def keep(self, response: Response) -> Response:
        items = [f"{id}:{old}:{shown}" for id, (old, shown) in self.lengths.items()]
        self.page.remember(response, COOKIE, "|".join(items[-MOST_REMEMBERED:]), self.page.base)
        return response


def news(page: Page, play: PlayView, seen: int) -> list[Entry]:
    """All since his last visit, or since his last move if he made that on another device."""
    # The board shows the forces, which the entries before the first answer list.
    start = next((n for n, entry in enumerate(play.journal) if entry.key), len(play.journal))
    for n, entry in enumerate(play.journal):
        if entry.side == page.caller.side and entry.origin in HIS_OWN and not entry.carried:
            start = n
    return [
        entry
        for entry in play.journal[max(start, seen) :]
        if not (entry.event == "throw" and _as_expected(page, entry))
    ]


def _as_expected(page: Page, throw: Entry) -> bool:
    """The guest must notice a throw that somebody else made in his name."""
    return throw.side != page.caller.side or throw.token == mark_of(hashed(page.caller.credential))


def sentence(page: Page, play: PlayView, entry: Entry) -> str:
    """An entry's text, without the keys and hashes that the record needs."""
    text = entry.text
    if entry.event == "throw":
        text = text.partition(", with ")[0] + (f" ({entry.by})" if entry.by else "")
        return text + ("." if _as_expected(page, entry) else ", with a link other than this one.")
    if entry.event == "new_seed":
        return text.partition(" The old seed")[0]
    if entry.event == "void" and play.void:
        what = "The correction is dropped" if play.is_dropped else "It is void"
        return f'{what}. Reason: "{play.void.reason}"'
    if text.startswith("This revision corrects "):
        return "This revision corrects a slip."
    return text.partition(" for ")[0] + " is set aside." if entry.event == "set_aside" else text
