"""What the analysis board says of a position and of its moves."""

from itertools import groupby

from parlour.core.i18n import _, capitalised, ngettext
from parlour.core.plans import Plan
from parlour.core.rules import MoveT, StateT, Status
from parlour.play.unknowns import sightings
from parlour.play.variations import AnyVariations
from parlour.search.coach import Verdict
from parlour.session import narration
from parlour.session.analysis import AnalysisSession, GoodMove
from parlour.session.picker import CARDS

_CARDS_IN_A_NAME = 4
_VERDICTS = {
    Verdict.WIN: (_("✓ This game can be won."), True),
    Verdict.LOSS: (_("✗ This game cannot be won."), False),
    Verdict.UNKNOWN: (_("The solver could not settle whether it can be won."), None),
}


def headline(session: AnalysisSession[StateT, MoveT]) -> tuple[str, str]:
    """Returns a caption, and then the position's value or its result."""
    status, score = session.outcome
    if status is Status.WON:
        return _("Result"), _("The level is cleared") if session.game.is_real_time else _("Won")
    if status is Status.LOST and session.game.solvable:
        return session.table.cause_of_loss(), _("Lost")
    if status is not Status.PLAYING:
        return _("Result"), _("The score is {score:,}").format(score=score)
    if session.ranking and session.good_moves:
        best = session.ranking.remarks[session.good_moves[0].place].after
        caption, value = session.game.valuation.headline(best)
        return caption, capitalised(value)
    return _("The coach"), _("No advice") if session.failure else _("Thinking…")


def verdict(session: AnalysisSession[StateT, MoveT]) -> tuple[str, bool | None]:
    """Says whether the game can be won, and whether that is good news or bad."""
    record = session.history.record
    if not (session.game.solvable and session.outcome.status is Status.PLAYING):
        return "", None
    if session.ranking and session.ranking.is_dead:
        return _VERDICTS[Verdict.LOSS]
    if record.has_unknowns:
        return f"{capitalised(record.describe_unknowns())}.", None
    if session.outlook.record != record or (proved := session.outlook.proved) is None:
        has_failed = session.outlook.record == record and session.outlook.verdict
        return _VERDICTS[Verdict.UNKNOWN] if has_failed else (_("Can it be won? Solving…"), None)
    words, is_good = _VERDICTS[proved]
    if is_good is not None and session.history.view.position != session.state:
        words += " " + _("The solver sees the hidden cards.")
    return words, is_good


def apology(session: AnalysisSession[StateT, MoveT]) -> str:
    """Says why the coach has no words for the position."""
    if session.failure:
        return _("Sorry: {reason}.").format(reason=session.failure)
    if not session.can_move:
        return _("Go back to try another line.") if session.position else ""
    return "" if session.is_coach_ready else session.wait


def line_of(session: AnalysisSession[StateT, MoveT], plan: Plan[MoveT]) -> list[str]:
    """Names a plan's moves from seen cards alone. A run of one move is named once."""
    position, names = session.history.view.position, []
    for move, run in groupby(plan.line):
        name, count = session.table.describe(position, move), len(list(run))
        names.append(name if count == 1 else f"{name} ×{count}")
        for _each in range(count):
            position = session.game.rules.foresee(position, move)
    return names


def sequel(session: AnalysisSession[StateT, MoveT], plan: Plan[MoveT]) -> str:
    """Returns a plan's line in brief, or else its purpose."""
    line = line_of(session, plan)
    return capitalised("; ".join(line)) if len(line) > 1 else plan.purpose


def spoken(move: GoodMove[MoveT]) -> str:
    return f"{capitalised(move.plan.name)}: {move.value}, {move.loss.lower()}"


def name_line(session: AnalysisSession[StateT, MoveT], number: int) -> str:
    """Names one of the lines tried by its length, and by where it leaves the earlier ones."""
    variations = session.variations
    length, fork = len(variations.lines[number]), variations.fork_of(number)
    size = ngettext("{count} move", "{count} moves", length).format(count=length)
    if not number:
        return _("The first line ({size})").format(size=size)
    words = _("Move {number}: {move} ({size})")
    return words.format(number=fork + 1, move=session.name_move(fork + 1, number), size=size)


def name_board(variations: AnyVariations) -> str:
    opening, count = variations.opening, len(variations.line)
    words = ngettext("{game}, {count} move", "{game}, {count} moves", count)
    name = words.format(game=opening.game.name, count=count)
    seen = [CARDS[each.value].label for each in sightings(opening) if each.value in CARDS]
    return f"{name}: {' '.join(seen[:_CARDS_IN_A_NAME])}…" if seen else name


def arrival(session: AnalysisSession[StateT, MoveT], steps: int) -> str:
    """Tells a player who cannot see the table how they have come to the position."""
    if not session.position:
        return _("The start")
    if steps == 1 and not session.history.awaited:
        return narration.play(session.table, session.history, steps)
    move = session.name_move(session.position, session.variations.current)
    return _("After move {number}, {move}").format(number=session.position, move=move)


def news(session: AnalysisSession[StateT, MoveT]) -> list[str]:
    """Lists what a screen reader is to say of the position, each thing once."""
    if picker := session.picker:
        return [f"{picker.question} {picker.instructions}"]
    if session.can_move and not (session.good_moves or session.failure):
        return []
    topic, (proof, is_good) = session.explainer.topic, verdict(session)
    words = topic.words if topic else f"{headline(session)[1]}. {apology(session)}"
    return [words, "" if is_good is None else proof]
