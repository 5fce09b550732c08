"""The two tables of the analysis board: one for a draft, and one that can ask about a card."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from parlour.core.rules import MoveT, StateT
from parlour.core.scene import CardBack, CardFace, CardToName, Mark, Scene
from parlour.core.settings import Preferences
from parlour.session.setup import SetupSession
from parlour.session.topics import Case
from parlour.window.board import access, cursor
from parlour.window.board.animator import Motion
from parlour.window.board.canvas import Canvas
from parlour.window.board.keys import direction_of, name_of
from parlour.window.board.turn_based import TurnBasedBoard
from parlour.window.theme import Style
from parlour.window.touch import FINGER


class AskingBoard(TurnBasedBoard[StateT, MoveT]):
    card_touched = Signal(str)
    """While no move can be made, this carries the name of a card that was clicked."""
    asked: tuple[StateT, str] | None = None
    """The place that is asked about is the one that the item with this key has in this state."""
    _advice: tuple[Mapping[MoveT, float], Case[MoveT]]

    def advise(self, values: Mapping[MoveT, float], case: Case[MoveT]) -> None:
        """Advice that comes during a click or a drag waits, since drawing it would end them."""
        self._advice = values, case
        if self._press is None:
            self.show_values(values)
            self.mark(case.moves, case.lit)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.interactive or event.button() != Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)
            self.advise(*self._advice)
            return
        x, y = event.position().x(), event.position().y()
        under = [item.look for item in self.scene.items if item.rect.contains(x, y)]
        if faces := [look for look in under if isinstance(look, CardFace)]:
            self.card_touched.emit(str(faces[-1].card))

    def _scene_of(self, state: StateT) -> Scene:
        scene = super()._scene_of(state)
        if not (
            self.asked and (place := super()._scene_of(self.asked[0]).by_key.get(self.asked[1]))
        ):
            return scene
        there = [item for item in scene.items if item.rect == place.rect and item.look.solid]
        if not there:
            return scene
        top = there[-1]
        look = CardToName() if isinstance(top.look, CardBack) else top.look
        marked = replace(top, look=look, mark=Mark.SELECTED)
        return replace(scene, items=tuple(marked if item is top else item for item in scene.items))


class DraftBoard(Canvas, Generic[StateT, MoveT]):
    """The selection is the keyboard's cursor too."""

    def __init__(
        self, session: SetupSession[StateT, MoveT], style: Style, preferences: Preferences
    ) -> None:
        super().__init__(style)
        access.install()
        self.cursor_key: str | None = None
        self._session, self._preferences = session, preferences
        self.setAccessibleName(session.game.name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def redraw(self) -> None:
        self.show_scene(self._session.scene(self.area, self._preferences), Motion.NONE)
        self.cursor_key = next(i.key for i in self.scene.items if i.mark is Mark.SELECTED)

    def activate(self, key: str) -> None:
        self._session.select(key)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A touch that just misses goes to the nearest place."""
        if event.buttons() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        x, y = event.position().x(), event.position().y()
        near = (i for i in self.scene.items if i.active and i.rect.grown(FINGER / 2).contains(x, y))
        nearest = min(near, key=lambda item: math.dist(item.rect.centre, (x, y)), default=None)
        if item := self.scene.active_at(x, y) or nearest:
            self._session.point_at(item.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_typing = event.text().isdigit()
        if (direction := direction_of(event)) and name_of(event) and not is_typing:
            here = self.scene.by_key[self.cursor_key or ""]
            self._session.select(cursor.neighbour(self.scene, here, *direction).key)
        else:
            event.ignore()
