"""Explains a line, and why it beats another."""

from collections.abc import Callable, Sequence
from functools import partial

from parlour.core.i18n import _, capitalised
from parlour.core.plans import Explanation, Reason
from parlour.games.pleasures.plans import (
    chances,
    columns,
    digging,
    knots,
    pairs,
    reserves,
    stranding,
)
from parlour.games.pleasures.plans.course import Course
from parlour.games.pleasures.plans.difference import Difference
from parlour.games.pleasures.plans.telling import named, plan_of, with_purpose
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.sight import unseen_cards
from parlour.games.pleasures.state import DEAL, Move, State

Finder = Callable[[Course, Course], Difference | None]

PROOFS: tuple[Finder, ...] = (
    stranding.no_sums,
    stranding.last_partners_buried,
    knots.knot_tied,
    stranding.dead_end,
)
FINDERS: tuple[Finder, ...] = (
    *PROOFS,
    reserves.reserve_spent,
    digging.covered_by_deal,
    stranding.lying_on_partners,
    digging.twin_passed_over,
    digging.centre_first,
    digging.shallow_digging,
    digging.space_unused,
    chances.longer_run,
    chances.chosen_early,
    digging.most_shown,
    chances.king_spent,
    chances.far_card_left,
    chances.outs_after_the_run,
    partial(chances.more_meetings, longest=chances.SHORT_RUN),
    stranding.out_of_touch,
    chances.outs_at_once,
    columns.better_next_cards,
    chances.more_meetings,
    columns.pair_drawn_near,
    pairs.more_pairs,
)
"""The first difference found is the reason, so proofs come before rules of thumb."""


def explain(
    rules: Addition,
    position: State,
    better: Sequence[Move],
    other: Sequence[Move],
    finders: Sequence[Finder] = FINDERS,
) -> Explanation[Move]:
    ours = Course(rules, position, better)
    if not other:
        return Explanation(with_purpose(plan_of(ours), ours))
    theirs = Course(rules, position, other)
    found = next(filter(None, (finder(ours, theirs) for finder in finders)), None)
    if found is None:
        return _by_the_odds_alone(ours, theirs)
    loss, gain, outlook, upshot = (
        capitalised(words.format(better=ours.name, other=theirs.name, **found.names))
        for words in (found.loss, found.gain, found.outlook, found.upshot)
    )
    words, (our_line, their_line) = f"{loss} {gain}", found.lines
    # The reason already says what the better move is for, so the plan has no purpose to repeat it.
    return Explanation(
        plan_of(ours, our_line or ours.turn, outlook, found.pair),
        plan_of(theirs, their_line or theirs.turn, upshot, found.pair),
        Reason(found.motif, words, named(words, position), loss),
    )


def _by_the_odds_alone(ours: Course, theirs: Course) -> Explanation[Move]:
    """Says that there is no simple reason, since what the move does is as true of the other."""
    if ours.move == DEAL or not unseen_cards(ours.start):
        return Explanation(with_purpose(plan_of(ours), ours), plan_of(theirs))
    words = _(
        "No simple count sets it apart from {other}. It wins with more of the orders in which "
        "the unseen cards could come."
    )
    closing = _("This looks much like the better plan, but it wins less often.")
    return Explanation(
        with_purpose(plan_of(ours), ours, words.format(other=theirs.name)),
        plan_of(theirs, closing=closing),
    )
