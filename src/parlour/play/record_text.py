"""Writes a record strictly as headers, a blank line and moves, and reads it forgivingly."""

import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from math import inf
from typing import NamedTuple, TypeVar

from parlour.catalog import AnyGame, find_game
from parlour.core.errors import NotationError, ParlourError
from parlour.core.i18n import _
from parlour.core.notation import quoted, split_items, tidy
from parlour.core.positions import BETWEEN_PARTS, has_label, read_count
from parlour.core.rules import Status
from parlour.core.shuffle import read_deal_number
from parlour.play.reading import (
    FOREIGN_LAYOUTS,
    closed_up,
    line_of,
    located,
    looks_like_number,
    numbered_lines,
    placed_among,
    read_opening,
    read_options,
    refuse_foreign_number,
    without_comment,
)
from parlour.play.record import AnyRecord, must_be_named, write_moves, write_options
from parlour.play.titles import Titles

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_MOVES = 20_000

_OWN_KEYS = ("Format", "Game", "Deal", "Number", "Options", "Result", "Backups")
"""These headers become fields of a `Record`. All others go in its `headers`."""
_KNOWN_KEYS = {key.upper(): key for key in (*_OWN_KEYS, "Player", "Date")}
_MOVE_THAT_IS_A_HEADER = "DRAW"
"""Patience reads `draw` as a move, but a saved record may have a header such as `Draw: 3`."""
_HEADER = re.compile(r"([^:：#]+)[:：](.*)", re.DOTALL)
_DEAL_LABELS = {label for layouts in FOREIGN_LAYOUTS.values() for label in layouts.labels}
_MOVE_NUMBER = re.compile(r"\A[0-9]+[.):]+")
_CODE_FENCE = "```"
_LINE_WIDTH = 72

T = TypeVar("T")


def write_record(record: AnyRecord) -> str:
    """Refuses a game that is too long for `read_record`."""
    check_move_count(len(record.moves))
    deal = record.game.rules.write_deal(record.deal)
    own = {
        "Format": FORMAT,
        "Game": record.game.id,
        "Deal": deal.replace(BETWEEN_PARTS, "\n"),
        "Number": None if deal == str(record.number) else record.number,
        "Options": write_options(record.options),
        "Result": "resigned" if record.resigned else None,
        "Backups": record.backups,
    }
    lines = [f"{key}: {value}" for key, value in own.items() if value]
    for key, value in record.headers.items():
        # A header that we don't know may have been given more than once.
        parts = [" ".join(value.splitlines())] if key.upper() in _KNOWN_KEYS else value.splitlines()
        lines += (f"{key}: {part}".rstrip() for part in parts or [""])
    moves = textwrap.wrap(write_moves(record.moves), _LINE_WIDTH, break_on_hyphens=False)
    text = "\n".join((*lines, "", *moves)).replace("\0", "") + "\n"
    check_size(len(text.encode(errors="replace")))
    return text


def read_record(text: str, source: str) -> AnyRecord:
    """Replays every move. A refusal is one line that begins with `source`."""
    with located(source):
        check_size(len(text))
    sheet = _Sheet(source)
    sheet.sort(_with_deal_header([_Text(*line) for line in numbered_lines(text, source)], source))
    sheet.read("Format", _check_format)
    game = sheet.read("Game", _read_game)
    sheet.unlabel_moves(game)
    written_moves = list(islice(_written_moves(sheet.move_lines), MOST_MOVES + 1))
    with located(source):
        check_move_count(len(written_moves))
    record = _read_headers(sheet, game)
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
    """A sheet holds a record's lines, sorted into headers and moves but not yet parsed."""

    source: str
    headers: dict[str, list[_Text]] = field(default_factory=dict)
    move_lines: list[_Text] = field(default_factory=list)
    end_of_headers: float = inf
    """This is the number of the first blank line that follows a header."""

    def sort(self, lines: list[_Text]) -> None:
        in_deal, game = False, _game_among(lines)
        for number, line in _with_plural_options(lines, game):
            content = without_comment(line)
            if in_deal and self._continues_deal(line, game):
                self.headers["Deal"].append(_Text(number, content))
            elif header := self._header_in(line):
                self._add(header[0], _Text(number, header[1]))
                in_deal = header[0] == "Deal" and not looks_like_number(header[1])
            elif not tidy(line) or content == _CODE_FENCE:
                in_deal = False
                if self.headers:
                    self.end_of_headers = min(self.end_of_headers, number)
            elif in_deal:
                self.headers["Deal"].append(_Text(number, content))
            elif self.headers:
                self.move_lines += [_Text(number, content)] if content else []

    def read(self, key: str, reader: Callable[[str], T], joint: str = " ") -> T:
        """Returns what `reader` makes of a header's text. An absent header reads as empty."""
        parts = self.headers.get(key, [])
        try:
            text = joint.join(part.text for part in parts).strip()
            if not text and key in ("Game", "Deal"):
                cause = _("the {key} header is empty") if parts else _("there is no {key} header")
                raise NotationError(cause.format(key=key))
            return reader(text)
        except ParlourError as error:
            if not parts:
                with located(self.source):
                    raise
            lines = [line for part in parts for line in enumerate(part.text.split("\n"), part.line)]
            raise placed_among(lines, self.source, error) from error

    def unlabel_moves(self, game: AnyGame) -> None:
        """Moves typed after `Moves:` are played. Kept as a header, they would be lost unseen."""
        for key, parts in list(self.headers.items()):
            first = next(_written_moves(parts), None) if tidy(key) == "MOVES" else None
            has_later_moves = self.move_lines and self.move_lines[0].line > self.end_of_headers
            is_note = has_later_moves and self.may_be_saved(parts[-1])
            if first and _are_moves(game, first.text) and not is_note:
                self.move_lines[:0] = self.headers.pop(key)

    def may_be_saved(self, header: _Text) -> bool:
        """A saved record has a `Format`, and all its headers are above the first blank line."""
        return "Format" in self.headers and header.line < self.end_of_headers

    def _continues_deal(self, line: str, game: AnyGame | None) -> bool:
        """Tells a label of a layout or a position from a header.

        After an ordinary deal, a line such as `Score: 52` is a header.
        """
        if (key := _key_of(line)) is None:
            return False
        if key.rpartition(";")[2].strip() in _DEAL_LABELS:
            return True
        labels = game.rules.position_labels if game else ()
        begun = next((part.text for part in self.headers["Deal"] if part.text), line)
        return has_label(f"{key}:", labels) and has_label(begun, labels)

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


def _written_moves(lines: list[_Text]) -> Iterator[_Text]:
    for number, line in lines:
        for item in split_items(closed_up(line, "+-")):
            if move := _MOVE_NUMBER.sub("", item):
                yield _Text(number, move)


def _key_of(line: str) -> str | None:
    return tidy(match[1]) if (match := _HEADER.fullmatch(line)) else None


def _game_among(lines: list[_Text]) -> AnyGame | None:
    with suppress(NotationError):
        for _number, line in lines:
            if (match := _HEADER.fullmatch(line)) and tidy(match[1]) == "GAME":
                return _read_game(without_comment(match[2]))
    return None


def _with_plural_options(lines: list[_Text], game: AnyGame | None) -> list[_Text]:
    """Reads `Option: KEY=VALUE` as the options, where the game has some and no header gives them.

    Otherwise it is a header like any other, which a saved record may hold.
    """
    if not (game and game.rules.options) or any(_key_of(line.text) == "OPTIONS" for line in lines):
        return lines

    def plural(line: _Text) -> _Text:
        match = _HEADER.fullmatch(line.text)
        if match and tidy(match[1]) == "OPTION" and "=" in tidy(without_comment(match[2])):
            return _Text(line.line, f"Options:{match[2]}")
        return line

    return list(map(plural, lines))


def _with_deal_header(lines: list[_Text], source: str) -> list[_Text]:
    """Another program's deal, standing alone, is given the headers that it lacks."""
    keys = {_key_of(line.text) for line in lines}
    if "DEAL" in keys:
        return lines if "GAME" in keys else _with_game_header(lines)
    filled = [line for line in lines if without_comment(line.text) not in ("", _CODE_FENCE)]
    texts = [tidy(without_comment(line.text)) for line in filled]
    for game, layouts in FOREIGN_LAYOUTS.items():
        for start in range(len(texts)):
            if not (count := layouts.count_lines(texts, start)):
                continue
            end, number = start + count, filled[start].line
            _check_title(filled[:start], find_game(game), source)
            if end < len(texts) and layouts.count_lines(texts, end):
                with located(line_of(source, filled[end].line)):
                    raise NotationError(_("a second deal: only solve and autoplay take several"))
            added = [] if "GAME" in keys else [f"Game: {game}"]
            # Blank lines are kept, so that a refusal can count its way to the right one.
            kept = {line.line: without_comment(line.text) for line in filled[start:end]}
            layout = (kept.get(each, "") for each in range(number, max(kept) + 1))
            added += ("Deal: " + "\n".join(layout), "")
            return [*filled[:start], *(_Text(number, text) for text in added), *filled[end:]]
    return lines


def _with_game_header(lines: list[_Text]) -> list[_Text]:
    """Under a `Deal` header, another program's layout shows which game it is."""
    start = next(at for at, line in enumerate(lines) if _key_of(line.text) == "DEAL")
    first, *rest = (tidy(without_comment(line.text)) for line in lines[start:])
    texts = [text for text in (first.partition(":")[2].strip(), *rest) if text]
    for game, layouts in FOREIGN_LAYOUTS.items():
        if texts and layouts.count_lines(texts, 0):
            return [*lines[:start], _Text(lines[start].line, f"Game: {game}"), *lines[start:]]
    return lines


def _check_title(lines: list[_Text], game: AnyGame, source: str) -> None:
    """Cards above a layout are another deal or a part of this one, and must not be skipped."""
    titles = Titles(game)
    for number, line in takewhile(lambda line: _key_of(line.text) not in _KNOWN_KEYS, lines):
        if titles.has_written_deal(line):
            cause = _("{text} may hold a deal, but a layout follows it: put # before a title")
            with located(line_of(source, number)):
                raise NotationError(cause.format(text=quoted(line.strip())))


def _read_game(text: str) -> AnyGame:
    refuse_foreign_number(f"Game: {text}")
    return find_game(text.rstrip(",; "))


def _read_headers(sheet: _Sheet, game: AnyGame) -> AnyRecord:
    options = sheet.read("Options", lambda text: read_options(game, text))
    for key in (key for key in sheet.headers if key.upper() not in _KNOWN_KEYS):
        is_note = tidy(key) == _MOVE_THAT_IS_A_HEADER and sheet.may_be_saved(sheet.headers[key][0])
        if _are_moves(game, key) and not is_note:
            with located(line_of(sheet.source, sheet.headers[key][0].line)):
                raise NotationError(
                    _("{text} is no header: to comment on a move, use #").format(text=quoted(key))
                )
    record = sheet.read("Deal", lambda text: read_opening(game, text, options), _joint(sheet, game))
    return replace(
        record,
        number=record.number or sheet.read("Number", lambda text: _true_number(record, text)),
        resigned=sheet.read("Result", _is_resignation),
        backups=sheet.read("Backups", read_count),
        headers={
            key: "\n".join(part.text for part in parts)
            for key, parts in sheet.headers.items()
            if key not in _OWN_KEYS
        },
    )


def _joint(sheet: _Sheet, game: AnyGame) -> str:
    """A layout under the Deal header keeps its line ends, and a wrapped deal loses them."""
    layouts = FOREIGN_LAYOUTS.get(game.id)
    lines = [tidy(part.text) for part in sheet.headers.get("Deal", []) if part.text]
    return "\n" if layouts and layouts.needs_line_ends(lines) else " "


def _are_moves(game: AnyGame, text: str) -> bool:
    with suppress(NotationError):
        return bool([game.rules.read_move(item) for item in split_items(text)])
    return False


def _check_format(text: str) -> None:
    if text and (version := read_count(text)) != FORMAT:
        cause = (
            _("format {version} is later than this Parlour can read (format {ours})")
            if version > FORMAT
            else _("there is no format {version}")
        )
        raise NotationError(cause.format(version=version, ours=FORMAT))


def _true_number(record: AnyRecord, text: str) -> int | None:
    """Returns the `Number` header's value, or None if that number does not give this deal."""
    with suppress(NotationError):
        if record.game.rules.deal(number := read_deal_number(text)) == record.deal:
            return number
    return None


def _is_resignation(text: str) -> bool:
    """Returns whether the `Result` header says `resigned`. The moves decide any other result."""
    result = tidy(text).lower().rstrip(",; ")
    if result not in ("", "resigned", *Status):
        raise NotationError(
            _("{text} is not a result: write resigned, or leave it out").format(text=quoted(text))
        )
    return result == "resigned"


def _replay(record: AnyRecord, written_moves: list[_Text], source: str) -> tuple[object, ...]:
    rules, moves = record.game.rules, list[object]()
    before = state = record.opening()
    has_unknowns = record.has_unknowns
    for count, (line, text) in enumerate(written_moves, 1):
        place = _("{line}, move {count}").format(line=line_of(source, line), count=count)
        with located(place):
            move = rules.read_move(text)
        # The move that finishes a game plays the only one left too, but people write that down.
        is_extra = count == len(written_moves) and rules.outcome(state).status is Status.FINISHED
        if is_extra and move != moves[-1] and move in rules.moves(before):
            break
        with located(f"{place} ({move})"):
            if has_unknowns and (awaited := rules.unknown_in_sight(state, before)):
                raise NotationError(must_be_named(awaited[0]))
            before, state = state, rules.play(state, move).state
        moves.append(move)
    return tuple(moves)
