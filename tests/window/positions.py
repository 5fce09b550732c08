"""Deals whose course is known, for playing through the window."""

from dataclasses import replace

from parlour.catalog import find_game
from parlour.core.cards import DECK, read_cards
from parlour.core.rules import Status, settle_options
from parlour.play.record import Record
from parlour.search.playout import play_out, random_player


def patience(*tops, hand="", options=None):
    """A deal with these cards face up on the piles and these first in the hand."""
    game = find_game("patience")
    face_up, first = read_cards(" ".join(tops)), read_cards(hand)
    rest = iter(card for card in reversed(DECK) if card not in face_up + first)
    piles = [
        card for n, top in enumerate(face_up) for card in (*(next(rest) for _ in range(n)), top)
    ]
    return Record(game, (*piles, *first, *rest), settle_options(game.rules, options))


def easy_patience():
    """Each pile can be borne off from the top down, and so can the hand when drawn singly."""
    game = find_game("patience")
    cards = iter(DECK)
    piles = [card for n in range(1, 8) for card in reversed([next(cards) for _ in range(n)])]
    return Record(game, (*piles, *cards), settle_options(game.rules, {"draw": "1"}))


def random_game(name, status=Status.WON):
    """The first numbered deal that the random player ends this way, with its moves."""
    game = find_game(name)
    for number in range(1, 2000):
        record = Record.numbered(game, number)
        moves, outcome = play_out(
            game.rules, record.opening(), random_player(game.rules, number), 400
        )
        if outcome.status is status and len(moves) > 3:
            return replace(record, moves=moves)
    raise AssertionError(f"no {status} game of {name}")
