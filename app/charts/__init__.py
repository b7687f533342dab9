"""Charts as the players give them. Nothing here knows or guesses a printed cell."""
