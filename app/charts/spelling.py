"""Cells, bands and labels as people type them, and what spreadsheets make of them."""

import re
import unicodedata

from app.errors import Malformed
from app.words import quoted

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_MONTHS = "jan|feb|m[aä]r|apr|avr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d+[-/. ]*({_MONTHS}).*|({_MONTHS})\w*[-/. ]*\d.*|\d+[-/.]\d+[-/.]\d+.*|\d+:\d\d.*"
    r"|\d+/\d+|0\d-\d+|\d{5}"
)
_FORMULA = re.compile(r"=.*|#.*|err:\d+|[-+]?\d*[.,]\d+")

DOWN, ACROSS = "down", "across"
_WAYS = re.compile(
    r"(?P<down>[↓⇓⬇▼]|\b(?:down|rows?)\b)|(?P<across>[→⇒➡►▶>]|\b(?:across|col(?:umn)?s?)\b)"
)
_CHARTS = re.compile(
    r"\b(?:(?P<air_to_air>air.to.air|ata)|(?P<air_to_sea>air.to.sea|ats)"
    r"|(?P<anti_aircraft>anti.?air(?:craft)?|aa|flak))\b"
)
# A chart's name is a title when it stands apart, and otherwise names the chart's columns.
_TITLE = re.compile(rf"{_CHARTS.pattern}(?:(?: \w+)? (?:chart|table)| ?:)")
_AXES = re.compile(
    r"\b(?:(?P<factors>factors?|points?|air.to.sea|ats|anti.?air(?:craft)?|aa|flak)"
    r"|(?P<differential>diff\w*|air.to.air|ata)|(?P<roll>rolls?|dice|die|2d10)"
    r"|(?P<ships>ships?|targets?)|(?P<bombers>bombers?|planes?|aircraft))\b"
)


def tidy(text: str) -> str:
    """Lower case, plain dashes and single spaces, without a spreadsheet's text-marking quote."""
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).lower()
    return " ".join(plain.split()).lstrip("'")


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


def charts_in(label: str) -> set[str]:
    return {found.lastgroup or "" for found in _CHARTS.finditer(tidy(label))}


def axes_in(label: str, direction: str) -> dict[str, str]:
    """The axes that a label names, and which way it says that each runs.

    Without arrows, two axes are rows and then columns, and a lone one runs in `direction`.
    """
    if _CHARTS.fullmatch(plain := tidy(label)):
        return {}
    plain = _TITLE.sub("", plain)
    places = {found.lastgroup or "": found.start() for found in _AXES.finditer(plain)}
    arrows = {found.lastgroup or "": found.start() for found in _WAYS.finditer(plain)}
    ways = list(arrows) or [DOWN if len(places) > 1 else direction]
    if len(places) > 1 and len(ways) == 1:
        ways.append(ACROSS if ways == [DOWN] else DOWN)
        # A lone arrow after the second axis is that axis's own.
        if arrows and max(arrows.values()) > max(places.values()):
            ways.reverse()
    return dict(zip(places, ways, strict=False))
