"""Standing orders: plain data that answers a side's decisions. docs/orders.md describes them.

An order reads only its decision and the printed counters. The odds rely on that to treat the
phases apart.
"""
