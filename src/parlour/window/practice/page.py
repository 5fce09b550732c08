"""The one way in to practice: each game's course and puzzles, your mistakes, and today's puzzle."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QListWidget,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from parlour.catalog import GAMES, AnyGame
from parlour.core.i18n import _
from parlour.core.settings import Text
from parlour.window import touch
from parlour.window.actions import back_button
from parlour.window.context import Context
from parlour.window.practice.cards import CourseCard, DailyCard, MistakesCard, PuzzlesCard
from parlour.window.practice.pictures import progress_mark
from parlour.window.practice.strips import zoom_for
from parlour.window.room import Scroller
from parlour.window.widgets import frame, label

_LAST_GAME = Text("practice-game", "", "")
_SIDE_BY_SIDE_FROM = 980
_TALL_FROM = 1100
"""A narrow window of this height has room for today's puzzle to be pictured under the course."""
_LARGEST = QSize(1360, 700)
_STYLE = """
QWidget {{ font-size: {text}px }}
QLabel[role="heading"] {{ font-size: {heading}px }}
QLabel[role="figure"] {{ font-size: {figure}px }}
QPushButton, QComboBox {{ min-height: {line}px }}
QPushButton, QPushButton:focus {{ padding-left: {text}px; padding-right: {text}px }}
QPushButton[role="lesson"] {{ text-align: left; padding: {row}px {gap}px }}
QPushButton[role="lesson"]:focus {{ padding-left: {nudged}px }}
QListView, QListView:focus {{ background: transparent; border: none; padding: 0 }}
QListView::item {{ min-height: {item}px; padding: {row}px {gap}px; border: 2px solid transparent }}
QListView::item:focus {{ border-color: {accent} }}
"""


class PracticePage(QWidget):
    closed = Signal()
    chosen = Signal(object)
    """This carries a `Sitting`."""

    def __init__(self, context: Context, game: AnyGame | None = None) -> None:
        """With no game, the page opens at the one that was last practised."""
        super().__init__()
        self._context = context
        self.setAccessibleName(_("Practice"))
        self.back = back_button(self, self.closed.emit, context.style.theme.text)
        self.games = QListWidget()
        self.games.setAccessibleName(_("Games"))
        self.games.addItems([each.name for each in GAMES])
        self.games.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        last = [each for each in GAMES if each.id == context.preferences[_LAST_GAME]]
        self.games.setCurrentRow(GAMES.index(game or (*last, *GAMES)[0]))
        self.course = CourseCard(context, self._choose_for_game)
        self.puzzles = PuzzlesCard(context, self._choose_for_game)
        self.mistakes = MistakesCard(context, self.chosen.emit)
        self.daily = DailyCard(context, self.chosen.emit)
        self._lay_out()
        self._is_new = True
        self.games.currentRowChanged.connect(self._show_game)
        context.reviewed.connect(self.mistakes.refresh)
        context.day_changed.connect(self.refresh)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.games.currentRow()]

    def refresh(self) -> None:
        for row, game in enumerate(GAMES):
            names = {lesson.name for lesson in game.teaching().course}
            done = len(names & self._context.profile.learning.finished_lessons(game))
            item = self.games.item(row)
            item.setIcon(progress_mark(self._context.style.theme, done / len(names)))
            words = _("Lessons finished: {done} of {count}").format(done=done, count=len(names))
            item.setToolTip(words)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, words)
        self._show_game()
        self.mistakes.refresh()
        self.daily.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self._fit()
        focused = self.focusWidget()
        if self._is_new or not (focused and focused.isEnabled()):
            focused = self.mistakes.action if self.mistakes.action.isEnabled() else self.games
        self._is_new = False
        focused.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            card = self.puzzles if focused is self.puzzles.motifs else self.course
            (focused if isinstance(focused, QPushButton) else card.action).click()

    def _show_game(self) -> None:
        self.course.turn_to(self.game)
        self.puzzles.turn_to(self.game)

    def _choose_for_game(self, sitting: object) -> None:
        self._context.prefer(_LAST_GAME, self.game.id)
        self.chosen.emit(sitting)

    def _lay_out(self) -> None:
        controls = QHBoxLayout(bar := frame("bar"))
        controls.setContentsMargins(8, 6, 12, 6)
        controls.addWidget(self.back)
        controls.addWidget(label(_("Practice"), "heading"), 1)
        self._of_game, self._of_day = QVBoxLayout(), QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._of_game.addWidget(self.course, 1)
        self._of_game.addWidget(self.puzzles)
        self._of_day.addWidget(self.daily, 1)
        self._of_day.addWidget(self.mistakes)
        self._cards = QBoxLayout(QBoxLayout.Direction.LeftToRight, cards := QWidget())
        self._cards.setContentsMargins(0, 0, 0, 0)
        self._cards.addLayout(self._of_game, 7)
        self._cards.addLayout(self._of_day)
        self._content = QWidget()
        self._panes = QHBoxLayout(self._content)
        self._panes.addWidget(self.games)
        self._panes.addWidget(Scroller(cards), 1)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addWidget(bar)
        page.addWidget(self._content, 1)

    def _fit(self) -> None:
        zoom, is_wide = zoom_for(self.size()), self.width() >= _SIDE_BY_SIDE_FROM
        text, gap, directions = max(15 * zoom, 13), round(14 * zoom), QBoxLayout.Direction
        sizes = {"text": 1, "heading": 1.3, "figure": 1.8, "gap": 0.35}
        row, line = round(text * (0.6 if self.height() > 680 else 0.1)), round(text * 1.5)
        if touch.is_used():
            row, line = max(row, 6), max(line, touch.FINGER - 14)
        self._content.setStyleSheet(
            _STYLE.format(
                **{name: round(share * text) for name, share in sizes.items()},
                row=row,
                line=line,
                item=(line - 2) * touch.is_used(),
                nudged=round(text * sizes["gap"]) - 1,
                accent=self._context.style.theme.accent,
            )
        )
        largest = _LARGEST * max(zoom, 1)
        across = max((self.width() - largest.width()) // 2, gap)
        is_tall = not is_wide and self.height() >= _TALL_FROM
        height = largest.height() * (2 if is_tall else 1)
        spare = max(self.height() - height - gap * 4, gap * 2)
        above = spare // 2 if is_wide else gap
        self._panes.setContentsMargins(across, above, across, spare - above)
        self.games.setFixedWidth(round(text * 12.5))
        self.games.setIconSize(QSize(round(text * 1.3), round(text * 1.3)))
        for layout in (self._panes, self._cards, self._of_game, self._of_day):
            layout.setSpacing(gap)
        for card in (self.course, self.puzzles, self.mistakes, self.daily):
            card.zoom(zoom)
        # In a narrow window, mistakes that are waiting go first, so that they are not out of sight.
        stacked = (
            directions.BottomToTop if self.mistakes.action.isEnabled() else directions.TopToBottom
        )
        self._cards.setDirection(directions.LeftToRight if is_wide else stacked)
        self._of_day.setDirection(directions.TopToBottom if is_wide else directions.LeftToRight)
        self._cards.setStretch(1, 5 if is_tall else 3 * is_wide)
        self._of_day.setStretch(1, not is_wide)
        self.daily.picture.setVisible(is_wide or is_tall)
        self.course.preview.setVisible(self.width() >= 760)
