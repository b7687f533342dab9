"""Answering a play's questions, now or ahead of time, under the rules of fair play."""

from collections.abc import Collection

from ..errors import Conflict, Forbidden, Illegal, Malformed, NotFound, pointer_to
from ..procedures.registry import NO_ORDERS, SEATS
from ..referee.consent import FORCES, is_acceptance, is_games_own, is_throw
from ..referee.journal import Entry, Question, settled_in
from ..referee.keys import run_of
from ..referee.models import MOST_ANSWERS
from ..referee.posted import speller
from ..referee.referee import Answer
from ..schemas.answers import AnswerRequest, Given, as_spelt, read_answers
from ..store.plays import Play, Ref, save_play
from ..store.session import Session
from ..text.words import spelt
from . import corrections, forces, readings, views
from .callers import Caller, play_for
from .running import check_not_frozen, hand_of, run
from .saving import save_moved


def answer(session: Session, caller: Caller, ref: Ref, given: Given) -> bytes:
    play = play_for(session, caller, ref)
    accepted = play.accepted
    fresh = hold(session, caller, play, given)
    # A request with no answers runs it on too, since the book may have learnt the open cell.
    if (fresh or not given) and play.status == "waiting" and not play.proposed_correction:
        for key in filter(is_acceptance, fresh):
            if fresh[key].value:
                corrections.agree(session, caller, play, bool(fresh[key].again))
        hand = hand_of(session, caller, play, *(answer.nonce for answer in given.values()))
        moved = run(session, play, fresh, hand)
        if play.corrects and not accepted:
            corrections.conclude(session, caller, play)
        if moved:
            save_moved(session, caller, play)
        else:
            save_play(session, play)
    return views.show(session, caller, ref)


def answer_question(session: Session, caller: Caller, ref: Ref, given: Given) -> bytes:
    """For an answer to a question that was shown. It is never held for a later one."""
    play = play_for(session, caller, ref)
    if not given.keys() <= {play.question and play.question.key, *settled_in(play.whole_journal)}:
        noun = ref.procedure.noun
        raise Conflict(
            f"That question is no longer open. This is where the {noun} stands now.",
            kind="step-passed",
        )
    return answer(session, caller, ref, given)


def withdraw_answer(session: Session, caller: Caller, ref: Ref, key: str) -> bytes:
    play = play_for(session, caller, ref)
    ref.procedure.keys.parse(key)
    if key in settled_in(play.journal):
        raise Conflict(
            f"{key} has been used. To change it, post a correction.", kind="already-settled"
        )
    if play.status != "waiting":
        raise Conflict(
            f"The {ref.procedure.noun} is {play.status}, so its answers stay as they are."
        )
    if play.sheet.held.get(caller.side, {}).pop(key, None) is None:
        raise NotFound(f"You hold no answer for {key}.")
    save_play(session, play)
    return views.show(session, caller, ref)


def hold(session: Session, caller: Caller, play: Play, given: Given) -> dict[str, Answer]:
    """Puts a request's answers among those held. Gives the ones that are new."""
    procedure, settled, fresh = play.procedure, settled_in(play.whole_journal), {}
    # First, since the answers beside it may name the units that it brings.
    if caller.side == play.brought_by and (key := FORCES(caller.side)) in given:
        forces.take_force(session, play, key, given[key])
    for answer in list(given.values()):
        if answer.answers:
            given = given | read_answers(procedure.keys, answer.answers, "/answers")
    held = play.sheet.held.get(caller.side, {})
    # A batch that is sent again may hold answers that were never reached.
    retry = not settled.keys().isdisjoint(given)
    spell = speller(procedure.unit_ids(play.facts))
    for key, answer in given.items():
        answer.value = as_spelt(procedure, play.facts, key, answer.value, spell)
        asked = play.question if play.question and play.question.key == key else None
        if play.game:
            _check_fair(caller, play, key, asked or settled.get(key))
        if key in settled:
            if (earlier := settled[key].answer) != answer.value:
                raise Conflict(
                    f"{key} is settled as {spelt(earlier)}. To change it, post a correction.",
                    kind="already-settled",
                )
            continue
        if retry and key in held and held[key].value == answer.value:
            continue
        _check_still_open(play, key, settled)
        if asked and asked.kind == "chart":
            readings.remember(session, caller, play, asked, answer)
        if answer.orders:
            procedure.check_orders(play.facts, caller.side, answer.orders, "/orders")
            play.orders[caller.side] = play.orders.get(caller.side, NO_ORDERS) | answer.orders
        if answer.then:
            side = caller.side or (asked and asked.side)
            if not side:
                raise Malformed("then goes only with the open question.", pointer="/then")
            procedure.check_orders(play.facts, side, answer.then, "/then")
            play.runs.setdefault(side, {})[run_of(key)] = answer.then
        fresh[key] = _taken(caller, play, key, answer)
    if to_hold := {key: answer for key, answer in fresh.items() if not is_throw(key)}:
        held = play.sheet.held[caller.side] = held | to_hold
        if len(held) > MOST_ANSWERS:
            raise Malformed(f"At most {MOST_ANSWERS} answers are held for one caller.")
    return fresh


def _taken(caller: Caller, play: Play, key: str, answer: AnswerRequest) -> Answer:
    if is_throw(key) and not (play.game and answer.value):
        detail = "A throw is asked only in a game, and its one legal answer is true."
        raise Illegal(detail, pointer=pointer_to("answers", key))
    if answer.dice and not (play.correction and play.correction.dice is None):
        raise Malformed("The later dice are not yours to choose here.", pointer="/dice")
    # Any other nonce serves only the request that it came with.
    nonce = answer.nonce if is_acceptance(key) and play.dice_source != "seed" else None
    return Answer(answer.value, answer.note, nonce, caller.teammate, answer.dice == "again" or None)


def _position(question: Question) -> str:
    """A throw stands where the roll that it is for does."""
    return (
        question.other_rolls[0] if is_throw(question.key) and question.other_rolls else question.key
    )


def _check_fair(caller: Caller, play: Play, key: str, asked: Question | Entry | None) -> None:
    parsed, pointer = play.procedure.keys.parse(key), pointer_to("answers", key)
    kind, owners = parsed.form.shape.kind, parsed.form.owners
    if kind == "roll" and play.dice_source != "entered":
        raise Forbidden(
            f"The server rolls this game's dice, so nobody sends {key}.", pointer=pointer
        )
    if (kind == "chart" or is_games_own(key)) and not asked:
        raise Forbidden(f"In a game {key} is answered only when it is asked.", pointer=pointer)
    if asked:
        his = kind == "chart" or asked.side in (None, caller.side)
    else:
        his = owners is None or caller.side in owners(play.facts, parsed)
    if not his:
        raise Forbidden(f"{key} is not the {SEATS[caller.side]} seat's to answer.", pointer=pointer)


def _check_still_open(play: Play, key: str, settled: Collection[str]) -> None:
    procedure, question = play.procedure, play.question
    if play.status != "waiting":
        raise Conflict(
            f"The {procedure.noun} is {play.status}, so it takes no more answers.",
            kind="already-ended",
        )
    check_not_frozen(play)
    if (
        question
        and key != question.key
        and procedure.has_passed(play.facts, key, _position(question), settled)
    ):
        raise Conflict(
            f"The step for {key} has passed; the {procedure.noun} is at {question.key}.",
            kind="step-passed",
        )
