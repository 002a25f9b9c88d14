"""Text from data stays text in a terminal."""

import re


def printable(text: str) -> str:
    """Text from data, with the control characters that a terminal would obey written out."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda match: f"\\x{ord(match[0]):02x}", text)
