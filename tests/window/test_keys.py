import sys

import pytest
from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from parlour.window.actions import Actions
from parlour.window.app import size_for_screen
from parlour.window.games.glass.panic import PanicPage
from parlour.window.key_places import latin_key
from tests.window.dialogs.modal import answering

CONTROL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier
# Each letter of the Russian layout, and its key's code on X11.
RUSSIAN = {"в": 40, "я": 52, "з": 33, "ы": 39, "п": 42, "ф": 38}


def event_of(letter, code, modifiers=PLAIN):
    key = ord(letter.upper())
    return QKeyEvent(QEvent.Type.KeyPress, key, modifiers, code, code, 0, letter)


def type_russian(window, letters, modifiers=PLAIN):
    for letter in letters:
        event = event_of(letter, RUSSIAN[letter], modifiers)
        QApplication.sendEvent(window.shell.windowHandle(), event)


@pytest.mark.parametrize(
    ("platform", "letter", "code", "key"),
    [
        ("linux", "в", 40, "D"),
        ("win32", "δ", 32, "D"),
        ("darwin", "в", 2, "D"),
        ("linux", ";", 24, "Q"),
        ("linux", "a", 24, "A"),
        ("linux", ",", 58, ","),
        ("linux", "é", 38, "É"),
    ],
)
def test_only_layouts_without_latin_letters_go_by_place(platform, letter, code, key, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert chr(latin_key(event_of(letter, code))) == key


@pytest.mark.skipif(sys.platform != "linux", reason="the codes are those of X11")
def test_a_cyrillic_layout_plays_commands_and_panics(window):
    window.deal("fourteens")
    type_russian(window, "вв")
    type_russian(window, "я", CONTROL)
    assert [str(move) for move in window.history.moves] == ["deal"]
    window.deal("glass")
    type_russian(window, "з")
    assert isinstance(window.shell.currentWidget(), PanicPage)
    type_russian(window, "ып")
    window.press("Return")
    assert window.shell.currentWidget() is window.screen


@pytest.mark.skipif(sys.platform != "linux", reason="the codes are those of X11")
def test_a_dialogs_alt_shortcuts_work_on_a_cyrillic_layout(window):
    def alt(dialog, letter):
        event = event_of(letter, RUSSIAN[letter], Qt.KeyboardModifier.AltModifier)
        QApplication.sendEvent(dialog.windowHandle(), event)

    def in_options(options):
        QApplication.processEvents()
        alt(options, "з")
        assert options.tabs.tabText(options.tabs.currentIndex()) == "&Play"
        answering(lambda: alt(options, "ы"), in_clear_scores)
        options.reject()

    def in_clear_scores(dialog):
        QApplication.processEvents()
        alt(dialog, "ф")
        assert all(box.isChecked() for box in dialog.boxes)
        dialog.reject()

    window.answer(window.shell.show_options, in_options)


def test_macos_keeps_its_own_keys(qapp, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    owner = QObject()
    action = Actions(owner).add("any", "Any", print, "Ctrl+T", "Ctrl+H", "Ctrl+M", "F11")
    assert [keys.toString() for keys in action.shortcuts()] == [
        "Ctrl+T",
        "Ctrl+Shift+M",
        "Meta+Ctrl+F",
    ]


@pytest.mark.parametrize(("screen", "maximised"), [((1280, 800), True), ((1920, 1080), False)])
def test_the_desktop_fits_the_first_window_to_a_small_screen(qtbot, screen, maximised):
    qtbot.addWidget(widget := QWidget())
    size_for_screen(widget, QSize(*screen))
    assert widget.isMaximized() is maximised


def test_keys_that_have_been_through_a_screen_reader_are_not_taken_for_repeats(window):
    window.deal("patience")
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease) * 3:
        event = QKeyEvent(kind, Qt.Key.Key_Space, PLAIN, 65, 0, 0, " ")
        QApplication.sendEvent(window.shell.windowHandle(), event)
    assert window.history.cursor == 3
