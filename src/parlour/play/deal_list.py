"""A file of deals: one a line, by number or written out, or in another program's layout."""

import re

from parlour.catalog import AnyGame
from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import tidy
from parlour.core.rules import Options
from parlour.play.reading import (
    FOREIGN_LAYOUTS,
    is_foreign_number,
    line_of,
    located,
    numbered_lines,
    read_opening,
    without_comment,
)
from parlour.play.record import AnyRecord

MOST_BYTES = 50_000_000

_LABEL = re.compile(r"\ADEAL ?[0-9]*:\s*(?=\S)|\A[0-9]+[.):](\s+|(?=[0-9]*[A-Z]))")
"""`12.` or `Deal:` in front of a deal."""


def read_deal_list(text: str, source: str, game: AnyGame, options: Options) -> list[AnyRecord]:
    """Every deal, as a game without moves. One bad line refuses them all."""
    lines = [
        (number, _LABEL.sub("", content))
        for number, line in numbered_lines(text, source)
        if (content := tidy(without_comment(line))).strip(",; \t`")
    ]
    if not lines:
        raise NotationError(_("{source}: there are no deals in it").format(source=source))
    sample = game.rules.write_deal(game.rules.deal(1))
    layouts, texts = FOREIGN_LAYOUTS.get(game.id), [content for _number, content in lines]
    start = next(
        (
            at
            for at, content in enumerate(texts)
            if not _is_title(content, sample) or (layouts and layouts.count_lines(texts, at))
        ),
        0,
    )
    records = []
    while start < len(lines):
        end = start + ((layouts and layouts.count_lines(texts, start)) or 1)
        with located(line_of(source, lines[start][0])):
            records.append(read_opening(game, "\n".join(texts[start:end]), options))
        start = end
    return records


def _is_title(line: str, sample: str) -> bool:
    """Whether a line is prose. A mistyped deal is not, for it must be refused, never skipped."""
    if is_foreign_number(line):
        return False
    alphabet = set(sample)
    if 3 * sum(sign in alphabet for sign in line) > 2 * max(len(line), len(sample)):
        return False
    words = [word for word in re.findall(r"\w+", line) if not word.isdigit()]
    prose = sum(word.isalpha() and not set(word) <= alphabet for word in words)
    is_rule = not re.search(r"[\w.]", line)
    return is_rule or (prose > 0 and 2 * prose >= len(words))
