"""An addition game's groups and places, in words."""

from collections.abc import Collection, Iterable

from parlour.core.cards import Card, Cards, rank_index
from parlour.core.i18n import _, ngettext
from parlour.games.pleasures.groups import AnyNumber, Group, Pairs, Set
from parlour.games.pleasures.layout import Shape, Variant, top_up
from parlour.games.pleasures.state import Deal, Discard, Move, Shift

STOCK_KEY = "deck"
"""This is the key of the stock's item in a scene."""

_ONE_OF = (
    *(_("an ace"), _("a 2"), _("a 3"), _("a 4"), _("a 5"), _("a 6"), _("a 7")),
    *(_("an 8"), _("a 9"), _("a 10"), _("a jack"), _("a queen"), _("a king")),
)
_COUNTS = (_("one"), _("two"), _("three"), _("four"))
_SINGLE = (_("ace"), *map(str, range(2, 11)), _("jack"), _("queen"), _("king"))
_SEVERAL = (
    *(_("aces"), _("2s"), _("3s"), _("4s"), _("5s"), _("6s"), _("7s")),
    *(_("8s"), _("9s"), _("10s"), _("jacks"), _("queens"), _("kings")),
)


def one_like(card: Card) -> str:
    return _ONE_OF[card.rank - 1]


def of_rank(cards: Collection[Card]) -> str:
    """Counts up to four cards of one rank in words, so that no count is taken for a rank."""
    rank = min(cards).rank
    name = _SINGLE[rank - 1] if len(cards) == 1 else _SEVERAL[rank - 1]
    return f"{_COUNTS[len(cards) - 1]} {name}"


def any_like(cards: Iterable[Card]) -> str:
    """Names each rank once, as in "an ace, a 4 or a king"."""
    return _alternatives(dict.fromkeys(map(one_like, sorted(cards))))


def written_sum(cards: Cards) -> str:
    return " + ".join(card.label for card in cards)


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def labels(cards: Iterable[Card]) -> str:
    return listed(card.label for card in sorted(cards, reverse=True))


def either(cards: Iterable[Card]) -> str:
    return _alternatives(card.label for card in cards)


def _alternatives(names: Iterable[str]) -> str:
    *others, last = names
    return _("{others} or {last}").format(others=", ".join(others), last=last) if others else last


def ranks_of(cards: Iterable[Card]) -> str:
    return " ".join(rank_index(card.rank) for card in sorted(cards))


def counted(count: int, *, are_new: bool = False) -> str:
    if are_new:
        return ngettext("{count} new card", "{count} new cards", count).format(count=count)
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def name_of(move: Move) -> str:
    match move:
        case Deal():
            return _("deal")
        case Shift(card, _pile):
            return _("{card} to the space").format(card=card.label)
        case Discard(cards):
            return written_sum(cards)


def doing(move: Move) -> str:
    """Names a move so that it can be the subject of a sentence."""
    match move:
        case Deal():
            return _("dealing from the stock")
        case Shift(card, _pile):
            return _("moving {card} to the space").format(card=card.label)
        case Discard(cards):
            return _("taking {cards}").format(cards=written_sum(cards))


def aim(variant: Variant) -> str:
    words = _("Clear the table. {how}")
    if variant.deals:
        words = _("Clear the table. {how}, or click the stock to deal")
    return words.format(how=how_to_discard(variant))


def how_to_discard(variant: Variant) -> str:
    groups = _(", or ").join(dict.fromkeys(map(_group, variant.groups)))
    words = _("Click {groups}")
    if variant.touching:
        words = _("Click {groups}; a pair must touch")
    return words.format(groups=groups)


def rule_for(variant: Variant, card: Card) -> str:
    kind = next(kind for kind in variant.groups if kind.could_hold((card,)))
    match kind:
        case AnyNumber(total, highest):
            others = _("cards up to {highest} that make {rest} more").format(
                highest=highest, rest=total - card.rank
            )
        case Set((_alone,)):
            return _("{card} goes alone").format(card=_ONE_OF[card.rank - 1])
        case Set(ranks) if len(set(ranks)) == 1:
            others = _("all the others of its rank")
        case Set(ranks, one_suit):
            others = _listed(rank for rank in ranks if rank != card.rank)
            others = _("{cards} of its suit").format(cards=others) if one_suit else others
        case _:
            others = _ONE_OF[variant.total - card.rank - 1]
    return _("{card} goes with {others}").format(card=_ONE_OF[card.rank - 1], others=others)


def place(variant: Variant, index: int, height: int = 0) -> str:
    spot = variant.spots[index]
    if spot.reserve:
        number = sum(each.reserve for each in variant.spots[: index + 1])
        return _("reserve {number}").format(number=number)
    if spot.shape is Shape.COLUMN:
        column, row = index, spot.depth - 1 - height
    elif is_grid(variant):
        column, row = int(spot.column), int(spot.row)
    elif spot.depth == 1 and variant.refill is top_up:
        number = sum(each.depth == 1 for each in variant.spots[: index + 1])
        return _("centre {number}").format(number=number)
    else:
        return _("pile {number}").format(number=index + 1)
    return _("row {row}, column {column}").format(row=row + 1, column=column + 1)


def is_grid(variant: Variant) -> bool:
    return not variant.deals and all(spot.depth == 1 for spot in variant.spots)


def _group(kind: Group) -> str:
    match kind:
        case Pairs(total):
            return _("two cards that total {total}").format(total=total)
        case AnyNumber(total, highest):
            return _("any cards up to {highest} that total {total}").format(
                highest=highest, total=total
            )
        case Set((rank,)):
            return _("{card} alone").format(card=_ONE_OF[rank - 1])
        case Set(ranks) if len(set(ranks)) == 1:
            return _("all four tens, jacks, queens or kings")
        case Set(ranks, one_suit):
            cards = _listed(ranks)
            return _("{cards} of one suit").format(cards=cards) if one_suit else cards
    raise TypeError(f"there are no words for {type(kind).__name__}")


def _listed(ranks: Iterable[int]) -> str:
    return listed(_ONE_OF[rank - 1] for rank in ranks)
