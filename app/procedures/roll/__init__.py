"""A plain roll, for anything else in a game, so that players need no second dice server."""
