"""JSON in and out."""

import hashlib
import json
from pathlib import Path
from typing import Any

from .errors import Malformed
from .text.words import quoted

MOST_BYTES = 1_000_000
# A side's whole list of counters.
MOST_LIST_BYTES = 5_000_000
MOST_FIELDS = 40_000


def read_json(data: bytes, most_fields: float = MOST_FIELDS) -> Any:
    """Strict JSON, in any of the Unicode encodings that editors and shells save."""
    fields = 0

    def to_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal fields
        fields += len(pairs)
        if fields > most_fields:
            raise Malformed(f"The JSON has more than {most_fields} fields.")
        value = dict(pairs)
        if len(value) < len(pairs):
            seen: set[str] = set()
            for key, _ in pairs:
                if key in seen:
                    raise Malformed(f"The key {quoted(key)} appears twice in one JSON object.")
                seen.add(key)
        return value

    try:
        return json.loads(
            data, object_pairs_hook=to_object, parse_float=_number, parse_constant=_refuse_constant
        )
    except Malformed:
        raise
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"This is not valid JSON: {error.msg} at {where}.") from None
    except UnicodeDecodeError as error:
        raise Malformed(f"Byte {error.start} is not Unicode. Save the JSON as UTF-8.") from None
    except RecursionError:
        raise Malformed("The JSON is nested too deeply.") from None
    except ValueError:
        raise Malformed("A number in the JSON is too long.") from None


def _number(text: str) -> float:
    """JSON has one kind of number, so 5.0 is 5."""
    return int(number) if (number := float(text)).is_integer() else number


def _refuse_constant(name: str) -> None:
    raise Malformed(f"{name} is not a JSON number. Give a whole number.")


def fingerprint(document: Any) -> str:
    """SHA-256 of a document's one canonical spelling (docs/verifying.md)."""
    text = json.dumps(document, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def shipped(folder: str) -> Path:
    """A top-level folder of the project, which a wheel carries inside the package."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def example(name: str) -> Any:
    return read_json((shipped("examples") / f"{name}.json").read_bytes())
