"""A dialog's row of buttons, with some set apart on the left."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from parlour.window.dialogs.base import Dialog


def add_split_buttons(dialog: Dialog, left: Sequence[QWidget], right: Sequence[QWidget]) -> None:
    """Tab visits them from left to right."""
    row = dialog.add_buttons(*left, *right)
    if gap := row.takeAt(0):
        row.insertItem(len(left), gap)
