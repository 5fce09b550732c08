"""The panel on which a game ends. It leaves the position in view."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QPushButton, QVBoxLayout

from parlour.core.speech import in_words
from parlour.window.board.access import announce
from parlour.window.game_screen.bars import Bar
from parlour.window.widgets import button, label

_ONE_ROW_FROM = 1000
GRACE_MILLISECONDS = 400


class Offer(NamedTuple):
    text: str
    run: Callable[[], object]


class EndPanel(Bar):
    def __init__(self) -> None:
        super().__init__()
        self.headline = label(role="heading", wrap=True)
        self.detail = label(role="quiet", wrap=True)
        self.coaching = label(wrap=True)
        self.buttons: list[QPushButton] = []
        self._default = -1
        self._shown_for = QElapsedTimer()
        self._offers = QHBoxLayout()
        words = QVBoxLayout()
        words.setSpacing(2)
        words.addWidget(self.headline)
        words.addWidget(self.detail)
        words.addWidget(self.coaching)
        self.row.setContentsMargins(16, 10, 16, 10)
        self.row.addLayout(words, 1)
        self.row.addLayout(self._offers)
        self.hide()

    def present(
        self,
        headline: str,
        detail: str,
        offers: Sequence[Offer],
        coaching: str = "",
        default: Callable[[], object] | None = None,
    ) -> None:
        """Enter takes the offer that runs `default`, or else the last one."""
        self.coaching.setText(coaching)
        self.coaching.setVisible(bool(coaching))
        self.headline.setText(headline)
        self.setAccessibleName(in_words(headline))
        self.detail.setText(detail)
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self._default = next((n for n, each in enumerate(offers) if each.run == default), -1)
        self.buttons = [button(*each, primary=each is offers[self._default]) for each in offers]
        for each in self.buttons:
            self._offers.addWidget(each)
        self.show()
        self._shown_for.start()
        self.setFocus()
        announce(self, f"{headline}. {detail}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The panel holds the focus itself at first: on a button, one more Space or Enter that
        # was meant for the game would sweep the result away.
        key = event.key()
        meant = self._shown_for.hasExpired(GRACE_MILLISECONDS) and not event.isAutoRepeat()
        if meant and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.buttons[self._default].click()
        elif meant and key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.hasFocus():
            before_default = max(len(self.buttons) - 2, 0)
            self.buttons[before_default if key == Qt.Key.Key_Left else 0].setFocus()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= _ONE_ROW_FROM
        directions = QBoxLayout.Direction
        self.row.setDirection(directions.LeftToRight if wide else directions.TopToBottom)
