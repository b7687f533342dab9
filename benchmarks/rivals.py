"""The servers that ours is measured against. All run our rules on the same combats.

python -m benchmarks.rivals tutorial|untyped|no-storage DATABASE --port PORT
"""

import gc
import sys
from pathlib import Path
from typing import Annotated

import uvicorn
from fastapi import Depends, FastAPI, HTTPException
from fastapi.responses import JSONResponse
from msgspec import to_builtins
from msgspec.structs import replace
from sqlmodel import JSON, Column, Field, Session, SQLModel, create_engine

from wif_kamikaze.campaign.combats import COMBAT
from wif_kamikaze.procedures.wif.orders.models import Orders
from wif_kamikaze.schemas.answers import read_answers
from wif_kamikaze.schemas.replies import Combat
from wif_kamikaze.schemas.requests import CombatRequest
from wif_kamikaze.server import create_app, open_services
from wif_kamikaze.service.answering import hold
from wif_kamikaze.service.callers import Caller
from wif_kamikaze.service.opening import draft
from wif_kamikaze.service.running import run
from wif_kamikaze.store.plays import view_parts


class TutorialCombat(SQLModel, table=True):
    id: str = Field(primary_key=True)
    view: dict = Field(sa_column=Column(JSON))
    play: dict = Field(sa_column=Column(JSON))


def tutorial(database, typed=True):
    """A def endpoint, a session dependency, add, commit, refresh, and a response model.

    Untyped, it drops the response model and serialises by itself, which the tutorial does not teach.
    """
    engine = create_engine(f"sqlite:///{database}", connect_args={"check_same_thread": False})
    TutorialCombat.__table__.create(engine)
    app, reply = FastAPI(), dict if typed else JSONResponse
    model = {"response_model": Combat, "response_model_exclude_unset": True} if typed else {}

    def get_session():
        with Session(engine) as session:
            yield session

    @app.post("/v1/combats", **model)
    def create(request: CombatRequest, session: Annotated[Session, Depends(get_session)]):
        # With the practice charts and no game, the rules need no session.
        combat = draft(None, Caller(), COMBAT, request, None)
        run(
            None,
            combat,
            hold(None, Caller(), combat, read_answers(COMBAT.keys, request.answers, "")),
        )
        view = to_builtins(view_parts(combat)[2])
        row = TutorialCombat(
            id=combat.id,
            view=view,
            play=to_builtins(replace(combat, journal=[]), enc_hook=Orders.plain),
        )
        session.add(row)
        session.commit()
        session.refresh(row)
        return reply(row.view)

    @app.get("/v1/combats/{id}", **model)
    def read(id: str, session: Annotated[Session, Depends(get_session)]):
        if not (row := session.get(TutorialCombat, id)):
            raise HTTPException(404)
        return reply(row.view)

    return app


class Forgetful:
    """Stands in for the database and its session, and remembers only the last row."""

    row, events = None, ()

    def add(self, table, **row):
        self.row = row

    def one(self, table, wanted, **where):
        return self.row

    def read(self, work, *arguments):
        return work(self, *arguments)

    async def transact(self, job):
        return await job(self)

    async def close(self):
        pass


def no_storage(database):
    services = open_services(Path(database))
    services.database = Forgetful()
    return create_app(services)


if __name__ == "__main__":
    kind, database, _, port = sys.argv[1:]
    if kind == "no-storage":
        # As our own command sets them.
        gc.set_threshold(50_000)
        app = no_storage(database)
        gc.freeze()
    else:
        app = tutorial(database, typed=kind == "tutorial")
    uvicorn.run(app, port=int(port), access_log=False)
