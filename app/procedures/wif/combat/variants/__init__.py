"""The two versions of rule 14.8, by name."""

from .original import Original
from .replacement import Replacement
from .variant import Variant

VARIANTS: dict[str, Variant] = {"original": Original(), "replacement": Replacement()}
