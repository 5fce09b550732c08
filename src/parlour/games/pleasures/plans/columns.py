"""Differences in where two courses leave the cards, in a game where they must touch."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from parlour.core.cards import UNSEEN, Card, Cards
from parlour.core.i18n import _
from parlour.games.pleasures import facts
from parlour.games.pleasures.layout import Shape
from parlour.games.pleasures.plans.course import Course, prospect_of
from parlour.games.pleasures.plans.difference import Difference
from parlour.games.pleasures.rules import all_touch
from parlour.games.pleasures.sight import after, partners_of, unseen_cards
from parlour.games.pleasures.wording import labels, one_like


def better_next_cards(better: Course, other: Course) -> Difference | None:
    """Tries each unseen rank as either of the next two cards, and counts the discards it allows."""
    if not (better.variant.touching and better.shown and other.shown):
        return None
    unseen = unseen_cards(better.start)
    copies = Counter(card.rank for card in unseen)
    trials = []
    for turn in range(min(2, len(better.start.deck))):
        for card in {card.rank: card for card in unseen}.values():
            more, fewer = (_run_if(course, turn, card) for course in (better, other))
            if more is None or fewer is None:
                return None
            trials.append((copies[card.rank] * (more - fewer), turn, card, more, fewer))
    if sum(gain for gain, *_trial in trials) <= 0:
        return None
    _gain, turn, card, more, fewer = max(trials, key=lambda trial: trial[0])
    case = _("if the second new card is {kind}") if turn else _("if the next card is {kind}")
    gain = _("{better} clears {more}, and the chance of that card is {count} in {unseen}.")
    if len(copies) == 1:
        gain = _("{better} clears {more}, and no other rank is left to come.")
    return Difference(
        facts.FEW_CHANCES,
        _("{case}, {other} is sure to clear only {fewer} cards."),
        gain,
        _("{case}, {more} cards can go in all."),
        _("{case}, only {fewer} cards are sure to go, against {more} in the better plan."),
        {
            "case": case.format(kind=one_like(card)),
            "more": more,
            "fewer": fewer,
            "count": copies[card.rank],
            "unseen": len(unseen),
        },
    )


def _run_if(course: Course, turn: int, card: Card) -> int | None:
    """Counts the cards that are sure to go, supposing that the stock holds this one there."""
    deck = course.start.deck
    supposed = replace(course.start, deck=(*deck[:turn], card, *deck[turn + 1 :]))
    for move in course.turn:
        supposed = after(course.variant, supposed, move)
    if not (prospect := prospect_of(course.variant, supposed)):
        return None
    return max(len(end.discarded) for end in prospect.runs) - len(course.start.discarded)


def pair_drawn_near(better: Course, other: Course) -> Difference | None:
    """Compares the pairs that would touch if one of their cards dropped by a place."""
    if not _has_columns(better):
        return None
    (our_touching, ours), (their_touching, theirs) = _close_pairs(better), _close_pairs(other)
    if 2 * len(our_touching) + len(ours) <= 2 * len(their_touching) + len(theirs):
        return None
    gained = [pair for pair in (*our_touching, *ours) if pair not in (*their_touching, *theirs)]
    if not gained:
        return None
    pair = min(gained, key=lambda cards: len({*cards} & {*other.taken}))
    names = {"pair": labels(pair)}
    loss = _("{other} leaves {pair} too far apart for one drop to join them.")
    if used := [card for card in pair if card in other.taken]:
        loss = _("{other} uses up {used}, which has another partner close by.")
        names["used"] = used[0].label
    names["gap"] = _("touching") if pair in our_touching else _("one drop from touching")
    return Difference(
        facts.PAIR_JOINED,
        loss,
        _("{better} leaves {pair} {gap}."),
        _("{pair} are {gap}, so they are likely to go soon."),
        _("Only the better plan has {pair} {gap}."),
        names,
    )


def _has_columns(course: Course) -> bool:
    variant = course.variant
    return variant.touching and all(spot.shape is Shape.COLUMN for spot in variant.spots)


def _close_pairs(course: Course) -> tuple[list[Cards], list[Cards]]:
    """Returns the pairs that touch after the course's turn, and those a drop from touching."""
    places = course.rules.available(course.rest.piles)
    places.pop(UNSEEN, None)
    touching: list[Cards] = []
    near: list[Cards] = []
    for upper, lower in combinations(sorted(places, key=lambda card: places[card][1]), 2):
        if lower in partners_of(course.variant, upper):
            column, row = places[upper]
            pair = tuple(sorted((upper, lower)))
            if all_touch([places[upper], places[lower]]):
                touching.append(pair)
            elif all_touch([(column, row + 1), places[lower]]):
                near.append(pair)
    return touching, near
