"""The record of a finished play, made only of what was stored."""

from typing import NamedTuple

from msgspec import Raw, json

from ..documents import fingerprint
from ..errors import Conflict
from ..procedures.registry import FIRST
from ..referee.throws import NEITHER
from ..store.plays import Ref, load_play, row_of
from ..store.session import Session
from ..text.data import encode, members
from .callers import Caller, play_for

# Mails hold digests of these fields, so the list is frozen.
FIELDS = (
    "id", "rules_version", "created_at", "label", "game", "number", "revision", "status", "void",
    "notice", "charts", "dice", "forces", "journal",
)  # fmt: skip


class Sealed(NamedTuple):
    json: bytes
    digest: str


def record(session: Session, caller: Caller, ref: Ref) -> Sealed:
    """With the revisions before it, so that the file can be checked by itself."""
    play = play_for(session, caller, ref)
    if play.status == "waiting":
        raise Conflict(
            "There is a record once it is complete or void; its seed is still secret.",
            kind="not-ended",
        )
    whole, earlier = sealed(session, ref), list[Raw]()
    while play.previous_digest and play.corrects:
        play = load_play(session, ref._replace(id=play.corrects))
        earlier.insert(0, Raw(sealed(session, play.ref).json))
    return (
        whole._replace(json=encode(members(whole.json) | {"earlier": earlier}))
        if earlier
        else whole
    )


def sealed(session: Session, ref: Ref) -> Sealed:
    """Just what the digest covers."""
    play, view = load_play(session, ref), members(row_of(session, ref, "view")["view"])
    document: dict[str, object] = {
        "format": play.record_format,
        **({} if ref.procedure is FIRST else {"procedure": play.kind}),
        **{name: view[name] for name in FIELDS},
        "opened_by": play.opened_by,
        "outcome": {name: view[name] for name in ref.procedure.outcome.model_fields},
        "correction": play.correction,
        "previous": play.previous_digest,
    }
    if play.record_format == 1 and play.corrects and play.accepted:
        document["previous"] = Raw(sealed(session, ref._replace(id=play.corrects)).json)
    if play.brought_by:
        document["brought_by"] = play.brought_by
    if play.history:
        document |= {"host": play.host or NEITHER, "history": play.history}
    # The digest is of one spelling of the JSON, with its keys sorted.
    digest = fingerprint(json.decode(encode(document)))
    return Sealed(encode(document | {"digest": digest}), digest)
