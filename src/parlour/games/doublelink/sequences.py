"""Explains a puzzle's line, whose pieces are all known and whose last piece reaches the goal."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from parlour.core.facts import Motif
from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.core.plans import Explanation, Plan, PlanStep, Reason
from parlour.core.rules import after
from parlour.games.doublelink import facts
from parlour.games.doublelink.cabinet import COLOUR_NAMES
from parlour.games.doublelink.effects import Effect, chain_name, land
from parlour.games.doublelink.explaining import keys_of, place_of
from parlour.games.doublelink.field import ChainStep, Form, Line, Placement, unsupported
from parlour.games.doublelink.naming import name_of
from parlour.games.doublelink.rules import RULES, State, aftermath

_PIECES = (_("The piece"), _("The next piece"), _("The third piece"))


class _Deed(NamedTuple):
    """This is what the better line's last piece does, as a clause and as an infinitive."""

    does: str
    to_do: str


def explain_chain(
    state: State, better: Sequence[Placement], other: Sequence[Placement]
) -> Explanation[Placement]:
    chain = aftermath(after(RULES, state, better[:-1]), better[-1]).chain
    name = chain_name(len(chain))
    deed = _Deed(_("sets off {chain}").format(chain=name), _("set off {chain}").format(chain=name))
    return _explain(state, better, other, deed, facts.CHAIN)


def explain_clearing(
    state: State, better: Sequence[Placement], other: Sequence[Placement]
) -> Explanation[Placement]:
    """The lesson is the harm that the other move does, or else the good that it misses."""
    effects = [*_effects(state, other, are_faults=True), *_effects(state, better, are_faults=False)]
    motif = effects[0].motif if effects and len(better) > 1 else facts.LEVEL_CLEARED
    # Chains have puzzles of their own.
    motif = facts.MEANY_CLEARED if motif is facts.CHAIN else motif
    return _explain(state, better, other, _Deed(_("clears the level"), _("clear the level")), motif)


def _effects(state: State, line: Sequence[Placement], *, are_faults: bool) -> list[Effect]:
    effects = land(state, line[0]).effects if line else ()
    return [each for each in effects if each.motif.is_fault == are_faults]


def _explain(
    state: State, better: Sequence[Placement], other: Sequence[Placement], deed: _Deed, motif: Motif
) -> Explanation[Placement]:
    purposes = (
        _("That {deed}."),
        _("Then the next piece {deed}."),
        _("Then the third piece {deed}."),
    )
    plan = _plan(state, better)._replace(purpose=purposes[len(better) - 1].format(deed=deed.does))
    if not other:
        return Explanation(plan)
    move, rival, effects = better[0], other[0], land(state, other[0]).effects[:1]
    words = (
        _("{at}, it {does}, and then these pieces cannot {deed}.")
        if effects
        else _("{at}, it leaves these pieces no way to {deed}.")
    ).format(at=place_of(rival, move), does=effects and effects[0].words, deed=deed.to_do)
    instead = _("{at}, it").format(at=place_of(move, rival))
    words = f"{words} {_use(state, better, instead)}"
    if faults := _effects(state, other, are_faults=True):
        clue = _("{at}, it {harm}.").format(at=place_of(rival), harm=faults[0].words)
    else:
        clue = _("Think of the next piece too.") if better[1:] else _("The piece can do more.")
    lit = keys_of(*move, *rival, *(cell for each in effects for cell in each.cells))
    contrast = _plan(state, other[:1])
    closing = _("Now these pieces cannot {deed}.").format(deed=deed.to_do)
    contrast = contrast._replace(steps=(*contrast.steps, PlanStep((), closing)))
    return Explanation(plan, contrast, Reason(motif, words, lit, clue))


def _use(state: State, line: Sequence[Placement], subject: str) -> str:
    """Says in a sentence what the line's first piece does, at once or for the pieces after it."""
    chains = []
    for count, move in enumerate(line):
        chains.append(aftermath(after(RULES, state, line[:count]), move).chain)
    if chains[0]:
        return _("{piece} {deed}.").format(
            piece=subject, deed=_clears(chains[0][0], chains[0][0].lines)
        )
    steps = [step for chain in chains for step in chain]
    for link, colour in zip(line[0], state.piece, strict=True):
        if found := _fate(link, steps):
            step, cells = found
            words = (
                _("{piece} puts {colour} at {cell}, in the line that later {deed}.")
                if link in cells
                else _("{piece} puts {colour} at {cell}, to fall into the line that {deed}.")
            )
            deed = _clears(step, (cells,))
            return words.format(piece=subject, colour=COLOUR_NAMES[colour], cell=link, deed=deed)
    for column, row in line[0]:
        if any((column, row - 1) in move for move in line[1:]):
            words = _("{piece} makes a ledge at {cell}, for a later piece to rest on.")
            return words.format(piece=subject, cell=Cell(column, row))
    return _("{piece} spoils none of the lines to come.").format(piece=subject)


def _fate(link: Cell, steps: Sequence[ChainStep]) -> tuple[ChainStep, Line] | None:
    """Follows a link as it falls, to the line in which it vanishes."""
    for step in steps:
        if line := next((each for each in step.lines if link in each), None):
            return step, line
        for field in step.falls:
            link = Cell(link.column, link.row + (link in unsupported(field)))
    return None


def _plan(state: State, line: Sequence[Placement]) -> Plan[Placement]:
    name = name_of(state, line[0])
    advice = _("Put the piece {name}.").format(name=name)
    return Plan(tuple(_steps(state, line)), name, advice, lit=keys_of(*line[0]))


def _steps(state: State, line: Sequence[Placement]) -> Iterator[PlanStep[Placement]]:
    for count, (piece, move) in enumerate(zip(_PIECES, line, strict=False)):
        words = [_("{piece} goes {name}.").format(piece=piece, name=name_of(state, move))]
        chain = aftermath(state, move).chain if min(cell.row for cell in move) >= 0 else ()
        if chain or line[count + 1 :]:
            words.append(_use(state, line[count:], _("It")))
            falls = (_clears(step, step.lines) for step in chain[1:])
            words += (_("What falls {deed}.").format(deed=deed) for deed in falls)
        else:
            effects = land(state, move).effects[:1]
            words += (_("It {deed}.").format(deed=each.words) for each in effects)
        lit = keys_of(*move, *(cell for step in chain[:1] for cell in step.lines[0]))
        yield PlanStep((move,), " ".join(words), lit)
        state = RULES.land(state, move)


def _clears(step: ChainStep, vanishing: Sequence[Line]) -> str:
    lines = []
    for line in vanishing:
        (column, row), is_column = line[0], line[0].column == line[1].column
        meanies = [cell for cell in line if step.before[cell].form is Form.MEANY]
        if meanies:
            words = ngettext(
                "the {colour} Meany at {meany}", "the {colour} Meanies at {meany}", len(meanies)
            )
        else:
            words = _("{colour} in column {column}") if is_column else _("{colour} in row {row}")
        lines.append(
            words.format(
                colour=COLOUR_NAMES[step.before[line[0]].colour],
                meany=_(" and ").join(map(str, meanies)),
                column=ascii_lowercase[column],
                row=row + 1,
            )
        )
    return _("clears {lines}").format(lines=_(" and ").join(lines))
