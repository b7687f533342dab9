"""An unofficial referee for World in Flames naval air combat with kamikazes."""

__version__ = "0.2.0"
