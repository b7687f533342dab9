"""The record of a finished play, made only of what was stored."""

from typing import NamedTuple

from msgspec import Raw, json

from ..documents import fingerprint
from ..errors import Conflict
from ..procedures.registry import FIRST
from ..schemas.plays import RECORD_FORMAT
from ..store.plays import Ref, row_of
from ..store.session import Session
from ..text.data import encode, members
from .callers import Caller, play_for

# Mails hold digests of these fields, so the list is frozen for this format.
FIELDS = (
    "id", "rules_version", "created_at", "label", "game", "number", "revision", "status", "void",
    "notice", "charts", "dice", "forces", "journal",
)  # fmt: skip


class Sealed(NamedTuple):
    json: bytes
    digest: str


def record(session: Session, caller: Caller, ref: Ref) -> Sealed:
    play = play_for(session, caller, ref)
    if play.status == "waiting":
        raise Conflict("There is a record once it is complete or void; its seed is still secret.")
    view = members(row_of(session, ref, "view")["view"])
    corrects = play.corrects if play.accepted else None
    document = {
        "format": RECORD_FORMAT,
        **({} if ref.procedure is FIRST else {"procedure": play.kind}),
        **{name: view[name] for name in FIELDS},
        "opened_by": play.opened_by,
        "outcome": {name: view[name] for name in ref.procedure.outcome.model_fields},
        "correction": play.correction,
        "previous": Raw(record(session, caller, ref._replace(id=corrects)).json)
        if corrects
        else None,
    }
    # The digest is of one spelling of the JSON, with its keys sorted.
    digest = fingerprint(json.decode(encode(document)))
    return Sealed(encode(document | {"digest": digest}), digest)
