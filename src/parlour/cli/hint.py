"""`parlour hint`"""

from pathlib import Path

from parlour.cli.common import print_json, print_line
from parlour.cli.searching import interruptibly, warm_up
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.play.files import load
from parlour.play.history import History
from parlour.search.budget import Budget
from parlour.search.coach import Effort


def hint(file: Path, effort: Effort, *, as_json: bool) -> None:
    history = History(load(file))
    move, reason = (None, _("the game is over")) if history.is_over else _advise(history, effort)
    if as_json:
        print_json(move=move, reason=reason)
    else:
        print_line(history.game.rules.picture(history.state) + "\n")
        print_line(f"{move or _('No move')}: {reason}")


def _advise(history: History[StateT, MoveT], effort: Effort) -> tuple[str, str]:
    adviser, budget = history.game.adviser(), Budget()
    warm_up(adviser.warm)
    advice = interruptibly(lambda: adviser.advise(history.view, effort, budget), budget)
    return str(advice.move), advice.reason
