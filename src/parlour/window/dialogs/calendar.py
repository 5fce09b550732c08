"""The daily deals: the streak, a calendar, and each day's results."""

from datetime import date

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from parlour.catalog import GAMES, AnyGame
from parlour.core import dates
from parlour.core.i18n import _
from parlour.deals import daily
from parlour.play.lifecycle import Phase
from parlour.store.profile import Profile
from parlour.store.results import Result
from parlour.window import touch
from parlour.window.actions import ToolButton
from parlour.window.art.icons import icon
from parlour.window.context import Context
from parlour.window.dialogs.base import Dialog
from parlour.window.dialogs.month import Month, written
from parlour.window.room import Scroller
from parlour.window.theme import Style
from parlour.window.widgets import button, label

_ICON = QSize(16, 16)
_SIZE_ROLE = Qt.ItemDataRole.SizeHintRole
_EXPIRED = 2


def show_calendar(parent: QWidget | None, context: Context) -> tuple[AnyGame, date] | None:
    """Returns the game and the day whose deal the player chose to play."""
    game = None
    while True:
        dialog = CalendarDialog(parent, context.profile, context.style, dates.today())
        if game:
            dialog.select(game)
        context.day_changed.connect(dialog.expire)
        if (answer := dialog.run()) != _EXPIRED:
            return (dialog.game, dialog.day) if answer else None
        game = dialog.game


class _FilledList(QTreeWidget):
    """A list whose rows share its height, so that all twelve games show at once if they can."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        least = touch.FINGER if touch.is_used() else self.fontMetrics().height() + 2
        height = max(event.size().height() // len(GAMES), least)
        for row in range(self.topLevelItemCount()):
            self.model().setData(self.model().index(row, 1), QSize(1, height), _SIZE_ROLE)


class CalendarDialog(Dialog):
    def __init__(self, parent: QWidget | None, profile: Profile, style: Style, today: date) -> None:
        super().__init__(parent, _("Daily deals"))
        self._theme, self._today = style.theme, today
        self._dailies = profile.dailies()
        self._done = daily.done_days(self._dailies)
        playing = (each for each in profile.attempts.slots() if each.phase is Phase.PLAYING)
        self._begun = {(each.game, each.daily) for each in playing}

        self.month = Month(today, self._done, self._dailies.keys(), style.theme)
        self.month.selectionChanged.connect(self._show_day)
        self._month_name = label(role="heading", centred=True)
        self._day_name = label(role="heading")
        self._tally = label(role="quiet")
        self.games = self._make_list()
        self.copy = button("", self._copy)
        self.play = button(_("Play"), self.accept, primary=True)

        columns = QHBoxLayout()
        columns.setSpacing(18)
        columns.addWidget(self._calendar_column(), 4)
        columns.addLayout(self._results_column(), 5)
        self.body.addLayout(columns, 1)
        self.add_buttons(button(_("Close"), self.reject), self.play, left=[self.copy])
        self.wanted = QSize(700, 490)

        self._show_day()
        standing = daily.standing_results(self._results())
        waiting = (row for row, game in enumerate(GAMES) if game.id not in standing)
        self.games.setCurrentItem(self._rows[next(waiting, 0)])
        self.games.setFocus()

    @property
    def game(self) -> AnyGame:
        return GAMES[self.games.currentIndex().row()]

    @property
    def day(self) -> date:
        """Returns the chosen day. If that was today, it is still today after midnight."""
        return dates.today() if self.month.day == self._today else self.month.day

    def select(self, game: AnyGame) -> None:
        self.games.setCurrentItem(self._rows[GAMES.index(game)])

    def expire(self) -> None:
        """Closes the dialog because the date has changed, so that it can be opened afresh."""
        if self.isVisible():  # Otherwise the player has just answered, and that answer stands.
            self.done(_EXPIRED)

    def _make_list(self) -> QTreeWidget:
        games = _FilledList(columnCount=2)
        games.setRootIsDecorated(False)
        games.setHeaderHidden(True)
        games.setAccessibleName(_("Games"))
        games.setIconSize(_ICON)
        games.setStyleSheet("QTreeView::item { padding: 0 6px; }")
        games.setAllColumnsShowFocus(True)
        games.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self._rows = [QTreeWidgetItem(games, [game.name]) for game in GAMES]
        for row in self._rows:
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        games.itemActivated.connect(self.accept)
        return games

    def _calendar_column(self) -> Scroller:
        length = daily.streak(self._done, self._today)
        figures = QHBoxLayout()
        for figure, caption in (
            (length, _("day streak")),
            (daily.longest_streak(self._done), _("longest")),
            (len(self._done), _("in all")),
        ):
            number = label(str(figure), "heading" if self.is_short else "figure", centred=True)
            stack = QHBoxLayout() if self.is_short else QVBoxLayout()
            stack.setSpacing(4 * self.is_short)
            stack.addStretch()
            stack.addWidget(number)
            stack.addWidget(label(caption, "quiet", centred=True))
            stack.addStretch()
            figures.addLayout(stack)
        self._later = self._turner("step_forward", _("Next month"), 1)
        heading = QHBoxLayout()
        heading.addWidget(self._turner("step_back", _("Previous month"), -1))
        heading.addWidget(self._month_name, 1)
        heading.addWidget(self._later)
        column = QVBoxLayout(sheet := QWidget())
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(figures)
        column.addSpacing(0 if self.is_short else 10)
        column.addLayout(heading)
        column.addWidget(self.month, 1)
        scroller = Scroller(sheet)
        bar = scroller.verticalScrollBar().sizeHint().width()
        scroller.setMinimumWidth(sheet.minimumSizeHint().width() + bar)
        return scroller

    def _results_column(self) -> QVBoxLayout:
        heading = QHBoxLayout()
        heading.addWidget(self._day_name, 1)
        heading.addWidget(self._tally)
        column = QVBoxLayout()
        column.setSpacing(6)
        column.addLayout(heading)
        column.addWidget(self.games, 1)
        return column

    def _turner(self, icon_name: str, name: str, months: int) -> QToolButton:
        turner = ToolButton()
        turner.setIcon(icon(icon_name, self._theme.text))
        turner.setAccessibleName(name)
        turner.setToolTip(name)
        turner.clicked.connect(lambda: self.month.turn(months))
        return turner

    def _results(self) -> list[Result]:
        return self._dailies.get(self.month.day, [])

    def _show_day(self) -> None:
        day, standing = self.month.day, daily.standing_results(self._results())
        is_today = day == self._today
        self._month_name.setText(written(day, "MMMM yyyy"))
        self._later.setEnabled(day < self._today.replace(day=1))
        self._day_name.setText(_("Today’s deals") if is_today else written(day, "dddd d MMMM"))
        done = sum(map(daily.is_done, standing.values()))
        self._tally.setText(_("{done} of {all}").format(done=done, all=len(GAMES)))
        for row, game in zip(self._rows, GAMES, strict=True):
            self._show_result(row, standing.get(game.id), (game, day) in self._begun)
        self.play.setText(_("Play") if is_today else _("Play it late"))
        self.copy.setEnabled(bool(standing))
        self.copy.setText(_("Copy the results"))

    def _show_result(self, row: QTreeWidgetItem, result: Result | None, begun: bool) -> None:
        theme, done = self._theme, result is not None and daily.is_done(result)
        if begun and not done:
            words, mark = _("in progress"), icon("play", theme.accent)
        elif result:
            words = daily.result_words(result)
            mark = icon("check", theme.good) if done else icon("close", theme.quiet_text)
        else:
            blank = QPixmap(_ICON)
            blank.fill(Qt.GlobalColor.transparent)
            words, mark = "", QIcon(blank)
        row.setIcon(0, mark)
        row.setText(1, words)
        row.setToolTip(1, words)
        row.setForeground(1, QColor(theme.good if done else theme.quiet_text))

    def _copy(self) -> None:
        day = self.month.day
        text = daily.share_text(day, self._results(), daily.streak(self._done, day))
        QGuiApplication.clipboard().setText(text)
        self.copy.setText(_("Copied"))
