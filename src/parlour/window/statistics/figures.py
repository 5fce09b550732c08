"""Statistics in words."""

from datetime import datetime
from typing import NamedTuple

from PySide6.QtCore import QDate, QLocale

from parlour.catalog import Aim, AnyGame
from parlour.core.i18n import _
from parlour.play.clock import write_duration
from parlour.store.results import Kind
from parlour.store.statistics import Records, Statistics

NOTHING = "–"
KIND_NAMES = {
    None: _("All your games"),
    Kind.UNAIDED: _("Unaided"),
    Kind.ASSISTED: _("Assisted"),
    Kind.DEMO: _("Demo"),
}
COVERAGE = {
    None: _("Unaided and assisted games together. Only unaided games set records and streaks."),
    Kind.UNAIDED: _(
        "Games with no undo or hint, on a deal not seen before. Any loss ends a streak, even an "
        "assisted one."
    ),
    Kind.ASSISTED: _("Games with undo or a hint, or on a deal seen before or written out."),
    Kind.DEMO: _("Games that the coach played. They never count as yours."),
}


class Figure(NamedTuple):
    name: str
    text: str


def write_number(value: float | None, decimals: int = 0) -> str:
    return NOTHING if value is None else QLocale().toString(float(value), "f", decimals)


def write_percentage(value: float | None) -> str:
    if value is None:
        return NOTHING
    # Rounding must not turn a rare win into none, or a rare loss into a perfect record.
    shown = value if value in (0, 100) else min(max(value, 0.1), 99.9)
    decimals = 1 if round(shown, 1) % 1 else 0
    return _("{number}%").format(number=write_number(shown, decimals))


def write_date(moment: datetime) -> str:
    return QLocale().toString(QDate(moment.year, moment.month, moment.day), _("d MMM yyyy"))


def figures(
    game: AnyGame, record: Statistics, records: Records | None = None, *, brief: bool = False
) -> list[Figure]:
    """Returns the game's figures, led by those that matter most in it.

    With `brief`, they fit in one row of a table.
    """
    played = Figure(_("Played"), write_number(record.played))
    average = Figure(_("Average score"), write_number(record.average_score, 1))
    if game.aim is Aim.HIGH_SCORE:
        best = Figure(_("Best score"), write_number(record.best_score))
        return [*_leading(records), best, average, played] if records else [played, average, best]
    time = NOTHING if record.best_time is None else write_duration(record.best_time)
    best_time = Figure(_("Best time"), time)
    fewest_moves = Figure(_("Fewest moves"), write_number(record.fewest_moves))
    wins = [
        Figure(_("Won"), write_number(record.won)),
        Figure(_("Win rate"), write_percentage(record.percentage)),
    ]
    if brief:
        return [played, *wins, average, fewest_moves if game.aim is Aim.FEWEST_MOVES else best_time]
    streaks = [
        Figure(_("Streak"), write_number(record.streak)),
        Figure(_("Best streak"), write_number(record.best_streak)),
    ]
    if game.aim is Aim.FEWEST_MOVES:
        return [fewest_moves, best_time, *wins, played, average, *streaks]
    return [*wins, *streaks, played, average, best_time, fewest_moves]


def _leading(records: Records) -> list[Figure]:
    if records.feats:
        return [Figure(title, write_number(best)) for title, best in records.feats.items()]
    spread = records.spread
    lowest, low, high = (
        write_number(spread.quantile(share) if spread else None) for share in (0, 0.25, 0.75)
    )
    median = spread.median if spread else None
    middle = _("{low} to {high}").format(low=low, high=high) if low != high else low
    return [
        Figure(_("Median score"), write_number(median, 1 if median and median % 1 else 0)),
        Figure(_("Middle half"), middle),
        Figure(_("Lowest score"), lowest),
    ]
