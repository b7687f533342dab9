"""The use cases that only World in Flames has: designations, the odds and the next round."""
