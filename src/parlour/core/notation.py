"""Reading what people type, and the grid notation that three games share."""

import re
import unicodedata
from typing import NamedTuple

from parlour.core.errors import NotationError
from parlour.core.i18n import _

_PLAIN = (
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’", "'")
    | dict(zip("♣♦♥♠♧♢♡♤", "CDHSCDHS", strict=True))
    # Emoji selectors, zero-width marks and soft hyphens ride along with pasted text.
    | dict.fromkeys("\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
)
_QUOTE_LENGTH = 24


def plain(text: str) -> str:
    """Upper-case text with plain dashes, and letters for suit symbols."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        # On a long text this is many times quicker than `str.translate`.
        for sign, stand_in in _PLAIN.items():
            text = text.replace(sign, stand_in)
    return text.upper()


def tidy(text: str) -> str:
    """Plain text, with no space at either end."""
    return plain(text).strip()


def split_items(text: str) -> list[str]:
    """The items of a list that spaces, commas or semicolons separate."""
    return text.replace(",", " ").replace(";", " ").split()


def quoted(text: str) -> str:
    """Quotes a user's text, made short and printable for a one-line message."""
    return repr(text if len(text) <= _QUOTE_LENGTH else text[:_QUOTE_LENGTH] + "…")


class Cell(NamedTuple):
    """A place on a grid, counted from zero. `a1` is `Cell(0, 0)`, the top left."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    @classmethod
    def read(cls, text: str, columns: range, rows: range) -> "Cell":
        if match := re.fullmatch(r"([A-Z])([0-9]{1,2})", tidy(text)):
            cell = cls(ord(match[1]) - ord("A"), int(match[2]) - 1)
            if cell.column in columns and cell.row in rows:
                return cell
        raise NotationError(
            _("{text} is not a cell from {first} to {last}").format(
                text=quoted(text), first=cls(columns[0], rows[0]), last=cls(columns[-1], rows[-1])
            ),
            text,
        )


def read_cell_pair(text: str, columns: range, rows: range) -> tuple[Cell, Cell]:
    ends = tidy(text).lower().split("-")
    if len(ends) != 2:
        raise NotationError(
            _("{text} is not a move: write two cells, as in a1-c3").format(text=quoted(text))
        )
    return Cell.read(ends[0], columns, rows), Cell.read(ends[1], columns, rows)
