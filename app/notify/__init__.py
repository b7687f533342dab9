"""Delivering notices, by mail and by webhook."""
