"""What a course does to two cards that must touch before they can go."""

from parlour.core.cards import Cards
from parlour.core.i18n import _
from parlour.games.pleasures import facts
from parlour.games.pleasures.plans.course import Course
from parlour.games.pleasures.plans.difference import Difference
from parlour.games.pleasures.sight import after, are_touching
from parlour.games.pleasures.state import Discard, Line
from parlour.games.pleasures.wording import doing, written_sum


def is_parted(course: Course, pair: Cards) -> bool:
    """Says whether the pair touches now, and the course's first move pulls it apart."""
    now, then = (are_touching(course.rules, state, pair) for state in course.states[:2])
    return now and not then


def joining(better: Course, line: Line, pair: Cards) -> str:
    """Returns a template that says how the better course, by this line, comes to clear the pair."""
    if pair == better.taken:
        return _("{better} clears them while they touch.")
    state, joiner = better.start, None
    for move in line[: line.index(Discard(pair))]:
        if not are_touching(better.rules, state, pair):
            joiner = move
        state = after(better.variant, state, move)
    if joiner is None:
        return _("{better} leaves them touching, so they can go.")
    if joiner == better.move:
        return _("{better} brings them together.")
    return _("{{better}} leads to {move}, which brings them together.").format(move=doing(joiner))


def more_pairs(better: Course, other: Course) -> Difference | None:
    """Counts the different discards that each course leaves to choose from."""
    if not (better.variant.touching and better.prospect and other.prospect):
        return None
    ours, theirs = (
        {each.cards for each in prospect.discards} - {better.taken, other.taken}
        for prospect in (better.prospect, other.prospect)
    )
    if len(ours) <= len(theirs):
        return None
    pair = min(ours - theirs, key=lambda cards: len({*cards} & {*other.taken}))
    line = min(
        (run for run in better.prospect.runs.values() if Discard(pair) in run), key=len, default=()
    )
    return Difference(
        facts.PAIR_JOINED,
        _("After {other}, no order of the discards in sight clears {pair}."),
        _("{better} keeps that choice, with {more} other discards open to you against {fewer}."),
        _("With more discards to choose from, you can suit your play to the cards that come."),
        _("This leaves {fewer} other discards to choose from, against {more} in the better plan."),
        {"pair": written_sum(pair), "more": len(ours), "fewer": len(theirs)},
        ((*better.turn, *line), ()),
        pair if len(pair) == 2 else (),
    )
