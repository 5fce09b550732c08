"""Quick searches for puzzles and reasons. A board is bytes here, with one colour for each cell."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from parlour.games.glass.colours import JUMPS
from parlour.games.glass.rules import ALL_JUMPS, CELLS, Jump

Places = tuple[int, ...]
"""These are the indices of a jump's start, middle and landing."""

_RESULTS = {tuple(map(int, colours)): result for colours, result in JUMPS.items()}
_JUMPS_FROM = [
    [(jump, places[1], places[2]) for jump, places in ALL_JUMPS.items() if jump.start == cell]
    for cell in CELLS
]


def jumps(board: bytes) -> Iterator[tuple[Jump, bytes]]:
    """Yields what `RULES.moves` lists, with the board that each jump leaves."""
    for start, colour in enumerate(board):
        for jump, middle, landing in _JUMPS_FROM[start] if colour else ():
            if result := _RESULTS.get((colour, board[middle], board[landing])):
                after = bytearray(board)
                after[start], (after[middle], after[landing]) = 0, result
                yield jump, bytes(after)


def panes_on(board: bytes) -> int:
    return int.from_bytes(board).bit_count()


def cells_on(board: bytes) -> int:
    return len(board) - board.count(0)


@cache
def _ways_to_empty(place: int) -> list[Places]:
    return [places for places in ALL_JUMPS.values() if place in places[:2]]


@cache
def _preparations(place: int) -> list[tuple[Places, list[Places]]]:
    """Lists each jump that could make way for emptying a cell, with the ways that it touches."""
    ways = _ways_to_empty(place)
    touched = ((each, [way for way in ways if {*way} & {*each}]) for each in ALL_JUMPS.values())
    return [(each, ways) for each, ways in touched if ways]


def _prepared(board: bytes, place: int) -> Iterator[tuple[bytearray, list[Places]]]:
    """Yields the board after each preparation that is legal, with the ways that it touches."""
    for (start, middle, landing), ways in _preparations(place):
        if board[start] and (result := _RESULTS.get((board[start], board[middle], board[landing]))):
            after = bytearray(board)
            after[start], (after[middle], after[landing]) = 0, result
            yield after, ways


def _empties(board: bytes | bytearray, place: int, ways: Iterable[Places]) -> bool:
    for start, middle, landing in ways:
        result = _RESULTS.get((board[start], board[middle], board[landing]))
        if result and (start == place or not result[0]):
            return True
    return False


@lru_cache(maxsize=2**14)
def least_to_empty(board: bytes, place: int) -> int:
    """Returns the fewest jumps that empty a cell, or 3 if that takes any more than two."""
    if _empties(board, place, _ways_to_empty(place)):
        return 1
    return 2 if any(_empties(after, place, ways) for after, ways in _prepared(board, place)) else 3


@lru_cache(maxsize=2**8)
def least_to_use(board: bytes, place: int) -> int:
    """Returns the fewest jumps that end with one from a cell or over it, or 4 if that is more."""

    def is_usable(board: bytes | bytearray, ways: Iterable[Places]) -> bool:
        return any(
            (board[start], board[middle], board[end]) in _RESULTS for start, middle, end in ways
        )

    def is_one_away(board: bytes) -> bool:
        return any(is_usable(after, ways) for after, ways in _prepared(board, place))

    if is_usable(board, _ways_to_empty(place)):
        return 1
    if is_one_away(board):
        return 2
    return 3 if any(is_one_away(after) for _jump, after in jumps(board)) else 4


@lru_cache(maxsize=8)
def best_line(board: bytes, most_boards: int) -> tuple[Jump, ...] | None:
    """Returns the shortest line to the fewest panes, or None if too many boards can be reached."""
    lines: dict[bytes, tuple[Jump, ...]] = {board: ()}
    waiting = [board]
    for each in waiting:
        if panes_on(each) == 1:
            return lines[each]
        if len(lines) > most_boards:
            return None
        for jump, after in jumps(each):
            if after not in lines:
                lines[after] = (*lines[each], jump)
                waiting.append(after)
    return lines[min(lines, key=panes_on)]
