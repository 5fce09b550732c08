"""Players and their names."""

import unicodedata
from typing import NamedTuple

NAME_LENGTH = 25


class Player(NamedTuple):
    id: int
    name: str


def tidy_name(text: str) -> str:
    """One line with single spaces, and nothing that cannot be stored or shown."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(each for each in words if unicodedata.category(each) not in ("Cc", "Cs")).strip()
