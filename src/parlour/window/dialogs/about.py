"""About Parlour, and whose games these are."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QPlainTextEdit, QWidget

from parlour import __version__
from parlour.core.i18n import _
from parlour.core.log import log_path, read_log
from parlour.window.art.icons import application_icon
from parlour.window.dialogs.base import Dialog
from parlour.window.widgets import button, label

ORIGINALS = (
    ("Simple Pleasures", "Randy Rasa, 1992–1995"),
    ("Poker Solitaire", "Raymond M. Buti, United Innovations Plus"),
    ("Patience", "Computing with the Amstrad"),
    ("Stained Glass", "Kent Brewster, 1991"),
    ("DoubleLink", "Paul R. Tupaczewski, 1991"),
)


def show_about(parent: QWidget) -> None:
    dialog = Dialog(parent, _("About Parlour"))
    emblem = QLabel(pixmap=application_icon().pixmap(40 if dialog.is_short else 64))
    heading = QHBoxLayout()
    heading.addWidget(emblem)
    heading.addWidget(label("Parlour", "title"), 1)
    heading.addWidget(label(_("Version {version}").format(version=__version__), "quiet"))
    dialog.body.addLayout(heading)
    dialog.body.addWidget(label(_("Twelve games, rebuilt with thanks to five programs:")))
    credits = QGridLayout()
    credits.setHorizontalSpacing(24)
    for row, (program, author) in enumerate(ORIGINALS):
        credits.addWidget(label(program), row, 0)
        credits.addWidget(label(author, "quiet"), row, 1)
    dialog.body.addLayout(credits)
    words = _(
        "The code, art and sound are new, and free under the MIT licence. "
        "Made with Qt, which is © The Qt Company and free under the GNU LGPL."
    )
    dialog.body.addWidget(label(words, "quiet", wrap=True))
    log = button(_("Show the &log"), lambda: _show_log(dialog))
    _run(dialog, log)


def _show_log(parent: QWidget) -> None:
    dialog, text = Dialog(parent, _("The log")), read_log()
    page = QPlainTextEdit(text, readOnly=True, placeholderText=_("Nothing has gone wrong."))
    page.setAccessibleName(_("The log"))
    page.setTabChangesFocus(True)
    page.moveCursor(QTextCursor.MoveOperation.End)
    dialog.body.addWidget(page)
    dialog.body.addWidget(label(str(log_path()), "quiet", wrap=True))
    copy = button(_("&Copy"), lambda: QGuiApplication.clipboard().setText(text))
    copy.setEnabled(bool(text))
    dialog.wanted = QSize(600, 420)
    _run(dialog, copy)


def _run(dialog: Dialog, extra: QWidget) -> None:
    close = button(_("Close"), dialog.accept, primary=True)
    dialog.add_buttons(close, left=[extra])
    close.setFocus()
    dialog.run()
