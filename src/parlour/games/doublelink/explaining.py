"""Explains a line of this piece and the next, and finds what sets two such lines apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from parlour.core.facts import Motif
from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.core.plans import Explanation, Plan, PlanStep, Reason
from parlour.games.doublelink import facts
from parlour.games.doublelink.bitfield import bitfield_of, likely_clearings
from parlour.games.doublelink.effects import Effect, land, meanies_in, named
from parlour.games.doublelink.field import Field, Placement
from parlour.games.doublelink.naming import name_of
from parlour.games.doublelink.rules import RULES, State

_LATER = 0.7
"""What the next piece does counts for this share, since it says less about this one."""
_OFFSET = 0.3
"""A merit keeps this share of its weight if the other line has one like it, or has it later."""
_LONGEST = 230
_BURIALS = (facts.MEANY_BURIED, facts.BURIED_DEEPER)
_AT_THE_TOP = (facts.TOPPED_OUT, facts.ENTRY_CROWDED)
_CLEARINGS = (facts.CHAIN, facts.MEANY_CLEARED)
_REMOVALS = (*_CLEARINGS, facts.LEVEL_CLEARED)
_KINDS = (
    _AT_THE_TOP,
    _BURIALS,
    (facts.LINE_CAPPED, facts.COLOURS_MIXED),
    (facts.LEVEL_CLEARED,),
    _CLEARINGS,
    (facts.MEANY_DUG_OUT,),
    (facts.LEDGE_BUILT,),
    (facts.LINE_CLEARED,),
    (facts.MEANY_LINED_UP,),
    (facts.LINKS_LINED_UP,),
)
"""Effects of one kind can make up for each other."""


class _Turn(NamedTuple):
    state: State
    move: Placement
    effects: tuple[Effect, ...]


class _Point(NamedTuple):
    """A point is an effect of one of a line's pieces."""

    effect: Effect
    is_next: bool = False

    @property
    def worth(self) -> float:
        return self.effect.worth * (_LATER if self.is_next else 1)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Links may have moved by the time of the next piece, so only its Meanies are named."""
        meany = self.effect.meany
        is_alone = self.is_next and self.effect.motif not in _REMOVALS
        return (meany,) if meany and is_alone else self.effect.cells


def explain(
    state: State, better: Sequence[Placement], other: Sequence[Placement]
) -> Explanation[Placement]:
    ours = _turns(state, tuple(better[:2]))
    if not other:
        return Explanation(_advised(ours))
    theirs = _turns(state, tuple(other[:2]))
    point = max(_differences(ours, theirs), key=lambda each: each[0], default=(0, None))[1]
    if point is None:
        return Explanation(_advised(ours), _plan(theirs[:1]))
    twin = _twin(point, _points(theirs)) if point.worth > 0 else None
    # Both plans place as many pieces, so that their counts of Meanies can be compared.
    length = 2 if point.is_next or twin or _cleared(theirs[:1]) - _cleared(ours[:1]) else 1
    if point.worth < 0:
        reason = _harm_done(ours, theirs, point)
        plan = _advised(ours, len(reason.words))
        length = max(length, len(plan.steps))
        plan = plan._replace(steps=_plan(ours[:length]).steps) if length > len(plan.steps) else plan
        contrast = _plan(theirs[:length], point)
    else:
        reason = _gain_missed(ours, theirs, point, twin)
        plan, contrast = _plan(ours[:length], point), _plan(theirs[:length], twin)
    closing = _verdict(ours[:length], theirs[:length], point, twin)
    return Explanation(plan, contrast._replace(steps=(*contrast.steps, closing)), reason)


@lru_cache(maxsize=4)
def _turns(state: State, line: tuple[Placement, ...]) -> tuple[_Turn, ...]:
    landing = land(state, line[0])
    turns = (_Turn(state, line[0], landing.effects),)
    if landing.is_final or len(line) == 1 or state.next_piece is None:
        return turns
    later = replace(state, blocks=frozenset(landing.field.items()), piece=state.next_piece)
    return (*turns, _Turn(later, line[1], land(later, line[1]).effects))


def _points(turns: Sequence[_Turn]) -> list[_Point]:
    return [_Point(effect, bool(n)) for n, turn in enumerate(turns) for effect in turn.effects]


def _cleared(turns: Sequence[_Turn]) -> set[Cell]:
    cells = {
        cell for each in _points(turns) if each.effect.motif in _REMOVALS for cell in each.cells
    }
    return cells & {*meanies_in(turns[0].state.field)}


# Finding the difference


def _differences(ours: Sequence[_Turn], theirs: Sequence[_Turn]) -> Iterator[tuple[float, _Point]]:
    """Yields each merit that only our line has, and each such fault of theirs, with its weight."""
    for kind in _KINDS:
        good, bad = (
            [point for point in _points(turns) if point.effect.motif in kind]
            for turns in (ours, theirs)
        )
        lead = sum(point.worth for point in good) - sum(point.worth for point in bad)
        own, rivals = (bad, good) if kind[0].is_fault else (good, bad)
        for point in own:
            twin = _twin(point, rivals)
            if twin and not (twin.is_next and not point.is_next):
                continue
            if point.is_next and not _follows_from_this_piece(point, ours, theirs):
                continue
            weight = max(min(lead, abs(point.worth)), _OFFSET * point.worth)
            if weight > 0:
                yield weight, point


def _twin(point: _Point, rivals: Sequence[_Point]) -> _Point | None:
    """Finds where the other line does as much to the same thing, with either of its pieces."""
    kind = _kind_of(point)
    # A Meany is worth a little less once its neighbours have gone, but it is cleared all the same.
    least = 0 if kind is _CLEARINGS else abs(point.effect.worth)
    twins = (
        rival
        for rival in rivals
        if rival.effect.motif in kind
        and (rival.effect.meany or rival.cells) == (point.effect.meany or point.cells)
        and abs(rival.effect.worth) >= least
    )
    return next(twins, None)


def _kind_of(point: _Point) -> tuple[Motif, ...]:
    return next(kind for kind in _KINDS if point.effect.motif in kind)


def _follows_from_this_piece(point: _Point, ours: Sequence[_Turn], theirs: Sequence[_Turn]) -> bool:
    """The next piece's effect counts only if it turns on where this piece goes."""
    if point.worth < 0:
        return len(ours) > 1 and _is_findable(point.effect)
    landing = land(theirs[0].state, theirs[0].move)
    return landing.is_final or _needs_its_field(point.effect, ours[1], landing.field)


def _is_findable(effect: Effect) -> bool:
    """Links may have moved by the time of the next piece, so their cells would mislead."""
    return effect.meany is not None or effect.motif in (*_AT_THE_TOP, facts.LEVEL_CLEARED)


def _needs_its_field(effect: Effect, turn: _Turn, field: Field) -> bool:
    """Says whether the turn's drop would fail to have this effect on another field."""
    if not _is_findable(effect):
        return False
    state = replace(turn.state, blocks=frozenset(field.items()))
    if turn.move not in RULES.moves(state):
        return True
    return not _twin(_Point(effect), [*map(_Point, land(state, turn.move).effects)])


# Reasons


def place_of(move: Placement, rival: Placement | None = None) -> str:
    """Begins a sentence with a move's cells, unless its rival has the same ones."""
    if rival and {*move} == {*rival}:
        return _("The other way round")
    return _("At {cells}").format(cells="–".join(map(str, sorted(move))))


def _harm_done(ours: Sequence[_Turn], theirs: Sequence[_Turn], point: _Point) -> Reason:
    move, other = ours[0].move, theirs[0].move
    words = _("{at}, the next piece then {harm}.") if point.is_next else _("{at}, it {harm}.")
    clue = words.format(at=place_of(other, move), harm=point.effect.words)
    cells: tuple[Cell, ...] = ()
    if _cleared(theirs[:1]) - _cleared(ours[:1]):
        lure = next(each for each in theirs[0].effects if each.motif in _REMOVALS)
        words = _("{at}, it {gain}, but it {harm}.")
        if point.is_next:
            words = _("{at}, it {gain}, but the next piece then {harm}.")
        clue = words.format(at=place_of(other, move), gain=lure.words, harm=point.effect.words)
        cells = lure.cells
    at = _("This way round") if {*move} == {*other} else place_of(move)
    words = f"{clue} {_spared(ours, point).format(at=at)}"
    return Reason(point.effect.motif, words, keys_of(*other, *point.cells, *cells, *move), clue)


def _spared(ours: Sequence[_Turn], point: _Point) -> str:
    """Says how our line does better in the same respect."""
    kind = _kind_of(point)
    faults = [each for each in _points(ours[: 1 + point.is_next]) if each.effect.motif in kind]
    if kind is _AT_THE_TOP:
        return _("{at}, it leaves more room.") if faults else _("{at}, it is out of the way.")
    if not (faults or point.is_next) and kind is _BURIALS:
        return _("{at}, it buries no Meany.")
    column = point.cells[0].column
    if faults or point.is_next or any(cell.column == column for cell in ours[0].move):
        return _("{at}, it does less harm.")
    return _("{{at}}, it keeps out of column {column}.").format(column=ascii_lowercase[column])


def _gain_missed(
    ours: Sequence[_Turn], theirs: Sequence[_Turn], point: _Point, twin: _Point | None
) -> Reason:
    move, other, effect = ours[0].move, theirs[0].move, point.effect
    gains = [(_gain(point, effect.words), point.cells)]
    if point.is_next and _cleared(ours[:1]) - _cleared(theirs[:1]) and (first := _lure(ours[0])):
        both = f"{_gain(_Point(first), first.words)} {gains[0][0]}"
        gains = [(both, first.cells + point.cells)]
    elif effect.aside:
        whole = _gain(point, f"{effect.words}, {effect.aside}")
        gains.insert(0, (whole, point.cells + effect.stacked))
    subject = _("this piece") if point.is_next else _("it")
    options = [
        (f"{gain} {place_of(other, move)}, {subject} {instead}.", gained + cells)
        for instead, cells in _insteads(ours, theirs[0], point, twin)
        for gain, gained in gains
    ]
    room = _LONGEST - len(_advice(ours[0]))
    words, cells = next((each for each in options if len(each[0]) < room), options[-1])
    clue = _("Think of the next piece too.") if point.is_next else _("The piece can do more.")
    return Reason(effect.motif, words, keys_of(*move, *cells, *other), clue)


def _lure(turn: _Turn) -> Effect | None:
    """Returns the merit that a player would notice."""
    merits = [each for each in turn.effects if each.worth > 0]
    return max(merits, key=lambda each: each.motif in _REMOVALS, default=None)


def _gain(point: _Point, clause: str) -> str:
    words = _("Then the next piece {gain}.") if point.is_next else _("That {gain}.")
    return words.format(gain=clause)


def _insteads(
    ours: Sequence[_Turn], turn: _Turn, point: _Point, twin: _Point | None
) -> Iterator[tuple[str, tuple[Cell, ...]]]:
    """Yields clauses for what the other move does, the fullest first, with the cells named."""
    lure = _lure(turn)
    if lure and (cleared := _cleared([turn])):
        if cleared <= _cleared(ours[:1]):
            words = _("{gain} too, but no more") if point.cells != lure.cells else _("{gain} too")
        elif cleared <= _cleared(ours):
            words = _("{gain}, which the better plan also does with its next piece")
        elif _can_wait(turn, ours[0]):
            words = _("{gain}, but a later piece can still do that")
        else:
            words = _("{gain} instead")
        yield words.format(gain=lure.words), lure.cells
        yield _("{gain} instead").format(gain=lure.words), lure.cells
        return
    if twin:
        yield _("leaves that job to the next piece"), ()
        return
    if point.is_next and {*ours[1].move} & {*turn.move} & land(*turn[:2]).field.keys():
        yield _("takes the place that the next piece needs"), ()
    if lure:
        words = _("{gain}, which can wait") if lure.worth >= point.worth else _("only {gain}")
        yield words.format(gain=lure.words), lure.cells
    if point.is_next:
        yield _("does not set that up"), ()
    elif point.effect.motif in _REMOVALS:
        yield _("clears no Meany"), ()
    else:
        yield _("does less") if lure else _("clears nothing, and adds to no useful line"), ()


def _can_wait(turn: _Turn, first: _Turn) -> bool:
    """Says whether the turn's drop would still clear its Meanies after another one."""
    state = replace(turn.state, blocks=frozenset(land(first.state, first.move).field.items()))
    if turn.move not in RULES.moves(state):
        return False
    return _cleared([turn]) <= _cleared([_Turn(state, turn.move, land(state, turn.move).effects)])


def _verdict(
    ours: Sequence[_Turn], theirs: Sequence[_Turn], point: _Point, twin: _Point | None
) -> PlanStep[Placement]:
    """Compares the Meanies that the two plans clear. If those do not decide, it says what does.

    It is shown where the other plan ends, so it outlines only what is still there.
    """
    start, end = ours[0].state.field, land(*theirs[-1][:2]).field
    good, bad = len(_cleared(ours)), len(_cleared(theirs))
    count = ngettext("{count} Meany", "{count} Meanies", good).format(count=good)
    left, cells = sorted(_cleared(ours) - _cleared(theirs)), point.cells
    if twin:
        edge = _("the better way {gain} a piece sooner")
    else:
        edge = _("only the better way {gain}") if point.worth > 0 else _("this way {gain}")
    if good > bad:
        words = _("The better way clears {count}. This way clears {bad}, and leaves {left}.")
        cells = tuple(left)
    elif good < bad:
        words = _(
            "This way clears more Meanies for now, {bad} against {good}, but {edge}. "
            "Over the whole level, the coach expects that to count for more."
        )
    elif good:
        words = _("Each way clears {count}, but {edge}.")
    elif point.worth > 0 and (left := _passed_over(ours[0])):
        words = _(
            "A third move would clear {left} now, but a later piece can still do that. "
            "Of these two, {edge}."
        )
        cells += tuple(left)
    else:
        words = _("Neither way clears a Meany yet, but {edge}.")
    words = words.format(
        count=count,
        good=good or _("none"),
        bad=bad or _("none"),
        left=named(start, left),
        edge=edge.format(gain=point.effect.words),
    )
    kept = {cell for cell in start.keys() & end.keys() if end[cell].colour is start[cell].colour}
    return PlanStep((), words, keys_of(*(cell for cell in cells if cell in kept)))


@lru_cache(maxsize=1)
def _passed_over(first: _Turn) -> list[Cell]:
    """Finds Meanies that this piece could clear, and that the same drop still clears afterwards."""
    state, field = first.state, bitfield_of(first.state.field)
    for move, after, _steps in likely_clearings(field, state.piece):
        if after.meanies != field.meanies and move in RULES.moves(state):
            turn = _Turn(state, move, land(state, move).effects)
            if _can_wait(turn, first):
                return sorted(_cleared([turn]))
    return []


# Plans


def _advised(turns: Sequence[_Turn], taken: int = 0) -> Plan[Placement]:
    """Makes a plan whose purpose is its chief merit, if that fits beside `taken` characters."""
    first = turns[0]
    merits = [
        point
        for point in _points(turns)
        if point.worth > 0
        and (not point.is_next or _needs_its_field(point.effect, turns[1], first.state.field))
    ]
    if point := max(merits, key=lambda each: each.worth, default=None):
        purpose = _gain(point, point.effect.words)
        if len(_advice(first) + purpose) + taken <= _LONGEST:
            plan = _plan(turns[: 1 + point.is_next], point)
            return plan._replace(purpose=purpose, lit=keys_of(*first.move, *point.cells))
    if taken or (first.effects and first.effects[0].motif is facts.TOPPED_OUT):
        return _plan(turns[:1])
    purpose = _("That does the least harm.") if first.effects else _("That spoils nothing.")
    return _plan(turns[:1])._replace(purpose=purpose)


def _plan(turns: Sequence[_Turn], point: _Point | None = None) -> Plan[Placement]:
    steps = tuple(
        _step(turn, point.effect if point and point.is_next == bool(n) else None, is_next=bool(n))
        for n, turn in enumerate(turns)
    )
    first = turns[0]
    return Plan(steps, name_of(first.state, first.move), _advice(first), lit=keys_of(*first.move))


def _advice(turn: _Turn) -> str:
    return _("Put the piece {name}.").format(name=name_of(turn.state, turn.move))


def _step(turn: _Turn, effect: Effect | None, *, is_next: bool) -> PlanStep[Placement]:
    """The caption has the given effect. It adds any Meany cleared, and else the chief fault."""
    lure = _lure(turn)
    if effect is None:
        told = [lure, next((each for each in turn.effects if each.worth < 0), None)]
    else:
        told = [lure if _cleared([turn]) and effect.motif not in _REMOVALS else None, effect]
    effects = [each for each in told if each]
    words = effects[0].words if effects else _("goes {name}").format(name=name_of(*turn[:2]))
    if effects[1:]:
        more = _("{gain}, and it {more}") if effects[1].worth > 0 else _("{gain}, but it {more}")
        words = more.format(gain=words, more=effects[1].words)
    caption = _("The next piece {does}.") if is_next else _("The piece {does}.")
    caption = caption.format(does=words)
    if any(each.motif is facts.CHAIN for each in effects):
        caption += " " + _("A line vanishes, and the links that then fall make another.")
    lit = keys_of(*turn.move, *(cell for each in effects for cell in each.cells))
    return PlanStep((turn.move,), caption, lit)


def keys_of(*cells: Cell) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, cells)))
