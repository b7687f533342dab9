"""World in Flames. A number such as 14.8 is the rulebook's, and B2.5 is from docs/rules.md."""
