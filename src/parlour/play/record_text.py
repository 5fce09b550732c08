"""The record file: headers, a blank line, moves. Written strictly, and read forgivingly."""

import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple, TypeVar

from parlour.catalog import Game, find_game
from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import quoted, split_items, tidy
from parlour.core.rules import Status
from parlour.core.shuffle import read_deal_number
from parlour.play.reading import (
    closed_up,
    line_of,
    located,
    looks_like_number,
    numbered_lines,
    read_opening,
    read_options,
    without_comment,
)
from parlour.play.record import Record

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_MOVES = 20_000

_OWN_KEYS = ("Format", "Game", "Deal", "Number", "Options", "Result", "Backups")
"""The headers that become fields of a `Record`. All others go in its `headers`."""
_KNOWN_KEYS = {key.upper(): key for key in (*_OWN_KEYS, "Player", "Date")}
_HEADER = re.compile(r"([^:：#]+)[:：](.*)")
_MOVE_NUMBER = re.compile(r"\A[0-9]+[.):]+")
_CODE_FENCE = "```"
_LINE_WIDTH = 72

T = TypeVar("T")


def write_record(record: Record) -> str:
    deal = record.game.rules.write_deal(record.deal)
    own = {
        "Format": FORMAT,
        "Game": record.game.id,
        "Deal": deal,
        "Number": None if deal == str(record.number) else record.number,
        "Options": " ".join(f"{key}={value}" for key, value in record.options.items()),
        "Result": "resigned" if record.resigned else None,
        "Backups": record.backups,
    }
    lines = [f"{key}: {value}" for key, value in own.items() if value]
    for key, value in record.headers.items():
        # A header that we don't know may have been given more than once.
        parts = [" ".join(value.splitlines())] if key.upper() in _KNOWN_KEYS else value.splitlines()
        lines += (f"{key}: {part}".rstrip() for part in parts or [""])
    moves = textwrap.wrap(" ".join(map(str, record.moves)), _LINE_WIDTH, break_on_hyphens=False)
    return "\n".join((*lines, "", *moves)) + "\n"


def read_record(text: str, source: str) -> Record:
    """Replays every move. A refusal is one line that begins with `source`."""
    with located(source):
        check_size(len(text))
    sheet = _Sheet(source)
    sheet.sort(text)
    sheet.read("Format", _check_format)
    written_moves = list(islice(sheet.moves(), MOST_MOVES + 1))
    with located(source):
        check_move_count(len(written_moves))
    record = _read_headers(sheet)
    return replace(record, moves=_replay(record, written_moves, source))


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise NotationError(_("too large: a record holds at most 1 MB"))


def check_move_count(count: int) -> None:
    if count > MOST_MOVES:
        raise NotationError(
            _("too many moves: a record holds at most {most:,}").format(most=MOST_MOVES)
        )


class _Text(NamedTuple):
    line: int
    text: str


@dataclass
class _Sheet:
    """A record's lines, sorted into headers and moves but not yet understood."""

    source: str
    headers: dict[str, list[_Text]] = field(default_factory=dict)
    move_lines: list[_Text] = field(default_factory=list)

    def sort(self, text: str) -> None:
        in_deal = False
        for number, line in numbered_lines(text, self.source):
            content = without_comment(line)
            if header := self._header_in(line):
                self._add(header[0], _Text(number, header[1]))
                in_deal = header[0] == "Deal" and not looks_like_number(header[1])
            elif not tidy(line) or content == _CODE_FENCE:
                in_deal = False
            elif in_deal:
                self.headers["Deal"].append(_Text(number, content))
            elif self.headers:
                self.move_lines += [_Text(number, content)] if content else []

    def read(self, key: str, reader: Callable[[str], T]) -> T:
        """What `reader` makes of a header. One that is absent reads as empty."""
        parts = self.headers.get(key, [])
        with located(line_of(self.source, parts[0].line) if parts else self.source):
            text = " ".join(part.text for part in parts).strip()
            if not text and key in ("Game", "Deal"):
                cause = _("the {key} header is empty") if parts else _("there is no {key} header")
                raise NotationError(cause.format(key=key))
            return reader(text)

    def moves(self) -> Iterator[_Text]:
        for number, line in self.move_lines:
            for item in split_items(closed_up(line, "+-")):
                if move := _MOVE_NUMBER.sub("", item):
                    yield _Text(number, move)

    def _header_in(self, line: str) -> tuple[str, str] | None:
        if not (match := _HEADER.fullmatch(line)):
            return None
        key, value = _KNOWN_KEYS.get(tidy(match[1])), match[2]
        # Above the first known key a line is a title, and among the moves it is a mistake.
        if key is None and self.headers and not self.move_lines and match[1].strip()[:1].isalpha():
            key = match[1].strip()
        if key is None:
            return None
        return key, value.strip() if key == "Player" else without_comment(value)

    def _add(self, key: str, value: _Text) -> None:
        if key in self.headers and key.upper() in _KNOWN_KEYS:
            self.read("Format", _check_format)
            with located(line_of(self.source, value.line)):
                raise NotationError(_("a second {key} header").format(key=key))
        self.headers.setdefault(key, []).append(value)


def _read_headers(sheet: _Sheet) -> Record:
    game = sheet.read("Game", lambda text: find_game(text.rstrip(",; ")))
    options = sheet.read("Options", lambda text: read_options(game, text))
    for key in (key for key in sheet.headers if key.upper() not in _KNOWN_KEYS):
        if _are_moves(game, key):
            with located(line_of(sheet.source, sheet.headers[key][0].line)):
                raise NotationError(
                    _("{text} is no header: to comment on a move, use #").format(text=quoted(key))
                )
    record = sheet.read("Deal", lambda text: read_opening(game, text, options))
    return replace(
        record,
        number=record.number or sheet.read("Number", lambda text: _true_number(record, text)),
        resigned=sheet.read("Result", _is_resignation),
        backups=sheet.read("Backups", _read_count),
        headers={
            key: "\n".join(part.text for part in parts)
            for key, parts in sheet.headers.items()
            if key not in _OWN_KEYS
        },
    )


def _are_moves(game: Game, text: str) -> bool:
    with suppress(NotationError):
        return bool([game.rules.read_move(item) for item in split_items(text)])
    return False


def _check_format(text: str) -> None:
    if text and (version := _read_count(text)) != FORMAT:
        cause = (
            _("format {version} is later than this Parlour can read (format {ours})")
            if version > FORMAT
            else _("there is no format {version}")
        )
        raise NotationError(cause.format(version=version, ours=FORMAT))


def _read_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{0,9}", digits := tidy(text).rstrip(",; ")):
        raise NotationError(_("{text} is not a whole number").format(text=quoted(text)))
    return int(digits or 0)


def _true_number(record: Record, text: str) -> int | None:
    """The deal's number, unless the deal has been edited since it was written."""
    with suppress(NotationError):
        if record.game.rules.deal(number := read_deal_number(text)) == record.deal:
            return number
    return None


def _is_resignation(text: str) -> bool:
    """Any other result is for the moves to decide."""
    result = tidy(text).lower().rstrip(",; ")
    if result not in ("", "resigned", *Status):
        raise NotationError(
            _("{text} is not a result: write resigned, or leave it out").format(text=quoted(text))
        )
    return result == "resigned"


def _replay(record: Record, written_moves: list[_Text], source: str) -> tuple[object, ...]:
    rules, state, moves = record.game.rules, record.opening(), []
    for count, (line, text) in enumerate(written_moves, 1):
        place = _("{line}, move {count}").format(line=line_of(source, line), count=count)
        with located(place):
            moves.append(move := rules.read_move(text))
        with located(f"{place} ({move})"):
            state = rules.play(state, move).state
    return tuple(moves)
