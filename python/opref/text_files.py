"""Files that people type."""

import difflib
import json
from collections.abc import Iterable
from pathlib import Path

from opref._core import Error


def read_text(path: Path) -> str:
    """The text of a file in UTF-8 or UTF-16, with or without a byte order mark."""
    try:
        data = path.read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise Error(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError as error:
        raise Error(f"{path} is neither UTF-8 nor UTF-16: {error}") from None


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """Such as '; did you mean "storage"?', or nothing if no known word is near."""
    spellings = {word.lower(): word for word in known}
    near = difflib.get_close_matches(wrong.lower(), spellings, n=1)
    return f'; did you mean "{spellings[near[0]]}"?' if near else ""
