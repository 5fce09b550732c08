import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit, QPushButton

from parlour.core.log import write_entry
from parlour.window.alert import alert
from parlour.window.dialogs.about import show_about
from tests.window.dialogs.modal import answering, keys

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Windows has a dialog of its own")


def press(text):
    def click(dialog):
        next(each for each in dialog.findChildren(QPushButton) if text in each.text()).click()

    return click


def test_about_shows_the_log_and_copies_it(qapp):
    write_entry("<b>the coach fell over</b>")
    shown, close = [], keys(Qt.Key.Key_Return)

    def read(dialog):
        shown.append(dialog.findChild(QPlainTextEdit).toPlainText())
        press("Copy")(dialog)
        dialog.parent().accept()
        close(dialog)

    answering(lambda: show_about(None), press("log"), read)
    assert shown[0].endswith("<b>the coach fell over</b>")
    assert QApplication.clipboard().text() == shown[0]


@linux_only
def test_an_alert_is_one_of_our_dialogs(qapp):
    shown = []

    def read(dialog):
        shown.extend(each.text() for each in dialog.findChildren(QLabel))
        dialog.accept()

    answering(lambda: alert("Stopped", "The cause"), read)
    assert shown == ["Stopped", "The cause"]


@linux_only
def test_an_alert_that_qt_cannot_show_goes_to_the_first_program_that_can(monkeypatch):
    def run(command, **_options):
        tried.append((command[0], command[-1]))
        if len(tried) == 1:
            raise FileNotFoundError

    tried = []
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    monkeypatch.setattr(subprocess, "run", run)
    alert("Stopped", "The cause")
    assert tried == [("zenity", "Stopped\n\nThe cause"), ("kdialog", "Stopped\n\nThe cause")]
