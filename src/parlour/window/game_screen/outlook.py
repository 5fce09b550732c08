"""The bar that says whether the game can still be won."""

from collections.abc import Callable

from parlour.core.i18n import _
from parlour.session.outlook import Outlook
from parlour.window.board.access import announce
from parlour.window.game_screen.bars import Bar, plain_button
from parlour.window.widgets import label


class OutlookBar(Bar):
    def __init__(
        self, outlook: Outlook, go_back: Callable[[], object], turn_off: Callable[[], object]
    ) -> None:
        super().__init__()
        self.verdict = label()
        self.back = plain_button(go_back)
        self.back.setText(_("Back to winnable"))
        self.back.setToolTip(_("Back to the last winnable position"))
        self.off = plain_button(turn_off)
        self.off.setText(_("Turn off"))
        self.off.setToolTip(_("It has made this game assisted. The next deal starts without it"))
        self._outlook = outlook
        outlook.changed.connect(self._refresh)
        self.row.addSpacing(4)
        self._sight = label(role="quiet")
        self.row.addWidget(self._sight)
        self.row.addWidget(self.verdict, 1)
        self.row.addWidget(self.back)
        self.row.addWidget(self.off)
        self.hide()

    def _refresh(self) -> None:
        outlook = self._outlook
        self.setVisible(outlook.record is not None)
        if outlook.record:
            opening = outlook.record.opening()
            hidden = outlook.record.game.rules.hide(opening) != opening
            self._sight.setText(_("Seeing every card:") if hidden else _("With perfect play:"))
        self.verdict.setText(outlook.verdict or _("looking…"))
        self.back.setEnabled(outlook.last_winnable is not None)
        announce(self, outlook.verdict)
