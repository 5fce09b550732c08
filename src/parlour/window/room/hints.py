"""Hint: the coach's move with its reason, then each other legal move in turn."""

from collections.abc import Callable
from typing import Any

from parlour.coach.questions import CoachStatus, Hint
from parlour.core.i18n import _
from parlour.core.rules import View
from parlour.search.coach import Advice
from parlour.window.board.board import Board
from parlour.window.coach_link import CoachLink


class Hints:
    def __init__(self, coach: CoachLink, board: Board, say: Callable[[str], None]) -> None:
        self.move: Any = None
        """The move on show."""
        self._coach = coach
        self._board = board
        self._say = say
        self._advice: Advice[Any] | None = None
        self._waiting = False

    def next(self, view: View[Any, Any]) -> None:
        game = self._board.game
        moves = list(game.rules.moves(view.position))
        if self._advice:
            self._step(sorted(moves, key=self._order), "")
            return
        if self._coach.is_ready(game):
            self._say(_("The coach is thinking…"))
        else:
            self._coach.focus(game)
            self._step(moves, excuse(self._coach))
        if not self._waiting:
            self._waiting = True
            self._coach.ask(
                Hint(game.id, view),
                on_answer=lambda advice: self._hear(advice, view),
                on_failure=lambda reason: self._fail(moves, reason),
            )

    def clear(self) -> None:
        """The position has changed, or the player has turned to something else."""
        if self._waiting:
            self._coach.drop(Hint)
        self.move, self._advice, self._waiting = None, None, False
        self._board.point(None)
        if self._board.table.values:
            self._board.table.values = {}
            self._board.redraw()

    def _hear(self, advice: Advice[Any], view: View[Any, Any]) -> None:
        self._advice, self._waiting, self.move = advice, False, None
        self._board.table.values = advice.values
        self.next(view)

    def _fail(self, moves: list[Any], reason: str) -> None:
        self._waiting = False
        self._step(moves, reason)

    def _order(self, move: Any) -> tuple[bool, float]:
        assert self._advice
        return move != self._advice.move, -self._advice.values.get(move, 0)

    def _step(self, moves: list[Any], apology: str) -> None:
        board = self._board
        place = (moves.index(self.move) + 1) % len(moves) if self.move in moves else 0
        self.move = moves[place]
        if apology:
            words = _("{excuse}. A legal move: {move}")
        elif place:
            words = _("Legal move {place} of {count}: {move}")
        else:
            words = _("Hint: {move} — {reason}")
        board.table.cancel()
        board.redraw()
        board.point(board.table.point(board.state, self.move))
        self._say(
            words.format(
                excuse=apology,
                move=board.table.describe(board.state, self.move),
                reason=self._advice.reason if self._advice else "",
                place=place + 1,
                count=len(moves),
            )
        )


def excuse(coach: CoachLink) -> str:
    """Why a coach that is not ready has nothing to say yet."""
    return {
        CoachStatus.COMPILING: _("The coach is compiling, for the first and only time"),
        CoachStatus.DOWN: _("The coach is not running"),
    }.get(coach.status, _("The coach is starting"))
