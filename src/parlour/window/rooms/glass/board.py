"""The board of Stained Glass."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from parlour.games.glass.table import GlassTable
from parlour.window.board.animator import Motion
from parlour.window.board.board import Board


class GlassBoard(Board):
    table: GlassTable

    def show_state(self, state: Any, motion: Motion = Motion.MOVE) -> None:
        self.table.glorious = False
        super().show_state(state, motion)

    def celebrate(self, words: str) -> None:
        self.table.glorious = True
        self.place_cursor(self.scene.by_key.get(self.cursor_key or ""), shown=False)
        super().celebrate(words)

    def reveal_cursor(self, key: str | None = None) -> None:
        """On that cell, or where it already is."""
        self.place_cursor(self.scene.by_key.get(key or self.cursor_key or ""))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.table.picked:
            self.reveal_cursor(str(self.table.picked))
        super().keyPressEvent(event)
