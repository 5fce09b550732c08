"""The bar that says whether the game can still be won."""

from collections.abc import Callable

from parlour.coach.questions import Outlook, Prospect
from parlour.core.i18n import _
from parlour.play.record import Record
from parlour.search.coach import Verdict
from parlour.window.board.access import announce
from parlour.window.coach_link import CoachLink
from parlour.window.room.bars import Bar, plain_button
from parlour.window.widgets import label


class OutlookBar(Bar):
    def __init__(
        self, coach: CoachLink, go_back: Callable[[], object], turn_off: Callable[[], object]
    ) -> None:
        super().__init__()
        self.last_winnable: int | None = None
        """Set only when the present position is not known to be winnable."""
        self.verdict = label()
        self.back = plain_button(go_back)
        self.back.setText(_("Back to winnable"))
        self.back.setToolTip(_("Back to the last winnable position"))
        self.off = plain_button(turn_off)
        self.off.setText(_("Turn off"))
        self.off.setToolTip(_("While this is on, every game counts as assisted"))
        self._coach = coach
        self.row.addSpacing(4)
        self._sight = label(role="quiet")
        self.row.addWidget(self._sight)
        self.row.addWidget(self.verdict, 1)
        self.row.addWidget(self.back)
        self.row.addWidget(self.off)
        self.hide()

    def follow(self, record: Record | None) -> None:
        """None turns the outlook off."""
        self.setVisible(record is not None)
        self._show(_("looking…"), None)
        if record is None:
            self._coach.drop(Outlook)
        else:
            opening = record.opening()
            hidden = record.game.rules.hide(opening) != opening
            self._sight.setText(_("Seeing every card:") if hidden else _("With perfect play:"))
            self._coach.ask(
                Outlook(record), self._hear, on_failure=lambda why: self._show(why, None)
            )

    def _hear(self, prospect: Prospect) -> None:
        if prospect.verdict is Verdict.WIN:
            self._show(_("✓ winnable"), None)
        else:
            words = _("✗ lost") if prospect.verdict is Verdict.LOSS else _("? not known")
            self._show(words, prospect.last_winnable)
        announce(self, self.verdict.text())

    def _show(self, words: str, last_winnable: int | None) -> None:
        self.verdict.setText(words)
        self.last_winnable = last_winnable
        self.back.setEnabled(last_winnable is not None)
