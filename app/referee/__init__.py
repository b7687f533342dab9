"""Runs any procedure with answers and dice, and keeps its journal. It knows no game."""
