"""/v1/designations"""

from typing import Annotated

from fastapi import Response

from ...campaign import designations
from ...procedures.wif.requests import DesignationRequest, EventRequest
from ...procedures.wif.roster import Designation
from ..call import Call, router
from ..description import FROM_THE_LIST, examples

routes = router("Designations")


@routes.post("/v1/designations", status_code=201, response_model=Designation)
async def designate(
    call: Call, request: Annotated[DesignationRequest, FROM_THE_LIST, examples("designation")]
) -> Response:
    """Designates kamikazes under the replacement rule. One bad unit refuses them all."""
    view = await call.database.write(designations.create, call.caller, request, call.idempotency)
    return call.reply(view, 201, at=f"/v1/designations/{view.id}")


@routes.get("/v1/designations/{id}", response_model=Designation)
async def get_designation(call: Call, id: str) -> Response:
    """A designation, and what has become of its units."""
    return call.reply(call.database.read(designations.show, call.caller, id))


@routes.post("/v1/designations/{id}/units/{unit:path}/events", response_model=Designation)
async def record_event(call: Call, id: str, unit: str, request: EventRequest) -> Response:
    """Records that a kamikaze arrived, was overrun or was ground struck."""
    arguments = (call.caller, id, unit, request.event, call.idempotency)
    return call.reply(await call.database.write(designations.record_event, *arguments))
