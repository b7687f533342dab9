"""The Banzai charge of Advanced Squad Leader (A25.23). docs/banzai.md has the rules."""
