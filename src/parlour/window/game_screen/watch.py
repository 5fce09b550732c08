"""Watching the coach play: the bar with its speed, and the beat that makes each move."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSlider

from parlour.core.i18n import _
from parlour.core.settings import Number
from parlour.window.context import Context
from parlour.window.game_screen.bars import Bar
from parlour.window.widgets import button, label

_PAUSES_MILLISECONDS = (2400, 1500, 900, 450, 200, 40)
SPEED = Number("watch-speed", _("Speed"), 2, range(len(_PAUSES_MILLISECONDS)))


class WatchBar(Bar):
    def __init__(
        self, context: Context, take_over: Callable[[], object], stop: Callable[[], object]
    ) -> None:
        super().__init__()
        self.beat = QTimer(self, singleShot=True)
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setRange(0, SPEED.values[-1])
        self.speed.setPageStep(1)
        self.speed.setAccessibleName(SPEED.label)
        self.speed.setValue(context.preferences[SPEED])
        self.speed.setFixedWidth(110)
        self.speed.valueChanged.connect(lambda value: context.prefer(SPEED, value))
        self.take_over = button(_("Take over"), take_over, primary=True)
        self.row.addSpacing(4)
        self.row.addWidget(label(_("The coach is playing")), 1)
        self.row.addWidget(label(SPEED.label, "quiet"))
        self.row.addWidget(self.speed)
        self.row.addWidget(button(_("Stop"), stop))
        self.row.addWidget(self.take_over)
        self.hide()

    def start_beat(self) -> None:
        self.beat.start(_PAUSES_MILLISECONDS[self.speed.value()])
