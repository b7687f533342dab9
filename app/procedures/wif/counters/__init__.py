"""A game's list of counters, and how it follows what befalls them."""
