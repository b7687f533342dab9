"""The report: the journal and the losses by power, ready to paste into an email."""

import re
from collections import defaultdict

from app.rules.muster import MISSION_NAMES
from app.service import View, records, views
from app.service.access import Caller
from app.store.session import Session
from app.words import ADJECTIVES, PLAYERS, SIDE_NAMES, counted, listed

# A heading, and the lines under it.
Section = tuple[str, list[str]]
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!@$]|:(?=//)|(?<=www)\.")


def report(
    session: Session, caller: Caller, id: str, since: int = 0, markdown: bool = False
) -> str:
    return report_on(session, caller, views.as_data(session, caller, id), since, markdown)


def report_on(
    session: Session, caller: Caller, view: View, since: int = 0, markdown: bool = False
) -> str:
    steps = [f"{e['n']}. [{e['rule']}] {e['text']}" for e in view["journal"][since:]]
    sections: list[Section] = [
        (title_of(view), _standing(view)),
        (f"Journal after entry {since}" if since else "Journal", steps or ["Nothing new."]),
        ("Strikes", strikes(view)),
        ("Losses so far" if view["status"] == "waiting" else "Losses", losses(view)),
    ]
    if view["status"] == "void":
        sections[2:] = []
    if question := view["question"]:
        who = PLAYERS.get(question["side"], "Either player")
        sections.append(("Waiting", [f"{who} must answer {question['key']}.", question["text"]]))
    proof = [f"Dice commitment: {c}"] if (c := view["dice"]["commitment"]) else []
    if view["status"] != "waiting":
        proof += [f"Dice seed: {view['dice']['seed']}"] if proof else []
        digest = records.record(session, caller, view["id"])["digest"]
        proof.append(f"Record digest: {digest}")
    sections.append(("Proof", proof))
    return "\n".join(_render(section, markdown) for section in sections if section[1])


def _render(section: Section, markdown: bool) -> str:
    # One line stays one line, so that a unit's name cannot forge an entry.
    heading, *lines = (" ".join(line.split()) for line in (section[0], *section[1]))
    if not markdown:
        return "\n".join([heading, "-" * min(len(heading), 72), *lines, ""])
    heading, *lines = (_MARKUP.sub(r"\\\g<0>", line) for line in (heading, *lines))
    bullets = [line if re.match(r"\d+\. ", line) else f"- {line}" for line in lines]
    return "\n".join([f"## {heading}", "", *bullets, ""])


def title_of(view: View) -> str:
    name = f"Combat {view['number']}" if view["number"] else MISSION_NAMES[view["mission"]]
    name += f", revision {view['revision']}" if view["revision"] > 1 else ""
    return f"{name}: {view['label']}" if view["label"] else name


def _standing(view: View) -> list[str]:
    lines = [f"Status: {view['status']}. Id {view['id']}, rules version {view['rules_version']}."]
    return lines + cautions(view)


def cautions(view: View) -> list[str]:
    """What a reader must know before he trusts the result."""
    lines = [view["notice"]] if view["notice"] else []
    if view["void"]:
        lines.append(f"This combat is void and does not count. Reason: {view['void']['reason']}")
    if asked := view["void_request"]:
        lines.append(f"{PLAYERS[asked['by']]} asks to void it. Reason: {asked['reason']}")
    if view["corrected_by"]:
        lines.append(f"This revision no longer counts: {view['corrected_by']} corrects it.")
    if view["proposed_correction"]:
        lines.append(f"A correction is proposed as {view['proposed_correction']}.")
    if keys := view["unconfirmed_readings"]:
        lines.append(f"It rests on unconfirmed chart readings: {listed(keys)}.")
    return lines


def strikes(view: View) -> list[str]:
    lines = []
    for side, strike in view["strikes"].items():
        if strike["factors"] is not None:
            text = f"{ADJECTIVES[side]} strike: {counted(strike['factors'], 'factor')}"
            if view["mission"] != "ground_support":
                kind = "ground unit" if view["mission"] == "ground_strike" else "ship"
                text += f" against {counted(strike['targets'], kind)}"
            text += f", {strike['result']}" if strike["result"] else ""
            lines.append(text + ("." if view["forces"]["apply_hits"] else ". No hits were placed."))
    return lines


def losses(view: View) -> list[str]:
    by_power: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    left = "turned face down" if view["mission"] == "port_attack" else "aborted"
    for side, side_name in SIDE_NAMES.items():
        for kind in ("aircraft", "ships", "ground_units"):
            for unit in view["forces"][side][kind]:
                end, noun = view[kind][unit["id"]], kind.replace("_", " ")
                harms = {
                    "ships sunk" if kind == "ships" else f"{noun} destroyed": end["fate"]
                    == "destroyed",
                    "aircraft aborted": end["fate"] == "aborted",
                    "pilots lost": end.get("pilot_lost"),
                    "ships damaged": end["fate"] == "damaged" and not unit.get("damaged"),
                    f"ships {left}": end.get("aborted"),
                    "ground units turned face down": end["fate"] == "face_down",
                }
                power = unit.get("power") or side_name
                for harm in (harm for harm, suffered in harms.items() if suffered):
                    by_power[power_name(power)][harm].append(unit["id"])
    return [
        f"{power}, {harm} ({len(units)}): {', '.join(units)}."
        for power, harms in by_power.items()
        for harm, units in harms.items()
    ] or ["None."]


def power_name(power: str) -> str:
    return power.upper() if power in ("usa", "ussr") else power.replace("_", " ").title()
