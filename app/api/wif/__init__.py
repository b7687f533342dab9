"""The endpoints that only World in Flames has."""
