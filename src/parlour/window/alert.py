"""Says why Parlour has stopped, where there is no console. Qt may be the very thing at fault."""

import ctypes
import subprocess
import sys
from contextlib import suppress

from parlour.core.errors import ParlourError
from parlour.window.display import check_display

_TITLE = "Parlour"
_ERROR_ICON, _IN_FRONT = 0x10, 0x10000
_DIALOG_PROGRAMS = (
    ("zenity", "--error", "--no-markup", "--title", _TITLE, "--text"),
    ("kdialog", "--title", _TITLE, "--error"),
    ("xmessage", "-center", "-title", _TITLE),
)


def alert(heading: str, text: str) -> None:
    message = f"{heading}\n\n{text}"
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, _TITLE, _ERROR_ICON | _IN_FRONT)
        return
    try:
        check_display()
        _alert_with_qt(heading, text)
    except (ParlourError, ImportError):
        for command in _DIALOG_PROGRAMS:
            with suppress(OSError):
                subprocess.run([*command, message], capture_output=True, check=False)
                return


def _alert_with_qt(heading: str, text: str) -> None:
    from PySide6.QtWidgets import QApplication

    from parlour.window.dialogs.base import inform
    from parlour.window.stylesheet import apply_theme, new_application
    from parlour.window.theme import Style

    if not QApplication.instance():
        apply_theme(new_application(_TITLE), Style().theme)
    inform(None, heading, text)
