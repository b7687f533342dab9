"""The two versions of rule 14.8, by name."""

from app.rules.original import Original
from app.rules.replacement import Replacement
from app.rules.variant import Variant

VARIANTS: dict[str, Variant] = {"original": Original(), "replacement": Replacement()}
