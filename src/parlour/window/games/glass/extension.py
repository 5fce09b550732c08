"""The keys and screens of the 1991 manual, round the game screen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from PySide6.QtCore import QObject

from parlour.core.i18n import _, ngettext
from parlour.core.rules import Status
from parlour.core.settings import Text, Toggle
from parlour.core.table import Reply
from parlour.games.glass import lessons, wording
from parlour.games.glass.course import MIXTURES
from parlour.games.glass.rules import Jump, State
from parlour.games.glass.table import GlassTable
from parlour.store.results import Kind
from parlour.window.board.animator import Motion
from parlour.window.dialogs.base import ask
from parlour.window.game_screen.bars import KeyCommand
from parlour.window.game_screen.end_panel import Offer
from parlour.window.game_screen.extension import Ending, Extension
from parlour.window.game_screen.screen import GameScreen, turn_based_board
from parlour.window.games.glass.lesson import LessonPage
from parlour.window.games.glass.panic import disguise
from parlour.window.games.glass.replay import Replay
from parlour.window.games.glass.save_dialogs import LoadDialog, SaveDialog
from parlour.window.games.glass.saves import Saves
from parlour.window.sound import Sound

SAVE_NAME = Text("glass.save-name", _("Name of the last saved game"), "MYGAME")
TITLE_DEMO = Toggle("glass.title-demo", "", True)
"""This is true until the title demo has been shown."""
_WHOLE_WINDOW = 108
"""The number of panes in a full deal. A smaller, custom board cannot beat the 1991 record."""


class GlassControls(QObject):
    def __init__(self, screen: GameScreen[State, Jump]) -> None:
        super().__init__(screen)
        self.screen = screen
        self.context, self.session = screen.context, screen.session
        self.board = turn_based_board(screen)
        self.saves = Saves(self.context.data)
        self.replay = Replay(self.session, self.board, self.screen.status.say)
        self._table = cast(GlassTable, self.session.table)
        self.session.jumped.connect(self._sound_jump)
        self.board.replied.connect(self._sound_pick)
        screen.greeted.connect(self._greet)

    def extension(self) -> Extension[State, Jump]:
        keys = (
            KeyCommand("B", _("Back up"), self.back_up),
            KeyCommand("R", _("Rewind"), self.rewind),
            KeyCommand("W", _("Replay"), self.toggle_replay),
            KeyCommand("H", _("Show a jump"), self.show_next_move),
            KeyCommand("E", _("Examples"), self.show_examples),
            KeyCommand("S", _("Save"), self.save),
            KeyCommand("L", _("Load"), self.load),
            KeyCommand("Q", _("Quit"), self.quit),
            KeyCommand("P", _("Panic"), self.panic),
            KeyCommand("F", "", self.screen.commands["redo"].trigger),
            KeyCommand("N", "", self._new_if_over),
            KeyCommand("Esc", "", self._calm),
            KeyCommand("F1", "", self.context.actions["help"].trigger),
        )
        demo = self.screen.commands.add("demo", _("Title demo"), self.show_demo)
        return Extension(self.board, keys, self._sound, (demo,), self._ending)

    def _ending(self, usual: Ending) -> Ending:
        if self.session.watching:
            return usual
        return Ending(self._headline() or usual.headline, self._offers())

    def _offers(self) -> Sequence[Offer]:
        session = self.session
        review, new = Offer(_("Review"), self.screen.review), Offer(_("New deal"), session.new_deal)
        rewind, watch = Offer(_("Rewind"), self.rewind), Offer(_("Replay"), self.toggle_replay)
        load, quit_ = Offer(_("Load…"), self.load), Offer(_("Quit"), self.quit)
        if not session.history.can_undo:
            return (load, quit_, new)
        if session.history.outcome.status is not Status.WON:
            return (quit_, review, load, new, rewind, Offer(_("Back up"), self.back_up))
        if not session.attempt.begun:
            return (review, new, rewind, watch)
        same = Offer(_("Same deal"), session.same_deal)
        return (review, watch, same, new, Offer(_("Save…"), self.save))

    def _headline(self) -> str:
        attempt, history = self.session.attempt, self.session.history
        if history.resigned:
            return ""
        if history.outcome.status is not Status.WON:
            return _("Stuck: no pane can jump")
        if not attempt.begun:
            return _("A saved win")
        to_beat = self.session.game.moves_to_beat or 0
        if history.state_after(0).panes == _WHOLE_WINDOW and history.cursor < to_beat:
            words = _("You beat the 1991 record of {moves}").format(moves=to_beat)
            return (
                words if attempt.kind is Kind.UNAIDED else _("{win}, with help").format(win=words)
            )
        fewest = self.context.profile.statistics(self.session.game).fewest_moves
        best = attempt.kind is Kind.UNAIDED and history.cursor == fewest
        return _("You won, in your fewest moves yet") if best else ""

    def _sound(self, sound: Sound) -> None:
        """Plays a single glass sound for a jump, in place of the common move sounds."""
        if sound not in (Sound.MOVE, Sound.UNDO):
            self._play(Sound.GLASS if sound is Sound.CLEAR else sound)

    def _sound_jump(self, steps: int) -> None:
        self._play(Sound.GLASS if steps == 1 else Sound.UNDO)

    def _sound_pick(self, reply: Reply[Jump]) -> None:
        if reply == Reply() and self._table.picked:
            self._play(Sound.SELECT)

    def _play(self, sound: Sound) -> None:
        if self.screen.isVisible():  # A screen that is covered says nothing.
            self.context.sound(sound)

    # The manual's commands.

    def back_up(self) -> None:
        if self._own_turn() and not self.session.attempt.can_undo:
            self.screen.refuse(_("there is no move to back up"))
        self.screen.commands["undo"].trigger()

    def rewind(self) -> None:
        if self._own_turn():
            self.session.rewind()

    def toggle_replay(self) -> None:
        if self.replay.running:
            self._calm()
        elif not self.session.history.line:
            self.screen.refuse(_("there are no moves to replay yet"))
        elif self._own_turn():
            self.session.hints.clear()
            self.replay.start()

    def show_next_move(self) -> None:
        """Shows the next legal move in reading order, without waiting for the coach."""
        history = self.session.history
        if history.is_over or not self._own_turn():
            return
        moves, move = self.session.game.rules.moves(history.state), self.session.show_legal_move()
        self.board.reveal_cursor(str(move.start))
        self._play(Sound.STEP)
        self.screen.status.say(
            _("{place} of {count}: {move} {result}").format(
                place=moves.index(move) + 1,
                count=len(moves),
                move=move,
                result=wording.consequence(history.state, move),
            )
        )

    def show_demo(self) -> None:
        self._teach(lessons.title_demo(), _("Back to the game"))

    def show_examples(self) -> None:
        self._teach(lessons.examples(), _("Back to the game"))

    def save(self) -> None:
        self._calm()
        name, record = self.context.preferences[SAVE_NAME], self.session.history.record
        dialog = SaveDialog(self.screen, self.saves, name, record)
        if dialog.run():
            name = dialog.entry.text()
            self.session.attempt.note_saved()
            self.context.prefer(SAVE_NAME, name)
            self.screen.tell(_("Saved as {name}").format(name=name))

    def load(self) -> None:
        self._calm()
        name = self.context.preferences[SAVE_NAME]
        dialog = LoadDialog(self.screen, self.saves, name)
        if dialog.run() == LoadDialog.OTHER_FILE:
            self.context.actions["open"].trigger()
        elif record := dialog.record:
            name, own = dialog.entry.text(), self.session.history.record
            self.context.prefer(SAVE_NAME, name)
            # The file has no room for the deal's number.
            self.session.load(
                replace(record, number=own.number if own.deal == record.deal else None)
            )
            count = len(record.moves)
            words = ngettext("Loaded {name}: {count} move", "Loaded {name}: {count} moves", count)
            self.screen.status.say(words.format(name=name, count=count))

    def quit(self) -> None:
        self._calm()
        words = _("Do you want a new deal, or to quit Parlour?")
        if self.session.game in self.context.attempts.suspended():
            words = _("A new deal counts this game as lost. If you quit, it will wait for you.")
        answers = {
            _("New deal"): self.session.new_deal,
            _("Quit"): self.context.actions["quit"].trigger,
        }
        choice = ask(self.screen, _("Quit this game?"), words, (*answers, _("Cancel")))
        if choice is not None and choice < len(answers):
            list(answers.values())[choice]()

    def panic(self) -> None:
        page = disguise(self.context, self.screen.window())
        page.closed.connect(self.screen.page_finished)
        self.screen.page_requested.emit(page)

    def _own_turn(self) -> bool:
        if self.session.watching:
            self.screen.refuse(_("the coach is playing: stop it or take over first"))
        return not self.session.watching

    def _calm(self) -> None:
        """Stops a replay, and rubs out a hint."""
        self.replay.stop()
        if not self.session.watching:
            self.session.hints.clear()
            self.screen.act(Reply())

    def _new_if_over(self) -> None:
        if self.session.history.is_over:
            self.session.new_deal()

    def _greet(self) -> None:
        """Shows the title demo once, unless the player has seen its game in the course."""
        knows_demo = MIXTURES in self.context.profile.learning.finished_lessons(self.session.game)
        if self.context.preferences[TITLE_DEMO] and not (self.session.history.line or knows_demo):
            self.context.keep(TITLE_DEMO, False)
            page = self._teach(lessons.title_demo(), _("Play"))
            page.closed.connect(lambda: self.board.redraw(Motion.DEAL))
            page.closed.connect(self.board.reveal_cursor)

    def _teach(self, lesson: lessons.Lesson, way_out: str) -> LessonPage:
        page = LessonPage(self.context, lesson, way_out)
        page.closed.connect(self.screen.page_finished)
        page.panicked.connect(self.panic)
        self.screen.page_requested.emit(page)
        return page
