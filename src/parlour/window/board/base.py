"""What a screen asks of its board, whether the game goes by turns or in real time."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Generic

from PySide6.QtCore import Qt, Signal

from parlour.catalog import Game
from parlour.core.preferences import REDUCED_MOTION
from parlour.core.rules import MoveT, StateT
from parlour.core.settings import Preferences
from parlour.core.table import Presentation, Table, Tally
from parlour.window.board import access
from parlour.window.board.animator import Motion
from parlour.window.board.canvas import Canvas
from parlour.window.theme import Style


class Board(Canvas, Generic[StateT, MoveT]):
    replied = Signal(object)
    """A `Reply`, after any gesture that the table took."""
    settled = Signal()
    """The picture has caught up with the state, or the board has changed what it is doing."""
    entered = Signal()
    """The player has come back to it, from a menu or another window."""

    def __init__(
        self,
        game: Game[StateT, MoveT],
        table: Table[StateT, MoveT],
        state: StateT,
        style: Style,
        preferences: Preferences,
    ) -> None:
        """It is bare until the first `show_state`."""
        super().__init__(style)
        access.install()
        self.game = game
        self.table = table
        self.state = state
        """The true state, which the picture may not have reached yet."""
        self.presentation = Presentation[MoveT](preferences)
        self.animated = not preferences[REDUCED_MOTION]
        self.interactive = True
        self.is_bare = True
        self.cursor_key: str | None = None
        self.setAccessibleName(game.name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    @property
    @abstractmethod
    def behind(self) -> bool:
        """Whether states are still waiting their turn to be shown."""

    @property
    def is_settled(self) -> bool:
        """Whether a change of size would cut nothing short."""
        return not self.behind

    @property
    def is_running(self) -> bool:
        """False during a pause of its own, which stops the clock."""
        return True

    @property
    def shows_position(self) -> bool:
        """False while it shows a menu or a replay."""
        return True

    @abstractmethod
    def show_state(
        self, state: StateT, motion: Motion = Motion.MOVE, move: MoveT | None = None
    ) -> None:
        """`move` is the one that has just been made or taken back, if there is one."""

    @abstractmethod
    def show_play(self, move: MoveT, states: Sequence[StateT]) -> None:
        """The state after a move, and after each that then made itself."""

    @abstractmethod
    def perform(self, move: MoveT) -> None:
        """Makes the coach's move, and replies as if the player had."""

    @abstractmethod
    def point(self, move: MoveT | None) -> None:
        """Draws a move on the table, or rubs it out."""

    @abstractmethod
    def redraw(self, motion: Motion = Motion.MOVE) -> None: ...

    @abstractmethod
    def let_go(self) -> None:
        """The player has turned away."""

    @abstractmethod
    def prompt(self) -> str: ...

    def activate(self, key: str) -> None:
        """A screen reader has pressed this item."""

    def cancel(self) -> bool:
        """Drops whatever gesture is half made, and says whether there was one."""
        return self.table.cancel()

    def set_preferences(self, preferences: Preferences) -> None:
        self.presentation = replace(self.presentation, preferences=preferences)
        self.animated = not preferences[REDUCED_MOTION]
        self.redraw(Motion.NONE)

    def set_tally(self, tally: Tally) -> None:
        """For the next state to be shown."""
        self.presentation = replace(self.presentation, tally=tally)

    def show_values(
        self, values: Mapping[MoveT, float], tags: Mapping[str, str] | None = None
    ) -> None:
        presentation = replace(self.presentation, values=values, tags=tags or {})
        if presentation != self.presentation:
            self.presentation = presentation
            self.redraw()

    def celebrate(self, words: str) -> None:
        self.presentation = replace(self.presentation, celebration=words)
        self.redraw(Motion.FLOURISH)
