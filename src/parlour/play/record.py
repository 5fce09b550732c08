"""A record names a game, a deal and the moves played on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self

from parlour.catalog import Game
from parlour.core.i18n import _, ngettext
from parlour.core.rules import MoveT, Options, Outcome, StateT, Status, after, settle_options


@dataclass(frozen=True)
class Record(Generic[StateT, MoveT]):
    """A record's moves are always legal, because whatever makes a record has played them."""

    game: Game[StateT, MoveT]
    deal: Any
    options: Options
    """Every option of the game has a value here."""
    moves: tuple[MoveT, ...] = ()
    number: int | None = None
    """This is the deal's number, if it is known."""
    resigned: bool = False
    backups: int = 0
    """This counts the times that the player has taken a move back."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """These are `Player`, `Date` and any headers that Parlour does not know."""
    grade: str | None = field(default=None, compare=False)
    """A deal that was chosen for its difficulty has the coach's grade. Files do not store it."""

    @classmethod
    def numbered(
        cls, game: Game[StateT, MoveT], number: int, options: Options | None = None
    ) -> Self:
        settled = settle_options(game.rules, options)
        return cls(game, game.rules.deal(number), settled, number=number)

    @property
    def is_position(self) -> bool:
        """Says whether the record starts in mid-game."""
        return self.game.rules.is_position(self.deal)

    @property
    def unknown_count(self) -> int:
        return self.game.rules.count_unknown(self.deal)

    @property
    def has_unknowns(self) -> bool:
        """Says whether any card is `??`, or the pieces to come are not known."""
        return self.unknown_count > 0

    @property
    def is_playable(self) -> bool:
        """Any other record can be analysed, but cannot be played as a game."""
        return not (self.is_position or self.has_unknowns)

    def describe_unknowns(self) -> str:
        if self.game.is_real_time:
            return _("the pieces to come are unknown")
        words = ngettext("{count} card is unknown", "{count} cards are unknown", self.unknown_count)
        return words.format(count=self.unknown_count)

    def awaited(self) -> Sequence[str]:
        """Names each place where the last move has turned up something unknown."""
        if not self.has_unknowns:
            return ()
        rules = self.game.rules
        if not self.moves:
            return rules.unknown_in_sight(self.opening())
        before = after(rules, self.opening(), self.moves[:-1])
        return rules.unknown_in_sight(rules.play(before, self.moves[-1]).state, before)

    def up_to(self, count: int) -> Self:
        """Returns a fresh game of the same deal, with only the first `count` moves played."""
        return replace(self, moves=self.moves[:count], resigned=False, backups=0, headers={})

    def opening(self) -> StateT:
        return self.game.rules.start(self.deal, self.options)

    def last_state(self) -> StateT:
        return after(self.game.rules, self.opening(), self.moves)

    def outcome_at(self, last_state: StateT) -> Outcome:
        """Returns the outcome of the last state, and counts a resignation as a loss."""
        outcome = self.game.rules.outcome(last_state)
        if self.has_unknowns and self.game.rules.unknown_in_sight(last_state):
            # The card may be any card, so nothing says that the game is over.
            outcome = Outcome(Status.PLAYING, outcome.score)
        if self.resigned and outcome.status is Status.PLAYING:
            return Outcome(Status.LOST, outcome.score)
        return outcome


AnyRecord = Record[Any, Any]


def must_be_named(place: str) -> str:
    return _("{place} shows, so it cannot be unknown: name it first").format(place=place)


def write_moves(moves: Iterable[object]) -> str:
    return " ".join(map(str, moves))


def write_options(options: Options) -> str:
    return " ".join(f"{key}={value}" for key, value in options.items())
