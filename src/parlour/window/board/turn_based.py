"""A game's table on a canvas: it shows states, and turns gestures into the table's replies."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from parlour.catalog import Game
from parlour.core.layout import tagged
from parlour.core.rules import MoveT, StateT
from parlour.core.scene import Item, Rect, Scene, Size
from parlour.core.settings import Preferences
from parlour.core.table import Lift, Reply, Table
from parlour.session.walkthrough import MarkedMove
from parlour.window import touch
from parlour.window.board import access, cursor
from parlour.window.board.animator import LEAP_SECONDS, Motion
from parlour.window.board.arrows import Arrow
from parlour.window.board.base import Board
from parlour.window.board.keys import direction_of, name_of
from parlour.window.board.win_animation import ring_of_cards
from parlour.window.theme import Style

_SEQUENCE_SECONDS = 2.5
_SLOWEST_STEP_SECONDS = 0.16
_FILM_MILLISECONDS = 17


@dataclass
class _Press(Generic[MoveT]):
    """A press of the left button on an item, until it is released."""

    key: str
    origin: QPointF
    repeats: str | None
    """In a double click, the key of the item that took the first click."""
    lift: Lift[MoveT] | None = None


class TurnBasedBoard(Board[StateT, MoveT]):
    def __init__(
        self,
        game: Game[StateT, MoveT],
        table: Table[StateT, MoveT],
        state: StateT,
        style: Style,
        preferences: Preferences,
    ) -> None:
        super().__init__(game, table, state, style, preferences)
        self._shown = state
        self._cursor_place = Rect(0, 0, 0, 0)
        self._cursor_shown = False
        self._press: _Press[MoveT] | None = None
        self._last_clicked: str | None = None
        self._clicked_in = state
        self._is_right_click = self._is_on_cloth = False
        self._motion = Motion.NONE
        self._coming: deque[StateT] = deque()
        self._film: deque[Callable[[Size], Scene]] = deque()
        self._waiting_marks: tuple[Sequence[MarkedMove[MoveT]], tuple[str, ...]] | None = None
        self._steps = QTimer(self)
        self._steps.timeout.connect(self._step)
        self._last_leap = QTimer(self, singleShot=True, interval=round(LEAP_SECONDS * 1000))
        self._last_leap.setTimerType(Qt.TimerType.PreciseTimer)
        self._last_leap.timeout.connect(self.settled)

    @property
    def behind(self) -> bool:
        return bool(self._coming or self._film)

    @property
    def is_settled(self) -> bool:
        return not (self.behind or self._last_leap.isActive())

    def show_state(
        self, state: StateT, motion: Motion = Motion.MOVE, move: MoveT | None = None
    ) -> None:
        move = self.presentation.pointed if move is None else move
        self.state, self.is_bare, self._waiting_marks = state, False, None
        self.presentation = replace(self.presentation, pointed=None, rivals=(), celebration="")
        self._coming.clear()
        self._steps.stop()
        self._last_leap.stop()
        self.cancel()
        self.show_arrows(())
        self._film.clear()
        if self.animated and motion is Motion.MOVE and move is not None:
            self._film += self.table.film(self._shown, state, move, self.presentation)
        if self._film:
            self._steps.start(_FILM_MILLISECONDS)
            self._step()
        else:
            self._show(state, motion, move)

    def show_play(self, move: MoveT | None, states: Sequence[StateT]) -> None:
        """Shows the first state now and the rest in turn. Any gesture skips to the last."""
        self.show_state(states[0] if self.animated else states[-1], move=move)
        if self.animated and len(states) > 1:
            self.state = states[-1]
            self._coming.extend(states[1:])
            seconds = min(_SLOWEST_STEP_SECONDS, _SEQUENCE_SECONDS / len(states))
            self._steps.start(round(1000 * seconds / self.animator.pace))

    def show_shuffle(self, shuffles: int, motion: Motion = Motion.MOVE) -> None:
        self.presentation = replace(self.presentation, shuffles=shuffles)
        self.redraw(motion)

    def perform(self, move: MoveT) -> None:
        self._reply(Reply(move))

    def point(self, move: MoveT | None) -> None:
        self._point_at(() if move is None else (MarkedMove((move,)),))

    def mark(self, moves: Sequence[MarkedMove[MoveT]], lit: tuple[str, ...] = ()) -> None:
        """The marks wait for any states that are still to be shown."""
        self._waiting_marks = (moves, lit) if self.behind else None
        if not self.behind:
            self._point_at(moves)
        self.spotlight(() if self.behind else lit)

    def prompt(self) -> str:
        preferences = self.presentation.preferences
        is_silent = self.presentation.shuffles or not self.interactive
        return "" if is_silent else self.table.prompt(self.state, preferences)

    def spoken_aids(self) -> list[str]:
        """Names what the scene adds while the coach explains, such as Patience's strip."""
        uncoached = replace(self.presentation, is_coached=False)
        usual = self.table.scene(self.state, self.area, uncoached).by_key
        return [item.name for item in self.scene.items if item.name and item.key not in usual]

    def cancel(self) -> bool:
        was_shuffling = bool(self.presentation.shuffles)
        self.presentation = replace(self.presentation, shuffles=0)
        return self.table.cancel() or was_shuffling

    def celebrate(self, words: str) -> None:
        self.place_cursor(self.scene.by_key.get(self.cursor_key or ""), shown=False)
        super().celebrate(words)

    def redraw(self, motion: Motion = Motion.MOVE) -> None:
        """Draws the true state again, since the table may now describe it differently."""
        if self.is_bare:
            return
        was_behind = self.behind
        self._coming.clear()
        self._film.clear()
        self._steps.stop()
        self._show(self.state, motion)
        if was_behind:
            self._settle()

    def reveal_cursor(self, key: str | None = None) -> None:
        """Shows the keyboard cursor on that item, or else where it already is."""
        self.place_cursor(self.scene.by_key.get(key or self.cursor_key or ""))

    def place_cursor(self, item: Item | None, *, shown: bool = True) -> None:
        moved = item is not None and (item.key != self.cursor_key or not self._cursor_shown)
        self.cursor_key = item.key if item else None
        self._cursor_place = item.rect if item else self._cursor_place
        self._cursor_shown = shown
        self.show_cursor(self.cursor_key if shown else None)
        if moved and shown:
            access.announce_cursor(self)

    def activate(self, key: str) -> None:
        if self.behind:
            self.redraw()
        if self.interactive and (item := self.scene.by_key.get(key)) and item.active:
            self.place_cursor(item)
            self._reply(self.table.choose(self.state, key))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.interactive and not self.is_bare:
            self.entered.emit()

    def let_go(self) -> None:
        """Puts back anything that is being dragged."""
        if self._press:
            self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Showing or hiding a bar resizes the board, so any animation restarts and is not cut.
        if not self._film:
            self.redraw(self._motion if self.animator.busy else Motion.NONE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._begin_press(event, None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._begin_press(event, self._last_clicked)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.interactive or self.is_bare:
            return
        if (press := self._press) is None:
            item = self.scene.active_at(event.position().x(), event.position().y())
            self._hover(item.key if item else None)
            return
        offset = event.position() - press.origin
        if press.lift is None and offset.manhattanLength() >= QApplication.startDragDistance():
            press.lift = self.table.lift(self.state, press.key)
            if press.lift:
                self.show_scene(self._scene_of(self.state))
                self.light(self._legal_targets(press.lift))
        if press.lift:
            self.animator.hold(press.lift.carried, offset.x(), offset.y())
            self.advance()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_right = event.button() == Qt.MouseButton.RightButton and self._is_right_click
        # On a card, a long press is only a slow tap, or the start of a drag.
        if is_right or (touch.is_held() and self._is_on_cloth):
            self._right_click(event.position())
        if event.button() != Qt.MouseButton.LeftButton or (press := self._press) is None:
            return
        self._last_clicked = None
        if press.lift:
            self._reply(self._drop(press.key, press.lift, event.position() - press.origin))
        elif press.repeats:
            reply = self.table.double_click(self.state, press.repeats)
            self._reply(replace(reply, amends=reply.amends and self.state != self._clicked_in))
        else:
            self._last_clicked, self._clicked_in = press.key, self.state
            self._reply(self.table.click(self.state, press.key))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.behind:
            self.redraw()
        if not self.interactive or self.is_bare:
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
        elif name == "Esc" and (self.cancel() or self._press):
            self._reply(Reply())
        else:
            event.ignore()

    def _point_at(self, moves: Sequence[MarkedMove[MoveT]]) -> None:
        point = partial(self.table.point_plan, self.state)
        self.show_arrows(tuple(Arrow(point(line), role, label) for line, role, label in moves))
        firsts = tuple(each.line[0] for each in moves)
        presentation = replace(
            self.presentation, pointed=next(iter(firsts), None), rivals=firsts[1:]
        )
        if presentation != self.presentation:
            self.presentation = presentation
            if self._scene_of(self._shown) != self.scene:
                self.redraw(Motion.MOVE if self.animator.busy else Motion.NONE)

    def _settle(self) -> None:
        if self._waiting_marks:
            self.mark(*self._waiting_marks)
        self.settled.emit()

    def _scene_of(self, state: StateT) -> Scene:
        scene = self.table.scene(state, self.area, self.presentation)
        scene = tagged(scene, self.presentation.tags)
        words = self.presentation.celebration
        return (ring_of_cards(scene, self.area, words) if words else None) or scene

    def _show(self, state: StateT, motion: Motion, move: MoveT | None = None) -> None:
        scene, leaps = self._scene_of(state), self.table.leaps(self._shown, state, move)
        self._shown, self._press, self._motion = state, None, motion
        self.light(())
        self.show_scene(scene, motion, leaps)
        if leaps and self.animated and not self.game.rules.moves(state):
            self._last_leap.start()
        stayed = scene.by_key.get(self.cursor_key or "")
        if not (stayed and stayed.active and (motion is Motion.NONE or self._is_near(stayed))):
            stayed = cursor.nearest(scene, self._cursor_place)
        self.place_cursor(stayed, shown=self._cursor_shown)

    def _is_near(self, item: Item) -> bool:
        return item.rect.overlap(self._cursor_place) > item.rect.width * item.rect.height / 2

    def _step(self) -> None:
        if not self._film:
            self._show(self._coming.popleft(), Motion.MOVE)
        else:
            self._shown = self.state
            self.show_scene(self._film.popleft()(self.area), Motion.NONE)
            if not self._film:
                self._show(self.state, Motion.NONE)
        if not self.behind:
            self._steps.stop()
            self._settle()

    def _begin_press(self, event: QMouseEvent, repeats: str | None) -> None:
        if self.behind or self._press:
            self.redraw()
        # It acts on the release, since the left button may yet join it and blank the screen.
        self._is_right_click = event.buttons() == Qt.MouseButton.RightButton
        self._is_on_cloth = not self.scene.active_at(event.position().x(), event.position().y())
        if not self.interactive or event.buttons() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        if item := self.scene.active_at(event.position().x(), event.position().y()):
            self._press = _Press(item.key, event.position(), repeats)
            self.place_cursor(item, shown=False)
        elif refusal := self._why_inactive(event.position()):
            self._reply(Reply(refusal=refusal))
        elif self.cancel():
            self._reply(Reply())

    def _why_inactive(self, point: QPointF) -> str:
        keys = (item.key for item in self.scene.items if item.rect.contains(point.x(), point.y()))
        return next(filter(None, (self.table.why_inactive(self.state, key) for key in keys)), "")

    def _right_click(self, point: QPointF) -> None:
        self._is_right_click = False
        item = self.scene.active_at(point.x(), point.y())
        key = item.key if item else None
        if self.interactive and (reply := self.table.right_click(self.state, key)):
            self._reply(reply)

    def _legal_targets(self, lift: Lift[MoveT]) -> tuple[str, ...]:
        """For each legal move, the frontmost item that stands for it."""
        legal = self.game.rules.moves(self.state)
        return tuple({move: key for key, move in lift.targets.items() if move in legal}.values())

    def _drop(self, key: str, lift: Lift[MoveT], offset: QPointF) -> Reply[MoveT]:
        """Drops on the legal target with most overlap, or else on one that the rules refuse."""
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
        is_at_the_edge = self._cursor_shown and item is not None and item.key == self.cursor_key
        self.place_cursor(item)
        if item and is_at_the_edge:
            access.announce(self, item.name)
        self._hover(self.cursor_key)

    def _hover(self, key: str | None) -> None:
        if self.table.hover(self.state, key):
            self.redraw()

    def _reply(self, reply: Reply[MoveT]) -> None:
        if self.presentation.shuffles:  # The cards are unseen, so a gesture only ends the shuffle.
            self.cancel()
            reply = Reply()
        if reply.cursor:
            self.reveal_cursor(reply.cursor)
        before = self.scene
        self.replied.emit(reply)
        if self.scene is before:
            self.redraw()
