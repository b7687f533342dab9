"""How a spreadsheet is declared as the body of a request or a reply."""

from typing import Any

from ..text.workbooks import ODS, XLSX

CSV = "text/csv"
TEXT = {"schema": {"type": "string"}}
BINARY = {"schema": {"type": "string", "format": "binary"}}
# Generators of clients know application/octet-stream, and skip an operation without it.
SHEET_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "description": "CSV, pasted cells, .xlsx or .ods. The bytes decide which, not the header.",
        "content": dict.fromkeys(("application/octet-stream", XLSX, ODS), BINARY) | {CSV: TEXT},
    }
}
FILE_REPLY: dict[int | str, dict[str, Any]] = {200: {"content": {CSV: TEXT, XLSX: BINARY}}}
