"""The four cards of the Practice page. Each gives `choose` the sitting that the player asks for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from parlour.catalog import AnyGame
from parlour.core import dates
from parlour.core.course import Lesson
from parlour.core.i18n import _, ngettext
from parlour.puzzles.books import motifs_of, puzzle_of_the_day
from parlour.puzzles.lessons import worked_line
from parlour.session.drill import GRADE_NAMES, own_mistakes
from parlour.session.practice import Course, Listed, Rated, Sitting, next_lesson, rating_of, unrated
from parlour.session.wording import joined
from parlour.window.board.access import announce
from parlour.window.context import Context
from parlour.window.practice.pictures import Miniature, progress_mark
from parlour.window.widgets import button, label, literal

Choose = Callable[[Sitting], object]


class Card(QFrame):
    def __init__(self, context: Context, choose: Choose, title: str, action: str) -> None:
        super().__init__()
        self._context, self._choose = context, choose
        self.setProperty("role", "card")
        self.title, self.words = label(title, "heading"), label(role="quiet", wrap=True)
        self.action = button(action, self.begin)
        self.column = QVBoxLayout(self)
        self.column.addWidget(self.title)
        self.column.addWidget(self.words)

    def begin(self) -> None:
        raise NotImplementedError

    def say(self, words: str) -> None:
        self.words.setText(words)
        self.action.setAccessibleDescription(f"{self.title.text()}. {words}")

    def zoom(self, zoom: float) -> None:
        self.column.setContentsMargins(*(round(each * zoom) for each in (18, 14, 18, 16)))
        self.column.setSpacing(round(8 * zoom))


class CourseCard(Card):
    def __init__(self, context: Context, choose: Choose) -> None:
        super().__init__(context, choose, _("Course"), "")
        self.action.setProperty("primary", True)
        self._picture, self._coming = Miniature(context, 0.72), label(role="quiet", wrap=True)
        self.preview = QWidget()
        """This pictures the next lesson, and gives its words."""
        right = QVBoxLayout(self.preview)
        right.setContentsMargins(0, 4, 0, 0)
        right.setSpacing(10)
        right.addWidget(self._picture, 100)
        right.addWidget(self._coming)
        right.addStretch(1)
        self.rows: list[QPushButton] = []
        self._list = QVBoxLayout()
        self._list.setSpacing(0)
        self._icon_size = QSize()
        left = QVBoxLayout()
        left.addLayout(self._list)
        left.addStretch(1)
        left.addWidget(self.action, 0, Qt.AlignmentFlag.AlignLeft)
        self.column.addLayout(body := QHBoxLayout(), 1)
        body.addLayout(left, 1)
        body.addWidget(self.preview, 1)

    def turn_to(self, game: AnyGame) -> None:
        self._game = game
        profile, theme, lessons = (
            self._context.profile,
            self._context.style.theme,
            game.teaching().course,
        )
        finished, coming = profile.learning.finished_lessons(game), next_lesson(profile, game)
        while len(self.rows) < len(lessons):
            self._add_row()
        for place, row in enumerate(self.rows):
            row.setVisible(place < len(lessons))
        for number, (row, lesson) in enumerate(zip(self.rows, lessons, strict=False), 1):
            is_done = lesson.name in finished
            row.setText(" " + literal(lesson.title))
            row.setIcon(progress_mark(theme, is_done, str(number), is_next=lesson is coming))
            words = _("Lesson {number}, finished") if is_done else _("Lesson {number}")
            row.setAccessibleDescription(words.format(number=number))
        done = sum(lesson.name in finished for lesson in lessons)
        words = _("Lessons finished: {done} of {count}.")
        if not game.has_choices:
            words = _("No choice changes how this game ends, so there are only the rules to learn.")
        elif not done:
            words = _("Short lessons take you from the rules to the ideas that matter most.")
        self.title.setText(_("{game} course").format(game=game.name))
        self.say(words.format(done=done, count=len(lessons)))
        action = _("&Continue the course") if done else _("Take the &course")
        self.action.setText(action if coming else _("Take the &course again"))
        self._picture.present(worked_line(game, coming or lessons[-1]).record)
        self._coming.setText((coming or lessons[-1]).words)

    def begin(self, lesson: Lesson | None = None) -> None:
        self._choose(Course(self._context.profile, self._game, lesson))

    def zoom(self, zoom: float) -> None:
        super().zoom(zoom)
        self._icon_size = QSize(28, 28) * zoom
        for row in self.rows:
            row.setIconSize(self._icon_size)

    def _add_row(self) -> None:
        row = button("", partial(self._begin_at, len(self.rows)))
        row.setFlat(True)
        row.setProperty("role", "lesson")
        row.setIconSize(self._icon_size)
        self._list.addWidget(row)
        self.setTabOrder(self.rows[-1] if self.rows else self.action, row)
        self.rows.append(row)

    def _begin_at(self, place: int) -> None:
        self.begin(self._game.teaching().course[place])


class PuzzlesCard(Card):
    def __init__(self, context: Context, choose: Choose) -> None:
        super().__init__(context, choose, _("Puzzles"), _("Solve &puzzles"))
        self.rating = label(role="figure")
        self.motifs = QComboBox()
        self.motifs.setAccessibleName(_("Kind of puzzle"))
        self.motifs.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.motifs.setMaxVisibleItems(16)
        self.motifs.textActivated.connect(partial(announce, self.motifs))
        self.column.insertLayout(0, heading := QHBoxLayout())
        heading.addWidget(self.title, 1)
        heading.addWidget(label(_("Your rating"), "quiet"))
        heading.addWidget(self.rating)
        self.column.addLayout(row := QHBoxLayout())
        row.addWidget(self.action)
        row.addWidget(self.motifs, 1)
        self._game: AnyGame | None = None

    def turn_to(self, game: AnyGame) -> None:
        self.setVisible(game.has_choices)
        profile = self._context.profile
        if game is not self._game:
            self._game = game
            self.motifs.clear()
            self.motifs.addItems([_("Of every kind"), *(each.title for each in motifs_of(game))])
        self.rating.setText(f"{rating_of(profile, game).value:.0f}")
        self.rating.setAccessibleName(_("Your rating: {rating}").format(rating=self.rating.text()))
        solved = sum(name.startswith(f"{game.id}-") for name in profile.practice.solved())
        count = ngettext(
            "You have solved {count} puzzle, counting lessons.",
            "You have solved {count} puzzles, counting lessons.",
            solved,
        )
        words = _("Each one suits your rating, which rises when you solve it at the first try.")
        self.say(f"{words} {count.format(count=solved)}" if solved else words)
        self.action.setAccessibleDescription(f"{self.rating.accessibleName()}. {self.words.text()}")

    def begin(self) -> None:
        assert self._game
        motif = (None, *motifs_of(self._game))[self.motifs.currentIndex()]
        self._choose(Rated(self._context.profile, self._context.coach, self._game, motif))


class MistakesCard(Card):
    def __init__(self, context: Context, choose: Choose) -> None:
        super().__init__(context, choose, _("Your own mistakes"), _("&Try them again"))
        self.action.setProperty("primary", True)
        self.column.addStretch(1)
        self.column.addWidget(self.action, 0, Qt.AlignmentFlag.AlignLeft)

    def refresh(self) -> None:
        due = self._context.profile.practice.count_due(dates.today())
        words = ngettext(
            "{count} is waiting to be tried again.", "{count} are waiting to be tried again.", due
        )
        if not due:
            words = _("None is waiting. Each clear mistake in a finished game comes back here.")
        if self._context.reviewer.is_busy:
            words += " " + _("The coach is still going through your games.")
        self.say(words.format(count=due))
        self.action.setEnabled(bool(due))

    def begin(self) -> None:
        exercises = own_mistakes(self._context.profile.practice, dates.today())
        self._choose(Listed(_("From your own game"), exercises))
        self.refresh()  # A damaged puzzle may have been set aside.


class DailyCard(Card):
    def __init__(self, context: Context, choose: Choose) -> None:
        super().__init__(context, choose, _("Puzzle of the day"), _("&Solve it"))
        self.picture = Miniature(context, 1.3)
        self.column.addWidget(self.picture, 100)
        self.column.addStretch(1)
        self.column.addWidget(self.action, 0, Qt.AlignmentFlag.AlignLeft)

    def refresh(self) -> None:
        puzzle = puzzle_of_the_day(dates.today())
        solved = _("Done") if puzzle.id in self._context.profile.practice.solved() else ""
        self.say(joined(puzzle.record.game.name, GRADE_NAMES[puzzle.grade], solved))
        self.picture.present(puzzle.record)

    def begin(self) -> None:
        exercise = unrated(self._context.profile, puzzle_of_the_day(dates.today()))
        self._choose(Listed(self.title.text(), [exercise]))
