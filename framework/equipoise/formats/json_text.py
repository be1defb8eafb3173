"""JSON text in and out."""

import json
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from equipoise.errors import InputError, quote, unknown
from equipoise.formats.disk import read_text


def read_json(path: Path, exact: bool = True) -> Any:
    return parse_json(read_text(path), exact)


def parse_json(text: str, exact: bool = True) -> Any:
    """If `exact`, a number with a point or an exponent stays text, so that it is read as written."""
    try:
        return json.loads(text, parse_float=str if exact else float, parse_constant=str, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        cut_off = not rest or error.msg.startswith("Unterminated")
        problem = (
            "The text ends too early; it may have been cut off." if cut_off else f"{error.msg}, at {quote(rest, 30)}."
        )
        raise InputError(
            f"line {error.lineno}, column {error.colno}: This is not valid JSON. {problem}"
            + (
                ""
                if cut_off
                else ' Put names and fractions in double quotes ("1/2"); use no comments or trailing commas.'
            )
        ) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply.") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("A number has over 4,300 digits. Put it in double quotes.") from None


def json_bytes(data: Any) -> bytes:
    return (_laid_out(data, "") + "\n").encode(errors="backslashreplace")


def _laid_out(data: Any, indent: str) -> str:
    """Indented JSON in which each innermost list or object, such as a row of payoffs, keeps to one line."""
    children = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    if not {dict, list} & set(map(type, children)):
        return json.dumps(data, ensure_ascii=False, allow_nan=False)
    inner = indent + "  "
    if isinstance(data, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in data) + f"\n{indent}]"
    lines = (f"{inner}{_laid_out(key, inner)}: {_laid_out(value, inner)}" for key, value in data.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) is not value:
            raise InputError(f"The key {quote(key)} appears twice. Keep one.")
    return data


def known_keys(data: Mapping[str, Any], known: Sequence[str]) -> dict[str, Any]:
    """The known keys in any letter case. Other keys are ignored, unless they look like a slip of the pen."""
    folded = {key.strip().lower(): value for key, value in data.items() if value is not None}
    if len({key.strip().lower() for key in data}) < len(data):
        raise InputError("A key appears twice, in different letter case. Keep one.")
    for key in folded.keys() - set(known):
        if get_close_matches(key, [name for name in known if name not in folded], cutoff=0.75):
            raise unknown("key", key, known)
    return {key: folded[key] for key in known if key in folded}
