"""Fire in Saipan, from Strategy & Tactics 162. docs/saipan.md has the rules."""
