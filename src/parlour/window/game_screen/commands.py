"""The commands that every game has, and when each can be given."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from parlour.core.i18n import _
from parlour.core.preferences import TUTOR
from parlour.core.rules import MoveT, StateT
from parlour.session import narration
from parlour.session.session import Session
from parlour.store.selection import Selection
from parlour.window.actions import Actions
from parlour.window.board.access import announce
from parlour.window.context import Context
from parlour.window.game_screen.records import Records

TOOLS = ("undo", "redo", "hint", "same", "new")
_MENU = (
    ("choose", "other", "rewind", "resign"),
    ("tutor", "outlook", "back", "review", "watch"),
    ("save", "copy"),
)
_ELSEWHERE = (("practice", "analysis", "statistics"), ("pause", "options", "help", "quit"))


def make_commands(
    screen: QWidget,
    context: Context,
    session: Session[StateT, MoveT],
    records: Records[StateT, MoveT],
    *,
    hint: Callable[[], None],
    review: Callable[[], None],
    menu: Callable[[], None],
) -> Actions:
    def toggle_tutor() -> None:
        context.prefer(TUTOR, not context.preferences[TUTOR])

    def show_session() -> None:
        from parlour.window.statistics.session_dialog import SessionDialog  # Not at start-up.

        among = Selection.like(session.history.record)
        SessionDialog(screen, context.profile, session.game, context.opened, among).run()

    def read_out() -> None:
        announce(screen, narration.position(session.table, session.history.state))

    standard, actions = QKeySequence.StandardKey, Actions(screen)
    add = actions.add
    add("undo", _("Undo"), session.undo, standard.Undo, icon="undo").setAutoRepeat(True)
    add("redo", _("Redo"), session.redo, standard.Redo, "Ctrl+Y", icon="redo").setAutoRepeat(True)
    add("hint", _("Hint"), hint, "Ctrl+T", "Ctrl+H", icon="hint")
    add("same", _("Same deal"), session.same_deal, "Ctrl+R", icon="same")
    add("new", _("New deal"), session.new_deal, standard.New, icon="new")
    add("choose", _("Choose a deal…"), records.choose_deal, "Ctrl+D")
    add("other", _("Other unfinished game"), session.other_game)
    add("rewind", _("Rewind to the start"), session.rewind, "Ctrl+Home", icon="rewind")
    add("resign", _("Resign"), session.resign, "Ctrl+End")
    add("outlook", _("Can this still be won?"), session.toggle_outlook, "Ctrl+K").setCheckable(True)
    add("tutor", TUTOR.label, toggle_tutor, "Ctrl+Shift+T").setCheckable(True)
    actions["tutor"].setVisible(session.game.has_choices)
    add("back", _("Back to the last winnable position"), session.back_to_winnable, "Ctrl+B")
    add("review", _("Review"), review, "Ctrl+E", icon="review")
    add("watch", _("Watch the coach play"), session.watch, "Ctrl+G", icon="play")
    add("save", _("Save as…"), records.save_as, standard.Save, standard.SaveAs)
    add("copy", _("Copy game"), records.copy, standard.Copy, icon="copy")
    add("session", _("Session statistics"), show_session, "Ctrl+J")
    add("read", _("Read out the position"), read_out, "Ctrl+Shift+P")
    add("menu", _("Menu"), menu, "Ctrl+M", icon="menu")
    actions["outlook"].setVisible(session.game.solvable)
    return actions


def update_commands(
    actions: Actions, session: Session[StateT, MoveT], *, position_shown: bool
) -> None:
    history, is_own = session.history, not session.watching
    outlook = session.attempt.shows_outlook
    for name, enabled in {
        "undo": session.can_undo,
        "redo": is_own and history.can_redo,
        "rewind": is_own and session.attempt.can_rewind,
        "hint": session.is_players_turn and position_shown,
        "resign": session.is_players_turn and position_shown,
        "review": history.cursor > 0 or history.is_over,
        "watch": is_own,
        "outlook": is_own,
    }.items():
        actions[name].setEnabled(enabled)
    actions["outlook"].setChecked(outlook)
    actions["back"].setVisible(outlook)


def menu_groups(
    actions: Actions, context: Context, session: Session[StateT, MoveT]
) -> list[Iterable[QAction]]:
    actions["other"].setVisible(session.has_other_game)
    actions["tutor"].setChecked(context.preferences[TUTOR])
    common = context.actions
    own = [[actions[name] for name in names] for names in _MENU]
    own[-1] += [common["open"], common["paste"]]
    return [
        *own,
        *([common[name] for name in names] for names in _ELSEWHERE),
    ]
