"""Drives steps with answers and dice, and keeps the journal. It knows no rule of any game."""
