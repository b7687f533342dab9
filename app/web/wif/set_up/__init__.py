"""Setting up a combat or an engagement: by tapping listed counters, typing or pasting.

A draft is the request as far as it has been filled in. Each side's tapped counters are under
`picked`, by id, with what is particular to this fight.
"""
