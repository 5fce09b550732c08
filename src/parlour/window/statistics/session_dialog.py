"""The figures since the player arrived, beside those of all time."""

from datetime import datetime

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from parlour.catalog import AnyGame
from parlour.core.i18n import _
from parlour.store.profile import Profile
from parlour.store.selection import EVERY_GAME, Selection
from parlour.window.dialogs.base import Dialog
from parlour.window.statistics.figures import COVERAGE, figures
from parlour.window.widgets import button, frame, label


class SessionDialog(Dialog):
    def __init__(
        self,
        parent: QWidget | None,
        profile: Profile,
        game: AnyGame,
        since: datetime,
        among: Selection = EVERY_GAME,
    ) -> None:
        super().__init__(parent, _("Session statistics"))
        card = frame("card")
        table = QGridLayout(card)
        table.setContentsMargins(18, self.body.spacing(), 18, self.body.spacing())
        table.setHorizontalSpacing(28)
        table.setVerticalSpacing(0 if self.is_short else 5)
        table.setColumnStretch(0, 1)
        columns = (
            (_("This session"), since, "" if self.is_short else "heading"),
            (_("All time"), None, ""),
        )
        for column, (heading, start, role) in enumerate(columns, 1):
            table.addWidget(label(heading, "quiet"), 0, column, Qt.AlignmentFlag.AlignRight)
            record = profile.statistics(game, since=start, among=among)
            for row, figure in enumerate(figures(game, record), 1):
                if column == 1:
                    table.addWidget(label(figure.name), row, 0)
                value = label(figure.text, role)
                value.setAccessibleName(f"{figure.name}, {heading}: {figure.text}")
                table.addWidget(value, row, column, Qt.AlignmentFlag.AlignRight)

        self.add_title(game.name)
        if among.options:
            table.addWidget(label(game.name_options(among.options), "quiet"), 0, 0)
        self.body.addWidget(card)
        self.body.addWidget(label(COVERAGE[None], "quiet", wrap=True))
        self.add_buttons(button(_("Close"), self.accept, primary=True))
        self.wanted = QSize(560 if self.is_short else 420, 0)
