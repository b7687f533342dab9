"""The fields that set up a combat, and those that set up an engagement."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from ....campaign.combats import COMBAT
from ....campaign.engagements import ENGAGEMENT
from ....procedures.wif.engagement.area import SECTIONS
from ....procedures.wif.force_sheet import AT_SEA
from ....procedures.wif.requests import Terrain, Weather
from ....procedures.wif.units import FOUL, Mission
from ....referee.procedure import Procedure
from ...fields import Field, choice
from ..units import COST, NAME, ROW, TYPE, YEAR

Fields = tuple[Field, ...]


class Row(NamedTuple):
    """The fields of a typed unit."""

    usual: Fields
    more: Fields = ()

    @property
    def all(self) -> Fields:
        return *self.usual, *self.more, *ROW


class Layout(NamedTuple):
    procedure: Procedure
    situation: Fields
    on_land: Fields
    side: Fields
    side_more: Fields
    rows: Mapping[str, Row]
    # What a tapped counter can have that is not in the list.
    particulars: Fields
    # The columns of a sheet that only an engagement reads.
    columns: tuple[str, ...] = ()


LABEL = Field("label", "A name for it, if you like")
ACTIVE = choice("active_side", "Active side", ("axis", "Axis"), ("allies", "Allies"))
RAIN = choice("rain_halves_at_sea", "Rain halves at sea", "", ("True", "yes"), ("no", "no"))
OPTIONS = (
    Field("carrier_planes", "Carrier Planes", "tick"),
    Field("pilots", "Pilots", "tick"),
    choice("backup_fighters", "Backup fighters add", ("tenth", "a tenth"), ("one", "one each")),
)
AUTO = Field("auto", "Play this side by the default orders", "tick")
ASK_LINE_UP = Field("ask_line_up", "Ask me for the line-up", "tick")
SECTION = choice("section", "Section", "", *map(str, SECTIONS))._replace(kind="number")
KAMIKAZE = Field("kamikaze", "Kamikaze", "tick")
CARRIER, POWER = Field("carrier", "Carrier"), Field("power", "Power")
FACE_DOWN = Field("face_down", "Face down", "tick")
OUTSIDE = Field("outside", "Outside the port", "tick")
STANDING_BY = Field("standing_by", "Standing by", "tick")
AIRCRAFT = Row(
    (
        NAME,
        TYPE,
        Field("air_to_air", "Air-to-air", "number"),
        Field("air_to_sea", "Air-to-sea", "number"),
        Field("tactical", "Tactical", "number"),
        COST,
        KAMIKAZE,
    ),
    (
        choice("role", "Role", "", "fighter", "bomber"),
        CARRIER,
        POWER,
        choice("deaths_head", "Death's head", "", "black", "white"),
        Field("bracketed", "Bracketed", "tick"),
        FACE_DOWN,
    ),
)
SHIP = Row(
    (
        NAME,
        Field("count", "How many", "number"),
        Field("defense", "Defense", "number"),
        Field("anti_air", "Anti-air", "number"),
        COST,
    ),
    (Field("damaged", "Damaged", "tick"), Field("type", "Type"), POWER),
)
ATTACK, CONVOY = (
    Field("attack", "Attack", "number"),
    Field("convoy_points", "Convoy points", "number"),
)

IN_THE_AIR = Layout(
    COMBAT,
    (
        choice("mission", "Mission", *get_args(Mission)),
        YEAR,
        choice("weather", "Weather", *(each for each in get_args(Weather) if each not in FOUL)),
        ACTIVE,
    ),
    (
        choice("terrain", "Terrain", *get_args(Terrain)),
        Field("land_factors", "Attacker's land factors, for support", "number"),
        Field("defending_land_factors", "Defender's land factors, for support", "number"),
    ),
    (),
    (
        Field("surprise_points", "Surprise points", "number"),
        Field("flak", "Flak, on land", "number"),
    ),
    {
        "aircraft": AIRCRAFT,
        "ships": SHIP._replace(more=(*SHIP.more, OUTSIDE)),
        "ground_units": Row((NAME, KAMIKAZE)),
    },
    (CARRIER, FACE_DOWN, OUTSIDE),
)
SEA_AREA = Layout(
    ENGAGEMENT,
    (YEAR, choice("weather", "Weather", *get_args(Weather)), ACTIVE),
    (),
    (SECTION._replace(label="Section of the sea box, unless a unit has its own"),),
    (Field("surprised", "War was just declared on it", "tick"),),
    {
        "aircraft": Row(
            (*AIRCRAFT.usual, SECTION),
            (*AIRCRAFT.more, STANDING_BY, Field("search_bonus", "Search bonus", "number")),
        ),
        "ships": Row((*SHIP.usual, ATTACK, SECTION), (*SHIP.more, CONVOY)),
    },
    (CARRIER, SECTION, STANDING_BY, FACE_DOWN),
    tuple(AT_SEA),
)
LAYOUTS = (IN_THE_AIR, SEA_AREA)
