"""Plays the window as a person does, with mouse and key events."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from parlour.catalog import find_game
from parlour.play.record import Record
from parlour.session.practice import Listed, unrated
from parlour.window.board.animator import Motion
from tests.window.dialogs.modal import answering

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, shell, qtbot):
        self.shell = shell
        self.context = shell.context
        self.qtbot = qtbot

    @property
    def screen(self):
        return self.shell.game_screen

    @property
    def board(self):
        return self.screen.board

    @property
    def history(self):
        return self.screen.session.history

    @property
    def message(self):
        return self.screen.status.message.text()

    @property
    def page(self):
        QApplication.processEvents()
        return self.shell.currentWidget()

    @property
    def attempt(self):
        return self.screen.session.attempt

    def activate(self):
        self.shell.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is self.shell)

    def quit(self):
        self.shell.hide()
        self.context.close()

    def answer(self, call, *actions):
        """Works the dialogs that `call` opens, and then comes back to the window."""
        answering(call, *actions)
        self.activate()

    def await_notice(self, call, action):
        """Works the notice about the data file that comes just after `call` has returned."""
        call()
        self.answer(QApplication.processEvents, action)

    def choose_from_menu(self, text):
        self.press("Ctrl+M")
        menu = QApplication.activePopupWidget()
        actions = [each for part in (menu, *menu.findChildren(QMenu)) for each in part.actions()]
        offered = {each.text(): each for each in actions if each.isVisible()}
        menu.close()
        self.activate()
        offered[text].trigger()

    def play(self, moves):
        for move in moves:
            self.screen.session.play(move)

    def play_any(self, count, choice=0):
        for _ in range(count):
            self.play([self.screen.game.rules.moves(self.history.state)[choice]])

    def deal(self, game, number=1, options=None):
        self.open(Record.numbered(find_game(game), number, options))

    def open(self, record):
        self.shell.open_record(record)
        QApplication.processEvents()

    def open_puzzles(self, puzzles):
        self.shell.practise(Listed("", [unrated(self.context.profile, each) for each in puzzles]))
        return self.page

    def spot(self, key):
        """A point of the board at which a click reaches that item."""
        scene = self.board.scene
        rect = scene.by_key[key].rect
        points = [(rect.centre[0], rect.y + rect.height * share) for share in (0.5, 0.06, 0.94)]
        x, y = next(
            (p for p in points if getattr(scene.active_at(*p), "key", "") == key), points[0]
        )
        return QPoint(round(x), round(y))

    def click(self, key):
        QTest.mouseClick(self.board, LEFT, pos=self.spot(key))

    def double_click(self, key):
        """Clicks through the window, so that Qt sends the same four events as for a real mouse."""
        point = self.board.mapTo(self.shell, self.spot(key))
        QTest.mouseDClick(self.shell.windowHandle(), LEFT, pos=point)

    def drag(self, start, end):
        """Drags from one item or point to another."""
        start, end = (self.spot(at) if isinstance(at, str) else at for at in (start, end))
        QTest.mousePress(self.board, LEFT, pos=start)
        QTest.mouseMove(self.board, (start + end) / 2)
        QTest.mouseMove(self.board, end)
        QTest.mouseRelease(self.board, LEFT, pos=end)

    def press(self, *keys):
        """Sends keys, written as for `QKeySequence`, to whatever has the focus."""
        for key in keys:
            chord = QKeySequence(key)[0]
            focused = QApplication.focusWidget()
            assert focused, f"nothing has the focus for {key}"
            QTest.keyClick(focused, chord.key(), chord.keyboardModifiers())

    def hold(self, key, repeats=20, *, flagged=False):
        """Holds a key as on a busy X server: each repeat is a release and a press at once."""
        chord, window = QKeySequence(key)[0], self.shell.windowHandle()

        def send(kind, stamp, repeat=False):
            event = QKeyEvent(kind, chord.key(), chord.keyboardModifiers(), 65, 0, 0, "", repeat)
            event.setTimestamp(stamp)
            QApplication.sendEvent(window, event)

        send(QEvent.Type.KeyPress, 1)
        for stamp in range(2, 2 + repeats):
            send(QEvent.Type.KeyRelease, stamp, flagged)
            send(QEvent.Type.KeyPress, stamp, flagged)
            yield
        send(QEvent.Type.KeyRelease, 1000)

    def settle(self):
        self.qtbot.waitUntil(lambda: not (self.board.behind or self.board.animator.busy))

    def assert_screen_is_state(self):
        self.settle()
        board = self.board
        assert board.state == self.history.state
        shown = [(pose.item.key, pose.look, pose.rect) for pose in board.poses]
        assert shown == [(item.key, item.look, item.rect) for item in board.scene.items]
        if not self.history.is_over:
            reached = board.scene
            board.redraw(Motion.NONE)
            assert board.scene == reached
