"""Chart cells in forms and links."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from ..charts.book import Place
from ..errors import Malformed
from ..procedures.registry import CHARTS
from .fields import Form

# Keeps an address within what proxies pass.
MOST_IN_A_LINK = 150
_PLACE = re.compile(r"(\w+):(-?[0-9]{1,4}):(-?[0-9]{1,4}):(-?[0-9]{1,2})")
_CELL = re.compile(r"cell([0-9]+)\.([0-9]+)")


def link_to_cells(base: str, cells: Sequence[Mapping[str, object]], **query: str) -> str:
    """Opens a book at these cells. The query may name a `book` or a `play`, and the way `back`."""
    places = (f"{c['chart']}:{c['column']}:{c['row'] or 0}:{c['shift']}" for c in cells)
    query["cells"] = ",".join([*places][:MOST_IN_A_LINK])
    return f"{base}/charts?{urlencode(query, safe=':,/')}"


def places_in(text: str) -> list[Place]:
    return [
        Place(chart, int(column), int(row), int(shift))
        for chart, column, row, shift in _PLACE.findall(text)[:MOST_IN_A_LINK]
        if chart in CHARTS
    ]


def more_cells(form: Form) -> list[dict[str, str]]:
    """The cells that were filled in around the one that is asked, in widgets/cell.html."""
    cells = []
    for name, value in form.items():
        if not ((place := _CELL.fullmatch(name)) and value.strip()):
            continue
        cell, is_news = {"value": value}, f"{name}.known" not in form
        for axis, n in zip(("columns", "rows"), place.groups(), strict=True):
            if n == form.get(f"{axis}.asked"):
                continue
            typed = form.get(f"{axis}{n}", "").strip()
            is_news |= bool(typed)
            cell[axis] = typed or form.get(f"{axis}{n}.known", "")
            if not cell[axis]:
                raise Malformed(f"Type the band of the {axis[:-1]} that has {value[:20]} in it.")
        if is_news:
            cells.append(cell)
    return cells
