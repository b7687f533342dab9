"""The sequence of play of an engagement."""

from functools import partial

from ....referee.sequence import EachSide, Inner, Rounds, SequenceOfPlay, Step
from . import choosing, ending, fighting, keys, search
from .area import SeaArea
from .fighting import SEQUENCES, is_fought
from .state import State


def _goes_on(_: SeaArea, state: State) -> bool:
    return state.ended is None


SEQUENCE = SequenceOfPlay(
    Rounds(
        # D1 to D4
        EachSide(Step(search.fly_in, keys.FLY_IN, when=search.can_fly_in)),
        Step(search.search, keys.SEARCH),
        Step(search.include, keys.PICK_SECTIONS, when=_goes_on),
        # D5 and D6
        Step(choosing.choose, keys.CHOICE),
        EachSide(Step(choosing.call, keys.CALL, when=choosing.is_open)),
        # D7
        Step(fighting.engage),
        Inner(fighting.fight_in_the_air, SEQUENCES["naval_air"], partial(is_fought, "naval_air")),
        Inner(fighting.fight_on_the_surface, SEQUENCES["surface"], partial(is_fought, "surface")),
        # D8
        Step(fighting.disperse, when=lambda _, state: state.fight is not None),
        # D9
        Step(ending.take_stock, when=_goes_on),
        EachSide(Step(ending.abort, keys.ABORT, when=_goes_on)),
        as_long_as=_goes_on,
    ),
    Step(ending.go_home),
)
