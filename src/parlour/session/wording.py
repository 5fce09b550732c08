"""An attempt's figures and result, in words."""

from parlour.catalog import Aim
from parlour.core.i18n import _, ngettext
from parlour.core.preferences import DEALS, SHOW_CLOCK, SHOW_SCORE
from parlour.core.rules import MoveT, StateT, Status, settle_options
from parlour.core.settings import Preferences
from parlour.core.table import Table
from parlour.deals.winnable import grade_of
from parlour.play.clock import write_duration
from parlour.play.history import History
from parlour.play.record import AnyRecord
from parlour.session.attempt import Attempt
from parlour.store.results import Kind
from parlour.store.selection import Selection
from parlour.store.statistics import Statistics


def joined(*parts: str) -> str:
    return "  ·  ".join(part for part in parts if part)


def deal_line(attempt: Attempt[StateT, MoveT], preferences: Preferences) -> str:
    number = attempt.history.record.number
    if attempt.daily:
        words = _("Deal of {day}, late") if attempt.is_late else _("Deal of {day}")
        deal = words.format(day=attempt.daily.isoformat())
    else:
        deal = _("Deal {number}").format(number=number) if number else _("Deal from a record")
    grade = None
    if number and preferences[DEALS] != "any":
        grade = attempt.history.record.grade or grade_of(attempt.game, number)
    kinds = {Kind.ASSISTED: _("assisted"), Kind.DEMO: _("demo")}
    return joined(deal, DEALS.choices[grade] if grade else "", kinds.get(attempt.kind, ""))


def progress_line(attempt: Attempt[StateT, MoveT], *, with_score: bool = True) -> str:
    score, moves, clock = _progress(attempt)
    return joined(score if with_score else "", moves, clock)


def _progress(attempt: Attempt[StateT, MoveT]) -> tuple[str, str, str]:
    history = attempt.history
    score = _("Panes {score}") if attempt.game.aim is Aim.FEWEST_MOVES else _("Score {score:,}")
    return (
        score.format(score=history.outcome.score),
        _("Moves {count}").format(count=history.cursor),
        write_duration(attempt.clock.seconds),
    )


def running_line(attempt: Attempt[StateT, MoveT], preferences: Preferences) -> str:
    """Returns the score, moves and clock, as far as the player wants them shown."""
    score, moves, clock = _progress(attempt)
    return joined(
        joined(score, moves) if preferences[SHOW_SCORE] else "",
        clock if preferences[SHOW_CLOCK] else "",
    )


def totals_line(record: AnyRecord, totals: Statistics) -> str:
    """Returns the player's totals for games that are like this one."""
    game, options = record.game, Selection.like(record).options
    if game.aim is Aim.HIGH_SCORE:
        best = "–" if totals.best_score is None else f"{totals.best_score:,}"
        middle = _("Best {score}").format(score=best)
    else:
        middle = _("Won {won} ({share:.0f}%)").format(won=totals.won, share=totals.percentage or 0)
    return joined(
        game.name_options(options) if options and options != settle_options(game.rules) else "",
        _("Played {count}").format(count=totals.played),
        middle,
        _("Average {score:,.1f}").format(score=totals.average_score or 0),
    )


def is_dead_opening(history: History[StateT, MoveT]) -> bool:
    return history.outcome.status is Status.LOST and not history.can_undo


def headline(attempt: Attempt[StateT, MoveT], table: Table[StateT, MoveT]) -> str:
    history = attempt.history
    status, score = history.outcome
    by_coach = attempt.kind is Kind.DEMO
    if status is Status.WON:
        return _("The coach won") if by_coach else _("You won")
    if is_dead_opening(history):
        return _("This deal has no move")
    if history.resigned:
        return _("The game is dead") if table.is_dead(history.state) else _("You resigned")
    if attempt.game.aim is Aim.HIGH_SCORE:
        words = _("The coach scored {score:,}") if by_coach else _("You scored {score:,}")
        return words.format(score=score)
    return _("The coach is stuck") if by_coach else table.cause_of_loss()


def record_line(attempt: Attempt[StateT, MoveT], totals: Statistics) -> str:
    """The player's record in this game, for the end panel."""
    if attempt.kind is Kind.DEMO:
        return _("The coach’s games are kept apart from your record.")
    if not attempt.begun:
        if attempt.history.cursor and not attempt.game.rules.has_begun(attempt.history.state):
            return _("You scored nothing, so this game does not count.")
        return _("You made no move here, so this game does not count.")
    if attempt.has_strayed:
        return _("This game had already ended, and its first result stands.")
    streak = time = moves = ""
    if totals.streak:
        words = ngettext(
            "{count} unaided win in a row", "{count} unaided wins in a row", totals.streak
        )
        streak = words.format(count=totals.streak)
    if totals.best_time is not None:
        time = _("Best time {time}").format(time=write_duration(totals.best_time))
    if totals.fewest_moves and attempt.game.aim is Aim.FEWEST_MOVES:
        moves = _("Fewest moves {count}").format(count=totals.fewest_moves)
    return joined(totals_line(attempt.history.record, totals), moves, time, streak)
