import errno
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from parlour.catalog import find_game
from parlour.core.errors import ParlourError
from parlour.core.preferences import REDUCED_MOTION, THEME, UNDO
from parlour.core.rules import Status
from parlour.games.glass.looks import Radiance
from parlour.games.glass.rules import RULES
from parlour.games.glass.table import TITLE_DEMO
from parlour.play import files
from parlour.play.record import Record
from parlour.store.results import Kind
from parlour.window.games.glass.lesson import LessonPage
from parlour.window.games.glass.panic import PROMPT, PanicPage
from parlour.window.games.glass.replay import Replay
from parlour.window.games.glass.saves import Saves
from parlour.window.sound import Sound
from parlour.window.theme import THEMES

GLASS = find_game("glass")
LEFT, KEYPAD = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.KeypadModifier
ROWS = ("YYYG", "BOG.", "..RB")
WIN = tuple(map(RULES.read_move, ["a1-a3", "b1-b3", "d3-b3", "c1-a3", "d1-b3", "a3-c3", "b3-d3"]))


def record(*rows, moves=()):
    deal = RULES.read_deal("/".join(row.ljust(12, ".") for row in (*rows, *[""] * 6)[:6]))
    return Record(GLASS, deal, {}, moves)


@pytest.fixture
def glass(window, monkeypatch):
    """At a small game, with what is heard in `sounds`."""
    monkeypatch.setattr("parlour.window.games.glass.replay.BEAT_MILLISECONDS", 1)
    monkeypatch.setattr("parlour.window.games.glass.lesson.LOOK_MILLISECONDS", 1)
    window.sounds = []
    monkeypatch.setattr(window.context, "sound", window.sounds.append)
    window.shell.resize(700, 480)
    window.open(replace(record(*ROWS), number=1))  # With a number, it can be won unaided.
    return window


def play(glass, moves):
    for move in moves:
        glass.click(str(move.start))
        glass.click(str(move.landing))


def push(parent, words):
    [found] = [
        b for b in parent.findChildren(QAbstractButton) if b.isVisible() and words in b.text()
    ]
    QTest.mouseClick(found, LEFT)


def answering(glass, key, *answers):
    """Presses a key, and gives each dialog that then waits to the next of `answers`."""
    waiting, faults = list(answers), []

    def answer():
        dialog, step = QApplication.activeModalWidget(), waiting.pop(0)
        if waiting:
            QTimer.singleShot(0, answer)
        try:
            step(dialog)
        except Exception as fault:
            faults.append(fault)
            waiting.clear()
            while modal := QApplication.activeModalWidget():
                modal.reject()

    QTimer.singleShot(0, answer)
    glass.press(key)
    assert not faults
    assert not waiting
    glass.shell.activateWindow()
    glass.qtbot.waitUntil(lambda: QApplication.activeWindow() is glass.shell)


def naming(name):
    def enter(dialog):
        QTest.keyClicks(dialog.entry, name)
        QTest.keyClick(dialog.entry, Qt.Key.Key_Return)

    return enter


def pushing(words):
    return lambda dialog: push(dialog, words)


def counters(glass):
    return [item.look.count for item in glass.board.scene.items if item.key.startswith("counter")]


def offers(glass):
    glass.qtbot.waitUntil(glass.screen.end_panel.isVisible)
    return [button.text() for button in glass.screen.end_panel.buttons]


def test_a_win_by_keyboard_sets_the_record_and_offers_to_save(glass):
    glass.press("Right")
    for move in WIN:
        at = glass.board.cursor_key
        across, down = move.start.column - (ord(at[0]) - ord("a")), move.start.row + 1 - int(at[1])
        glass.press(*["Right"] * across, *["Left"] * -across, *["Down"] * down, *["Up"] * -down)
        glass.press("Return")
        across, down = ((b - a) // 2 for a, b in zip(move.start, move.landing, strict=True))
        QTest.keyClick(glass.board, str(5 + across - 3 * down), KEYPAD)
        glass.press("Space")
    assert glass.history.moves == WIN
    assert offers(glass)[-1] == "Save…"
    assert glass.context.profile.statistics(GLASS).fewest_moves == 7
    assert "fewest moves" in glass.screen.end_panel.headline.text()
    assert sum(isinstance(item.look, Radiance) for item in glass.board.scene.items) == 71
    glass.press("B")
    glass.assert_screen_is_state()
    assert not any(isinstance(item.look, Radiance) for item in glass.board.scene.items)


@pytest.mark.parametrize("size", [(700, 480), (600, 900)])
def test_a_win_by_clicking_and_dragging(glass, size):
    glass.shell.resize(*size)
    play(glass, WIN[:3])
    for move in WIN[3:]:
        glass.drag(str(move.start), str(move.landing))
    assert glass.history.outcome.status is Status.WON
    assert glass.sounds.count(Sound.GLASS) == 7


def test_dragging_previews_the_landings_and_a_bad_drop_is_refused(glass):
    QTest.mousePress(glass.board, LEFT, pos=glass.spot("b1"))
    QTest.mouseMove(glass.board, glass.spot("d1"))
    assert "preview b3" in glass.board.scene.by_key
    QTest.mouseRelease(glass.board, LEFT, pos=glass.spot("d1"))
    assert glass.message == "Yellow cannot land on green: they share a primary"
    glass.assert_screen_is_state()


def test_a_pane_with_no_move_thocks(glass):
    glass.click("b2")
    assert glass.sounds[-1] is Sound.REFUSE
    assert glass.message.startswith("Orange at b2 has no move")


def test_escape_puts_the_pane_and_the_cursor_back(glass):
    glass.press("Right", "Return", "Down")
    assert glass.board.cursor_key == "a3"
    glass.press("Esc")
    assert (glass.board.cursor_key, glass.board.table.picked) == ("a1", None)


def test_backing_up_and_rewinding_keep_the_counters_and_are_no_assistance(glass):
    glass.context.prefer(UNDO, "off")
    play(glass, WIN[:3])
    glass.press("B")
    assert counters(glass) == [10, 2, 1]
    glass.press("R")
    assert counters(glass) == [12, 0, 0]
    glass.press("F", "B", "B")
    assert (counters(glass), glass.message) == ([12, 0, 1], "There is no move to back up")
    push(glass.screen.keys, "Rewind")
    assert counters(glass) == [12, 0, 0]
    glass.press("F", "B", "Ctrl+Home")
    assert counters(glass) == [12, 0, 0]
    assert glass.screen.session.attempt.kind is Kind.UNAIDED


def test_h_goes_round_every_legal_move_in_reading_order(glass):
    moves = RULES.moves(glass.history.state)
    for move in (*moves, moves[0]):
        glass.press("H")
        assert glass.board.pointer == ((str(move.start),), str(move.landing))
    assert glass.screen.session.attempt.kind is Kind.ASSISTED
    glass.press("Esc")
    assert glass.board.pointer is None


def test_being_stuck_offers_every_way_out(glass):
    glass.open(record("RR...B"))
    play(glass, [RULES.read_move("a1-c1")])
    assert {"Back up", "Rewind", "Load…", "New deal", "Quit"} <= set(offers(glass))
    push(glass.screen.end_panel, "Back up")
    assert counters(glass) == [3, 0, 1]
    assert glass.board.interactive


def test_q_asks_first(glass):
    play(glass, WIN[:1])
    answering(glass, "Q", pushing("Stay"))
    assert glass.history.cursor == 1
    answering(glass, "Q", pushing("New game"))
    assert counters(glass) == [108, 0, 0]
    QTimer.singleShot(0, lambda: push(QApplication.activeModalWidget(), "Exit"))
    push(glass.screen.keys, "Quit")
    assert not glass.shell.isVisible()


def test_reduced_motion_moves_nothing(glass):
    glass.context.prefer(REDUCED_MOTION, True)
    play(glass, WIN)
    assert glass.screen.end_panel.isVisible()
    assert not glass.board.animator.busy


def test_the_title_demo_shows_only_before_a_new_game(glass):
    shell = glass.shell
    assert shell.currentWidget() is glass.screen
    shell.enter(GLASS)
    page = shell.currentWidget()
    assert isinstance(page, LessonPage)
    glass.press("Space")
    QTest.mouseClick(page.board, LEFT, pos=QPoint(20, 20))
    glass.qtbot.waitUntil(lambda: page.board.state == page.lesson.slides[3].board)
    glass.press("Esc")
    assert shell.currentWidget() is glass.screen
    assert glass.board.hasFocus()

    glass.context.prefer(TITLE_DEMO, False)
    shell.enter(GLASS)
    assert shell.currentWidget() is glass.screen
    glass.context.prefer(TITLE_DEMO, True)
    play(glass, WIN[:1])
    shell.enter(GLASS)
    assert shell.currentWidget() is glass.screen


def test_the_examples_end_where_the_game_was(glass):
    play(glass, WIN[:1])
    glass.press("E")
    page = glass.shell.currentWidget()
    assert not glass.screen.session.attempt.clock.running
    for _slide in page.lesson.slides:
        push(page, "Next")
    assert glass.shell.currentWidget() is glass.screen
    assert glass.history.moves == WIN[:1]


def test_saving_and_loading_by_name(glass, data_file):
    saves = data_file.parent / "saves"
    play(glass, WIN[:3])
    glass.press("B")
    answering(glass, "S", pushing("Save"))
    assert glass.message == "Saved as MYGAME"
    play(glass, WIN[2:4])
    answering(glass, "S", naming("late"))
    answering(glass, "S", naming("mygame"), pushing("Cancel"), pushing("Cancel"))
    assert len(files.load(saves / "MYGAME.SAV").moves) == 2

    def check_and_load(dialog):
        assert dialog.entry.text() == "LATE"
        assert [dialog.listing.item(row).text() for row in (0, 1)] == ["LATE", "MYGAME"]
        naming("MyGame")(dialog)

    answering(glass, "L", check_and_load)
    assert counters(glass) == [10, 2, 1]
    glass.press("B", "B")
    assert counters(glass) == [12, 0, 3]
    answering(glass, "S", naming("late"), pushing("Replace"))
    assert files.load(saves / "LATE.SAV").moves == ()


def test_a_fault_on_the_disk_is_a_plain_message_and_harms_nothing(glass, data_file, monkeypatch):
    saves, said = data_file.parent / "saves", []

    def give_up(dialog):
        said.append(dialog.problem.text())
        dialog.reject()

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    saves.touch()
    answering(glass, "S", pushing("Save"), give_up)
    saves.unlink()
    answering(glass, "S", pushing("Save"))
    kept = (saves / "MYGAME.SAV").read_bytes()
    (saves / "cut.sav").write_bytes(kept[:50])
    play(glass, WIN[:1])
    answering(glass, "L", naming("cut"), give_up)
    answering(glass, "L", naming("gone"), give_up)
    monkeypatch.setattr("parlour.play.files.os.fsync", full)
    answering(glass, "S", pushing("Save"), pushing("Replace"), give_up)
    assert "cannot be made" in said[0]
    assert said[1:] == [
        "cut.sav: record 4: the file is truncated here",
        "There is no saved game called GONE",
        "MYGAME.SAV: cannot be written: no space left on device",
    ]
    assert (saves / "MYGAME.SAV").read_bytes() == kept
    assert glass.history.moves == WIN[:1]


@pytest.mark.parametrize(
    "name", ["", " ", ".sav", "..", "../x", "a/b", "a\\b", "/tmp/x", "C:x", "nul", "a\0", "x" * 33]
)
def test_a_name_cannot_leave_the_folder(tmp_path, name):
    with pytest.raises(ParlourError):
        Saves(tmp_path).path(name)


def test_names_ignore_case_and_the_suffix(tmp_path):
    (tmp_path / "Kent.v2.sav").touch()
    assert Saves(tmp_path).path("KENT.V2") == tmp_path / "Kent.v2.sav"
    assert Saves(tmp_path).path(" zoë 山田.sav ") == tmp_path / "ZOË 山田.SAV"


def test_the_authors_game_can_be_rewound_and_watched(glass, reference_data):
    glass.context.prefer(REDUCED_MOTION, True)
    glass.open(files.load(reference_data / "glass" / "KENTBEST.SAV"))
    assert offers(glass)[-2:] == ["Rewind", "Watch it"]
    glass.press("R", "Ctrl+Y")
    assert counters(glass)[1:] == [1, 0]
    glass.press("W")
    glass.qtbot.waitUntil(lambda: not glass.screen.findChild(Replay).running, timeout=30_000)
    assert counters(glass) == [1, 67, 0]
    assert glass.context.profile.statistics(GLASS).played == 0


@pytest.mark.parametrize("key", ["W", "Esc", "B", "H", "P", "E", "Ctrl+N", "Ctrl+T", "Ctrl+G"])
def test_any_command_stops_a_replay(glass, key):
    glass.open(replace(record(*ROWS), moves=WIN[:5]))
    glass.press("B", "W")
    assert glass.screen.findChild(Replay).running
    glass.press(key)
    assert not glass.screen.findChild(Replay).running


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


@pytest.mark.parametrize("theme", THEMES)
def test_the_key_bar_is_whole_in_the_narrowest_window(glass, theme):
    glass.context.prefer(THEME, theme)
    glass.shell.resize(600, 480)
    buttons = glass.screen.keys.findChildren(QAbstractButton)
    assert len(buttons) == 9
    glass.qtbot.waitUntil(lambda: all(b.width() >= b.sizeHint().width() for b in buttons))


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


@pytest.mark.parametrize(("panes", "beaten"), [(108, False), (record(*ROWS).deal.panes, True)])
def test_only_a_whole_window_beats_the_1991_record(glass, monkeypatch, panes, beaten):
    monkeypatch.setattr("parlour.window.games.glass.extension._WHOLE_WINDOW", panes)
    glass.context.prefer(REDUCED_MOTION, True)
    play(glass, WIN)
    assert ("1991 record of 67" in glass.screen.end_panel.headline.text()) is beaten
