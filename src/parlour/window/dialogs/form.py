"""A form built from declarations of settings."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from parlour.core.settings import AnySetting, Choice, Number, Preferences, Setting, Text, Toggle
from parlour.window import touch
from parlour.window.widgets import label, literal

_FIELD_WIDTH = 190
_NUMBER_WIDTH = 90


class SettingsForm(QWidget):
    changed = Signal(object)
    """This carries the new `Preferences`."""

    def __init__(self, settings: Iterable[AnySetting], preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        """The preferences that the form was given, with the player's changes."""
        self.fields: dict[str, QWidget] = {}
        """Maps each setting's key to its widget."""
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        for setting in settings:
            field = self.fields[setting.key] = self._field(setting)
            field.setAccessibleName(setting.label)
            row = QHBoxLayout()
            row.setSpacing(12)
            if not isinstance(setting, Toggle):
                row.addWidget(label(setting.label, wrap=True), 1)
                steppers = 2 * touch.FINGER * touch.is_used()
                width = _NUMBER_WIDTH + steppers if isinstance(setting, Number) else _FIELD_WIDTH
                field.setMinimumWidth(width)
            row.addWidget(field)
            column.addLayout(row)

    def _field(self, setting: AnySetting) -> QWidget:
        store = partial(self._store, setting)
        match setting:
            case Toggle():
                box = QCheckBox(literal(setting.label))
                box.setChecked(self.preferences[setting])
                box.toggled.connect(store)
                return box
            case Choice():
                values = list(setting.choices)
                combo = QComboBox()
                combo.addItems(list(setting.choices.values()))
                combo.setCurrentIndex(values.index(self.preferences[setting]))
                combo.currentIndexChanged.connect(lambda index: store(values[index]))
                return combo
            case Number():
                spin = QSpinBox()
                spin.setRange(setting.values[0], setting.values[-1])
                spin.setSingleStep(setting.values.step)
                spin.setValue(self.preferences[setting])
                spin.valueChanged.connect(store)
                spin.editingFinished.connect(lambda: spin.setValue(self.preferences[setting]))
                return spin
            case Text():
                line = QLineEdit(self.preferences[setting])
                line.textChanged.connect(store)
                return line
        raise TypeError(f"a form has no field for {type(setting).__name__}")

    def _store(self, setting: Setting[Any], value: object) -> None:
        if setting.accepts(value):
            self.preferences = self.preferences.with_value(setting, value)
            self.changed.emit(self.preferences)
