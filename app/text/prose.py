"""A report's sections as plain text or Markdown, in which a player's words stay words."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!@$]|:(?=//)|(?<=www)\.")


def one_line(text: str) -> str:
    """So that a unit's name cannot forge an entry."""
    return " ".join(text.split())


def printable(text: str) -> str:
    """So that another's words cannot steer a terminal."""
    return one_line("".join(c if c.isprintable() else " " for c in text))


def without_markup(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def rendered(section: tuple[str, list[str]], markdown: bool = False) -> str:
    heading, *lines = map(without_markup if markdown else one_line, (section[0], *section[1]))
    if not markdown:
        return "\n".join([heading, "-" * min(len(heading), 72), *lines, ""])
    bullets = [line if re.match(r"\d+\. ", line) else f"- {line}" for line in lines]
    return "\n".join([f"## {heading}", "", *bullets, ""])
