"""What one placement clears, lines up, buries or crowds.

Each effect has a rough worth in pieces, which only chooses what is worth saying.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, groupby, takewhile
from typing import NamedTuple

from parlour.core.facts import Motif
from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.games.doublelink import facts
from parlour.games.doublelink.cabinet import COLOUR_NAMES
from parlour.games.doublelink.entry import APPROACH, BLOCKED, crowding
from parlour.games.doublelink.field import (
    HEIGHT,
    LINE_LENGTH,
    WIDTH,
    Colour,
    Field,
    Form,
    Placement,
)
from parlour.games.doublelink.rules import Aftermath, State, aftermath

_END, _ROW_OF_ROOM, _MEANY, _LAYER, _SPARE_LINE, _LEDGE, _LINK = 100, 10, 3, 3, 1.5, 1.2, 0.5
_HIGH = 7
"""A Meany above this row has little room over it for mending a wrong colour."""
_LENGTHS = {2: _("two"), 3: _("three")}
_CHAINS = {2: _("a double"), 3: _("a triple"), 4: _("a quadruple")}
_VANISHINGS = (facts.CHAIN, facts.MEANY_CLEARED, facts.LINE_CLEARED)
_ACROSS, _DOWN = (1, 0), (0, 1)


class Effect(NamedTuple):
    motif: Motif
    worth: float
    """A fault's worth is below zero."""
    words: str
    """This is a clause whose subject is the piece: "buries the red Meany at a8 under blue"."""
    cells: tuple[Cell, ...]
    """The words name these cells. Each Meany cleared has an effect, which names them all."""
    meany: Cell | None = None
    """The effect is about this Meany. Meanies never move, so its cell names it in any position."""
    aside: str = ""
    """This clause may follow the words, to say why that Meany matters more than most."""
    stacked: tuple[Cell, ...] = ()
    """The aside speaks of these other Meanies."""


class Landing(NamedTuple):
    field: Field
    effects: tuple[Effect, ...]
    """The weightiest comes first."""
    is_final: bool
    """The placement ends the game or the level."""


@lru_cache(maxsize=128)
def land(state: State, move: Placement) -> Landing:
    before = state.field
    result = aftermath(state, move) if min(cell.row for cell in move) >= 0 else None
    if result and result.bonus is not None:
        effect = Effect(facts.LEVEL_CLEARED, _END, _("clears the level"), meanies_in(before))
        return Landing(result.field, (effect,), is_final=True)
    if not result or crowding(result.field) == BLOCKED:
        effect = Effect(facts.TOPPED_OUT, -_END, _("reaches the top and ends the game"), ())
        return Landing(before, (effect,), is_final=True)
    after = result.field
    found = [*_crowding(before, after), *_covers(before, after), *_clearings(before, result)]
    links = [link for link in move if not result.chain or _stays(link, result)]
    found += [*_mismatches(after, move, links), *_linings_up(after, move, links)]
    found += [*_ledges(before, after, links), *_towers(after, links)]
    effects = sorted(_as_seen(found, before, after), key=lambda each: -abs(each.worth))
    return Landing(after, tuple(effects), is_final=False)


def _as_seen(effects: list[Effect], before: Field, after: Field) -> Iterator[Effect]:
    """Words are read before the move, so they must not point at where a link has yet to fall."""
    fallen = {
        cell
        for cell, block in after.items()
        if cell not in before or before[cell].colour is not block.colour
    }
    for effect in effects:
        if effect.motif in _VANISHINGS or fallen.isdisjoint(effect.cells):
            yield effect
        elif effect.meany:
            yield effect._replace(cells=tuple(cell for cell in effect.cells if cell not in fallen))


def _stays(link: Cell, result: Aftermath) -> bool:
    falls = (field for step in result.chain for field in step.falls)
    return all(link in field for field in falls)


def _meany(field: Field, cell: Cell) -> str:
    return _("the {colour} Meany at {cell}").format(
        colour=COLOUR_NAMES[field[cell].colour], cell=cell
    )


def named(field: Field, meanies: list[Cell]) -> str:
    if len(meanies) == 1:
        return _meany(field, meanies[0])
    return _("{count} Meanies ({cells})").format(
        count=len(meanies), cells=", ".join(map(str, meanies))
    )


def _crowding(before: Field, after: Field) -> Iterator[Effect]:
    change = crowding(after) - crowding(before)
    if change > 0:
        top = min(APPROACH & after.keys() - before.keys(), key=lambda cell: (cell.row, cell))
        words = ngettext(
            "piles up to {count} row from the top, where new pieces come in",
            "piles up to {count} rows from the top, where new pieces come in",
            top.row,
        )
        words = words if top.row else _("piles up to the top, beside where new pieces come in")
        yield Effect(facts.ENTRY_CROWDED, -_ROW_OF_ROOM * change, words.format(count=top.row), ())
    elif change < 0:
        words = _("makes room at the top, where new pieces come in")
        yield Effect(facts.LINE_CLEARED, -_ROW_OF_ROOM * change, words, ())


def _covers(before: Field, after: Field) -> Iterator[Effect]:
    """Follows the changes of colour over the highest Meany of each column."""
    highest = {cell.column: cell for cell in reversed(meanies_in(before))}
    for meany in sorted({*highest.values()} & {*meanies_in(after)}):
        old, new = _layers_over(before, meany), _layers_over(after, meany)
        worth, name = _LAYER * (len(old) - len(new)), _meany(after, meany)
        if worth > 0:
            words = _("digs down towards {meany}") if new else _("uncovers {meany}")
            yield Effect(facts.MEANY_DUG_OUT, worth, words.format(meany=name), (meany,), meany)
        elif worth < 0:
            words = _("buries {meany} deeper") if old else _("buries {meany} under {cover}")
            top = min(row for column, row in after if column == meany.column)
            if any((meany.column, row) not in after for row in range(top, meany.row)):
                words = _("leaves {cover} in the way above {meany}")
            words = words.format(meany=name, cover=COLOUR_NAMES[new[-1 if old else 0]])
            motif = facts.BURIED_DEEPER if old else facts.MEANY_BURIED
            yield Effect(motif, worth, words, (meany,), meany)


def _layers_over(field: Field, meany: Cell) -> list[Colour]:
    above = (Cell(meany.column, row) for row in range(meany.row, -1, -1))
    colours = (field[cell].colour for cell in above if cell in field)
    return [colour for colour, _run in groupby(colours)][1:]


def chain_name(steps: int) -> str:
    return _CHAINS.get(steps) or _("a chain of {steps} steps").format(steps=steps)


def _clearings(before: Field, result: Aftermath) -> Iterator[Effect]:
    steps = len(result.chain)
    chain = chain_name(steps)
    cleared = sorted({*meanies_in(before)} - {*meanies_in(result.field)})
    for cell in cleared:
        words = _("sets off {chain} that clears {meany}") if steps > 1 else _("clears {meany}")
        words = words.format(meany=named(before, cleared), chain=chain)
        motif = facts.CHAIN if steps > 1 else facts.MEANY_CLEARED
        weight, aside, stacked = _importance(before, cell)
        aside = aside if len(cleared) == 1 else ""
        yield Effect(motif, _MEANY * weight, words, tuple(cleared), cell, aside, stacked)
    if steps and not cleared:
        line = result.chain[0].lines[0]
        old = tuple(cell for cell in line if cell in before)
        words = (
            _("sets off {chain} with the {colour} links at {cell}")
            if steps > 1
            else _("clears the {colour} links at {cell}")
        ).format(colour=COLOUR_NAMES[before[old[0]].colour], cell=old[0], chain=chain)
        motif = facts.CHAIN if steps > 1 else facts.LINE_CLEARED
        yield Effect(motif, _SPARE_LINE * steps, words, old)


def _mismatches(field: Field, move: Placement, links: list[Cell]) -> Iterator[Effect]:
    """Finds the spare links that the piece covers. Those over a Meany are part of its burial."""
    for link in links:
        below = (Cell(link.column, row) for row in range(link.row + 1, HEIGHT))
        under = next((cell for cell in below if cell in field), None)
        if under is None or under in move or field[under].colour is field[link].colour:
            continue
        if _meany_under(field, link):
            continue
        run = (under, *_ray(field, under, *_DOWN))
        if under.row == link.row + 1:
            one = _("lays {cover} on the {colour} link at {cell}")
            several = _("caps the {length} {colour} links at {cell} with {cover}")
        else:
            one = _("leaves {cover} in the way above the {colour} link at {cell}")
            several = _("leaves {cover} in the way above the {length} {colour} links at {cell}")
        words = (several if len(run) > 1 else one).format(
            length=_LENGTHS.get(len(run)),
            cell=under,
            colour=COLOUR_NAMES[field[under].colour],
            cover=COLOUR_NAMES[field[link].colour],
        )
        motif = facts.LINE_CAPPED if len(run) > 1 else facts.COLOURS_MIXED
        yield Effect(motif, -_LINK * (1 + len(run)), words, run)


def _linings_up(field: Field, move: Placement, links: list[Cell]) -> Iterator[Effect]:
    """Finds the lines that the piece lengthens, if they still have room to reach four."""
    runs = {
        tuple(sorted([link, *_ray(field, link, *way), *_ray(field, link, -way[0], -way[1])])): way
        for link in links
        for way in (_ACROSS, _DOWN)
    }
    for run, way in sorted(runs.items()):
        others = tuple(cell for cell in run if cell not in move)
        if not others or not _has_room(field, run, way):
            continue
        # A row is harder to finish than a column, since each link of it needs a prop.
        worth = _LINK * (len(run) - len(others)) * (len(run) / 2) * (1 if way == _DOWN else 0.6)
        names = {"length": _LENGTHS[len(run)], "colour": COLOUR_NAMES[field[run[0]].colour]}
        if meany := next((cell for cell in others if field[cell].form is Form.MEANY), None):
            words = _("makes a line of {length} with {meany}")
            words = words.format(meany=_meany(field, meany), **names)
            weight, aside, stacked = _importance(field, meany)
            worth *= 2 * weight
            yield Effect(facts.MEANY_LINED_UP, worth, words, others, meany, aside, stacked)
        elif way == _DOWN and (meany := _meany_under(field, run[-1])):
            words = _("makes a {colour} line of {length}, to clear the links above {meany}")
            words = words.format(meany=_meany(field, meany), **names)
            yield Effect(facts.MEANY_DUG_OUT, 2 * worth, words, (*others, meany), meany)
        else:
            words = ngettext(
                "makes a {colour} line of {length} with the link at {0}",
                "makes a {colour} line of {length} with the links at {0} and {1}",
                len(others),
            )
            yield Effect(facts.LINKS_LINED_UP, worth, words.format(*others, **names), others)


def _towers(field: Field, links: list[Cell]) -> Iterator[Effect]:
    """Finds a link over a Meany that is too near the top for its own line to be finished."""
    for link in links:
        length = 1 + len([*_ray(field, link, *_DOWN)])
        is_top = (link.column, link.row - 1) not in field
        if is_top and link.row + length < LINE_LENGTH and (meany := _meany_under(field, link)):
            words = _("leaves too little room above {meany} to make a line")
            words = words.format(meany=_meany(field, meany))
            yield Effect(facts.BURIED_DEEPER, -2 * _LAYER, words, (meany,), meany)


def _ledges(before: Field, after: Field, links: list[Cell]) -> Iterator[Effect]:
    """Finds a link that is slid under an overhang, where it props up the cell beside a Meany."""
    if not any((link.column, row) in before for link in links for row in range(link.row)):
        return
    for column, row in links:
        for cell in (Cell(column - 1, row - 1), Cell(column + 1, row - 1)):
            if (column, row - 1) not in after and cell in meanies_in(after):
                words = _("builds a ledge beside {meany}, for a row to reach it")
                words = words.format(meany=_meany(after, cell))
                yield Effect(facts.LEDGE_BUILT, _LEDGE, words, (cell,), cell)


def _importance(field: Field, meany: Cell) -> tuple[float, str, tuple[Cell, ...]]:
    """Weighs a Meany against an easy one near the floor, and says which others make it hard."""
    column = [cell for cell in meanies_in(field) if cell.column == meany.column]
    over, under = column[: column.index(meany)], column[column.index(meany) + 1 :]
    weight = 1 + 0.25 * len(under) + 0.5 * bool(over) + 0.05 * (HEIGHT - 1 - meany.row)
    if over:
        return weight, _("which is under another Meany"), (over[-1],)
    if under:
        count = len(under)
        words = ngettext("which lies over another Meany", "which lies over {count} Meanies", count)
        return weight, words.format(count=count), tuple(under)
    return weight, _("which is high up") if meany.row < _HIGH else "", ()


def _has_room(field: Field, run: tuple[Cell, ...], way: tuple[int, int]) -> bool:
    def is_open(cell: Cell) -> bool:
        is_inside = cell.column in range(WIDTH) and cell.row in range(HEIGHT)
        return is_inside and (cell not in field or field[cell].colour is field[run[0]].colour)

    ends = (_onward(run[0], -way[0], -way[1]), _onward(run[-1], *way))
    return len(run) + sum(len([*takewhile(is_open, each)]) for each in ends) >= LINE_LENGTH


def _onward(start: Cell, across: int, down: int) -> Iterator[Cell]:
    return (Cell(start.column + across * far, start.row + down * far) for far in count(1))


def _ray(field: Field, start: Cell, across: int, down: int) -> Iterator[Cell]:
    return takewhile(
        lambda cell: cell in field and field[cell].colour is field[start].colour,
        _onward(start, across, down),
    )


def _meany_under(field: Field, cell: Cell) -> Cell | None:
    below = (Cell(cell.column, row) for row in range(cell.row + 1, HEIGHT))
    return next((each for each in below if each in field and field[each].form is Form.MEANY), None)


def meanies_in(field: Field) -> tuple[Cell, ...]:
    return tuple(sorted(cell for cell, block in field.items() if block.form is Form.MEANY))
