"""An unofficial referee for World in Flames naval air combat with kamikazes."""
