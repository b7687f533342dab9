"""Verifying a record: the one that is stored, or a file that a player kept."""

import asyncio
from typing import Any

from fastapi import Response
from msgspec import json

from ..documents import read_json
from ..errors import Malformed, Refusal
from ..service import records
from ..service.verify import Mismatch, verify
from ..store.plays import Ref
from .page import Page, Pages
from .wording import finding

pages = Pages()


async def _verdict(document: Any, digest: str | None) -> dict[str, Any]:
    try:
        holds, findings = True, await asyncio.to_thread(verify, document, digest)
    except Mismatch as mismatch:
        holds, findings = False, [str(mismatch)]
    return {"holds": holds, "findings": [text for each in findings if (text := finding(each))]}


async def download(page: Page, ref: Ref) -> Response:
    sealed = page.database.read(records.record, page.caller, ref)
    return page.download(sealed.json, f"{ref.procedure.name}-{ref.id}.json")


async def check_stored(page: Page, ref: Ref) -> Response:
    sealed = page.database.read(records.record, page.caller, ref)
    verdict = await _verdict(json.decode(sealed.json), sealed.digest)
    if verdict["holds"]:
        # The last two are about the digest, and the server's own proves nothing.
        del verdict["findings"][-2:]
    return page.render("verified", None, ref=ref, **verdict)


@pages.anywhere("GET", "/verify")
async def ask_for_a_file(page: Page) -> Response:
    return page.render("verify")


@pages.anywhere("POST", "/verify")
async def check_file(page: Page) -> Response:
    try:
        document = await asyncio.to_thread(read_json, page.files.get("/record", b""), float("inf"))
    except Refusal:
        detail = "That is not a record. Choose the .json file that you downloaded."
        return page.render("verify", Malformed(detail, pointer="/record"))
    # He may paste the report's whole last line.
    *_, digest = [None, *page.fields.get("/digest", "").split()]
    return page.render("verified", None, ref=None, **await _verdict(document, digest))
