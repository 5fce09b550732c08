"""What a family gives the catalog, so that puzzles can be made for its games.

A family has a `puzzling.py` that builds a `Puzzling`, and a `load_puzzling` in its `__init__.py`,
which the catalog names. Its finder only proposes. `parlour.puzzles.making` proves each lead, drops
those that are hidden, easy or disapproved by the odds, and rates the rest.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from parlour.core.facts import Motif
from parlour.core.rules import GameRules, MoveT, Options, StateT, Status, View
from parlour.goals.goal import Advance, BestMove, Goal, Win
from parlour.search.odds import Odds

T = TypeVar("T")
Appraise = Callable[[View[StateT, MoveT]], Odds[MoveT]]
Habit = Callable[[Goal[StateT, MoveT], StateT], Sequence[MoveT]]
"""A lazy player takes a goal and a known state, and returns its next moves, or none to give up."""


class Lead(NamedTuple, Generic[StateT, MoveT]):
    """A lead is a position and a goal that might make a puzzle."""

    goal: Goal[StateT, MoveT]
    moves: tuple[MoveT, ...] = ()
    """These lead from the deal to the goal's start."""
    options: Options | None = None
    deal: Any = None
    """If this is None, the deal is the one whose number is the seed."""
    pars: range = range(1, 9)
    """A goal with a par makes a puzzle only if its par is one of these."""
    motif: Motif | None = None
    """By default, the motif is that of the coach's reason against the ordinary player's move."""


class Puzzling(NamedTuple, Generic[StateT, MoveT]):
    goals: Sequence[type[Goal[StateT, MoveT]]] = ()
    """One of these takes the place of a shared goal of the same kind."""
    find: Callable[[int, Appraise[StateT, MoveT]], Iterable[Lead[StateT, MoveT]]] = (
        lambda _seed, _appraise: ()
    )
    """This yields a seed's leads, the likeliest first. The same seed gives the same leads."""
    habits: Mapping[str, Habit[StateT, MoveT]] = {}
    """These lazy players are tried as well as the shared ones. Each must fail a puzzle."""
    shares: Mapping[str, float] = {}
    """No more than this share of a book is on each of these shelves."""
    least_moves: int = 2
    """A solution with fewer committing moves makes only an easy puzzle."""
    most_of_a_seed: int = 1
    """One game gives a book up to this many puzzles."""
    work: int = 20_000
    """A proof may make this many advances. A wrong move is refuted while the player waits."""
    preamble: Callable[[StateT], tuple[MoveT, ...]] = lambda _state: ()
    """These free moves show all that a puzzle from the player's own mistake should show."""
    preamble_note: str = ""
    """This tells the player that those moves have been made for them."""

    def goal_type(self, kind: str) -> type[Goal[StateT, MoveT]]:
        shared: tuple[type[Goal[StateT, MoveT]], ...] = (Win, BestMove)
        for each in (*self.goals, *shared):
            if each.kind == kind:
                return each
        raise ValueError(f"this game has no goal called {kind!r}")


def positions(
    rules: GameRules[StateT, MoveT],
    state: StateT,
    player: Callable[[View[StateT, MoveT]], MoveT | None],
) -> Iterator[tuple[tuple[MoveT, ...], StateT]]:
    """Plays a game, and yields the moves so far and the true state before each move."""
    moves: tuple[MoveT, ...] = ()
    while rules.outcome(state).status is Status.PLAYING:
        yield moves, state
        if (move := player(rules.view(state, moves))) is None:
            return
        moves, state = (*moves, move), rules.play(state, move).state


def last_listed(goal: Goal[StateT, MoveT], state: StateT) -> Sequence[MoveT]:
    """This is the habit of shunning the ordinary move, which tends to be listed first."""
    advances = list(goal.advances(state))
    return advances[-1].moves if advances else ()


def survey(
    goal: Goal[StateT, MoveT],
    start: StateT,
    feats: Callable[[Advance[StateT, MoveT]], Iterable[T]],
    depth: int,
    work: int,
) -> dict[T, int]:
    """Finds the fewest moves for every feat at once, as far as `work` advances allow.

    A finder can then propose only those goals that the ordinary player's move puts further off.
    """
    fewest: dict[T, int] = {}
    level, met = [goal.known(start)], set[Hashable]()
    for moves in range(1, depth + 1):
        reached = []
        for advance in (each for state in level for each in goal.advances(state)):
            if (work := work - 1) < 0:
                return fewest
            for feat in feats(advance):
                fewest.setdefault(feat, moves)
            if not advance.is_goal and (key := goal.key(advance.state)) not in met:
                met.add(key)
                reached.append(advance.state)
        level = reached
    return fewest
