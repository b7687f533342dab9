"""The combat page: the counters, the open question, the journal and the report."""

from typing import Any

from fastapi import Response
from msgspec import convert
from pydantic import TypeAdapter

from app.errors import Malformed, Refusal
from app.referee.journal import settled_in
from app.rules.keys import parse_key
from app.rules.units import Battle
from app.rules.variants import VARIANTS
from app.schemas.answers import read_answers
from app.schemas.base import parsed
from app.schemas.requests import CorrectionRequest, Counter, VoidRequest, Weights
from app.service import combats, corrections, forecasts, records, reports, views
from app.service.verify import Mismatch, verify
from app.typed_answers import typed_value
from app.web import plots
from app.web.page import Page, Pages

pages = Pages()
VOID, CORRECTION = TypeAdapter(VoidRequest), TypeAdapter(CorrectionRequest)
ONE = "/combats/{id}"


def _show(page: Page, id: str, fault: Refusal | None = None) -> Response:
    read = page.database.read
    view = read(views.as_data, page.caller, id)
    battle, question = convert(view["forces"], Battle), view["question"]
    mine = question and (not page.game or question["side"] in (None, page.caller.side))
    settled = settled_in(view["journal"]).values()
    return page.render(
        "combat",
        fault,
        combat=view,
        battle=battle,
        variant=VARIANTS[battle.variant],
        title=reports.title_of(view),
        cautions=reports.cautions(view),
        summary=reports.strikes(view) + reports.losses(view),
        report=read(reports.report_on, page.caller, view),
        shape=parse_key(question["key"]).form.shape
        if mine and not view["proposed_correction"]
        else None,
        correctable=[
            e for e in settled if e.get("source") in ("reading", "book", "entered", "correction")
        ],
        preset=read(combats.suggested_line_up, page.caller, id) if mine else {},
        counter_fields=list(Counter.model_fields),
    )


@pages.anywhere("GET", ONE)
async def show(page: Page, id: str) -> Response:
    return _show(page, id)


def _value(page: Page, key: str) -> Any:
    """The answer in the form. Ids travel as values, since they could be any text."""
    form, shape = page.fields, parse_key(key).form.shape
    rows = [name.removeprefix("unit") for name in form if name.startswith("unit")]
    if shape == "units":
        return [form[f"unit{n}"] for n in rows]
    if shape == "line_up":
        rows.sort(key=lambda n: page.number(f"place{n}"))
        roles = ("fighter", "bomber")
        return {
            f"{r}s": [form[f"unit{n}"] for n in rows if form.get(f"role{n}") == r] for r in roles
        }
    if shape == "losses":
        fates = ("destroy", "abort")
        losses = {f: [form[f"unit{n}"] for n in rows if form.get(f"fate{n}") == f] for f in fates}
        return {**losses, "reduce": {form[f"unit{n}"]: page.number(f"reduce{n}") for n in rows}}
    return form.get("value", "") if shape == "unit" else typed_value(key, form.get("value", ""))


@pages.anywhere("POST", ONE + "/answer")
async def answer(page: Page, id: str) -> Response:
    form = page.fields
    key = form.get("key", "")
    try:
        beside = {
            name: form[name] for name in ("columns", "rows", "note", "nonce") if form.get(name)
        }
        auto = {"orders": {"auto": True}} if "auto" in form else {}
        given = read_answers({key: {"value": _value(page, key), **beside, **auto}}, "")
        await page.database.write(combats.answer_question, page.caller, id, given)
    except Refusal as fault:
        return _show(page, id, fault)
    return page.go_to(f"{page.base}/combats/{id}#now")


@pages.anywhere("POST", ONE + "/void")
async def void(page: Page, id: str) -> Response:
    try:
        if "keep" in page.fields:
            await page.database.write(combats.keep, page.caller, id)
        else:
            form = page.fields
            request = parsed(VOID, {"reason": form.get("why"), "agree_to": form.get("agree_to")})
            await page.database.write(combats.void, page.caller, id, request, page.attempt)
    except Refusal as fault:
        return _show(page, id, fault)
    return page.go_to(f"{page.base}/combats/{id}")


@pages.anywhere("POST", ONE + "/correct")
async def correct(page: Page, id: str) -> Response:
    form = page.fields
    request: dict[str, Any] = {"reason": form.get("reason"), "nonce": form.get("nonce") or None}
    try:
        if key := form.get("wrong"):
            request["answers"] = {key: typed_value(key, form.get("right", ""))}
        elif unit := form.get("counter"):
            name = form.get("factor", "")
            value, is_mark = page.number("right"), name in ("bracketed", "damaged", "outside")
            request["units"] = {unit: {name: bool(value) if is_mark else value}}
        else:
            raise Malformed("Pick the reading or the counter that was wrong.")
        new, _ = await page.database.write(
            corrections.correct, page.caller, id, parsed(CORRECTION, request), page.attempt
        )
    except Refusal as fault:
        return _show(page, id, fault)
    return page.go_to(f"{page.base}/combats/{new}")


@pages.anywhere("GET", ONE + "/record")
async def record(page: Page, id: str) -> Response:
    return page.download(page.database.read(records.record, page.caller, id), f"combat-{id}.json")


@pages.anywhere("GET", ONE + "/verify")
async def check(page: Page, id: str) -> Response:
    try:
        holds, findings = True, verify(page.database.read(records.record, page.caller, id))[:-1]
    except Mismatch as mismatch:
        holds, findings = False, [str(mismatch)]
    return page.render("verified", id=id, holds=holds, findings=findings)


@pages.anywhere("GET", ONE + "/odds")
async def odds(page: Page, id: str) -> Response:
    situation = page.database.read(forecasts.of_combat, page.caller, id)
    found = await page.services.odds.run("odds", situation)
    return page.render("odds", id=id, odds=found, advice=None, plots=plots)


@pages.anywhere("GET", ONE + "/advice")
async def advice(page: Page, id: str) -> Response:
    situation = page.database.read(forecasts.before_declaration, page.caller, id)
    found = await forecasts.advise(page.services.odds, situation, Weights())
    return page.render("odds", id=id, odds=None, advice=found, plots=plots)
