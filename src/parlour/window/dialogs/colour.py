"""Choosing any colour. Qt's own dialog suits neither a small screen nor a finger."""

from PySide6.QtCore import QRegularExpression, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QRegularExpressionValidator
from PySide6.QtWidgets import QFormLayout, QFrame, QHBoxLayout, QLineEdit, QSlider, QWidget

from parlour.core.i18n import _
from parlour.window.dialogs.base import Dialog
from parlour.window.widgets import button, label

_PARTS = ((_("Hue"), 359), (_("Saturation"), 255), (_("Lightness"), 255))


class ColourDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, colour: str) -> None:
        super().__init__(parent, title)
        self.colour = colour
        self.code = QLineEdit(colour)
        self.code.setAccessibleName(_("Code"))
        self.code.setValidator(
            QRegularExpressionValidator(QRegularExpression("#?[0-9a-fA-F]{6}"), self)
        )
        self.code.textEdited.connect(self._follow_code)
        self._sample = QFrame()
        self._sample.setFixedWidth(96)
        self.sliders: list[QSlider] = []
        form = QFormLayout()
        for name, most in _PARTS:
            slider = QSlider(Qt.Orientation.Horizontal)
            slider.setMaximum(most)
            slider.setAccessibleName(name)
            slider.valueChanged.connect(self._follow_sliders)
            self.sliders.append(slider)
            form.addRow(name, slider)
        form.addRow(_("Code"), self.code)
        self.body.addWidget(label(title, "heading"))
        self.body.addLayout(row := QHBoxLayout())
        row.setSpacing(16)
        row.addLayout(form, 1)
        row.addWidget(self._sample)
        self.add_buttons(
            button(_("Cancel"), self.reject), button(_("OK"), self.accept, primary=True)
        )
        self.wanted = QSize(480, 0)
        self._follow_code()

    def _follow_code(self) -> None:
        if not self.code.hasAcceptableInput():
            return
        colour = QColor("#" + self.code.text().removeprefix("#"))
        values = (colour.hslHue(), colour.hslSaturation(), colour.lightness())
        for slider, value in zip(self.sliders, values, strict=True):
            with QSignalBlocker(slider):
                slider.setValue(value)
        self._show(colour)

    def _follow_sliders(self) -> None:
        hue, saturation, lightness = (slider.value() for slider in self.sliders)
        self._show(QColor.fromHsl(hue, saturation, lightness))
        self.code.setText(self.colour)

    def _show(self, colour: QColor) -> None:
        self.colour = colour.name()
        self._sample.setStyleSheet(f"background: {self.colour}; border: 1px solid gray")
