"""A game's kamikazes: what was designated, and what became of each."""

from msgspec import json

from app.service import View
from app.store.session import Session
from app.store.tables import CombatRow, DesignationRow


def designations(session: Session, game: str, apart_from: int | None = None) -> list[View]:
    """Oldest first, with what the game's combats, save one by number, did to their units."""
    rows = session.all(DesignationRow, "document", game_id=game)
    found: list[View] = [json.decode(row["document"]) for row in rows]
    for row in session.all(CombatRow, "summary ledger", game_id=game) if found else ():
        combat = json.decode(row["summary"])
        if not _stands(combat) or combat["number"] == apart_from:
            continue
        for unit, fate in json.decode(row["ledger"])["kamikazes"].items():
            # A counter can be rebuilt and designated again, so take its last designation before.
            earlier = [d for d in found if unit in d["units"] and d["combats"] < combat["number"]]
            entry = earlier[-1]["units"][unit] if earlier else {}
            if entry.get("status", "destroyed") == "destroyed":
                continue
            if fate == "destroyed" and combat["status"] == "complete":
                entry |= {"status": "destroyed", "cause": "combat", "combat": combat["id"]}
            elif combat["status"] == "waiting":
                entry["combat"] = combat["id"]
    for designation in found:
        del designation["combats"]
    return found


def _stands(combat: View) -> bool:
    return combat["status"] != "void" and not combat["corrected_by"]


def latest(found: list[View]) -> dict[str, View]:
    return {id: unit | {"designation": d["id"]} for d in found for id, unit in d["units"].items()}


def warnings(session: Session, combat: View) -> list[str]:
    """Where the posted kamikazes differ from the roster. The board stays the authority."""
    if combat["variant"] != "replacement":
        return []
    units = latest(designations(session, combat["game"], combat["number"]))
    busy = _in_open_combats(session, combat)
    found = []
    for plane in combat["forces"]["axis"]["aircraft"]:
        id, unit = plane["id"], units.get(plane["id"])
        if plane.get("deaths_head"):
            continue
        if not plane.get("kamikaze"):
            if unit and unit["status"] != "destroyed":
                found.append(f"{id} is on the roster as a kamikaze, but is not posted as one.")
            continue
        if unit is None:
            found.append(f"{id} was never designated in this game.")
        elif unit["status"] == "destroyed":
            how = (
                "spent in combat" if unit["cause"] == "combat" else unit["cause"].replace("_", " ")
            )
            found.append(f"{id} is dead: it was {how}.")
        elif unit["status"] == "on_spiral":
            found.append(f"{id} has not arrived from the production spiral.")
        if id in busy:
            found.append(f"{id} is in another open combat, number {busy[id]}.")
    return found


def _in_open_combats(session: Session, combat: View) -> dict[str, int]:
    busy: dict[str, int] = {}
    for row in session.all(CombatRow, "summary ledger", game_id=combat["game"], status="waiting"):
        if (number := json.decode(row["summary"])["number"]) != combat["number"]:
            busy |= dict.fromkeys(json.decode(row["ledger"])["kamikazes"], number)
    return busy
