"""Plays any procedure through the service, without HTTP."""

import pytest
from msgspec import json
from pydantic import TypeAdapter

from tests.random_play import Local
from wif_kamikaze.errors import Refusal
from wif_kamikaze.procedures.registry import PROCEDURES
from wif_kamikaze.schemas.answers import read_answers
from wif_kamikaze.service import answering, opening, records
from wif_kamikaze.service.callers import Caller
from wif_kamikaze.service.idempotency import Idempotency
from wif_kamikaze.service.verify import Mismatch, verify
from wif_kamikaze.store.plays import Ref
from wif_kamikaze.text.fields import parsed


class Player:
    def __init__(self, name):
        self.procedure, self.session = PROCEDURES[name], Local().session
        self.adapter = TypeAdapter(self.procedure.request)

    def open(self, request):
        posted = parsed(self.adapter, request)
        made = opening.open_play(self.session, Caller(), self.procedure, posted, Idempotency())
        return json.decode(made[1])

    def answer(self, play, value):
        """Answers the open question."""
        given = read_answers(self.procedure.keys, {play["question"]["key"]: value}, "")
        ref = Ref(self.procedure, play["id"])
        return json.decode(answering.answer(self.session, Caller(), ref, given))

    def refusal(self, play, value):
        with pytest.raises(Refusal) as caught:
            self.answer(play, value)
        return caught.value

    def refuses(self, request):
        with pytest.raises(Refusal) as caught:
            self.open(request)
        return caught.value

    def record(self, play):
        ref = Ref(self.procedure, play["id"])
        return json.decode(records.record(self.session, Caller(), ref).json)

    def check_finished(self, request, play, number):
        """The record verifies, but not with that number of its outcome changed. The same answers,
        all sent ahead, give the same outcome."""
        assert play["status"] == "complete"
        record = self.record(play)
        verify(record, record["digest"])
        answers = {e["key"]: e.get("dice") or e["value"] for e in play["journal"] if "key" in e}
        again = self.open(request | {"answers": answers})
        assert (self.record(again)["outcome"], again["unused_answers"]) == (record["outcome"], [])
        record["outcome"][number] += 1
        with pytest.raises(Mismatch, match="The outcome"):
            verify(record)
