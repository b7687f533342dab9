"""World in Flames, rule 14.8 and the combat around it, as pure steps.

Numbers such as 14.8 are the rulebook's. Numbers such as B2.5 are those of docs/rules.md.
"""

# Raise this with any change to what the steps decide or how they word it: `verify` replays only
# records of its own version.
RULES_VERSION = "1"
