"""The use cases. The API, the pages and the command line all come here.

Each is a plain function of a session and a caller, run inside one transaction. A play is one run
of a procedure: a combat or a roll, for instance.
"""
