"""The commands that every room has, and when each can be given."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence

from parlour.core.i18n import _
from parlour.core.preferences import SHOW_OUTLOOK
from parlour.window.actions import Actions
from parlour.window.room import records

if TYPE_CHECKING:
    from parlour.window.room.room import Room

TOOLS = ("undo", "redo", "hint", "same", "new")
_MENU = (
    ("choose", "rewind", "resign"),
    ("outlook", "back", "review", "watch"),
    ("save", "copy"),
)


def make_commands(room: "Room") -> Actions:
    standard, sitting = QKeySequence.StandardKey, room.sitting
    actions = Actions(room)
    add = actions.add
    add("undo", _("Undo"), sitting.undo, standard.Undo, icon="undo").setAutoRepeat(True)
    add("redo", _("Redo"), sitting.redo, standard.Redo, "Ctrl+Y", icon="redo").setAutoRepeat(True)
    add("hint", _("Hint"), room.hint, "Ctrl+T", "Ctrl+H", icon="hint")
    add("same", _("Same deal"), sitting.same_deal, "Ctrl+R", icon="same")
    add("new", _("New deal"), sitting.new_deal, standard.New, icon="new")
    add("choose", _("Choose a deal…"), lambda: records.choose_deal(room), "Ctrl+D")
    add("rewind", _("Rewind to the start"), sitting.rewind, "Ctrl+Home", icon="rewind")
    add("resign", _("Resign"), sitting.resign, "Ctrl+End")
    add("outlook", _("Can this still be won?"), room.toggle_outlook, "Ctrl+K").setCheckable(True)
    add("back", _("Back to the last winnable position"), room.back_to_winnable, "Ctrl+B")
    add("review", _("Review"), room.review, "Ctrl+E", icon="review")
    add("watch", _("Watch the coach play"), sitting.watch, "Ctrl+G", icon="coach")
    add("save", _("Save as…"), lambda: records.save_as(room), standard.Save, standard.SaveAs)
    add("copy", _("Copy game"), lambda: records.copy(room), standard.Copy, icon="copy")
    add("session", _("This session's statistics"), room.show_session, "Ctrl+J")
    add("menu", _("Menu"), room.show_menu, "Ctrl+M", icon="menu")
    actions["outlook"].setVisible(room.game.solvable)
    return actions


def update_commands(room: "Room") -> None:
    actions, sitting = room.commands, room.sitting
    history, own_turn = sitting.history, not sitting.watching
    outlook = room.house.preferences[SHOW_OUTLOOK]
    for name, enabled in {
        "undo": own_turn and sitting.attempt.can_undo,
        "redo": own_turn and history.can_redo,
        "rewind": own_turn and sitting.attempt.can_rewind,
        "hint": own_turn and not history.is_over,
        "resign": own_turn and not history.is_over,
        "review": history.cursor > 0 or history.is_over,
        "watch": own_turn,
    }.items():
        actions[name].setEnabled(enabled)
    actions["outlook"].setChecked(outlook)
    actions["back"].setVisible(outlook and room.game.solvable)


def menu_groups(room: "Room") -> list[Iterable[QAction]]:
    own = [[room.commands[name] for name in names] for names in _MENU]
    common = room.house.actions
    own[-1] += [common["open"], common["paste"]]
    return [*own, (common[name] for name in ("pause", "statistics", "options", "help", "quit"))]
