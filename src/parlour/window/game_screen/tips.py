"""A tip is said once, in a bar that the player need not answer."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QPushButton

from parlour.core.i18n import _
from parlour.core.settings import Toggle
from parlour.window.board.access import announce
from parlour.window.context import Context
from parlour.window.game_screen.bars import Bar
from parlour.window.widgets import button, label

_NEWS = _(
    "New in Parlour 2: in hints and reviews, Show why plays the coach’s plan on the table. "
    "Practice has a course and rated puzzles, and the analysis board advises on any position. "
    "Accuracy is on a new scale, so expect lower figures."
)
_HAS_NEWS = Toggle("has-news", "", False)
"""The upgrade to format 3 of the data file sets this for each player who was in it."""
_ONE_ROW_FROM = 1000


class TipBar(Bar):
    def __init__(self) -> None:
        super().__init__()
        self.words = label(wrap=True)
        self.buttons: list[QPushButton] = []
        self._choices, self._offers, buttons = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        buttons.addLayout(self._choices)
        buttons.addSpacing(24)
        buttons.addStretch()
        buttons.addLayout(self._offers)
        self.row.setContentsMargins(14, 5, 8, 5)
        self.row.addWidget(self.words, 1)
        self.row.addLayout(buttons)
        self.hide()

    def offer(self, text: str, run: Callable[[], object] = lambda: None) -> QPushButton:
        """Makes a button that closes the bar."""

        def take() -> None:
            self.hide()
            run()

        return button(text, take)

    def present(
        self, words: str, offers: Sequence[QPushButton], choices: Sequence[QPushButton] = ()
    ) -> None:
        """The choices stand apart from the offers, and leave the bar open."""
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.words.setText(words)
        self.setMinimumHeight(0)
        self.buttons = [*choices, *offers]
        for each in self.buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys to the game.
            (self._choices if each in choices else self._offers).addWidget(each)
        self.show()
        announce(self, words)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.setMinimumHeight(0)
        is_wide = self.width() >= _ONE_ROW_FROM or len(self.buttons) == 1
        directions = QBoxLayout.Direction
        self.row.setDirection(directions.LeftToRight if is_wide else directions.TopToBottom)


def tell_news(bar: TipBar, context: Context) -> None:
    if context.preferences[_HAS_NEWS]:
        context.keep(_HAS_NEWS, False)
        bar.present(_NEWS, [bar.offer(_("OK"))])
