"""The page on which a player brings his own force to a fight that his opponent opened."""

from fastapi import Response

from ....errors import Malformed, Refusal, pointer_to
from ....referee.consent import FORCES
from ....referee.models import PlayView
from ....schemas.answers import read_answers
from ....service import answering, views
from ....store.plays import Ref
from ...page import Page, Pages
from . import forces, starts
from .forces import Draft, Known
from .layouts import LAYOUTS, Layout

pages = Pages()


async def _bring(page: Page, layout: Layout, ref: Ref, draft: Draft, known: Known) -> None:
    side = page.caller.side
    key, force = FORCES(side), forces.as_posted(draft, layout, side, known)
    if not (any(force[kind] for kind in layout.rows) or "nothing" in page.fields):
        raise Malformed("Add the units that you bring.", pointer=f"/{side}")
    answer = {"value": force, "nonce": page.fields.get("nonce") or None}
    try:
        given = read_answers(ref.procedure.keys, {key: answer}, "")
        await page.database.write(answering.answer_question, page.caller, ref, given)
    except Refusal as fault:
        fault.move(pointer_to("answers", key), f"/{side}")
        raise


async def _force_page(page: Page, layout: Layout, ref: Ref) -> Response:
    side, fault, notes = page.caller.side, None, list[str]()
    view: PlayView = page.database.read(views.view_of, page.caller, ref)
    if not (view.question and view.question.key == FORCES(side)):
        return page.go_to(page.path_of(ref))
    known = await page.database.read_long(forces.known_to, page)
    if page.method == "GET":
        draft = {side: starts.side_of_a_draft({}, layout, {})}
    else:
        taken = forces.ids_in(page.fields) | set(ref.procedure.unit_ids(view.forces))
        draft = {side: forces.read_side(page.fields, layout, side, taken)}
        try:
            notes = forces.add_pasted(page, layout, draft, side)
            if page.fields.get("action") == "open" and not notes:
                await _bring(page, layout, ref, draft, known)
                return page.go_to(page.path_of(ref))
        except Refusal as refusal:
            fault = refusal
    return page.render(
        "own_force",
        fault,
        errors=forces.mistakes_on_the_form(fault, draft),
        procedure=ref.procedure,
        play=view,
        here=page.path_of(ref),
        notes=notes,
        **forces.drawn(page, layout, draft, known),
    )


def _add_route(layout: Layout) -> None:
    path = f"/games/{{game}}/{layout.procedure.collection}/{{id}}/force"

    @pages.api_route(path, methods=["GET", "POST"])
    async def force(page: Page, id: str) -> Response:
        return await _force_page(page, layout, Ref(layout.procedure, id))


for each in LAYOUTS:
    _add_route(each)
