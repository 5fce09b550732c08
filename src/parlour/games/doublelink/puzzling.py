"""Finds DoubleLink's puzzles: chains in a chain builder's games, and the ends of small levels."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from parlour.core.notation import Cell
from parlour.core.rules import View, settle_options
from parlour.games.doublelink.bitfield import bitfield_of, landings, longest_chain_in_wait
from parlour.games.doublelink.effects import land
from parlour.games.doublelink.field import HEIGHT, Colour, Field, Form, Placement
from parlour.games.doublelink.goals import Chain, ClearMeanies, can_clear, longest_chain
from parlour.games.doublelink.motion import ENTRY
from parlour.games.doublelink.ordinary import appeals, ordinary_move
from parlour.games.doublelink.route import course
from parlour.games.doublelink.rules import LEVEL, RULES, State, pieces_to_come
from parlour.goals.finding import Appraise, Lead, Puzzling, positions
from parlour.goals.goal import Goal
from parlour.goals.search import Search

_LEVELS_FOR_CHAINS, _LEVELS_TO_CLEAR = range(3, 9), range(3)
_SEEDS_A_CHAIN_GAME = 5
"""A chain builder's game is rich in puzzles, so most seeds go to the ends of levels."""
_MOST_PIECES = 45
_STEPS = range(2, 5)
_WORTH_OF_A_STEP = 6
"""The chain builder likes one more step in wait as much as two well-matched links."""
_MOST_ANSWERS = 4
_MOST_LATE_KEYS = 2
"""A piece of a solution needs no more steps and turns than this once it has begun to fall."""
_WORK = 2000


def find(seed: int, _appraise: Appraise[State, Placement]) -> Iterator[Lead[State, Placement]]:
    round_, place = divmod(seed, _SEEDS_A_CHAIN_GAME)
    is_for_chains = place == 0
    levels = _LEVELS_FOR_CHAINS if is_for_chains else _LEVELS_TO_CLEAR
    options = {LEVEL.key: str(levels[(round_ + place) % len(levels)])}
    opening = RULES.start(seed, settle_options(RULES, options))
    player = _builds_chains if is_for_chains else ordinary_move
    leads = []
    for moves, state in islice(positions(RULES, opening, player), _MOST_PIECES):
        if state.levels_cleared:
            break
        if goal := _chain(state) if is_for_chains else _clearing(state):
            par = goal.fewest(state)
            leads.append(Lead(goal, moves, options, pars=range(par, par + 1)))
    # The fewest pieces go first, to be a book's easy puzzles, and then the longest chains.
    leads.sort(key=lambda lead: lead.goal.terms, reverse=True)
    yield from filter(_needs_no_maze, sorted(leads, key=lambda lead: lead.pars[0]))


def _needs_no_maze(lead: Lead[State, Placement]) -> bool:
    """A piece may be tucked in, but nobody would think of winding one through the whole pile."""
    state = lead.goal.start
    for move in Search(lead.goal, _WORK).line(state, lead.pars[0]) or ():
        steps = pairwise(course(state.field, move))
        if sum(before.row == after.row > ENTRY.row for before, after in steps) > _MOST_LATE_KEYS:
            return False
        state = RULES.land(state, move)
    return True


def _builds_chains(view: View[State, Placement]) -> Placement | None:
    """Plays as the ordinary player does, but lengthens any chain and does not set it off."""
    state, appeal = view.position, appeals(view.position)
    worth = {
        move: appeal[move] + _WORTH_OF_A_STEP * longest_chain_in_wait(after)
        for move, after, _steps in landings(bitfield_of(state.field), state.piece)
        if move in appeal
    }
    return max(worth, key=worth.__getitem__, default=None)


def _chain(state: State) -> Chain | None:
    """Asks for the longest chain that two pieces allow, unless many first moves allow it."""
    piece, following, _third = pieces_to_come(state)
    found = list(landings(bitfield_of(state.field), piece))
    at_once = [steps for _move, _after, steps in found]
    later = [longest_chain(after, following) for _move, after, _steps in found]
    steps = min(max(at_once + later, default=0), _STEPS[-1])
    answers = sum(each >= steps for each in at_once) or sum(each >= steps for each in later)
    # A chain that is there for the taking is only a first step, and a double does for that.
    is_puzzle = steps in (_STEPS[:1] if steps <= max(at_once, default=0) else _STEPS)
    return Chain(RULES, state, (str(steps),)) if is_puzzle and answers <= _MOST_ANSWERS else None


def _clearing(state: State) -> ClearMeanies | None:
    is_in_reach = can_clear(bitfield_of(state.field), pieces_to_come(state))
    return ClearMeanies(RULES, state) if is_in_reach else None


def _best_for_now(_goal: Goal[State, Placement], state: State) -> Sequence[Placement]:
    """Lines up all that it can with this piece, sideways too, and never looks at the next."""

    def worth(move: Placement) -> float:
        return sum(effect.worth for effect in land(state, move).effects)

    return sorted(RULES.moves(state), key=worth)[-1:]


def _stacks_on_meanies(_goal: Goal[State, Placement], state: State) -> Sequence[Placement]:
    """Piles a Meany's own colour on it, and drops a piece that cannot do that on no such pile."""

    def wanted(field: Field, cell: Cell) -> Colour | None:
        """Returns the colour of the Meany under the cell, if only that colour lies between."""
        colours = set()
        for row in range(cell.row + 1, HEIGHT):
            if (block := field.get(Cell(cell.column, row))) is None:
                break
            colours.add(block.colour)
            if block.form is Form.MEANY:
                return block.colour if len(colours) == 1 else None
        return None

    def worth(move: Placement) -> tuple[int, int]:
        links = move.blocks(state.piece)
        field = {**state.field, **links}
        wants = ((wanted(field, cell), link.colour) for cell, link in links.items())
        stacked = sum(1 if want is colour else -1 for want, colour in wants if want is not None)
        return stacked, sum(cell.row for cell in move)

    return sorted(RULES.moves(state), key=worth)[-1:]


PUZZLING = Puzzling(
    (Chain, ClearMeanies),
    find,
    {"best for now": _best_for_now, "stack on a Meany": _stacks_on_meanies},
    {"chain 2": 0.2, "chain 3": 0.17, "chain 4": 0.12, "meanies 3": 0.4},
    most_of_a_seed=3,
    work=_WORK,
)
