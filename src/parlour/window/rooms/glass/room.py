"""The keys and screens of the 1991 manual, round the common room."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent

from parlour.catalog import Game
from parlour.core.i18n import _, ngettext
from parlour.core.rules import Event, Status
from parlour.core.settings import Text
from parlour.core.table import Reply
from parlour.games.glass import lessons, wording
from parlour.games.glass.table import TITLE_DEMO, Tally
from parlour.store.results import Kind
from parlour.window.board.animator import LEAP_SECONDS, Motion
from parlour.window.dialogs.base import ask
from parlour.window.house import House
from parlour.window.room.bars import KeyCommand
from parlour.window.room.end_panel import Offer
from parlour.window.room.room import Room
from parlour.window.rooms.glass.board import GlassBoard
from parlour.window.rooms.glass.lesson import LessonPage
from parlour.window.rooms.glass.panic import PanicPage
from parlour.window.rooms.glass.replay import Replay
from parlour.window.rooms.glass.save_dialogs import LoadDialog, SaveDialog
from parlour.window.rooms.glass.saves import Saves
from parlour.window.sound import Sound

SAVE_NAME = Text("glass.save-name", _("Name of the last saved game"), "MYGAME")


class GlassRoom(Room):
    board: GlassBoard

    def __init__(self, house: House, game: Game) -> None:
        super().__init__(house, game)
        self.saves = Saves(house.data.path.parent / "saves")
        self.replay = Replay(self.sitting, self.board, self.status.say)
        self._redone = False
        """Whether the latest change of position was one step forward."""
        self._last_leap = QTimer(self, singleShot=True, interval=round(LEAP_SECONDS * 1000))
        self._last_leap.setTimerType(Qt.TimerType.PreciseTimer)
        self._last_leap.timeout.connect(self.refresh)
        self.sitting.resumed.connect(self._greet)

    def make_board(self) -> GlassBoard:
        return GlassBoard(self.game, self.house.style, self.house.preferences)

    def key_commands(self) -> Sequence[KeyCommand]:
        return (
            KeyCommand("B", _("Back"), self.back_up),
            KeyCommand("R", _("Rewind"), self.rewind),
            KeyCommand("W", _("Watch"), self.toggle_replay),
            KeyCommand("H", _("Hint"), self.show_next_move),
            KeyCommand("E", _("Examples"), self.show_examples),
            KeyCommand("S", _("Save"), self.save),
            KeyCommand("L", _("Load"), self.load),
            KeyCommand("Q", _("Quit"), self.quit),
            KeyCommand("P", _("Panic"), self.panic),
            KeyCommand("F", "", self.commands["redo"].trigger),
            KeyCommand("N", "", self._new_if_over),
            KeyCommand("Esc", "", self._calm),
            *super().key_commands(),
        )

    def end_offers(self) -> Sequence[Offer]:
        sitting = self.sitting
        if sitting.watching:
            return super().end_offers()
        review, new = Offer(_("Review"), self.review), Offer(_("New deal"), sitting.new_deal)
        rewind, watch = Offer(_("Rewind"), self.rewind), Offer(_("Watch it"), self.toggle_replay)
        load, quit_ = Offer(_("Load…"), self.load), Offer(_("Quit"), self.quit)
        if not sitting.history.can_undo:
            return (load, quit_, new)
        if sitting.history.outcome.status is not Status.WON:
            return (quit_, review, load, new, rewind, Offer(_("Back up"), self.back_up))
        if not sitting.attempt.begun:
            return (review, new, rewind, watch)
        same = Offer(_("Same deal"), sitting.same_deal)
        return (review, watch, same, new, Offer(_("Save…"), self.save))

    def headline(self) -> str:
        attempt, history = self.sitting.attempt, self.sitting.history
        if self.sitting.watching or history.resigned:
            return super().headline()
        if history.outcome.status is not Status.WON:
            return _("Stuck: no pane can jump")
        if not attempt.begun:
            return _("A saved win")
        fewest = self.house.profile.statistics(self.game).fewest_moves
        best = attempt.kind is Kind.UNAIDED and history.cursor == fewest
        return _("You won, in your fewest moves yet") if best else super().headline()

    def sound(self, sound: Sound) -> None:
        """A jump rings like glass, once; and a room that is covered says nothing."""
        if sound is Sound.CLEAR or (sound is Sound.UNDO and self._redone):
            sound = Sound.GLASS
        if sound is not Sound.MOVE and self.isVisible():
            super().sound(sound)

    # The manual's commands.

    def back_up(self) -> None:
        if self._own_turn() and not self.sitting.attempt.can_undo:
            self.refuse(_("there is no move to back up"))
        self.commands["undo"].trigger()

    def rewind(self) -> None:
        if self._own_turn():
            self.sitting.rewind()

    def toggle_replay(self) -> None:
        if self.replay.running:
            self._calm()
        elif not self.sitting.history.line:
            self.refuse(_("there are no moves to watch yet"))
        elif self._own_turn():
            self.hints.clear()
            self.replay.start()

    def show_next_move(self) -> None:
        """Each legal move in turn, in reading order, and without waiting for the coach."""
        board, history = self.board, self.sitting.history
        if history.is_over or not self._own_turn():
            return
        self.replay.stop()
        moves, shown = self.game.rules.moves(history.state), board.pointer and board.table.expected
        place = (moves.index(shown) + 1) % len(moves) if shown in moves else 0
        move = moves[place]
        self.sitting.attempt.assist()
        self.hints.clear()
        board.show_state(history.state)
        self.refresh()
        board.point(board.table.point(history.state, move))
        board.reveal_cursor(str(move.start))
        self.sound(Sound.STEP)
        self.status.say(
            _("{place} of {count}: {move} {result}").format(
                place=place + 1,
                count=len(moves),
                move=move,
                result=wording.consequence(history.state, move),
            )
        )

    def show_examples(self) -> None:
        self._teach(lessons.examples(), _("Back to the game"))

    def save(self) -> None:
        self._calm()
        name, record = self.house.preferences[SAVE_NAME], self.sitting.history.record
        dialog = SaveDialog(self, self.saves, name, record)
        if dialog.run():
            name = dialog.entry.text()
            self.house.prefer(SAVE_NAME, name)
            self.tell(_("Saved as {name}").format(name=name))

    def load(self) -> None:
        self._calm()
        unfinished = self.game in self.house.profile.suspended()
        name = self.house.preferences[SAVE_NAME]
        dialog = LoadDialog(self, self.saves, name, unfinished=unfinished)
        if dialog.run() == LoadDialog.OTHER_FILE:
            self.house.actions["open"].trigger()
        elif record := dialog.record:
            name, own = dialog.entry.text(), self.sitting.history.record
            self.house.prefer(SAVE_NAME, name)
            # The file has no room for the deal's number.
            self.sitting.begin(
                replace(record, number=own.number if own.deal == record.deal else None)
            )
            count = len(record.moves)
            words = ngettext("Loaded {name}: {count} move", "Loaded {name}: {count} moves", count)
            self.status.say(words.format(name=name, count=count))

    def quit(self) -> None:
        self._calm()
        words = _("Start a new game, or exit Parlour?")
        if self.game in self.house.profile.suspended():
            words = _("A new game counts this one as lost. If you exit, it will wait for you.")
        answers = {
            _("New game"): self.sitting.new_deal,
            _("Exit"): self.house.actions["quit"].trigger,
        }
        choice = ask(self, _("Quit this game?"), words, (*answers, _("Stay")))
        if choice is not None and choice < len(answers):
            list(answers.values())[choice]()

    def panic(self) -> None:
        self.house.speaker.silence()
        page = PanicPage(self.window())
        page.closed.connect(self.page_finished)
        self.page_requested.emit(page)

    def hint(self) -> None:
        self.replay.stop()
        super().hint()

    def act(self, reply: Reply[Any]) -> None:
        if reply == Reply() and self.board.table.picked:
            self.sound(Sound.SELECT)
        super().act(reply)

    # Showing what has happened.

    def show_deal(self) -> None:
        self._last_leap.stop()
        self._count()
        super().show_deal()

    def show_play(self, count: int, events: Sequence[Event]) -> None:
        self._follow()
        super().show_play(count, events)

    def show_jump(self) -> None:
        self._follow()
        super().show_jump()

    def show_ending(self) -> None:
        """The panel resizes the board, so it waits until the last pane has landed."""
        if not self._last_leap.isActive():
            super().show_ending()

    def hideEvent(self, event: QHideEvent) -> None:
        self.replay.stop()
        super().hideEvent(event)

    def _count(self) -> None:
        history = self.sitting.history
        self.board.table.tally = Tally(history.cursor, history.backups)

    def _follow(self) -> None:
        """Readies the table for a change of position within one game."""
        table, history = self.board.table, self.sitting.history
        before = table.tally.moves if table.tally else 0
        self._count()
        self._redone = history.cursor == before + 1
        self._last_leap.stop()
        if abs(history.cursor - before) == 1:
            table.expected = history.line[min(history.cursor, before)]
            if history.is_over and self.board.animated:
                self._last_leap.start()

    def _own_turn(self) -> bool:
        if self.sitting.watching:
            self.refuse(_("the coach is playing: stop it or take over first"))
        return not self.sitting.watching

    def _calm(self) -> None:
        """Stops a replay, and rubs out a hint."""
        self.replay.stop()
        if not self.sitting.watching:
            super().act(Reply())

    def _new_if_over(self) -> None:
        if self.sitting.history.is_over:
            self.sitting.new_deal()

    def _greet(self) -> None:
        if self.house.preferences[TITLE_DEMO] and not self.sitting.history.line:
            page = self._teach(lessons.title_demo(), _("Play"))
            page.closed.connect(lambda: self.board.redraw(Motion.DEAL))
            page.closed.connect(self.board.reveal_cursor)

    def _teach(self, lesson: lessons.Lesson, way_out: str) -> LessonPage:
        page = LessonPage(self.house, self.game, lesson, way_out)
        page.closed.connect(self.page_finished)
        page.panicked.connect(self.panic)
        self.page_requested.emit(page)
        return page
