"""Shows an explainer: Show why and the candidate moves, on a board that is not the player's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Generic

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.core.table import Table
from parlour.session.explainer import Explainer
from parlour.session.walkthrough import Slide, Walkthrough
from parlour.window.actions import Actions
from parlour.window.art.icons import icon
from parlour.window.board.access import announce, is_heard
from parlour.window.board.animator import Motion
from parlour.window.board.base import Board
from parlour.window.board.turn_based import TurnBasedBoard
from parlour.window.game_screen.coach_bar import CoachBar, finger_button
from parlour.window.touch import FINGER

_Key = Qt.Key
_LEAST_MILLISECONDS, _MILLISECONDS_A_LETTER = 1800, 55
"""A slide that plays by itself stays long enough to be read slowly, and then looked at."""
_PACE = 0.55
"""The coach's moves are slower than the player's own, so that the eye can follow them."""


class CoachStage(QWidget, Generic[StateT, MoveT]):
    """This holds the page's own board, and puts another in its place while the coach explains.

    The page lays out `bar`, and fills it with `say` whenever the explainer is not open.
    """

    changed = Signal()
    lowered = Signal()
    """The page's own board is back in sight, and the focus has nowhere to be."""

    def __init__(
        self,
        explainer: Explainer[StateT, MoveT],
        own: Board[StateT, MoveT],
        new_table: Callable[[], Table[StateT, MoveT]] | None = None,
    ) -> None:
        super().__init__()
        self._new_table = new_table or own.game.table
        self.explainer = explainer
        self.bar = CoachBar()
        self.board: TurnBasedBoard[StateT, MoveT] | None = None
        """This is made when it is first wanted."""
        self._own = own
        self._pages = QStackedLayout(self)
        self._pages.addWidget(own)
        self._is_held = False
        self._shown: tuple[Walkthrough[StateT, MoveT] | None, int] = (None, 0)
        self._playback = QTimer(self, singleShot=True)
        self._playback.timeout.connect(lambda: explainer.step(1))
        self._is_playing = False

        self.commands = Actions(self)
        self.commands.add("why", _("Show why"), explainer.show_why, "Ctrl+Shift+Y")
        self.commands.add("others", _("Other moves"), explainer.toggle_candidates, "Ctrl+Shift+O")
        self.addActions(list(self.commands))
        self.why, self.others = self.button_for("why", primary=True), self.button_for("others")
        self.back = self.tool(_("Previous step"), lambda: self._step(-1))
        self.play = self.tool(_("Play or pause"), self._toggle_playback)
        self.forward = self.tool(_("Next step"), lambda: self._step(1))
        self.done = finger_button(_("Done"), explainer.go_back, primary=True)
        self.bar.adopt(self.why, self.others, self.back, self.play, self.forward, self.done)
        self.bar.part_chosen.connect(self._go_to_part)
        self.bar.installEventFilter(self)
        explainer.changed.connect(self.refresh)

    @property
    def is_up(self) -> bool:
        """Says whether the page's own board is out of sight."""
        return self._pages.currentWidget() is not self._own

    @property
    def offers(self) -> list[QPushButton]:
        """Returns the buttons that open whatever the topic has to show."""
        explainer = self.explainer
        return [self.others] * explainer.has_candidates + [self.why] * explainer.can_show_why

    def button_for(self, name: str, *, primary: bool = False) -> QPushButton:
        action = self.commands[name]
        widget = finger_button(action.text(), action.trigger, primary=primary)
        widget.setToolTip(action.toolTip())
        return widget

    @staticmethod
    def tool(name: str, run: Callable[[], object]) -> QPushButton:
        """Makes a square button, which is to have an icon."""
        widget = finger_button("", run)
        widget.setToolTip(name)
        widget.setAccessibleName(name)
        widget.setIconSize(QSize(20, 20))
        widget.setFixedWidth(FINGER + 4)
        return widget

    def hold(self, is_held: bool) -> None:
        """Keeps the topic's position on show, for when the page's own board has moved on."""
        self._is_held = is_held

    def say(self, heading: str, words: str, buttons: Sequence[QPushButton]) -> None:
        for tab in self.bar.tabs:
            tab.hide()
        self.bar.aside.setText("")
        self.bar.present(heading, words, buttons)

    def refresh(self) -> None:
        explainer, slide = self.explainer, self.explainer.slide
        walkthrough, (last, last_place) = explainer.walkthrough, self._shown
        self._shown = (walkthrough, walkthrough.place if walkthrough else 0)
        if (
            walkthrough is not last
        ):  # A screen reader, or a wish for less motion, sets its own pace.
            self._is_playing = self._own.animated and not is_heard()
        self._playback.stop()
        if walkthrough:
            self._show_step(walkthrough)
        elif slide and explainer.shows_candidates:
            self._show_candidates(slide)
        was_up, focus = self.is_up, self.window().focusWidget()
        self.changed.emit()
        if slide and (explainer.is_open or self._is_held):
            is_next = walkthrough is last and self._shown[1] == last_place + 1
            self._draw(slide, is_next=is_next)
            if not (was_up and focus and self.bar.isAncestorOf(focus) and focus.isVisible()):
                self.bar.setFocus()
        elif was_up:
            self._pages.setCurrentWidget(self._own)
            self.lowered.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self.explainer.is_open:
            return False
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._press(event)
        if isinstance(event, QMouseEvent) and watched is self.board:
            self._point(event)
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        if self.explainer.walkthrough:
            self._set_playing(self.explainer.walkthrough, False)

    def _draw(self, slide: Slide[StateT, MoveT], *, is_next: bool) -> None:
        own, was_up = self._own, self.is_up
        if (board := self.board) is None:
            board = self.board = self._make_board(slide.position)
        board.set_style(own.art_style)
        board.animated = own.animated
        board.presentation = replace(
            board.presentation,
            preferences=own.presentation.preferences,
            tally=own.presentation.tally,
            tags=own.presentation.tags,
            is_coached=True,
            is_playable=False,
        )
        self._pages.setCurrentWidget(board)
        if is_next and len(slide.passed) > 1:
            board.show_play(None, slide.passed)
        else:
            board.show_state(slide.position, Motion.MOVE if was_up else Motion.NONE)
        board.mark(slide.moves, slide.lit)

    def _make_board(self, position: StateT) -> TurnBasedBoard[StateT, MoveT]:
        own = self._own
        preferences = own.presentation.preferences
        board = TurnBasedBoard(own.game, self._new_table(), position, own.art_style, preferences)
        board.interactive = False
        board.animator.pace = _PACE
        board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        board.installEventFilter(self)
        self._pages.addWidget(board)
        return board

    def _show_candidates(self, slide: Slide[StateT, MoveT]) -> None:
        self.say(_("Other moves"), slide.words, (self.done,))
        how = _("Each label says what the move gives up. Choose one to see its line.")
        self.bar.aside.setText(how if slide.moves else "")
        by_key = _("Each figure is what the move gives up. Press a move’s number to hear its line.")
        announce(self.bar, f"{slide.words} {by_key * bool(slide.moves)}")

    def _show_step(self, walkthrough: Walkthrough[StateT, MoveT]) -> None:
        theme, place = self._own.art_style.theme, walkthrough.place
        for number, tab in enumerate(self.bar.tabs):
            tab.setVisible(number < len(walkthrough.parts))
        for tab, part, span in zip(
            self.bar.tabs, walkthrough.parts, walkthrough.spans, strict=False
        ):
            step = span.index(place) if place in span else None
            tab.present(part.title, part.role, step, len(span), theme)
        self.back.setEnabled(place > 0)
        self.forward.setEnabled(not walkthrough.is_at_end)
        self.back.setIcon(icon("step_back", theme.text))
        self.forward.setIcon(icon("step_forward", theme.text))
        self.bar.aside.setText("")
        buttons = (self.back, self.play, self.forward, self.done)
        captions = [slide.words for slide in walkthrough.slides]
        self.bar.present("", walkthrough.slide.words, buttons, captions)
        self._set_playing(walkthrough, self._is_playing)
        announce(self.bar, walkthrough.spoken())
        if not self.is_up:
            announce(self.bar, _("Left and Right step, and Escape closes it."))

    def _set_playing(self, walkthrough: Walkthrough[StateT, MoveT], is_playing: bool) -> None:
        self._is_playing = is_playing and not walkthrough.is_at_end
        name = "pause" if self._is_playing else "play"
        self.play.setIcon(icon(name, self._own.art_style.theme.text))
        self._playback.stop()
        if self._is_playing:
            letters = len(walkthrough.slide.words)
            self._playback.start(_LEAST_MILLISECONDS + _MILLISECONDS_A_LETTER * letters)

    def _toggle_playback(self) -> None:
        if (walkthrough := self.explainer.walkthrough) is None:
            return
        if self._is_playing:
            self._set_playing(walkthrough, False)
        else:
            self._is_playing = True
            self.explainer.go_to(0 if walkthrough.is_at_end else walkthrough.place + 1)

    def _step(self, count: int) -> None:
        self._is_playing = False
        self.explainer.step(count)

    def _go_to_part(self, number: int) -> None:
        if walkthrough := self.explainer.walkthrough:
            self._step(walkthrough.spans[number].start - walkthrough.place)

    def _press(self, event: QKeyEvent) -> bool:
        """Takes every key but Tab, since the game's own keys would act on a table out of sight."""
        key, walkthrough = event.key(), self.explainer.walkthrough
        whole = len(walkthrough.slides) if walkthrough else 0
        steps: dict[int, int] = {
            _Key.Key_Left: -1,
            _Key.Key_Right: 1,
            _Key.Key_Home: -whole,
            _Key.Key_End: whole,
        }
        if key in steps:
            self._step(steps[key])
        elif event.isAutoRepeat():
            pass
        elif key == _Key.Key_Space:
            self._toggle_playback()
        elif key in (_Key.Key_Escape, _Key.Key_Return, _Key.Key_Enter):
            self.explainer.go_back()
        elif _Key.Key_1 <= key <= _Key.Key_9:
            self.explainer.choose(key - _Key.Key_1)
        return key not in (_Key.Key_Tab, _Key.Key_Backtab)

    def _point(self, event: QMouseEvent) -> None:
        assert self.board
        number = self.board.arrow_at(event.position().x(), event.position().y())
        if self.explainer.walkthrough or number is None:
            self.board.unsetCursor()
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if event.button() == Qt.MouseButton.LeftButton:
                self.board.unsetCursor()
                self.explainer.choose(number)
        else:
            self.board.setCursor(Qt.CursorShape.PointingHandCursor)
