"""Watching the coach play: the bar with its speed, and the beat that asks for each move."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSlider

from parlour.coach.questions import Hint
from parlour.core.i18n import _
from parlour.core.rules import View
from parlour.core.settings import Number
from parlour.search.coach import Advice
from parlour.window.house import House
from parlour.window.room.bars import Bar
from parlour.window.widgets import button, label

_PAUSES_MILLISECONDS = (2400, 1500, 900, 450, 200, 40)
SPEED = Number("watch-speed", _("Speed"), 2, range(len(_PAUSES_MILLISECONDS)))


class WatchBar(Bar):
    advised = Signal(object)
    """The `Advice` that the coach is about to follow."""
    moved = Signal(object)
    failed = Signal(str)

    def __init__(
        self, house: House, take_over: Callable[[], object], stop: Callable[[], object]
    ) -> None:
        super().__init__()
        self._house = house
        self._move: Any = None
        self._beat = QTimer(self, singleShot=True)
        self._beat.timeout.connect(lambda: self.moved.emit(self._move))
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setRange(0, SPEED.values[-1])
        self.speed.setPageStep(1)
        self.speed.setAccessibleName(SPEED.label)
        self.speed.setValue(house.preferences[SPEED])
        self.speed.setFixedWidth(110)
        self.speed.valueChanged.connect(lambda value: house.prefer(SPEED, value))
        self.take_over = button(_("Take over"), take_over, primary=True)
        self.row.addSpacing(4)
        self.row.addWidget(label(_("The coach is playing")), 1)
        self.row.addWidget(label(SPEED.label, "quiet"))
        self.row.addWidget(self.speed)
        self.row.addWidget(button(_("Stop"), stop))
        self.row.addWidget(self.take_over)
        self.hide()

    def think(self, game_id: str, view: View[Any, Any]) -> None:
        self._beat.stop()
        self._house.coach.ask(Hint(game_id, view), self._hear, on_failure=self.failed.emit)

    def rest(self) -> None:
        self._beat.stop()
        self._house.coach.drop(Hint)

    def _hear(self, advice: Advice[Any]) -> None:
        self._move = advice.move
        self.advised.emit(advice)
        self._beat.start(_PAUSES_MILLISECONDS[self.speed.value()])
