"""The set-up and the scoring chart, and the sliding from one screen to another."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QLabel, QSpinBox, QWidget

from parlour.core.i18n import _
from parlour.games.poker.hands import Hand
from parlour.games.poker.settings import SET_UP
from parlour.window.board.still import fan_of_cards
from parlour.window.context import Context
from parlour.window.dialogs.base import Dialog
from parlour.window.dialogs.form import SettingsForm
from parlour.window.theme import Style
from parlour.window.widgets import button, label

_SLIDE_MILLISECONDS = 260
_CHART_COLUMNS = 3
_TICK_BOX_WIDTH = 31


class SetUp(Dialog):
    """The set-up dialog. Each change is saved at once, and a line's number is its shortcut."""

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, _("Set-up"))
        numbered = [replace(each, label=f"{n}   {each.label}") for n, each in enumerate(SET_UP, 1)]
        self.form = SettingsForm(numbered, context.preferences)
        self.form.changed.connect(context.adopt)
        for caption in self.form.findChildren(QLabel):
            caption.setIndent(_TICK_BOX_WIDTH)  # So that all the numbers stand in one column.
        self.add_title(self.windowTitle())
        self.body.addWidget(self.form)
        close = button(_("Close"), self.accept, primary=True)
        self.add_buttons(close)
        self.setFocusProxy(close)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        fields = dict(zip("123456789", self.form.fields.values(), strict=False))
        match fields.get(event.text()):
            case QCheckBox() as box:
                box.toggle()
            case QSpinBox() as spin:
                spin.setWrapping(True)
                spin.stepUp()
            case _:
                super().keyPressEvent(event)


class ScoringChart(Dialog):
    def __init__(self, parent: QWidget, style: Style) -> None:
        super().__init__(parent, _("Scoring chart"))
        area = parent.window().size()
        chart = QGridLayout()
        chart.setHorizontalSpacing(18)
        words = 180 if self.is_short else 270
        card_width = min(area.width() / 15.5, (area.height() - words) / 5.2, 160)
        for place, hand in enumerate(each for each in Hand if each.points):
            row, column = divmod(place, _CHART_COLUMNS)
            picture = QLabel()
            picture.setPixmap(
                fan_of_cards(hand.example, card_width, style, self.devicePixelRatioF())
            )
            picture.setAccessibleName(", ".join(card.spoken for card in hand.example))
            caption = QHBoxLayout()
            caption.addWidget(label(hand.label), 1)
            caption.addWidget(label(str(hand.points), "heading"))
            chart.addLayout(caption, 2 * row, column)
            chart.addWidget(picture, 2 * row + 1, column)
        self.add_title(self.windowTitle())
        self.body.addLayout(chart)
        close = button(_("Close"), self.accept, primary=True)
        note = label(_("Five rows and five columns score. An ace is high or low."), "quiet")
        self.add_buttons(close, left=[note])
        self.setFocusProxy(close)


class DialogPage(QWidget):
    """A page that fills the window, with a dialog in its middle."""

    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self.dialog = dialog
        dialog.setWindowFlags(Qt.WindowType.Widget)
        middle = QGridLayout(self)
        middle.setContentsMargins(0, 0, 0, 0)
        middle.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        middle.addWidget(dialog, 0, 0, Qt.AlignmentFlag.AlignCenter)
        self.setFocusProxy(dialog)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.dialog.updateGeometry()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.dialog.mousePressEvent(event)


class Curtain(QWidget):
    """A picture of the window as it is, which parts to show whatever comes next."""

    def __init__(self, window: QWidget) -> None:
        self._picture = window.grab()
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(window.rect())
        self._parting = QVariantAnimation(self, startValue=0.0, endValue=0.5)
        self._parting.setDuration(_SLIDE_MILLISECONDS)
        self._parting.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._parting.valueChanged.connect(lambda _share: self.update())
        self._parting.finished.connect(self.deleteLater)

    def part(self) -> None:
        self.show()
        self.raise_()
        self._parting.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        gap = self.width() * self._parting.currentValue()
        source = QRectF(0, 0, self._picture.width() / 2, self._picture.height())
        target = QRectF(0, 0, self.width() / 2, self.height())
        with QPainter(self) as painter:
            painter.drawPixmap(target.translated(-gap, 0), self._picture, source)
            painter.drawPixmap(
                target.translated(target.width() + gap, 0),
                self._picture,
                source.translated(source.width(), 0),
            )
