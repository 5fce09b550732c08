"""The valuation of Stained Glass, where every value comes from a line that a search has found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import cast

from parlour.core.i18n import _, ngettext
from parlour.core.plans import Reason
from parlour.core.rules import MoveT, Outcome
from parlour.games.glass import facts
from parlour.games.glass.blame import against
from parlour.games.glass.faults import HEAVY_LOSS, NOISE_PANES
from parlour.games.glass.order import beginning_with
from parlour.games.glass.rules import Jump, State
from parlour.search.coach import Verdict
from parlour.search.odds import Estimate, Odds
from parlour.valuation.base import Choice, Judgement, Valuation

PANE_PRICE = 2
"""Each spare pane that a line leaves costs this many moves. Taking one needs a move at most."""
ERROR = 0.5
"""A line has this error, in moves, if it comes from a full search but is not proved best."""
ROUGH_ERROR = 3.0
"""A cautious beam's win has at least this error. A later search may shorten it by 20 moves."""
ERROR_A_MOVE = 0.03
"""The longer a win, the further a narrow search may be from the shortest."""
LEAST_DELAY = 2
"""A win that is longer by this many moves is looked at for a fault, however rough its search."""
MANY_PANES = 4
"""With no win in sight, a plain fault that leaves this many more panes is a mistake."""
_WORTHLESS_LENGTH, _WIN_PRICE = 150, 40
"""For accuracy, a game is worth the moves that it saves on the first, less the second if lost."""


class GameLength(Valuation):
    """A value is the length of the whole game. Its shortfall counts the spare panes at the end."""

    unit = "moves"
    title = _("The best game found")
    thresholds = (0.5, 1, 2, 4)
    sign = -1
    is_additive = False

    def judge(self, odds: Odds[MoveT], move: MoveT, why: Reason | None) -> Judgement:
        """Only a move that gives up the win is a blunder, so that a review opens on that move.

        A longer search might close any gap that is not proved, so a gap means little unless the
        table shows a fault.
        """
        played, motif = odds.moves[move], why.motif if why else facts.FAR_AHEAD
        extra = played.shortfall - odds.position.shortfall
        if not played.shortfall:
            return self._judge_longer_win(odds, move, why)
        if extra <= 0:
            return Judgement.GOOD if odds.gap(move) - played.error >= ERROR else Judgement.BEST
        is_plain, is_lasting = motif is not facts.FAR_AHEAD, motif in facts.LASTING
        if played.error > ERROR:  # A hint's quick look at another jump often misses its best line.
            return Judgement.INACCURACY if is_lasting and not odds.is_dead else Judgement.GOOD
        if not odds.position.shortfall:
            # About half of these wins are found again by a search that is five times as long.
            most = NOISE_PANES if is_plain else HEAVY_LOSS - 1
            is_noise = played.error and why and not is_lasting and extra <= most
            return Judgement.GOOD if is_noise else Judgement.BLUNDER
        # The panes left are the score of a lost game, so to lose many is blamed even then.
        if extra >= (MANY_PANES if is_plain else HEAVY_LOSS):
            return Judgement.MISTAKE
        is_slip = is_lasting or (is_plain and extra > NOISE_PANES)
        return Judgement.INACCURACY if is_slip and not odds.is_dead else Judgement.GOOD

    def _judge_longer_win(self, odds: Odds[MoveT], move: MoveT, why: Reason | None) -> Judgement:
        """A plain fault is evidence in itself, so with one a gap need not be sure."""
        gap, error = odds.gap(move), odds.moves[move].error
        judgement, is_sure = super().judge(odds, move, why), super().is_surely_worse(odds, move)
        if why and error and why.motif is facts.FAR_AHEAD:
            return Judgement.GOOD
        if why and error and why.motif is facts.BIG_TAKE:
            return Judgement.INACCURACY  # It does not account for a gap of many moves.
        if why and not is_sure:
            return Judgement.INACCURACY if gap > LEAST_DELAY else Judgement.GOOD
        if judgement.is_slip and not is_sure:
            return Judgement.GOOD
        if judgement.is_slip and error >= ROUGH_ERROR:
            return Judgement.INACCURACY  # The tutor must not stop at what a review would clear.
        return Judgement.MISTAKE if judgement is Judgement.BLUNDER else judgement

    def is_surely_worse(self, odds: Odds[MoveT], move: MoveT) -> bool:
        """A line that leaves more panes, or is much longer, is not passed off as about as good."""
        leaves_more = odds.moves[move].shortfall > odds.position.shortfall
        return leaves_more or odds.gap(move) >= LEAST_DELAY or super().is_surely_worse(odds, move)

    def _gap_to_judge(self, odds: Odds[MoveT], move: MoveT) -> float:
        return odds.gap(move) - odds.moves[move].error

    def reconciled(
        self,
        states: Sequence[object],
        odds: Sequence[Odds[MoveT]],
        moves: Sequence[MoveT],
        verdicts: Sequence[Verdict],
        wins: Mapping[int, tuple[MoveT, ...]],
    ) -> list[Odds[MoveT]]:
        """A search misses lines, so each position takes the best that any search found."""
        pairs = zip(cast(Sequence[Odds[Jump]], odds), verdicts, strict=True)
        agreed = [replace(each, is_dead=verdict is Verdict.LOSS) for each, verdict in pairs]
        for count, win in cast(Mapping[int, tuple[Jump, ...]], wins).items():
            value = Estimate(count + len(win), agreed[count].position.error)
            if _badness(value) < _badness(agreed[count].position):
                agreed[count] = _with_line(agreed[count], value, win)
        jumps = cast(Sequence[Jump], moves)
        _carry_lines_forward(agreed, jumps)
        _carry_lines_back(cast(Sequence[State], states), agreed, jumps)
        _price_spare_panes(agreed, jumps)
        return cast(list[Odds[MoveT]], agreed)

    def win_found(self, odds: Odds[MoveT]) -> tuple[MoveT, ...] | None:
        return None if odds.position.shortfall else odds.line

    def par(self, opening: Odds[MoveT], coach_win: tuple[MoveT, ...] | None) -> int | None:
        wins = coach_win, self.win_found(opening)
        return min((len(win) for win in wins if win is not None), default=None)

    def _worth(self, position: Estimate) -> float:
        return _WORTHLESS_LENGTH - position.value - _WIN_PRICE * bool(position.shortfall)

    def _loss(self, choice: Choice) -> float:
        """To resign with no win in sight gives up nothing."""
        is_lost_anyway = choice.move is None and choice.position.shortfall
        return 0.0 if is_lost_anyway else super()._loss(choice)

    def _amount_words(self, count: int) -> str:
        return ngettext("{count} move", "{count} moves", count)

    def value(self, estimate: Estimate) -> str:
        if estimate.shortfall:
            return _("no win found")
        return _("a win in {count}").format(count=self.amount(estimate.value))

    def headline(self, best: Estimate) -> tuple[str, str]:
        left = _("{count} panes left").format(count=best.shortfall + 1)
        return self.title, left if best.shortfall else self.value(best)

    def cost(self, best: Estimate, played: Estimate) -> str:
        if played.shortfall and not best.shortfall:
            unproved = _("leaves no win that the coach can find")
            return unproved if played.error else _("throws the win away")
        if (count := played.shortfall - best.shortfall) > 0:
            return ngettext(
                "leaves {count} more pane in the best ending found",
                "leaves {count} more panes in the best ending found",
                count,
            ).format(count=count)
        return super().cost(best, played)

    def mark(self, best: Estimate, played: Estimate) -> str:
        """The price of a spare pane only orders the lines, so it is never shown."""
        if played.shortfall and not best.shortfall:
            return _("no win")
        if (count := played.shortfall - best.shortfall) > 0:
            return ngettext("+{count} pane", "+{count} panes", count).format(count=count)
        return "+" + self.amount(best.value - played.value)

    def forecast(self, best: Estimate) -> str:
        return ""

    def opening(self, start: Estimate) -> str:
        return _("at the start there was {value}").format(value=self.value(start))

    def account(self, values: Sequence[Estimate], given_up: float, luck: float) -> Iterator[str]:
        # Values are the lengths of games only while a win is in sight.
        if values[0].shortfall:
            return
        wins = [each for each in values if not each.shortfall]
        if len(wins) < len(values):
            yield _("the coach could still find one until move {number}").format(number=len(wins))
        elif longer := wins[-1].value - wins[0].value:
            yield _("your play made it {amount} longer").format(amount=self.amount(longer))
        else:
            yield _("your play made it no longer")

    def coachs_game(self, outcome: Outcome, length: int, par: int | None) -> str:
        if not par:
            return _("The coach finds no win on this board.")
        return _("Par for this board is {count}.").format(count=self.amount(par))


def _carry_lines_forward(odds: list[Odds[Jump]], moves: Sequence[Jump]) -> None:
    """Where the player kept to a position's line, the next position can have the rest of it."""
    for count, move in enumerate(moves):
        here, following = odds[count], odds[count + 1]
        line = beginning_with(move, here.line)
        if line and _badness(here.position) < _badness(following.position):
            odds[count + 1] = _with_line(following, here.position, line[1:])


def _carry_lines_back(
    boards: Sequence[State], odds: list[Odds[Jump]], moves: Sequence[Jump]
) -> None:
    """Each move that was played is worth the line of the position that it led to."""
    for count in reversed(range(len(moves))):
        here, move, following = odds[count], moves[count], odds[count + 1]
        played, line = following.position, (move, *following.line)
        if played.shortfall:
            is_proved = following.is_dead and not here.position.shortfall
            error = 0 if is_proved else ERROR
        else:
            error = max(here.moves[move].error, len(following.line) * ERROR_A_MOVE)
        played = played._replace(error=error)
        if _badness(played) <= _badness(here.position):
            odds[count] = replace(here, position=played, moves={move: played}, line=line, lines={})
        else:
            better = against(boards[count], here.line, line)
            values = dict.fromkeys(better[:1], here.position) | {move: played}
            odds[count] = replace(here, moves=values, line=better, lines={move: line})


def _price_spare_panes(odds: list[Odds[Jump]], moves: Sequence[Jump]) -> None:
    """A line that leaves more panes may be much shorter, and must still be valued as worse."""

    def raised(estimate: Estimate) -> Estimate:
        return estimate._replace(value=estimate.value + surcharge)

    surcharge = 0.0
    for count, here in enumerate(odds):
        position, values = raised(here.position), {m: raised(e) for m, e in here.moves.items()}
        if count < len(moves):
            move = moves[count]
            if extra := values[move].shortfall - position.shortfall:
                surcharge += max(position.value + PANE_PRICE * extra - values[move].value, 0)
                values[move] = raised(here.moves[move])
        odds[count] = replace(here, position=position, moves=values)


def _with_line(odds: Odds[Jump], value: Estimate, line: tuple[Jump, ...]) -> Odds[Jump]:
    """Makes the line's first move the best. A game that is over has no line, and no moves."""
    others = {move: each for move, each in odds.moves.items() if move not in line[:1]}
    return replace(
        odds, position=value, moves={line[0]: value, **others} if line else {}, line=line
    )


def _badness(estimate: Estimate) -> tuple[int, float]:
    return estimate.shortfall, estimate.value
