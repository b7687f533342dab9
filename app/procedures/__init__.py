"""The things that are refereed, one folder each. registry.py lists them."""
