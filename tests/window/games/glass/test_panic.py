"""The panic screen."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour.window.games.glass.panic import PROMPT, PanicPage
from tests.window.games.glass.playing import LEFT, WIN, offers, play, push


def test_panic_hides_everything_until_sg(glass):
    shell, title = glass.shell, glass.shell.windowTitle()
    play(glass, WIN[:1])
    glass.press("P")
    glass.sounds.clear()
    page = shell.currentWidget()
    assert isinstance(page, PanicPage)
    assert (page.size(), shell.windowTitle()) == (shell.size(), "Command Prompt")
    assert not glass.screen.session.attempt.clock.running

    for key in ("Ctrl+Q", "Ctrl+Z", "Ctrl+N", "Ctrl+W", "F11", "F1", "Tab", "Esc"):
        QTest.keySequence(shell.windowHandle(), key)
    for command in ("", "echo b", "dir"):
        QTest.keyClicks(QApplication.focusWidget(), command)
        glass.press("Return")
    assert list(page.lines)[:3] == [PROMPT, f"{PROMPT}echo b", "Bad command or file name"]
    assert any(line.startswith("BUDGET91") for line in page.lines)
    assert shell.isVisible()
    assert not shell.isFullScreen()
    assert not glass.sounds

    glass.press("S", "G", "Return")
    assert (shell.currentWidget(), shell.windowTitle()) == (glass.screen, title)
    assert glass.history.moves == WIN[:1]
    assert glass.screen.session.attempt.clock.running


def test_panic_works_from_the_examples_too(glass):
    glass.press("E", "Space", "P")
    assert glass.shell.windowTitle() == "Command Prompt"
    glass.press("S", "G", "Return")
    assert glass.shell.currentWidget().place == 1
    glass.press("Esc")
    assert glass.board.hasFocus()


def test_a_win_keeps_quiet_behind_the_prompt_and_a_mouse_can_return(glass):
    play(glass, WIN)
    push(glass.screen.keys, "Panic")
    glass.sounds.clear()
    glass.qtbot.wait(450)
    assert not glass.sounds
    assert glass.shell.currentWidget().hasFocus()
    QTest.mouseDClick(glass.shell.windowHandle(), LEFT, pos=QPoint(300, 300))
    assert "Save…" in offers(glass)


def test_the_panic_key_hides_a_review(glass):
    play(glass, WIN[:2])
    glass.press("Ctrl+E")
    review = glass.shell.currentWidget()
    glass.press("P")
    assert isinstance(glass.shell.currentWidget(), PanicPage)
    glass.press("S", "G", "Return")
    assert glass.shell.currentWidget() is review is not glass.screen
