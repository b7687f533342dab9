"""Exact odds, from the same steps as play. docs/odds.md describes the method."""
