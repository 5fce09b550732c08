"""The strips above and below a puzzle's table: its goal, and what else it lets the player see."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSizePolicy, QWidget

from parlour.core.cards import Cards
from parlour.core.i18n import _
from parlour.core.layout import face_up
from parlour.core.scene import CARD_ASPECT, Rect, Scene
from parlour.core.speech import in_words
from parlour.goals.goal import Extra
from parlour.session.wording import joined
from parlour.window.board.animator import Animator, Motion
from parlour.window.board.painting import paint_poses
from parlour.window.board.pixmaps import Pixmaps
from parlour.window.game_screen.bars import Bar
from parlour.window.theme import Style, legible, mix
from parlour.window.widgets import FittedLabel, label

_CARD_PITCH = 0.72
_CARD_SHOWN = 0.42
"""This share of a card's width shows above the strip's foot, which is enough for its index."""


def zoom_for(size: QSize) -> float:
    """Says how much larger than usual words and strips should be, in a window of this size."""
    return min(max(min(size.width() / 1280, size.height() / 800), 0.8), 2.5)


class GoalStrip(Bar):
    def __init__(self, style: Style, words: str) -> None:
        super().__init__()
        self._theme = style.theme
        self.words = FittedLabel("heading")
        self.words.setText(words)
        self.words.setAccessibleName(in_words(words))
        self.moves, self.rating, self.change = label(), label(), label()
        self.row.addWidget(self.words, 1)
        self._figures, rating = QBoxLayout(QBoxLayout.Direction.LeftToRight), QHBoxLayout()
        self.row.addLayout(self._figures)
        self._figures.addWidget(self.moves, 0, Qt.AlignmentFlag.AlignRight)
        self._figures.addLayout(rating)
        rating.setSpacing(6)
        for each in (self.rating, self.change):
            rating.addWidget(each)
        self.show_moves(0, None)
        self.show_rating(None, 0)

    @property
    def spoken_rating(self) -> str:
        return self.change.accessibleName()

    def show_moves(self, made: int, par: int | None, progress: str = "") -> None:
        moves = _("Moves: {made} of {par}").format(made=made, par=par) if par else ""
        self.moves.setText(joined(progress, moves))
        self.moves.setVisible(bool(par or progress))

    def show_rating(self, rating: int | None, change: int) -> None:
        self.rating.setText(_("Your rating: {rating}").format(rating=rating))
        self.rating.setVisible(rating is not None)
        self.change.setText(f"{change:+}".replace("-", "\N{MINUS SIGN}"))
        self.change.setVisible(bool(change))
        colour = self._theme.good if change > 0 else self._theme.warning
        self.change.setStyleSheet(f"color: {colour}; font-weight: 600")
        words = (
            _("Your rating rises by {change}, to {rating}.")
            if change > 0
            else _("Your rating falls by {change}, to {rating}.")
        )
        self.change.setAccessibleName(
            words.format(change=abs(change), rating=rating) * bool(change)
        )

    def zoom(self, zoom: float, *, is_in_bar: bool) -> None:
        """In the tool bar, the figures stand one above the other."""
        ways = QBoxLayout.Direction
        self._figures.setDirection(ways.TopToBottom if is_in_bar else ways.LeftToRight)
        self._figures.setSpacing(0 if is_in_bar else round(20 * zoom))
        self.row.setContentsMargins(*((0, 0, 6, 0) if is_in_bar else (16, 0, 16, 2)))
        self.setFixedHeight(36 if is_in_bar else round(40 * zoom))
        self.setStyleSheet(f"QLabel {{ font-size: {round(15 * zoom)}px }}")
        self.words.setStyleSheet(f"font-size: {round(20 * zoom)}px; color: {self._theme.accent}")


class ExtraStrip(Bar):
    def __init__(self, style: Style) -> None:
        super().__init__()
        self.caption, self._words = label(), FittedLabel()
        theme = style.theme
        ground = theme.table if theme.flat else mix(theme.table, theme.surface, 0.45)
        ink = legible(theme.text, ground)
        self._colours = f"ExtraStrip {{ background: {ground} }} QLabel {{ color: {ink} }}"
        self.cards = _Cards(style)
        self.row.setContentsMargins(16, 0, 12, 0)
        self.row.setSpacing(10)
        self.row.addWidget(self.caption)
        self.row.addWidget(self.cards, 1)
        self.row.addWidget(self._words, 1)
        self.hide()

    def present(self, extra: Extra | None) -> None:
        """Once the strip has appeared it stays, so that the table keeps still."""
        caption, cards = extra or Extra("")
        self.setAccessibleName(in_words(" ".join((caption, ", ".join(c.label for c in cards)))))
        self.caption.setText(caption)
        self._words.setText(caption)
        self.cards.cards = cards
        self.cards.update()
        for part in (self.caption, self.cards):
            part.setVisible(bool(cards))
        self._words.setVisible(not cards)
        if caption:
            self.show()

    def zoom(self, zoom: float) -> None:
        self.setFixedHeight(round(40 * zoom))
        self.setStyleSheet(f"{self._colours} QLabel {{ font-size: {round(15 * zoom)}px }}")


class _Cards(QWidget):
    """The tops of some cards, as if they stood in a rack."""

    def __init__(self, style: Style) -> None:
        super().__init__()
        self.cards: Cards = ()
        self._style = style
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        top = round(self.height() * 0.14)
        widest = self.width() / (_CARD_PITCH * max(len(self.cards) - 1, 0) + 1.1)
        width = int(min((self.height() - top) / _CARD_SHOWN, widest))
        first = Rect(2, self.height() - round(width * _CARD_SHOWN), width, width * CARD_ASPECT)
        items = (
            face_up(card, first.moved(round(width * _CARD_PITCH) * place, 0))
            for place, card in enumerate(self.cards)
        )
        animator = Animator()
        animator.show(Scene(tuple(items)), Motion.NONE, now=0)
        with QPainter(self) as painter:
            pixmaps = Pixmaps(self._style, self.devicePixelRatioF())
            paint_poses(painter, animator.poses(now=0), pixmaps, {})
