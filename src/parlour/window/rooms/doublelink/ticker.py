"""Calls for each tick as it falls due, and costs nothing while it is stopped."""

import math
import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from parlour.games.doublelink.metronome import Metronome


class Ticker(QObject):
    ticked = Signal(int)
    """How many ticks are due."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._metronome: Metronome | None = None
        # Aimed afresh at every tick: a steady 16 ms would give some frames none, and judder.
        self._timer = QTimer(self, singleShot=True)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._strike)

    @property
    def running(self) -> bool:
        return self._metronome is not None

    def set_running(self, running: bool) -> None:
        if running != self.running:
            self._metronome = Metronome(time.perf_counter()) if running else None
            self._aim()

    def _strike(self) -> None:
        if self._metronome and (count := self._metronome.due(time.perf_counter())):
            self.ticked.emit(count)
        self._aim()

    def _aim(self) -> None:
        if self._metronome:
            self._timer.start(math.ceil(1000 * self._metronome.wait(time.perf_counter())))
        else:
            self._timer.stop()
