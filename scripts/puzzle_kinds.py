"""The puzzles that are proved by search alone: Stained Glass's ladder and DoubleLink's chains."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from parlour.catalog import DOUBLELINK, GLASS
from parlour.core.notation import Cell
from parlour.core.shuffle import Shuffler
from parlour.games.doublelink.field import Placement
from parlour.games.doublelink.rules import State, aftermath
from parlour.games.glass.colours import JUMPS, Colour
from parlour.games.glass.rules import ALL_JUMPS, CELLS
from parlour.games.glass.rules import State as GlassState
from parlour.play.history import History
from parlour.play.record import AnyRecord, Record
from parlour.puzzles.puzzle import AnyPuzzle, Goal, Puzzle
from scripts.glass_par import ParProver, TooHardError

PUZZLES = 90
FIRST_DEAL = 3_000_000_001
"""Far from the deals that benchmarks, training and the tables use."""
PARS = range(3, 21)
SLOW_JUMPS = dict(zip(PARS, (2, 2, 3, 3, 3, 3, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0), strict=True))
"""By par: how many empty only one cell. With more, the wrong moves could not be refuted."""
CHAIN_QUOTAS = {(2, 1): 28, (3, 1): 26, (4, 1): 12, (2, 2): 14, (3, 2): 10}
"""By the lines to clear, and the pieces to do it with."""
CHAIN_GOALS = {2: Goal.DOUBLE, 3: Goal.TRIPLE, 4: Goal.QUADRUPLE}


def rule_of_thumb(record: AnyRecord) -> list:
    """The moves with the most merits and the fewest faults, which is all that a beginner sees."""
    game, state = record.game, record.last_state()
    facts, position = game.teaching().facts, game.rules.hide(state)
    marks = {
        move: sum(-1 if fact.motif.is_fault else 1 for fact in facts(position, move))
        for move in game.rules.moves(state)
    }
    return [move for move, mark in marks.items() if mark == max(marks.values())]


def with_tempting_move(puzzle: AnyPuzzle) -> AnyPuzzle:
    """The likeliest wrong move that a fact tells against, if there is one."""
    legal = puzzle.values or puzzle.record.game.rules.moves(puzzle.record.last_state())
    for move in (*rule_of_thumb(puzzle.record), *legal):
        if move not in puzzle.answers and (why := puzzle.why_not(move)):
            return replace(puzzle, tempting=move, motif=why.motif.name)
    return replace(puzzle, tempting=None, motif=None)


def filled(board: GlassState) -> int:
    return sum(map(bool, board.colours))


def unjumps(board: GlassState) -> Iterator[GlassState]:
    """Each board from which one jump leads to this one. White is left out."""
    for jump, cells in ALL_JUMPS.items():
        start, *outcome = (board.colours[cell] for cell in cells)
        if not start and outcome[1]:
            for colours, result in JUMPS.items():
                if result == tuple(outcome) and Colour.WHITE not in colours:
                    yield board.repainted(dict(zip(jump.cells, colours, strict=True)))


def grown(jumps: int, shuffler: Shuffler) -> GlassState | None:
    """Played backwards from one pane."""
    last = shuffler.choice([colour for colour in Colour if colour.panes == 1])
    board = GlassState((Colour.EMPTY,) * len(CELLS)).repainted({Cell(5, 2): last})
    slow = shuffler.shuffled(range(jumps))[: SLOW_JUMPS[jumps]]
    for step in range(jumps):
        earlier = [
            each for each in unjumps(board) if filled(each) - filled(board) == 2 - (step in slow)
        ]
        if not earlier:
            return None
        board = min((shuffler.choice(earlier) for _ in range(jumps)), key=threes)
    return board


def threes(board: GlassState) -> int:
    """The fewer, the more a board can be reasoned out, by a player and by the prover."""
    return sum(all(board.colours[cell] for cell in cells) for cells in ALL_JUMPS.values())


def ladder() -> Iterator[AnyPuzzle]:
    for par in PARS:
        boards = filter(None, (grown(par, Shuffler(seed, stream=par)) for seed in count(1)))
        puzzles = filter(None, (in_par(board, par) for board in boards))
        yield from (next(puzzles) for _ in range(PUZZLES // len(PARS)))


def in_par(board: GlassState, par: int) -> AnyPuzzle | None:
    """None unless that is the fewest moves, and few first moves keep to it."""
    prover, jumps = ParProver(), GLASS.rules.moves(board)
    try:
        if prover.win(board, par - 1) is not None:
            return None
        rests = {jump: prover.win(GLASS.rules.play(board, jump).state, par - 1) for jump in jumps}
    except TooHardError:
        return None
    first, *others = [(jump, *rest) for jump, rest in rests.items() if rest is not None]
    if 2 * (len(others) + 1) > len(jumps):
        return None
    lines = (first, *(line[:1] for line in others))
    puzzle = with_tempting_move(Puzzle(Record(GLASS, board, {}), Goal.PAR, lines))
    return puzzle if puzzle.motif else None


def lines_cleared(state: State, move: Placement) -> int:
    return sum(len(step.lines) for step in aftermath(state, move).chain)


def stacking(state: State, move: Placement) -> float:
    """Like on like, and low down. A player who stacks so and seldom clears leaves chains about."""
    blocks = move.blocks(state.piece)
    field = {**state.field, **blocks}
    likes = sum(
        (near := field.get(Cell(cell.column + across, cell.row + down))) is not None
        and near.colour == block.colour
        for cell, block in blocks.items()
        for across, down in ((-1, 0), (1, 0), (0, 1), (0, 2))
    )
    return likes + 0.12 * sum(cell.row for cell in move)


def chains() -> Iterator[AnyPuzzle]:
    """At most one from a deal."""
    rules, quotas = DOUBLELINK.rules, Counter(CHAIN_QUOTAS)
    for number in count(FIRST_DEAL):
        history = History(Record.numbered(DOUBLELINK, number, {"level": str(4 + number % 7)}))
        most_before = 0
        while not history.is_over and history.cursor < 36:
            state = history.state
            cleared = {move: lines_cleared(state, move) for move in rules.moves(state)}
            most = min(max(cleared.values()), max(CHAIN_GOALS))
            pieces = 1 if quotas[most, 1] else 2
            if quotas[most, pieces] and (pieces == 1 or most_before == 0):
                start = history.record.up_to(history.cursor + 1 - pieces)
                lines = tuple(ways_to_clear(start.last_state(), most, pieces))
                puzzle = Puzzle(start, CHAIN_GOALS[most], lines)
                if len(puzzle.answers) <= 4:
                    quotas[most, pieces] -= 1
                    yield with_tempting_move(puzzle)
                    break
            most_before = most
            history.play(max(cleared, key=lambda move: stacking(state, move) - 3 * cleared[move]))


def ways_to_clear(state: State, lines: int, pieces: int) -> Iterator[tuple[Placement, ...]]:
    rules = DOUBLELINK.rules
    for move in rules.moves(state):
        if pieces > 1:
            rests = ways_to_clear(rules.play(state, move).state, lines, pieces - 1)
            yield from ((move, *rest) for rest in rests)
        elif lines_cleared(state, move) >= lines:
            yield (move,)
