"""Part D (11.5): a whole engagement at sea, from the first search to the end."""
