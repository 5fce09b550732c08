"""The cabinet on the screen: it shows the menu or a game, and brings them keys and ticks."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QEventPoint,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTouchEvent,
)

from parlour.catalog import DOUBLELINK
from parlour.core.preferences import LEFT_HANDED
from parlour.core.scene import Scene
from parlour.core.settings import Preferences
from parlour.core.table import Reply, Table
from parlour.games.doublelink import menu_scene, settings
from parlour.games.doublelink.falling import Control
from parlour.games.doublelink.field import Placement
from parlour.games.doublelink.frame import Frame, awaiting_key, for_touch, game_over, paused, ready
from parlour.games.doublelink.game_loop import GameLoop
from parlour.games.doublelink.menu import Menu, Order
from parlour.games.doublelink.menu_scene import Spot
from parlour.games.doublelink.pad import Pad, lay_out_pad
from parlour.games.doublelink.rules import State
from parlour.games.doublelink.table import draw
from parlour.play.history import History
from parlour.window import touch
from parlour.window.board import access
from parlour.window.board.animator import Motion
from parlour.window.board.base import Board
from parlour.window.board.keys import name_of
from parlour.window.games.doublelink.replay import FASTEST_PACE, Replay
from parlour.window.games.doublelink.ticker import Ticker
from parlour.window.theme import Style

_MODIFIER_KEYS = (Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_Meta)
_REPLAY_KEYS = {
    Control.LEFT: "Left",
    Control.RIGHT: "Right",
    Control.HURRY: "Up",
    Control.DROP: "Down",
}


class Mode(Enum):
    MENU = auto()
    READY = auto()
    """The field is on show, and the piece waits at the top for a key."""
    RUNNING = auto()
    PAUSED = auto()
    BETWEEN_LEVELS = auto()
    OVER = auto()


class ArcadeBoard(Board[State, Placement]):
    cued = Signal(object)
    """This carries a `Cue`."""
    menu_used = Signal(object)
    """This carries an `Order` or None. Either way, the menu's preferences may have changed."""
    fell = Signal(object)
    """This carries the loop's `half_move` after each batch of ticks."""
    dismissed = Signal()
    """A key or a click has answered the sign that `end_with` put up."""

    def __init__(
        self, table: Table[State, Placement], state: State, style: Style, preferences: Preferences
    ) -> None:
        super().__init__(DOUBLELINK, table, state, style, preferences)
        self.mode = Mode.READY
        self.loop = GameLoop(state, preferences)
        self.replay: Replay | None = None
        self.pace = 1
        """The number of loop ticks for each clock tick, when the player is not steering."""
        self.menu = Menu(DOUBLELINK.option_settings, preferences)
        self.is_lingering = False
        """The piece stays where it is until the player steers, so that a hint can be read."""
        self._last_words: tuple[str, ...] = ()
        self._held: dict[int, Control] = {}
        self._fingers: dict[int, Control | None] = {}
        """Maps each finger that came down during play to the button that it is on."""
        self._taps: set[int] = set()
        """These fingers came down on a sign, and answer it when they lift."""
        self._drawn: Frame | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.ticker = Ticker(self)
        self.ticker.ticked.connect(self.run_ticks)

    @property
    def behind(self) -> bool:
        return self.replay is not None or self.loop.in_interlude

    @property
    def is_running(self) -> bool:
        return self.mode is Mode.RUNNING and not self.replay

    @property
    def shows_position(self) -> bool:
        return not (self.mode is Mode.MENU or self.replay)

    @property
    def pad(self) -> Pad | None:
        """The buttons appear once the screen has been touched."""
        if not touch.is_used() or self.mode is Mode.MENU:
            return None
        return lay_out_pad(self.area, left_handed=self.presentation.preferences[LEFT_HANDED])

    def prompt(self) -> str:
        return self.replay.caption(self.pace) if self.replay else ""

    def show_state(
        self, state: State, motion: Motion = Motion.MOVE, move: Placement | None = None
    ) -> None:
        self.state, self.replay, self.pace, self._last_words = state, None, 1, ()
        self.loop, self.is_bare = GameLoop(state, self.presentation.preferences), False
        self.point(None)
        self._enter(Mode.OVER if self.loop.is_over else Mode.READY, quietly=True)

    def show_menu(self) -> None:
        self.menu = Menu(self.game.option_settings, self.presentation.preferences)
        self._enter(Mode.MENU)

    def run(self) -> None:
        self.is_lingering = False
        self._enter(Mode.RUNNING)

    def pause(self) -> None:
        if self.mode is Mode.RUNNING:
            self._enter(Mode.PAUSED)

    @property
    def awaits_key(self) -> bool:
        return self.mode in (Mode.READY, Mode.PAUSED, Mode.BETWEEN_LEVELS)

    def resume(self, half_move: str) -> None:
        """Resumes paused in mid-fall, so that leaving gains no thinking time or second try."""
        self.loop.resume(half_move)
        self._enter(Mode.PAUSED)

    def activate(self, key: str) -> None:
        if self.mode is Mode.MENU:
            self._use_menu(menu_scene.click(self.menu, Spot.read(key)))

    def let_go(self) -> None:
        """Pauses the game, but only if the player is steering."""
        if self.mode is Mode.RUNNING and self.loop.steered:
            self.pause()

    def show_play(self, move: Placement, states: Sequence[State]) -> None:
        self.state = states[-1]
        self.loop.land(move, self.state)
        self.point(None)
        if self.mode is not Mode.RUNNING:
            self.run()

    def perform(self, move: Placement) -> None:
        """Starts the coach's piece moving. The move is played when the piece lands."""
        self.loop.fly(move)

    def end_with(self, *last_words: str) -> None:
        """Ends the game. If there are `last_words`, their sign waits to be dismissed."""
        self._last_words = last_words
        self._enter(Mode.OVER, quietly=True)

    def start_replay(self, history: History[State, Placement]) -> None:
        self.point(None)
        self.replay, self.pace = Replay(history), 1
        self._seek(self.replay, 0)
        self.run()

    def stop_replay(self) -> None:
        self.show_state(self.state)
        self.settled.emit()

    # Time.

    def run_ticks(self, count: int) -> None:
        if self.is_lingering and not self.behind:
            return
        for _tick in range(count * self.pace):
            if self.mode is Mode.RUNNING:
                self._tick()
        self.fell.emit(self.loop.half_move)
        if self.mode is Mode.RUNNING and self.loop.frame != self._drawn:
            self.redraw()

    def _tick(self) -> None:
        loop, replay = self.loop, self.replay
        if replay and (loop.is_waiting or loop.is_over) and not replay.send_next(loop):
            self.stop_replay()
            return
        cue, stopped, waits = loop.tick()
        if cue:
            self.cued.emit(cue)
        if stopped and replay:
            replay.land(loop)
            self.settled.emit()
        elif stopped:
            self.replied.emit(Reply(stopped))
        elif waits:
            self._enter(Mode.BETWEEN_LEVELS)
        elif loop.is_over and not replay:
            self._enter(Mode.OVER)

    def _enter(self, mode: Mode, *, quietly: bool = False) -> None:
        self.mode = mode
        self._held.clear()
        self._fingers.clear()
        self.loop.controls.release_all()
        self.ticker.set_running(mode is Mode.RUNNING)
        self.redraw()
        if sign := self.scene.by_key.get("notice"):
            access.announce(self, sign.name)
        if not quietly:
            self.settled.emit()

    def _seek(self, replay: Replay, pieces: int) -> None:
        replay.skip(pieces)
        self.loop = GameLoop(replay.state, self.presentation.preferences, steered=False)

    # Drawing.

    def redraw(self, motion: Motion = Motion.NONE) -> None:
        if self.is_bare:
            return
        if self.mode is Mode.MENU:
            self.show_scene(menu_scene.menu_scene(self.menu, self.area), Motion.NONE)
            key, self.cursor_key = self.cursor_key, menu_scene.current_key(self.menu)
            if key != self.cursor_key:
                access.announce_cursor(self)
            return
        self.cursor_key, self._drawn = None, self.loop.frame
        ghost = self.presentation.preferences[settings.GHOST] and self.loop.steered
        frame = self._signed(self._drawn)
        if pad := self.pad:
            frame = replace(frame, notice=frame.notice and for_touch(frame.notice))
        scene = draw(frame, self.area, self.presentation, ghost=ghost, taken=pad and pad.taken)
        if pad:
            scene = Scene((*scene.items, *pad.items([*filter(None, self._fingers.values())])))
        self.show_scene(scene, Motion.NONE)

    def point(self, move: Placement | None) -> None:
        """Has the scene outline the move. The canvas would also outline what a cascade drops."""
        if move != self.presentation.pointed:
            self.presentation = replace(self.presentation, pointed=move)
            self.redraw()

    def set_preferences(self, preferences: Preferences) -> None:
        self.menu.preferences = self.loop.preferences = preferences
        super().set_preferences(preferences)

    def _signed(self, frame: Frame) -> Frame:
        match self.mode:
            case Mode.READY:
                return replace(frame, beat=None, notice=ready(frame.field))
            case Mode.PAUSED:
                return replace(frame, beat=None, hidden=True, notice=paused())
            case Mode.BETWEEN_LEVELS if frame.notice:
                return replace(frame, notice=awaiting_key(frame.notice))
            case Mode.OVER:
                return replace(
                    frame, falling=None, callouts=(), notice=game_over(*self._last_words)
                )
        return frame

    # Keys, the mouse and fingers.

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:
            self.let_go()
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self.redraw()
        if isinstance(event, QTouchEvent) and (pad := self.pad):
            # Qt's own mouse events would follow only the first finger.
            self._follow_fingers(event, pad)
            event.accept()
            return True
        # Qt keeps Tab for moving the focus, but one who offers it as a key is owed an answer.
        is_tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab
        if is_tab and event.type() == QEvent.Type.KeyPress and self.menu.wanted:
            self._use_menu(self.menu.press("Tab"))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = "" if event.key() in _MODIFIER_KEYS else name_of(event)
        if self.is_bare or not name:
            event.ignore()
        elif self.mode is Mode.MENU:
            self._press_in_menu(name, event)
        elif event.isAutoRepeat():
            if self.replay and self.mode is Mode.RUNNING:
                self._press_in_replay(self.replay, name)
        elif self._is_screens(name) or not (
            self._answer_sign() or self._press_in_play(name, event)
        ):
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and (control := self._held.pop(_switch(event), None)):
            self.loop.controls.release(control)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() != Qt.MouseButton.LeftButton or self.is_bare:
            event.ignore()
        elif self.mode is not Mode.MENU:
            if self.scene.by_key["well"].rect.contains(event.position().x(), event.position().y()):
                self._answer_sign()
        elif self.menu.wanted:
            self._use_menu(self.menu.press("Esc"))
        elif spot := self._spot(event):
            self._use_menu(menu_scene.click(self.menu, spot))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Repeats a click only on arrows. On a row, it would hit whatever the first opened."""
        if (spot := self._spot(event)) and spot.part != "Enter":
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._spot(event)
        if spot and spot.depth == len(self.menu.pages) - 1:
            self.menu.point_at(spot.depth, spot.row)
            if event.buttons() == Qt.MouseButton.LeftButton and spot.part.isdigit():
                self._use_menu(menu_scene.click(self.menu, spot))
            self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.let_go()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()
        super().hideEvent(event)

    def _follow_fingers(self, event: QTouchEvent, pad: Pad) -> None:
        before = set(self._fingers.values())
        if event.type() == QEvent.Type.TouchCancel:
            self._fingers.clear()
            self._taps.clear()
        for point in event.points():
            self._follow_finger(point, pad.control_at(point.position().x(), point.position().y()))
        after = set(self._fingers.values())
        for control in filter(None, before - after):
            self.loop.controls.release(control)
        for control in filter(None, after - before):
            if self.replay:
                self._press_in_replay(self.replay, _REPLAY_KEYS.get(control, ""))
            else:
                self._steer(control)
        if before != after:
            self.redraw()

    def _follow_finger(self, point: QEventPoint, control: Control | None) -> None:
        finger, is_new = point.id(), point.state() == QEventPoint.State.Pressed
        if point.state() == QEventPoint.State.Released:
            self._fingers.pop(finger, None)
            if finger in self._taps:
                self._taps.remove(finger)
                self._answer_sign()
        elif is_new and self.mode is not Mode.RUNNING:
            self._taps.add(finger)
        elif is_new or finger in self._fingers:
            # A thumb may slide from one button to the next, but must not drop a piece by it.
            has_slid = not is_new and control != self._fingers[finger]
            self._fingers[finger] = None if has_slid and control is Control.DROP else control

    def _spot(self, event: QMouseEvent) -> Spot | None:
        item = self.scene.active_at(event.position().x(), event.position().y())
        return Spot.read(item.key) if item else None

    def _is_screens(self, key: str) -> bool:
        """Says whether the screen handles the key. Esc may not skip signing a high score."""
        return key in ("F2", "F10") or (key == "Esc" and not self._last_words)

    def _answer_sign(self) -> bool:
        if self.awaits_key:
            self.run()
        elif self.mode is Mode.OVER and self._last_words:
            self.end_with()
            self.dismissed.emit()
        else:
            return False
        return True

    def _press_in_play(self, name: str, event: QKeyEvent) -> bool:
        if self.replay:
            return self._press_in_replay(self.replay, name)
        for control, key in settings.keys_of(self.presentation.preferences).items():
            if key in (name, event.text().upper()) and self.mode is Mode.RUNNING:
                self._held[_switch(event)] = control
                self._steer(control)
                return True
        return False

    def _steer(self, control: Control) -> None:
        self.is_lingering = False
        self.loop.controls.press(control)

    def _press_in_replay(self, replay: Replay, name: str) -> bool:
        if name in ("Left", "Right"):
            self._seek(replay, 1 if name == "Right" else -1)
        elif name in ("Up", "Down"):
            self.pace = min(self.pace * 2, FASTEST_PACE) if name == "Up" else max(self.pace // 2, 1)
        else:
            return False
        self.settled.emit()
        return True

    def _press_in_menu(self, name: str, event: QKeyEvent) -> None:
        arrow = name in ("Up", "Down", "Left", "Right")
        if event.isAutoRepeat() and (self.menu.wanted or not arrow):
            return
        if self.menu.wanted or arrow or name in ("Enter", "Space", "Esc", "Backspace"):
            self._use_menu(self.menu.press(name))
        else:
            event.ignore()

    def _use_menu(self, order: Order | None) -> None:
        self.redraw()
        access.announce(self, f"{self.scene.by_key[self.cursor_key or ''].name}. {self.menu.note}")
        self.menu_used.emit(order)


def _switch(event: QKeyEvent) -> int:
    """Identifies the physical key, since Shift may rename it between press and release."""
    return event.nativeScanCode() or event.key()
