"""Draws a picker. Its targets stay the size of a finger, so a small window takes two touches."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from parlour.core.card_editor import FACE_DOWN
from parlour.core.cards import KING, RANK_LETTERS, SUIT_LETTERS, Suit, spoken_rank
from parlour.core.editor import UNKNOWN, Offer
from parlour.core.i18n import _, capitalised
from parlour.core.positions import EMPTY
from parlour.session.picker import CARDS, Picker
from parlour.window.art.inks import inks_for, paper_and_edge
from parlour.window.art.looks import paint_look
from parlour.window.art.paths import fill, placed
from parlour.window.art.ranks import rank_path
from parlour.window.art.suits import paint_suit
from parlour.window.board.access import announce
from parlour.window.board.keys import name_of
from parlour.window.game_screen.coach_bar import finger_button
from parlour.window.review.layout import SidePanel
from parlour.window.theme import BLACK, Style, mix
from parlour.window.touch import FINGER
from parlour.window.widgets import FittedLabel, label, set_role

_LARGEST = 76
_GAP = 2
"""A key is drawn this far inside its target."""


class Key(QAbstractButton):
    """This shows a card, a rank or a suit, or else an offer's picture over what is typed for it."""

    def __init__(self, parent: QWidget, style: Style, name: str, run: Callable[[], object]) -> None:
        super().__init__(parent)
        self.rank: int | None = None
        self.suit: Suit | None = None
        self.offer: Offer | None = None
        self.is_lit = False
        self._style = style
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: run())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._style.theme, QRectF(self.rect()).adjusted(_GAP, _GAP, -_GAP, -_GAP)
        ground, edge = paper_and_edge(self._style)
        if self.offer:
            ground, edge = BLACK if theme.flat else "#161a21", theme.line
        if not self.isEnabled():
            ground, edge = theme.window, mix(theme.window, theme.line, 1 if theme.flat else 0.6)
        elif self.is_lit or self.isDown() or self.underMouse():
            share = 0.55 if self.is_lit or self.isDown() else 0.2
            ground, edge = mix(ground, theme.accent, share), theme.accent
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(edge))
            painter.setBrush(QColor(ground))
            radius = 0 if theme.retro else 6
            painter.drawRoundedRect(box, radius, radius)
            if self.offer:
                self._paint_offer(painter, box, self.offer)
            else:
                self._paint_index(painter, box)

    def _paint_index(self, painter: QPainter, box: QRectF) -> None:
        theme = self._style.theme
        inks = inks_for(Suit.SPADES if self.suit is None else self.suit, self._style)
        ink = inks.suit if self.isEnabled() else mix(theme.window, theme.quiet_text, 0.35)
        is_whole = self.rank is not None and self.suit is not None
        height = min(box.height() * 0.44, box.width() * (0.34 if is_whole else 0.5))
        rank = rank_path(self.rank, height, height * 1.1) if self.rank else None
        before = rank.boundingRect().width() + height * 0.14 * is_whole if rank else 0
        sign = 0 if self.suit is None else height * (1 if is_whole else 1.3)
        left, middle = box.center().x() - (before + sign) / 2, box.center().y()
        if rank:
            with placed(painter, left, middle - rank.boundingRect().center().y(), 1):
                fill(painter, rank, ink)
        if self.suit is not None:
            paint_suit(painter, self.suit, left + before + sign / 2, middle, sign, ink, inks.hollow)

    def _paint_offer(self, painter: QPainter, box: QRectF, offer: Offer) -> None:
        caption = max(11, box.height() * 0.2)
        side = int(min((box.width() - 10) / len(offer.looks), box.height() - caption - 9))
        left = box.center().x() - side * len(offer.looks) / 2
        top = box.top() + (box.height() - caption - side) / 2
        for count, look in enumerate(offer.looks):
            with placed(painter, left + count * side, top, 1):
                paint_look(look, painter, QSizeF(side, side), self._style)
        painter.setFont(self._style.font(caption * 0.82, bold=True))
        painter.setPen(QColor("#b9c0cc"))
        below = box.adjusted(0, box.height() - caption - 2, 0, -2)
        painter.drawText(below, Qt.AlignmentFlag.AlignCenter, self.text())


class Keypad(QWidget):
    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style
        self._picker: Picker | None = None
        self.cards: dict[str, Key] = {}
        self.ranks: dict[str, Key] = {}
        self.suits: dict[str, Key] = {}
        self.pictures: dict[str, Key] = {}
        for suit, suit_letter in zip(Suit, SUIT_LETTERS, strict=True):
            self.suits[suit_letter] = self._key(suit_letter, suit.spoken, None, suit)
            for rank, letter in enumerate(RANK_LETTERS, 1):
                keys = letter + suit_letter
                self.cards[keys] = self._key(keys, CARDS[keys].spoken, rank, suit)
        for rank, letter in enumerate(RANK_LETTERS, 1):
            self.ranks[letter] = self._key(letter, spoken_rank(rank), rank, None)

    def present(self, picker: Picker) -> None:
        self._picker, offers = picker, picker.offers
        for keys, key in self.cards.items():
            key.setEnabled(keys in offers)
        for letter, key in self.ranks.items():
            key.setEnabled(any(letter + suit in offers for suit in SUIT_LETTERS))
        for letter, key in self.suits.items():
            key.setEnabled(picker.typed + letter in offers)
        for keys, key in (*self.cards.items(), *self.ranks.items()):
            key.is_lit = keys[0] == picker.typed
        pictured = {k: each for k, each in offers.items() if k not in CARDS and not is_worded(each)}
        if pictured != {keys: key.offer for keys, key in self.pictures.items()}:
            self._picture(pictured)
        self._arrange()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _key(self, keys: str, name: str, rank: int | None, suit: Suit | None) -> Key:
        key = Key(self, self._style, name, partial(self._press, keys))
        key.rank, key.suit = rank, suit
        key.hide()
        return key

    def _picture(self, offers: dict[str, Offer]) -> None:
        for key in self.pictures.values():
            key.hide()
            key.deleteLater()
        self.pictures = {keys: self._key(keys, o.name, None, None) for keys, o in offers.items()}
        for keys, key in self.pictures.items():
            key.offer = offers[keys]
            key.setText(keys)

    def _press(self, keys: str) -> None:
        if self._picker and keys in self._picker.offers:
            self._picker.choose(keys)
        elif self._picker:
            self._picker.type(keys)

    def _arrange(self) -> None:
        if self._picker is None:
            return
        width, height = self.width(), self.height()
        cards, ranks, suits = (list(each.values()) for each in (self.cards, self.ranks, self.suits))
        rows: list[Sequence[Key | None]]
        if pictures := list(self.pictures.values()):
            rows = max((_wrapped(pictures, n) for n in (3, 6, 12)), key=self._target_size)
        elif not self._picker.has_cards:
            rows = []
        elif width >= KING * FINGER and height >= len(Suit) * FINGER:
            rows = _wrapped(cards, KING)
        elif height >= KING * (FINGER - 4):  # These keys make up in width what they lack in height.
            rows = [cards[rank::KING] for rank in range(KING)]
        else:
            rows = [*max((_wrapped(ranks, n) for n in (4, 5, 7)), key=self._size_with_suits), suits]
        shown = {key for row in rows for key in row}
        pitch = min(height // max(len(rows), 1), _LARGEST + 20 * bool(pictures))
        for number, row in enumerate(rows):
            for column, key in enumerate(row):
                left, right = (width * n // len(row) for n in (column, column + 1))
                if key:
                    key.setGeometry(QRect(left, number * pitch, right - left, pitch))
        for key in (*cards, *ranks, *suits, *pictures):
            key.setVisible(key in shown)

    def _target_size(self, rows: Sequence[Sequence[object]]) -> float:
        return min(self.width() / len(rows[0]), self.height() / len(rows))

    def _size_with_suits(self, rows: Sequence[Sequence[object]]) -> float:
        return self._target_size([*rows, ()])


def _wrapped(keys: Sequence[Key], across: int) -> list[Sequence[Key | None]]:
    padded = [*keys, *[None] * across]
    return [padded[n * across : (n + 1) * across] for n in range(math.ceil(len(keys) / across))]


def is_worded(offer: Offer) -> bool:
    """Says whether the offer is shown as a button with words, and not as a picture."""
    return offer.value in (UNKNOWN, EMPTY)


class PickerPanel(QWidget, SidePanel):
    height_below = 290

    def __init__(self, style: Style, before: Sequence[QPushButton] = ()) -> None:
        """The page's own buttons come `before` one for any offer that has no picture."""
        super().__init__()
        self.picker: Picker | None = None
        self.question = FittedLabel("heading")
        self.question.setFixedHeight(30)
        self.echo = label(role="heading")
        self.keypad = Keypad(style)
        self.excuse = label(role="quiet", wrap=True)
        """This says why the keypad is empty."""
        self.excuse.setContentsMargins(_GAP, 0, _GAP, 0)
        self.worded = finger_button("", self._choose_worded)
        top, bottom, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.setContentsMargins(_GAP, 0, _GAP, 0)
        top.addWidget(self.question, 1)
        top.addWidget(self.echo)
        bottom.setSpacing(4)
        bottom.setContentsMargins(_GAP, 0, _GAP, 0)
        for each in (*before, self.worded):
            each.setStyleSheet("padding-left: 2px; padding-right: 2px; font-size: 13px")
            bottom.addWidget(each, 1)
        # This lies where Play it was, so that a second click there does no harm.
        self._tip = label(role="quiet", centred=True)
        self._has_tip = len(before) == 1
        bottom.addWidget(self._tip, 1)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(top)
        column.addWidget(self.excuse)
        column.addWidget(self.keypad, 1)
        column.addLayout(bottom)

    def present(self, picker: Picker) -> None:
        if picker is not self.picker:
            self.picker = picker
            picker.changed.connect(self._follow_typing)
        self.question.setText(picker.complaint or picker.question)
        set_role(self.question, "warning" if picker.complaint else "heading")
        self.echo.setText(picker.echo)
        self.keypad.present(picker)
        self.excuse.setText("" if picker.offers else picker.instructions)
        self.excuse.setVisible(not picker.offers)
        offer = next(filter(is_worded, picker.offers.values()), None)
        self.worded.setVisible(offer is not None)
        self._tip.setVisible(self._has_tip and offer is None)
        self._tip.setText(_("or type it: QH") if picker.has_cards else _("or type its keys"))
        if offer:
            self.worded.setText(_("+ Face down") if offer == FACE_DOWN else capitalised(offer.name))
            self.worded.setAccessibleName(offer.name)

    def take_key(self, event: QKeyEvent) -> bool:
        """Says whether the key was part of an answer."""
        if self.picker is None or not (name := name_of(event)):
            return False
        if name in ("Backspace", "Esc"):
            return self.picker.erase()
        return event.isAutoRepeat() or (len(name) == 1 and self.picker.type(name))

    def _follow_typing(self) -> None:
        assert self.picker
        self.present(self.picker)
        announce(self, self.picker.complaint)

    def _choose_worded(self) -> None:
        assert self.picker
        self.picker.choose(next(k for k, each in self.picker.offers.items() if is_worded(each)))
