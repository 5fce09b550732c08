"""Finds all that can still be done from a position with the cards that have been seen."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from parlour.core.cards import Card, Cards
from parlour.games.patience.plays import Play
from parlour.games.patience.sketch import CARD_OF, Sketch, Sketcher, due, homes, members, set_of
from parlour.games.patience.state import State

_MOST_POSITIONS = 5000

Route = tuple[Play, ...]


class Aim(NamedTuple):
    """An aim is met when all of its parts are met at once."""

    moved: Cards = ()
    """These cards have left the stock, or the foot of their run."""
    scored: Cards = ()
    reached: Cards = ()
    """Drawing can reach these cards."""
    housed: Cards = ()
    """These cards have a place in the piles."""
    due: Cards = ()
    """The foundations need these cards next."""

    def first_in(self, sketches: Sequence[Sketch]) -> Sketch | None:
        moved, scored, reached, housed, nexts = map(set_of, self)
        return next(
            (
                each
                for each in sketches
                if not (moved & each[1] or scored & ~each[2] or reached & ~each[3])
                and not (housed and housed & ~homes(each))
                and not (nexts and nexts & ~due(each))
            ),
            None,
        )


class Prospects:
    """This is a breadth-first search. Only a complete one can show that an aim cannot be met."""

    def __init__(self, state: State) -> None:
        self._sketcher = sketcher = Sketcher(state)
        self._sources: dict[Sketch, tuple[Sketch, int, bool] | None] = {sketcher.start: None}
        self._found = [sketcher.start]
        self.is_complete = False
        for sketch in self._found:
            if len(self._found) > _MOST_POSITIONS:
                return
            offs, builds = sketcher.choices(sketch)
            if offs and (safe := sketcher.safe(sketch, offs)):
                offs, builds = safe, 0
            for cards, to_foundation in ((offs, True), (builds, False)):
                for card in members(cards):
                    if (later := sketcher.after(sketch, card, to_foundation)) not in self._sources:
                        self._sources[later] = sketch, card, to_foundation
                        self._found.append(later)
        self.is_complete = True

    @cached_property
    def moved(self) -> frozenset[Card]:
        return self._cards({(table | off) & ~waiting for table, waiting, off, *_ in self._found})

    @cached_property
    def scored(self) -> frozenset[Card]:
        return self._cards({each[2] for each in self._found})

    @cached_property
    def reached(self) -> frozenset[Card]:
        """These cards can be brought to the top of the waste, or have left the stock already."""
        return self._cards({each[3] for each in self._found}) | self.moved

    def fewest_waiting(self, cards: Iterable[Card]) -> int:
        """Counts how few of these cards one line can leave where they began."""
        among = set_of(cards)
        return min((each[1] & among).bit_count() for each in self._found)

    @cached_property
    def most_scored(self) -> int:
        return max(each[2].bit_count() for each in self._found)

    @staticmethod
    def _cards(sets: set[int]) -> frozenset[Card]:
        return frozenset(CARD_OF[card] for card in members(reduce(or_, sets)))

    def rules_out(self, aim: Aim) -> bool:
        return self.is_complete and aim.first_in(self._found) is None

    def route(self, aim: Aim) -> Route | None:
        if (sketch := aim.first_in(self._found)) is None:
            return None
        plays = []
        while source := self._sources[sketch]:
            sketch, card, to_foundation = source
            plays.append(Play(CARD_OF[card], to_foundation))
        return needed(self._sketcher, plays[::-1], aim)


prospects = lru_cache(maxsize=16)(Prospects)


def needed(sketcher: Sketcher, plays: Sequence[Play], aim: Aim) -> Route:
    """Drops each play without which the rest still meet the aim."""
    kept = tuple(plays)
    for place in reversed(range(len(kept))):
        fewer = kept[:place] + kept[place + 1 :]
        end, block = sketcher.tried(fewer)
        if block is None and aim.first_in([end]):
            kept = fewer
    return kept
