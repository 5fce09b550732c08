"""Records, files of deals and the command line share these readers of lines, deals and options."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from parlour.catalog import AnyGame
from parlour.core.errors import NotationError, ParlourError
from parlour.core.i18n import _
from parlour.core.notation import quoted, split_items, tidy
from parlour.core.rules import Options, settle_options
from parlour.core.shuffle import read_deal_number
from parlour.games.patience import foreign, foreign_rows
from parlour.play.record import AnyRecord, Record, must_be_named

NOT_TEXT = _("this is not a text file, or it needs to be saved as UTF-8")
_DOS_END_OF_FILE = "\x1a"
_LINE_END = re.compile(r"\r\n|[\n\r\x85\u2028\u2029]")
_RUN_LENGTH = 100_000
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_FOREIGN_NUMBER = re.compile(r"GAME ?: ?([0-9]+)[,; ]*")


class ForeignLayouts(NamedTuple):
    """These functions read one game's deals in the layouts that other programs write."""

    count_lines: Callable[[Sequence[str], int], int]
    """Counts the lines of the layout that begins at an index, or returns 0 if none begins there."""
    read: Callable[[str], object | None]
    labels: tuple[str, ...]
    most_lines: int
    needs_line_ends: Callable[[Sequence[str]], bool]
    """Tells a layout from one of our own deals that has been wrapped over several lines."""


FOREIGN_LAYOUTS = {
    "patience": ForeignLayouts(
        foreign.lines_in_layout,
        foreign.read_layout,
        foreign_rows.LABELS,
        foreign.MOST_LINES,
        foreign_rows.needs_line_ends,
    )
}
"""The keys are the games' ids."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts `place` at the head of any refusal."""
    try:
        yield
    except ParlourError as error:
        raise type(error)(f"{place}: {error}") from error


def line_of(source: str, number: int) -> str:
    return _("{source}, line {number}").format(source=source, number=number)


def placed_among(
    lines: Sequence[tuple[int, str]], source: str, error: ParlourError
) -> ParlourError:
    """Returns the refusal of some numbered lines, headed by the last that holds the item at fault.

    A fault of the whole, such as a missing card, is put at the first line.
    """
    culprit = filter(None, map(tidy, error.culprit)) if isinstance(error, NotationError) else ()
    patterns = [re.compile(rf"(?<!\w){re.escape(each)}(?![\w:])") for each in culprit]
    found = [number for number, text in lines if any(p.search(tidy(text)) for p in patterns)]
    *earlier, last = found or [lines[0][0]]
    words = _("{place}: {cause} (see also line {other})") if earlier else "{place}: {cause}"
    other = min(earlier, default=None)
    return type(error)(words.format(place=line_of(source, last), cause=error, other=other))


def runs_of_lines(text: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Yields batches of lines, each with its first line's number, so as not to copy a long text."""
    start, first = 0, 1
    while start < len(text):
        line_end = _LINE_END.search(text, start + _RUN_LENGTH)
        end = line_end.end() if line_end else len(text)
        run = text[start:end] if end < len(text) else text[start:].rstrip(_DOS_END_OF_FILE)
        lines = _TERMINAL_COLOUR.sub("", run).splitlines()
        if "\0" in run:
            number = next(number for number, line in enumerate(lines, first) if "\0" in line)
            with located(line_of(source, number)):
                raise NotationError(_("there is a NUL here: {cause}").format(cause=NOT_TEXT))
        yield first, lines
        start, first = end, first + len(lines)


def numbered_lines(text: str, source: str) -> Iterator[tuple[int, str]]:
    for first, lines in runs_of_lines(text, source):
        yield from enumerate(lines, first)


def without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def closed_up(text: str, signs: str) -> str:
    """Tidies the text, and removes the spaces on both sides of each of the signs."""
    return re.sub(f" ?([{re.escape(signs)}]) ?", r"\1", " ".join(tidy(text).split()))


def looks_like_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9][-0-9.,;\s]*(E\+?[0-9]+)?", tidy(text)))


def is_foreign_number(text: str) -> bool:
    return bool(_FOREIGN_NUMBER.fullmatch(tidy(text)))


def refuse_foreign_number(text: str) -> None:
    if is_foreign_number(text):
        cause = _("{text} is another program's deal number, not ours: give the deal's cards")
        raise NotationError(cause.format(text=quoted(text.strip().capitalize())))


def read_options(game: AnyGame, text: str) -> dict[str, str]:
    """Reads text such as `draw=1 worry-back=yes`, and gives the other options their defaults."""
    return settle_options(game.rules, read_option_pairs(text))


def read_option_pairs(text: str) -> dict[str, str]:
    given = {}
    for item in split_items(closed_up(text, "=-").lower()):
        key, equals, value = item.partition("=")
        if not equals:
            raise NotationError(
                _("{text} is not an option: write KEY=VALUE").format(text=quoted(item))
            )
        given[key] = value
    return given


def read_opening(game: AnyGame, text: str, options: Options | None = None) -> AnyRecord:
    """Returns a record without moves, from a deal's number or a deal or position in any layout."""
    record = _read_opening(game, text, options)
    if awaited := record.awaited():
        raise NotationError(must_be_named(awaited[0]))
    return record


def _read_opening(game: AnyGame, text: str, options: Options | None) -> AnyRecord:
    refuse_foreign_number(text)
    if (layouts := FOREIGN_LAYOUTS.get(game.id)) and (deal := layouts.read(text)):
        return Record(game, deal, settle_options(game.rules, options))
    if looks_like_number(text):
        return Record.numbered(game, read_deal_number(tidy(text).rstrip(",; ")), options)
    return Record(game, game.rules.read_deal(text), settle_options(game.rules, options))
