"""What a database needs before it is served: a history for every game, and care after a restore."""

from ..procedures.registry import SEATS, list_designated
from ..referee.dice import new_seed
from ..referee.procedure import NumberedPlay
from ..referee.throws import new_seed_entry
from ..store.backups import backup_date, mark_as_backup
from ..store.games import GameAsStored, StoredGame, load_game, save_game
from ..store.plays import Play, annotate, load_play, read_ledger, refs_where, row_of
from ..store.session import Session
from ..store.tables import EventRow, GameRow, TokenRow
from . import seats
from .history import add_event, anchor
from .running import stamp
from .saving import name_of, tell_standing


def upkeep(session: Session) -> None:
    games = [row["id"] for row in session.all(GameRow, "id")]
    for id in games:
        if not session.one(EventRow, "n", game_id=id, n=1):
            _start_history(session, load_game(session, id))
    if made := backup_date(session.connection):
        for ref in refs_where(session, status="waiting"):
            _renew_seed(session, load_play(session, ref))
        for id in games:
            _tell_of_restore(session, load_game(session, id), made)
        mark_as_backup(session.connection, 0)


def _start_history(session: Session, game: StoredGame) -> None:
    """A game of release 0.1.0 has none, and no counters. Its records join it as they are."""
    text = f"The history of this game starts here, with what it had played. {seats.terms_of(game)}"
    add_event(session, game.id, "game.started", text)
    spent: list[tuple[str, NumberedPlay]] = []
    for ref in refs_where(session, game_id=game.id):
        play = load_play(session, ref)
        tell_standing(session, None, play)
        if play.status == "complete" and not play.corrected_by:
            fates = read_ledger(row_of(session, ref, "ledger")["ledger"]).flying
            lost = [id for id, fate in fates.items() if fate == "destroyed"]
            spent += [(id, NumberedPlay(play.id, play.number or 0)) for id in lost]
        if play.corrected_by:
            add_event(
                session,
                game.id,
                "combat.corrected",
                f"{name_of(play)} no longer counts.",
                about=ref,
            )
    list_designated(GameAsStored(session, game.id), spent)


def _renew_seed(session: Session, play: Play) -> None:
    """It may have been finished since the backup, which revealed its seed."""
    if play.dice_source == "server":
        play.journal.append(new_seed_entry(len(play.journal) + 1, play.seed))
        stamp(play, -1)
        play.seed = new_seed()
        annotate(session, play)


def _tell_of_restore(session: Session, game: StoredGame, made: str) -> None:
    text = (
        f"The server was restored from a backup of {made[:10]} at {made[11:16]} UTC, and all that "
        "came later is lost. Check the list of combats against your mails, and check your orders. "
        "If you replaced a link or removed a teammate since then, do it again. The dice have new "
        "seeds, so your opponent cannot know them."
    )
    if not game.test:
        game.draw_seed()
    game.claimed = bool(
        session.one(TokenRow, "id", game_id=game.id, side=SEATS.other(game.creator))
    )
    game.alert(text, *SEATS)
    add_event(session, game.id, "game.restored", text)
    game.restored = anchor(session, game.id).events
    save_game(session, game)
