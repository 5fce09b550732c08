"""The page that steps through the title demo or the examples."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from parlour.catalog import GLASS
from parlour.core.i18n import _
from parlour.games.glass.lessons import Lesson, LessonTable
from parlour.window.board.access import announce
from parlour.window.board.animator import Motion
from parlour.window.board.turn_based import TurnBasedBoard
from parlour.window.context import Context
from parlour.window.game_screen.bars import Bar
from parlour.window.sound import Sound
from parlour.window.widgets import button, label

LOOK_MILLISECONDS = 900
"""How long a jump is pointed out before it is made."""
_PACE = 0.6
_WORDS_HEIGHT = 48


class LessonPage(QWidget):
    closed = Signal()
    panicked = Signal()

    def __init__(self, context: Context, lesson: Lesson, way_out: str) -> None:
        super().__init__()
        self.lesson = lesson
        self.place = 0
        self._context = context
        self._look = QTimer(self, singleShot=True, interval=LOOK_MILLISECONDS)
        self._look.timeout.connect(self._jump)
        self.board = TurnBasedBoard(
            GLASS, LessonTable(lesson), lesson.slides[0].board, context.style, context.preferences
        )
        self.board.interactive = False
        self.board.animator.pace = _PACE
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.words = label(role="heading", wrap=True, centred=True)
        self.words.setMinimumHeight(_WORDS_HEIGHT)
        self.progress = label(role="quiet")
        self.back = _button(_("Previous"), self._back)
        self.next = _button(_("Next (Space)"), self._next)
        self.leave = _button(_("{leave} (Esc)").format(leave=way_out), self.closed.emit, True)
        self.setAccessibleName(lesson.title)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        self.setFocus()
        self._turn_to(self.place)

    def hideEvent(self, event: QHideEvent) -> None:
        self._look.stop()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._next()
        elif event.button() == Qt.MouseButton.RightButton:
            self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        if event.isAutoRepeat():
            return
        if event.key() in (keys.Key_Space, keys.Key_Right):
            self._next()
        elif event.key() in (keys.Key_Left, keys.Key_Backspace):
            self._back()
        elif event.key() in (keys.Key_Escape, keys.Key_Return, keys.Key_Enter):
            self.closed.emit()
        elif event.key() == keys.Key_P:
            self.panicked.emit()

    def _lay_out(self) -> None:
        top, caption, bottom = Bar(), Bar(), Bar()
        top.row.addWidget(label(self.lesson.title, "title", centred=True))
        caption.row.addWidget(self.words)
        bottom.row.setContentsMargins(14, 0, 14, 10)
        bottom.row.addWidget(self.progress, 1)
        for each in (self.back, self.next, self.leave):
            bottom.row.addWidget(each)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for part in (top, self.board, caption, bottom):
            column.addWidget(part, stretch=part is self.board)
        column.activate()

    def _next(self) -> None:
        if self.place + 1 < len(self.lesson.slides):
            self._turn_to(self.place + 1)
        else:
            self.closed.emit()

    def _back(self) -> None:
        self._turn_to(max(self.place - 1, 0))

    def _turn_to(self, place: int) -> None:
        slides, board = self.lesson.slides, self.board
        self.place, slide = place, slides[place]
        board.show_state(slide.board, Motion.DEAL if board.is_bare else Motion.MOVE)
        self._look.stop()
        if slide.jump:
            board.point(slide.jump)
            self._look.start()
        self.words.setText(slide.words)
        self.progress.setText(_("{place} of {count}").format(place=place + 1, count=len(slides)))
        self.back.setEnabled(place > 0)
        announce(self, slide.words)

    def _jump(self) -> None:
        slide = self.lesson.slides[self.place]
        assert slide.jump
        self._context.sound(Sound.GLASS)
        self.board.show_state(self.board.game.rules.play(slide.board, slide.jump).state)


def _button(text: str, run: Callable[[], object], primary: bool = False) -> QPushButton:
    """Makes a button that leaves the focus with the page when clicked, so that Space means Next."""
    widget = button(text, run, primary=primary)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget
