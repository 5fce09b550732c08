"""Progress: a card for each of three questions, with its answer and a picture."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from parlour.catalog import AnyGame
from parlour.core.facts import Motif
from parlour.core.i18n import _, ngettext
from parlour.core.losses import Loss
from parlour.puzzles.books import motifs_of
from parlour.puzzles.lessons import lesson_about
from parlour.session.progress import MOST_HABITS, Habit, Luck, Progress, progress_in
from parlour.session.reviewer import ALL
from parlour.session.wording import joined
from parlour.store.selection import EVERY_GAME, Selection
from parlour.window.context import Context
from parlour.window.statistics.pictures import Bar, Bars, Share, TrendPicture
from parlour.window.statistics.tiles import GAP, paint_card
from parlour.window.theme import Theme
from parlour.window.widgets import button, label

_LOSS_NAMES = {
    Loss.THROWN_AWAY: _("Thrown away"),
    Loss.UNLUCKY: _("Unlucky"),
    Loss.HOPELESS: _("Hopeless"),
}
_PRICE_LETTERS = 30
_SIDE_BY_SIDE = 840
"""A narrower panel stacks its parts."""


def _has_lesson_and_puzzles(game: AnyGame, motif: Motif) -> tuple[bool, bool]:
    return lesson_about(game, motif) is not None, motif in motifs_of(game)


class AnswerCard(QWidget):
    """It takes the focus, so that Tab scrolls to it and a screen reader speaks it."""

    def __init__(self, question: str, theme: Theme, *pictures: QWidget) -> None:
        super().__init__()
        self._theme = theme
        self.answer, self.detail = label(role="heading", wrap=True), label(wrap=True)
        self.setAccessibleName(question)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 14, 18, 14)
        column.setSpacing(4)
        for words in (label(question, "quiet"), self.answer, self.detail):
            column.addWidget(words)
        column.addStretch()
        column.addSpacing(6)
        for picture in pictures:
            column.addWidget(picture)

    def say(self, answer: str, detail: str, pictured: str = "") -> None:
        """`pictured` is what the card's picture shows, for one who cannot see it."""
        self.answer.setText(answer)
        self.detail.setText(detail)
        self.setAccessibleDescription(f"{answer} {detail} {pictured}".strip())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), self._theme, focused=self.hasFocus())


class HabitRow(QWidget):
    def __init__(self, panel: "ProgressPanel", theme: Theme) -> None:
        super().__init__()
        self._habit: Habit | None = None
        self._panel = panel
        self.title, self.price = label(wrap=True), label(role="quiet")
        self.title.setStyleSheet("font-weight: 600;")
        self.tip = label(role="quiet", wrap=True)
        self.price.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._share = Share(theme)
        self.example = button(_("Your example"), self._show_example)
        self.lesson = button(_("Lesson"), lambda: self._practise(is_lesson=True))
        self.puzzles = button(_("Puzzles"), lambda: self._practise(is_lesson=False))
        self.buttons = (self.example, self.lesson, self.puzzles)

        self.box = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self.box.setContentsMargins(0, 8, 0, 8)
        self.box.addLayout(words := QVBoxLayout(), 1)
        words.setSpacing(5)
        words.addWidget(self.title)
        words.addLayout(measure := QHBoxLayout())
        measure.setSpacing(12)
        measure.addWidget(self._share, 1)
        measure.addWidget(self.price)
        words.addWidget(self.tip)
        self.box.addLayout(ways := QHBoxLayout())
        ways.setSpacing(6)
        for way in self.buttons:
            ways.addWidget(way)
        ways.addStretch()
        # Every row keeps room for all three buttons, so that the bars share one scale.
        self._ways_room = QWidget()
        ways.addWidget(self._ways_room)

    def show_habit(self, habit: Habit, highest_cost: float) -> None:
        self._habit, game = habit, habit.example.game
        self.title.setText(habit.title)
        self.price.setText(habit.price())
        self.tip.setText(game.teaching().tips[habit.motif])
        self.price.setMinimumWidth(self.price.fontMetrics().averageCharWidth() * _PRICE_LETTERS)
        self._share.show_share(habit.cost / highest_cost)
        has_lesson, has_puzzles = _has_lesson_and_puzzles(game, habit.motif)
        self.lesson.setVisible(has_lesson)
        self.puzzles.setVisible(has_puzzles)
        absent = (way for way in self.buttons if way.isHidden())
        self._ways_room.setFixedWidth(sum(way.sizeHint().width() + 6 for way in absent))
        for way in self.buttons:
            way.setAccessibleName(f"{way.text()}: {habit.title}")
        self.example.setAccessibleDescription(f"{habit.price()}. {self.tip.text()}")

    def _show_example(self) -> None:
        if self._habit:
            self._panel.example_requested.emit(self._habit.example, self._habit.move)

    def _practise(self, *, is_lesson: bool) -> None:
        signal = self._panel.lesson_requested if is_lesson else self._panel.puzzles_requested
        if self._habit:
            signal.emit(self._habit.example.game, self._habit.motif)


class ProgressPanel(QWidget):
    example_requested = Signal(object, int)
    """This carries a `Reviewed` game, and the number of one of its moves."""
    lesson_requested = Signal(object, object)
    puzzles_requested = Signal(object, object)
    """Each carries a `Game` and one of its `Motif`s."""

    def __init__(self, context: Context) -> None:
        """The panel refreshes itself as background reviews finish, and the focus stays put."""
        super().__init__()
        self._context, theme = context, context.style.theme
        self._game: AnyGame | None = None
        self._among = EVERY_GAME
        self.title = label(role="heading")
        self.coverage = label(role="quiet", wrap=True)
        self.review_all = button(_("Review &earlier games"), self._review_all)
        self.trend = TrendPicture(theme)
        self.wins = Bars(_("Wins and losses"), theme)
        self.rows = [HabitRow(self, theme) for _place in range(MOST_HABITS)]
        self.skill = AnswerCard(_("Am I getting better?"), theme, self.trend)
        self.luck = AnswerCard(_("Was I unlucky?"), theme, self.wins)
        self.habits = AnswerCard(_("What should I work on?"), theme, *self.rows)
        context.reviewed.connect(self._refresh)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 8, 0, 8)
        column.setSpacing(GAP)
        column.addLayout(heading := QHBoxLayout())
        heading.addLayout(words := QVBoxLayout(), 1)
        words.setSpacing(2)
        words.addWidget(self.title)
        words.addWidget(self.coverage)
        heading.addWidget(self.review_all)
        self._pair = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._pair.addWidget(self.skill)
        self._pair.addWidget(self.luck)
        column.addLayout(self._pair)
        column.addWidget(self.habits)
        self._arrange()

    @property
    def tab_stops(self) -> list[QWidget]:
        ways = (way for row in self.rows for way in row.buttons)
        return [self.review_all, self.skill, self.luck, self.habits, *ways]

    def turn_to(self, game: AnyGame | None, among: Selection) -> None:
        """The panel hides if there is no game, or if no move can change the game's result."""
        self._game, self._among = game if game and game.has_choices else None, among
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and isinstance(focused, QPushButton):
            focused.click()
        else:
            event.ignore()

    def _arrange(self) -> None:
        is_wide, ways = self.width() >= _SIDE_BY_SIDE, QBoxLayout.Direction
        for box in (self._pair, *(row.box for row in self.rows)):
            box.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        for row in self.rows:
            row.box.setSpacing(32 if is_wide else 8)
        self._pair.setStretch(0, 3 * is_wide)
        self._pair.setStretch(1, 2 * is_wide)

    def _review_all(self) -> None:
        self._context.reviewer.wake(self._context.profile, ALL)
        self._refresh()

    def _refresh(self) -> None:
        game, profile = self._game, self._context.profile
        self.setHidden(game is None)
        if game is None:
            return
        progress = progress_in(profile, game, self._among)
        is_busy = self._context.reviewer.is_busy
        options = game.name_options(progress.options) if progress.options else ""
        self.title.setText(joined(_("Progress in {game}").format(game=game.name), options))
        self.coverage.setText(_coverage(progress, is_busy=is_busy))
        self.review_all.setVisible(not is_busy and profile.practice.unreviewed(ALL) is not None)

        self.trend.show_skill(progress.skill)
        latest = self.trend.accessibleDescription() if progress.skill.accuracies else ""
        self.skill.say(*progress.skill.words(), latest)
        self.luck.setVisible(progress.luck is not None)
        if progress.luck:
            self.wins.show_bars(_bars(progress.luck))
            self.luck.say(*progress.luck.words(), self.wins.accessibleDescription())
        self.habits.say(*progress.habits.words())
        habits = progress.habits.costliest
        for place, row in enumerate(self.rows):
            row.setVisible(place < len(habits))
            if place < len(habits):
                row.show_habit(habits[place], habits[0].cost)


def _coverage(progress: Progress, *, is_busy: bool) -> str:
    sentences = [_("Accuracy is the percentage that you kept of what the deal offered.")]
    if count := progress.assisted:
        words = ngettext(
            "In the answers below, {count} assisted game counts only towards your habits.",
            "In the answers below, {count} assisted games count only towards your habits.",
            count,
        )
        sentences.append(words.format(count=count))
    if is_busy:
        sentences.append(_("The coach is reviewing more games."))
    return " ".join(sentences)


def _bars(luck: Luck) -> list[Bar]:
    if not luck.played:
        return []
    return [
        Bar(_("Wins offered"), luck.offered, True, min(luck.margin, luck.played - luck.offered)),
        Bar(_("Won"), luck.won, True),
        *(Bar(name, luck.losses[loss]) for loss, name in _LOSS_NAMES.items()),
    ]
