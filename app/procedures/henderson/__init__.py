"""The Marine phase of The Battle for Henderson Field. docs/henderson.md numbers its rules."""
