"""Pages for players. They call the same service as the API."""
