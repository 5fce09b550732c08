"""On a keyboard layout that has no Latin letters, such as Cyrillic, keys work by their place."""

import sys

from PySide6.QtCore import QEvent, QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

_LAST_LATIN = 0x2FF
_PC_ROWS = {16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM,"}
"""Maps the scan code of each keyboard row's first key to the row's letters."""
_MAC_ROWS = {0: "ASDFHGZXCV", 11: "BQWERYT", 31: "OU[IP", 37: "LJ'K", 43: ",/NM"}
_X11_OFFSET = 8
_STAND_INS = {("Q", ";"), ("Q", "/"), ("W", "'")}
"""Greek and Hebrew have punctuation where these letters would be."""


def latin_key(event: QKeyEvent) -> int:
    """The key that an English layout has in that place, or its own if it needs no other."""
    key = event.key()
    if not 0 < key < Qt.Key.Key_Escape or (latin := _in_place_of(event)) is None:
        return key
    return ord(latin) if key > _LAST_LATIN or (latin, chr(key)) in _STAND_INS else key


def _in_place_of(event: QKeyEvent) -> str | None:
    if sys.platform == "darwin":
        rows, code = _MAC_ROWS, event.nativeVirtualKey()
    else:
        rows, code = _PC_ROWS, event.nativeScanCode() - _X11_OFFSET * (sys.platform != "win32")
    places = {first + n: key for first, row in rows.items() for n, key in enumerate(row)}
    return places.get(code)


def run_shortcut(event: QKeyEvent) -> bool:
    """Runs the shortcut for the Latin key, since Qt looks only under a key's own name."""
    widget = QApplication.focusWidget()
    if event.type() != QEvent.Type.KeyPress or widget is None:
        return False
    claim = QKeyEvent(QEvent.Type.ShortcutOverride, event.key(), event.modifiers(), event.text())
    claim.ignore()
    if QApplication.sendEvent(widget, claim) and claim.isAccepted():
        return False
    keys = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(event.key())))
    actions: list[QAction] = []
    while widget is not None:
        actions += widget.actions()
        widget = None if widget.isWindow() else widget.parentWidget()
    for action in actions:
        if keys in action.shortcuts() and action.isEnabled():
            action.trigger()
            return True
    return _run_mnemonic(keys)


def _run_mnemonic(keys: QKeySequence) -> bool:
    """Presses the button, or turns to the tab, that has the letter underlined."""
    from PySide6.QtWidgets import QTabBar  # The first frame has no tabs.

    if (window := QApplication.activeWindow()) is None:
        return False
    for button in window.findChildren(QAbstractButton):
        if button.shortcut() == keys and _is_usable(button, window):
            button.setFocus(Qt.FocusReason.ShortcutFocusReason)
            button.click()
            return True
    for bar in window.findChildren(QTabBar):
        for place in range(bar.count()):
            if QKeySequence.mnemonic(bar.tabText(place)) == keys and _is_usable(bar, window):
                bar.setCurrentIndex(place)
                return True
    return False


def _is_usable(control: QWidget, window: QWidget) -> bool:
    return control.isVisible() and control.isEnabled() and control.window() is window
