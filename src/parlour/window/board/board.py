"""A game's table on a canvas: it shows states, and turns gestures into the table's replies."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from parlour.catalog import Game
from parlour.core.preferences import REDUCED_MOTION
from parlour.core.scene import Item, Rect, Scene
from parlour.core.settings import Preferences
from parlour.core.table import Lift, Pointer, Reply
from parlour.window.board import access, cursor
from parlour.window.board.animator import Motion
from parlour.window.board.canvas import Canvas
from parlour.window.board.keys import direction_of, name_of
from parlour.window.board.wreath import wreath
from parlour.window.theme import Style

_SEQUENCE_SECONDS = 2.5
_SLOWEST_STEP_SECONDS = 0.16


@dataclass
class _Press:
    """The left button is down on an item."""

    key: str
    origin: QPointF
    repeats: str | None
    """In a double click, the item that took the first."""
    lift: Lift[Any] | None = None


class Board(Canvas):
    replied = Signal(object)
    """A `Reply`, after any gesture that the table took."""
    settled = Signal()
    """The last of a sequence of states is on its way to the screen."""

    def __init__(self, game: Game, style: Style, preferences: Preferences) -> None:
        super().__init__(style)
        access.install()
        self.game = game
        self.table = game.table()
        self.state: Any = None
        """The true state, which the screen may not have reached yet."""
        self._shown: Any = None
        self.interactive = True
        self.cursor_key: str | None = None
        self._cursor_place = Rect(0, 0, 0, 0)
        self._cursor_shown = False
        self._press: _Press | None = None
        self._last_clicked: str | None = None
        self._cheer = ""
        self._motion = Motion.NONE
        self._coming: deque[Any] = deque()
        self._steps = QTimer(self)
        self._steps.timeout.connect(self._step)
        self.setAccessibleName(game.name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.set_preferences(preferences)

    @property
    def behind(self) -> bool:
        """Whether states are still waiting their turn to be shown."""
        return bool(self._coming)

    def set_preferences(self, preferences: Preferences) -> None:
        self.table.preferences = preferences
        self.animated = not preferences[REDUCED_MOTION]
        self.redraw(Motion.NONE)

    def show_state(self, state: Any, motion: Motion = Motion.MOVE) -> None:
        self.state, self._cheer = state, ""
        self._coming.clear()
        self._steps.stop()
        self.table.cancel()
        self.point(None)
        self.redraw(motion)

    def show_states(self, states: Sequence[Any]) -> None:
        """Shows the first now and the rest in turn. Any gesture skips to the last."""
        self.show_state(states[0] if self.animated else states[-1])
        if self.animated and len(states) > 1:
            self.state = states[-1]
            self._coming.extend(states[1:])
            self._steps.start(
                round(1000 * min(_SLOWEST_STEP_SECONDS, _SEQUENCE_SECONDS / len(states)))
            )

    def point(self, pointer: Pointer | None) -> None:
        super().point(pointer)
        if self.table.preview(pointer):
            self.redraw(Motion.NONE)

    def celebrate(self, words: str) -> None:
        self._cheer = words
        self.redraw(Motion.FLOURISH)

    def redraw(self, motion: Motion = Motion.MOVE) -> None:
        """Draws the true state again, after the table has changed its mind about it."""
        if self.state is None:
            return
        was_behind = self.behind
        self._coming.clear()
        self._steps.stop()
        self._show(self.state, motion)
        if was_behind:
            self.settled.emit()

    def place_cursor(self, item: Item | None, *, shown: bool = True) -> None:
        moved = item is not None and item.key != self.cursor_key
        self.cursor_key = item.key if item else None
        self._cursor_place = item.rect if item else self._cursor_place
        self._cursor_shown = shown
        self.show_cursor(self.cursor_key if shown else None)
        if moved and shown:
            access.announce_cursor(self)

    def let_go(self) -> None:
        """Returns anything that is being dragged."""
        if self._press:
            self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # A bar that comes or goes must not cut short what is under way: it sets out afresh.
        self.redraw(self._motion if self.animator.busy else Motion.NONE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._begin_press(event, None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._begin_press(event, self._last_clicked)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.interactive or self.state is None:
            return
        if (press := self._press) is None:
            item = self.scene.active_at(event.position().x(), event.position().y())
            self._hover(item.key if item else None)
            return
        offset = event.position() - press.origin
        if press.lift is None and offset.manhattanLength() >= QApplication.startDragDistance():
            press.lift = self.table.lift(self.state, press.key)
            if press.lift:
                self.show_scene(self.table.scene(self.state, self.area))
                self.light(self._legal_targets(press.lift))
        if press.lift:
            self.animator.hold(press.lift.carried, offset.x(), offset.y())
            self.advance()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or (press := self._press) is None:
            return
        self._last_clicked = None
        if press.lift:
            self._reply(self._drop(press.key, press.lift, event.position() - press.origin))
        elif press.repeats:
            self._reply(self.table.double_click(self.state, press.repeats))
        else:
            self._last_clicked = press.key
            self._reply(self.table.click(self.state, press.key))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.behind:
            self.redraw()
        if not self.interactive or self.state is None:
            event.ignore()
            return
        name = name_of(event)
        if name and (reply := self.table.press(self.state, name)) is not None:
            self._reply(reply)
        elif direction := direction_of(event):
            self._steer(*direction)
        elif name in ("Enter", "Space") and self.cursor_key and self._cursor_shown:
            self._reply(self.table.choose(self.state, self.cursor_key))
        elif name in ("Enter", "Space"):
            self._steer(0, 0)
        elif name == "Esc" and (self.table.cancel() or self._press):
            self._reply(Reply())
        else:
            event.ignore()

    def _show(self, state: Any, motion: Motion) -> None:
        scene: Scene = self.table.scene(state, self.area)
        if self._cheer:
            scene = wreath(scene, self.area, self._cheer) or scene
        self._press, self._motion = None, motion
        self.light(())
        before, self._shown = self._shown, state
        self.show_scene(scene, motion, () if before is None else self.table.leaps(before, state))
        stayed = scene.by_key.get(self.cursor_key or "")
        if not (stayed and stayed.active and (motion is Motion.NONE or self._is_near(stayed))):
            stayed = cursor.nearest(scene, self._cursor_place)
        self.place_cursor(stayed, shown=self._cursor_shown)

    def _is_near(self, item: Item) -> bool:
        return item.rect.overlap(self._cursor_place) > item.rect.width * item.rect.height / 2

    def _step(self) -> None:
        self._show(self._coming.popleft(), Motion.MOVE)
        if not self._coming:
            self._steps.stop()
            self.settled.emit()

    def _begin_press(self, event: QMouseEvent, repeats: str | None) -> None:
        if self.behind or self._press:
            self.redraw()
        if not self.interactive or event.buttons() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        if item := self.scene.active_at(event.position().x(), event.position().y()):
            self._press = _Press(item.key, event.position(), repeats)
            self.place_cursor(item, shown=False)
        elif self.table.cancel():
            self._reply(Reply())

    def _legal_targets(self, lift: Lift[Any]) -> tuple[str, ...]:
        """For each legal move, the frontmost item that stands for it."""
        legal = self.game.rules.moves(self.state)
        return tuple({move: key for key, move in lift.targets.items() if move in legal}.values())

    def _drop(self, key: str, lift: Lift[Any], offset: QPointF) -> Reply[Any]:
        """The legal place with the greatest overlap takes it; failing that, the rules say why."""
        home = self.scene.by_key[key].rect
        dropped = home.moved(offset.x(), offset.y())
        legal = self.game.rules.moves(self.state)
        overlaps = {each: self.scene.by_key[each].rect.overlap(dropped) for each in lift.targets}
        touched = [each for each, overlap in overlaps.items() if overlap]
        best = max(touched, key=lambda k: (lift.targets[k] in legal, overlaps[k]), default=None)
        if best is not None and (lift.targets[best] in legal or not home.overlap(dropped)):
            return Reply(lift.targets[best])
        # A click that slipped a little is still a click.
        if offset.manhattanLength() < home.width / 4:
            return self.table.click(self.state, key)
        return Reply()

    def _steer(self, across: int, down: int) -> None:
        item = self.scene.by_key.get(self.cursor_key or "")
        if item and self._cursor_shown:
            key = self.table.steer(self.state, item.key, across, down)
            item = (
                self.scene.by_key[key] if key else cursor.neighbour(self.scene, item, across, down)
            )
        self.place_cursor(item)
        self._hover(self.cursor_key)

    def _hover(self, key: str | None) -> None:
        if self.table.hover(self.state, key):
            self.redraw()

    def _reply(self, reply: Reply[Any]) -> None:
        before = self.scene
        self.replied.emit(reply)
        if self.scene is before:
            self.redraw()
