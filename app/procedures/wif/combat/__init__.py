"""One combat: rule 14.8 and the air combat around it, as pure steps in the rulebook's order."""
