"""The goals of Poker Solitaire's puzzles."""

from collections.abc import Sequence
from functools import cached_property

from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.core.plans import Explanation
from parlour.games.poker.endings import best_ending, explain_ending
from parlour.games.poker.rules import RULES, State
from parlour.goals.goal import NEVER, BestMove, Goal


class BestCell(BestMove[State, Cell]):
    def words(self, par: int | None) -> str:
        return _("Find the best cell for {card}").format(card=self.start.deck[0].label)

    def shortfall(self, par: int | None) -> str:
        return _("is not the best cell")


class ReachScore(Goal[State, Cell]):
    """The one term is the score. All the cards that are still to be placed are shown."""

    kind = "score"
    has_par = False
    shows_face_down = True

    @cached_property
    def score(self) -> int:
        [score] = self.terms
        return int(score)

    def words(self, par: int | None) -> str:
        words = _("Place the last {count} cards to score {score}")
        return words.format(count=len(self.start.deck), score=self.score)

    def shortfall(self, par: int | None) -> str:
        return _("leaves no way to score {score}").format(score=self.score)

    def is_reached(self, before: State, move: Cell, after: State) -> bool:
        return not after.deck and RULES.outcome(after).score >= self.score

    def progress(self, state: State) -> str:
        words = _("Score: {score} of {goal}")
        return words.format(score=RULES.outcome(state).score, goal=self.score)

    def known(self, state: State) -> State:
        return state

    def fewest(self, state: State) -> int:
        return len(state.deck) - 1 if best_ending(state)[0] >= self.score else NEVER

    def explain(
        self, state: State, better: Sequence[Cell], other: Sequence[Cell]
    ) -> Explanation[Cell]:
        return explain_ending(state, better, other)
