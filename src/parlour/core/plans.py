"""A plan is a line of moves with words for each step. A reason tells two plans apart.

All of it follows from seen cards alone. The words are whole sentences, unless it says otherwise.
"""

from typing import Generic, NamedTuple

from parlour.core.facts import Motif
from parlour.core.rules import MoveT


class PlanStep(NamedTuple, Generic[MoveT]):
    moves: tuple[MoveT, ...]
    """This is one move with its draws, or a run of minor ones. A closing remark has no move."""
    caption: str
    lit: tuple[str, ...] = ()
    """These are the keys of the items that the caption names, before the step's moves are made."""
    skipped: tuple[MoveT, ...] = ()
    """The table makes these moves unseen before it shows the step, to reach a distant payoff."""
    is_sequel: bool = False
    """A sequel is shown after the line has ended, and is no part of the advice."""
    supposed: object = None
    """From here on the table shows this state, in which the caption has guessed a hidden card."""


class Plan(NamedTuple, Generic[MoveT]):
    steps: tuple[PlanStep[MoveT], ...]
    name: str
    """This phrase names the first move that commits something, as in "8♠ on 9♥"."""
    advice: str
    """This tells the player to make that move, as in "Draw until 8♠ shows, and play it on 9♥." """
    purpose: str = ""
    """This says what the plan is for, as in "That frees A♥." It never repeats the move."""
    lit: tuple[str, ...] = ()
    """These are the keys of the items that the advice and the purpose name, before any move."""

    @property
    def line(self) -> tuple[MoveT, ...]:
        """The line ends with the last move that is shown, though a remark may skip further."""
        steps = [step for step in self.steps if not step.is_sequel]
        end = max((place for place, step in enumerate(steps, 1) if step.moves), default=0)
        return tuple(move for step in steps[:end] for move in (*step.skipped, *step.moves))


class Reason(NamedTuple):
    motif: Motif
    """This is the habit that the player can learn from it."""
    words: str
    """These say why the other plan is worse, and name a card or cell that the better one uses.

    They follow the advice, and must read well after a slip and beside a hint's rival alike.
    """
    lit: tuple[str, ...] = ()
    """These are the keys of the items that the words name, before any move."""
    clue: str = ""
    """This says what is wrong with the other plan, without giving the better one away."""


class Explanation(NamedTuple, Generic[MoveT]):
    better: Plan[MoveT]
    other: Plan[MoveT] | None = None
    """This is the best that can still be done after the other move. It ends on what went wrong."""
    reason: Reason | None = None

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.better.lit + (self.reason.lit if self.reason else ())))
