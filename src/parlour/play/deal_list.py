"""Reads a file of deals, which are numbered, written out, or in another program's layout."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress, count

from parlour.catalog import AnyGame
from parlour.core.errors import NotationError, ParlourError
from parlour.core.i18n import _
from parlour.core.notation import plain, quoted
from parlour.core.rules import Options, settle_options
from parlour.core.shuffle import LAST_DEAL
from parlour.play.reading import (
    FOREIGN_LAYOUTS,
    is_foreign_number,
    line_of,
    located,
    placed_among,
    read_opening,
    read_option_pairs,
    runs_of_lines,
    without_comment,
)
from parlour.play.record import AnyRecord, Record
from parlour.play.titles import SPREADSHEET_ERROR, Titles, has_number

MOST_BYTES = 50_000_000
LONGEST_LINE = 10_000
MOST_TITLE_LINES = 1000

# These act on many lines at once. Each line follows a line end, which is quick to search for.
_COMMENT = re.compile(rf"#(?!(?<![^\n]#){SPREADSHEET_ERROR}(?!\w)).*")
"""A line such as `#N/A` is no comment: it stands where a deal was lost."""
_EMPTY = re.compile(r'\n[,; \t`"]+(?![^\n])')
_TWO_NUMBERS = re.compile(r"(?:DEAL ?)?([0-9]{1,10}):[ \t]*(?!\1\b)([0-9]{1,10})[,; \t]*(?![^\n])")
"""`4711: 52` may be a deal and its score, or a label and a deal. Equal numbers leave no doubt."""
_WASTE_ROW = r"0:(?: *(?:\w[CDHS]|\?\?)){1,24}(?![^\n])"
"""A printed board begins with its waste, whose number is no label of the list."""
_LABEL = re.compile(
    rf"\n(?!{_TWO_NUMBERS.pattern}|{_WASTE_ROW})"
    r"(?:DEAL ?[0-9]*:[ \t]*(?=\S)|[0-9]++[.):](?:[ \t]+|(?=[A-Z]|[0-9]{1,2}[CDHS])))"
)
"""Matches `12.` or `Deal:` in front of a deal."""
_NUMBER_AS_COMMENT = re.compile(r"\n[ \t]*#[0-9]")
"""`#4711` is a comment, but it may have been meant as "number 4711"."""
_OPTIONS = re.compile(r"OPTIONS? ?:(.*=.*)")
_AROUND_A_CELL = ',; \t"'
"""A spreadsheet saves empty cells beside a deal, and may put it in quotes."""
_NUMBER_DIGITS = len(str(LAST_DEAL))


@dataclass
class _Lines:
    """These parallel lists hold the lines that are not blank, and have been read but not used."""

    places: list[int] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)
    labelled: list[str] = field(default_factory=list)
    """These are the lines after tidying, without their comments."""
    texts: list[str] = field(default_factory=list)
    """These are the same lines without their labels."""

    def add(self, first: int, typed: list[str]) -> None:
        run = _COMMENT.sub("", plain("\n".join(typed)))
        run = "\n" + "\n".join(map(str.strip, run.split("\n")))
        run = _EMPTY.sub("\n", run)
        texts = _LABEL.sub("\n", run).split("\n")[1:]
        self.labelled += compress(run.split("\n")[1:], texts)
        self.places += compress(count(first), texts)
        self.typed += compress(typed, texts)
        self.texts += filter(None, texts)

    def drop(self, end: int) -> None:
        del self.places[:end], self.typed[:end], self.labelled[:end], self.texts[:end]


class DealList:
    """Yields the deals in a text as records without moves. One bad line refuses them all.

    The text is read once to check it, and again as the deals are wanted. Millions of deals would
    take minutes to shuffle, and gigabytes to keep.
    """

    def __init__(self, text: str, source: str, game: AnyGame, options: Options) -> None:
        self._text, self._source, self._game = text, source, game
        self._options = settle_options(game.rules, options)
        self._layouts, self._titles = FOREIGN_LAYOUTS.get(game.id), Titles(game)
        self.notices: list[str] = []
        """These name the skipped lines that have a number, in case a deal was meant."""
        self._first_line = self._skip_title()
        self._notice_comments()
        self._total = sum(len(each) if isinstance(each, list) else 1 for each in self._entries())

    def __len__(self) -> int:
        return self._total

    def __iter__(self) -> Iterator[AnyRecord]:
        for entry in self._entries():
            if isinstance(entry, list):
                yield from (Record.numbered(self._game, number, self._options) for number in entry)
            else:
                yield entry

    def _windows(self, first_line: int) -> Iterator[tuple[_Lines, int]]:
        """Yields the buffered lines, and how many have enough lines after them to begin a layout.

        The caller drops the lines that it has used.
        """
        lines, margin = _Lines(), self._layouts.most_lines if self._layouts else 0
        for first, typed in runs_of_lines(self._text, self._source):
            skipped = max(first_line - first, 0)
            lines.add(first + skipped, typed[skipped:])
            if max(map(len, lines.texts), default=0) > LONGEST_LINE:
                at = next(at for at, text in enumerate(lines.texts) if len(text) > LONGEST_LINE)
                with located(line_of(self._source, lines.places[at])):
                    raise NotationError(_("the line is too long: write one deal a line"))
            yield lines, max(len(lines.texts) - margin, 0)
        yield lines, len(lines.texts)

    def _skip_title(self) -> int:
        """Returns the number of the line on which the deals begin."""
        first = title_lines = 0
        for lines, ready in self._windows(1):
            for at in range(ready):
                place, typed, text = lines.places[at], lines.typed[at], lines.texts[at]
                first, title_lines = first or place, title_lines + 1
                if title_lines > MOST_TITLE_LINES:
                    return first
                if options := _OPTIONS.fullmatch(text):
                    with located(line_of(self._source, place)):
                        self._check_options(options[1])
                elif self._layout_at(lines, at) or not self._titles.is_title(typed):
                    return place
                elif has_number(typed):
                    notice = _("{line}: {text} is skipped as a title, though it has a number")
                    line = line_of(self._source, place)
                    self.notices.append(notice.format(line=line, text=quoted(typed.strip())))
            lines.drop(ready)
        if not first:
            raise NotationError(_("{source}: there are no deals in it").format(source=self._source))
        # With nothing but prose, the first line was meant for a deal, and reading it says why not.
        return first

    def _notice_comments(self) -> None:
        """One notice stands for all the comments that begin with a number."""
        total, line = 0, ""
        for first, typed in runs_of_lines(self._text, self._source) if "#" in self._text else ():
            run = "\n" + "\n".join(typed)
            if not line and (match := _NUMBER_AS_COMMENT.search(run)):
                line = line_of(self._source, first + run.count("\n", 0, match.start()))
            total += len(_NUMBER_AS_COMMENT.findall(run))
        if total:
            notice = _("{line}: a number after # is skipped as a comment ({total:,} in all)")
            self.notices.append(notice.format(line=line, total=total))

    def _check_options(self, text: str) -> None:
        """Refuses an `Options` line that asks for other rules than the deals will be played by."""
        for key, value in read_option_pairs(text).items():
            if self._options.get(key) != value:
                cause = _("a file of deals cannot set options: give --option {option}")
                raise NotationError(cause.format(option=quoted(f"{key}={value}")))

    def _entries(self) -> Iterator[list[int] | AnyRecord]:
        """Yields records and lists of deal numbers. Shuffling is slow, so it is left for later."""
        for lines, ready in self._windows(self._first_line):
            at = 0
            if numbers := _deal_numbers(lines.texts[:ready]):
                yield numbers
                at = ready
            while at < ready:
                try:
                    entry, size = self._read(lines, at)
                    if isinstance(entry, Record) and entry.has_unknowns:
                        cause = _("{unknowns}, so this cannot be played out: try parlour hint")
                        raise NotationError(cause.format(unknowns=entry.describe_unknowns()))
                except ParlourError as error:
                    own = slice(at, at + (len(self._layout_at(lines, at)) or 1))
                    numbered = list(zip(lines.places[own], lines.texts[own], strict=True))
                    raise placed_among(numbered, self._source, error) from error
                yield entry
                at += size
            lines.drop(at)

    def _read(self, lines: _Lines, at: int) -> tuple[list[int] | AnyRecord, int]:
        """Returns the deal that begins at index `at`, and how many lines it takes."""
        text = lines.texts[at].strip(_AROUND_A_CELL)
        if text[:2].rstrip(".").isdigit() and (numbers := _deal_numbers([text])):
            return numbers, 1
        # Our own form is tried first, as the commonest and the quickest to read.
        with suppress(NotationError):
            return Record(self._game, self._game.rules.read_deal(text), self._options), 1
        if layout := self._layout_at(lines, at):
            text = "\n".join(layout)
            if text.startswith("{"):  # JSON marks face-down cards by their letter case.
                as_typed = "\n".join(map(without_comment, lines.typed[at : at + len(layout)]))
                text = as_typed[max(as_typed.find("{"), 0) :]
            return read_opening(self._game, text, self._options), len(layout)
        typed = lines.typed[at]
        if pair := _TWO_NUMBERS.fullmatch(text):
            cause = _("{text} may be deal {first} or deal {second}: write the number alone")
            raise NotationError(
                cause.format(text=quoted(typed.strip()), first=pair[1], second=pair[2])
            )
        try:
            return read_opening(self._game, text, self._options), 1
        except NotationError:
            if is_foreign_number(text) or not self._titles.has_number_among_words(typed):
                raise
            cause = _(
                "{text} may hold a deal: write the number alone, and put # before a note or a title"
            )
            raise NotationError(cause.format(text=quoted(typed.strip()))) from None

    def _layout_at(self, lines: _Lines, at: int) -> list[str]:
        """Returns the lines of the layout that begins there, if one does.

        Only its first label belongs to the list. The others tell a pile from a foundation.
        """
        if not self._layouts:
            return []
        ahead = [lines.texts[at], *lines.labelled[at + 1 : at + self._layouts.most_lines]]
        return ahead[: self._layouts.count_lines(ahead, 0)]


def _deal_numbers(texts: list[str]) -> list[int]:
    """Converts many texts at once, for speed. Returns [] unless every one is a deal's number."""
    items = [text.strip(_AROUND_A_CELL).removesuffix(".0") for text in texts]
    digits = "".join(items)
    if not (digits.isascii() and digits.isdigit() and all(items)):
        return []
    if max(map(len, items)) > _NUMBER_DIGITS:
        return []
    numbers = list(map(int, items))
    return numbers if min(numbers) >= 1 and max(numbers) <= LAST_DEAL else []
