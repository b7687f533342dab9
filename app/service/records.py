"""The record of a finished combat, made only of what was stored."""

from typing import Any

from msgspec import to_builtins

from app.documents import fingerprint
from app.errors import Conflict
from app.service import stored
from app.service.access import Caller
from app.service.verify import RECORD_FORMAT
from app.store.session import Session

# Mails hold digests of these fields, so the lists are frozen for this format.
FIELDS = (
    "id", "rules_version", "created_at", "label", "game", "number", "revision", "status", "void",
    "notice", "charts", "dice", "forces", "journal",
)  # fmt: skip
OUTCOME = ("aircraft", "ships", "ground_units", "strikes", "lines")


def record(session: Session, caller: Caller, id: str) -> dict[str, Any]:
    combat, view = stored.load_with_view(session, caller, id)
    if combat.status == "waiting":
        raise Conflict(
            "A combat has a record once it is complete or void; its seed is still secret."
        )
    corrects = combat.corrects if combat.accepted else None
    document = {
        "format": RECORD_FORMAT,
        **{name: view[name] for name in FIELDS},
        "opened_by": combat.opened_by,
        "outcome": {name: view[name] for name in OUTCOME},
        "correction": to_builtins(combat.correction),
        "previous": record(session, caller, corrects) if corrects else None,
    }
    return document | {"digest": fingerprint(document)}
