"""Cells and bands as people type them, and what spreadsheets make of them."""

import re
import unicodedata

from ..errors import Malformed
from .words import quoted

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_MONTHS = "jan|feb|m[aä]r|apr|avr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d+[-/. ]*({_MONTHS}).*|({_MONTHS})\w*[-/. ]*\d.*|\d+[-/.]\d+[-/.]\d+.*|\d+:\d\d.*"
    r"|\d+/\d+|0\d-\d+|\d{5}"
)
_FORMULA = re.compile(r"=.*|#.*|err:\d+|[-+]?\d*[.,]\d+")


def tidy(text: str) -> str:
    """Lower case, plain dashes and single spaces, without a spreadsheet's text-marking quote."""
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_DASHES)
    return " ".join(plain.lower().split()).lstrip("'")


def mangled(text: str) -> str | None:
    """What a spreadsheet seems to have turned this text into, if anything."""
    if _DATE.fullmatch(tidy(text)):
        return "a date or time"
    return "a formula or its result" if _FORMULA.fullmatch(tidy(text)) else None


def unreadable(text: str, what: str, examples: str, safe: str) -> Malformed:
    """`safe` is a spelling that no spreadsheet changes."""
    message = f"{quoted(text.strip())} is not {what}. Write {examples}."
    if became := mangled(text):
        message += (
            f" If a spreadsheet turned it into {became}, retype it in the form {safe}, or format "
            "the cells as text first."
        )
    return Malformed(message)
