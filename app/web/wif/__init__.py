"""The pages that only World in Flames has."""
