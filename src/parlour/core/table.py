"""What a game's table must provide: its scene, and the meaning of each gesture. No Qt here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from parlour.core.cards import Cards
from parlour.core.i18n import _
from parlour.core.preferences import SHOW_SCORE
from parlour.core.rules import MoveT, StateT
from parlour.core.scene import Leap, Scene, Size
from parlour.core.settings import AnySetting, Preferences


@dataclass(frozen=True)
class Reply(Generic[MoveT]):
    """A table's answer to a gesture. The table is redrawn after every reply, even an empty one."""

    move: MoveT | None = None
    refusal: str = ""
    """Why nothing happened."""
    resigns: bool = False
    amends: bool = False
    """The move takes the place of the one that the first click of a double click made."""
    cursor: str | None = None
    """The item to which the keyboard cursor goes."""
    then: tuple[MoveT, ...] = ()
    """More moves that the same gesture makes. They are undone with the first."""


class Lift(NamedTuple, Generic[MoveT]):
    """Items that can be carried, and the places where they might be put down."""

    carried: tuple[str, ...]
    targets: Mapping[str, MoveT]
    """The move that a drop on each item makes. Only those that `Rules.moves` lists are lit;
    for the rest, the rules give the reason."""


class Pointer(NamedTuple):
    """A move shown on the table: outlines round its items, and an arrow to its target."""

    sources: tuple[str, ...]
    target: str | None = None


class Example(NamedTuple):
    """Cards that a help page pictures."""

    cards: Cards
    caption: str = ""


class Tally(NamedTuple):
    moves: int
    backups: int | None = None
    """A puzzle does not count these."""


@dataclass(frozen=True)
class Presentation(Generic[MoveT]):
    """What a scene may show besides its state."""

    preferences: Preferences = field(default_factory=Preferences)
    values: Mapping[MoveT, float] = field(default_factory=dict)
    """What the coach thinks each move is worth."""
    pointed: MoveT | None = None
    rivals: tuple[MoveT, ...] = ()
    """These moves are drawn beside the one that is pointed at."""
    tags: Mapping[str, str] = field(default_factory=dict)
    """A word or a number to pin on an item, by its key."""
    tally: Tally | None = None
    """This is set only during play, and is None in a thumbnail or a review."""
    celebration: str = ""
    """The words that greet a win."""
    is_coached: bool = False
    """The coach is explaining, so the scene may add aids that use only seen cards."""
    is_playable: bool = True
    """This is false while Show why has the table, and the game's own keys do nothing."""
    shuffles: int = 0
    """While the shuffle is shown, how many times the cards have been mixed."""

    @property
    def hides_score(self) -> bool:
        return self.tally is not None and not self.preferences[SHOW_SCORE]


class Table(ABC, Generic[StateT, MoveT]):
    """A game's scenes and gestures. Its only state is a selection, which undo leaves alone."""

    settings: tuple[AnySetting, ...] = ()
    """This game's own preferences, for the options dialog."""
    abandon_key: str | None = None
    """The key that gives up the deal uncounted, even once it is lost."""
    values_note = ""
    """This says what the figures mean, in a table that draws the coach's values."""
    keys_note = ""
    """This tells a player who goes by ear of any key that is the game's own."""

    @abstractmethod
    def scene(self, state: StateT, area: Size, presentation: Presentation[MoveT]) -> Scene: ...

    @abstractmethod
    def click(self, state: StateT, key: str) -> Reply[MoveT]: ...

    @abstractmethod
    def point(self, state: StateT, move: MoveT) -> Pointer: ...

    @abstractmethod
    def describe(self, state: StateT, move: MoveT) -> str:
        """Puts into words a move that is about to be made."""

    def abbreviate(self, state: StateT, move: MoveT) -> str:
        """Names a move briefly, in the one form that a game's whole list of moves uses."""
        return self.describe(state, move)

    def set_for_puzzle(self, *, shows_face_down: bool) -> None:
        """A puzzle counts a wrong move, so from now on no gesture guesses which one is meant."""
        return

    def point_plan(self, state: StateT, line: Sequence[MoveT]) -> Pointer:
        """Points at the line's first move that commits something, in the state before the line."""
        return self.point(state, line[0])

    def double_click(self, state: StateT, key: str) -> Reply[MoveT]:
        """Handles the second click of a pair. `key` is the item that took the first."""
        return self.click(state, key)

    def right_click(self, state: StateT, key: str | None) -> Reply[MoveT] | None:
        """Handles a right click on an item or the cloth, or returns None to ignore it."""
        return None

    def lift(self, state: StateT, key: str) -> Lift[MoveT] | None:
        """Returns what dragging this item would carry."""
        return None

    def choose(self, state: StateT, key: str) -> Reply[MoveT]:
        """Handles Enter while the keyboard cursor is on this item."""
        return self.click(state, key)

    def press(self, state: StateT, key: str) -> Reply[MoveT] | None:
        """Handles a key such as "Q", "5", "Space" or "F10", or returns None to ignore it."""
        return None

    def hover(self, state: StateT, key: str | None) -> bool:
        """Notes the item under the mouse or cursor, and says whether the scene changes."""
        return False

    def steer(self, state: StateT, key: str, across: int, down: int) -> str | None:
        """Returns the item to which an arrow key moves the cursor, or None for the nearest."""
        return None

    def cancel(self) -> bool:
        """Drops any selection or half-typed move, and says whether there was one."""
        return False

    def prompt(self, state: StateT, preferences: Preferences) -> str:
        """Returns a line for under the table: a running total, half-typed move or warning."""
        return ""

    def introduction(self) -> str:
        """Tells a player what to do on their first visit, in one line."""
        return ""

    def how_to_move(self, state: StateT) -> str:
        """Tells a player how to make each kind of move that a puzzle's position has."""
        return self.introduction()

    def why_inactive(self, state: StateT, key: str) -> str:
        """Says why a click on this item does nothing, if a player might expect it to."""
        return ""

    def summary(self, state: StateT) -> Sequence[str]:
        """Describes each place for a screen reader. After a move, only new lines are read."""
        return ()

    def explain(self, state: StateT, move: MoveT, refusal: str) -> str:
        """Adds to the rules' refusal of a move whatever would help a learner."""
        return refusal

    def is_dead(self, state: StateT) -> bool:
        """Says whether the seen cards show that the remaining moves lead nowhere."""
        return False

    def cause_of_loss(self) -> str:
        return _("No more moves")

    def follow_up(self, state: StateT, move: MoveT, preferences: Preferences) -> Sequence[MoveT]:
        """Returns the automatic moves that follow `move`, which has just led to `state`."""
        return ()

    def leaps(self, before: StateT, after: StateT, move: MoveT | None) -> Sequence[Leap]:
        """Returns the pieces that fly between two states. `move` is the move, if known."""
        return ()

    def film(
        self, before: StateT, after: StateT, move: MoveT, presentation: Presentation[MoveT]
    ) -> Sequence[Callable[[Size], Scene]]:
        """Returns what to draw between two states, sixty times a second, if sliding will not do."""
        return ()

    def examples(self) -> Sequence[Example]:
        """Returns the cards that the help page pictures, taken from the rules' own data."""
        return ()
