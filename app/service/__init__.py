"""The use cases. The API, the pages and the command line all come here.

Each is a plain function of a session and a caller, run inside one transaction.
"""

from typing import Any

# What a use case answers: plain data, in the shape that app/schemas describes.
View = dict[str, Any]
