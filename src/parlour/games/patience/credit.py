"""Words a reason so that the worse move gets the credit that it deserves, and no more."""

from typing import NamedTuple

from parlour.core.cards import Card, Cards
from parlour.core.i18n import _, ngettext
from parlour.games.patience.captions import destination
from parlour.games.patience.phrases import Phrase, listed, phrase
from parlour.games.patience.plays import Play, blockers, competes, fits, is_out_of_reach
from parlour.games.patience.prospects import Aim, Route, prospects
from parlour.games.patience.stakes import Contrast


class Credit(NamedTuple):
    freed: Cards
    """The other line frees these cards."""
    is_shown: bool
    """The better plan frees them too."""
    later: Route | None
    """Or else these plays would, after the better line, and still make its point."""

    is_traded: bool
    """Each line frees one card."""

    @classmethod
    def of(cls, contrast: Contrast, route: Route, aim: Aim) -> "Credit":
        freed = contrast.freed_in(contrast.spoilt)
        shown = {*contrast.freed_in(contrast.kept), *(play.card for play in route)}
        later = prospects(contrast.kept).route(aim._replace(moved=(*aim.moved, *freed)))
        is_traded = len(freed) == len(shown.intersection(blockers(contrast.start))) == 1
        return cls(freed, shown.issuperset(freed), later, is_traded)

    @property
    def is_shared(self) -> bool:
        return self.is_shown or self.later is not None

    @property
    def clause(self) -> Phrase:
        """This admits what the other line turns up, and is empty if that is nothing."""
        words = _("Both ways can turn up {cards}")
        if self.is_shown:
            words = _("Both ways turn up {cards}")
        elif self.later is None and self.is_traded:
            words = _("Each way turns up a card")
        elif self.later is None:
            words = _("This way turns up {cards}")
        under = ngettext("the card under {freed}", "the cards under {freed}", len(self.freed))
        cards = phrase(under, freed=listed(self.freed))
        return phrase(words, cards=cards) if self.freed else Phrase()


def reason_to_prefer(contrast: Contrast, loss: Phrase, credit: Credit) -> Phrase:
    move, words = contrast.move, _("{move} lets you free {freed}, but {loss}.")
    if move and credit.freed == (move.card,):
        words = _("{move} turns up a card, but {loss}.")
        if credit.is_shown:
            words = _("{move} turns up the same card, but {loss}.")
    elif credit.is_shared:
        words = _("{move} {loss}.")
    return phrase(words, move=_subject(contrast), loss=loss, freed=listed(credit.freed))


def reason_to_look(
    contrast: Contrast, move: Play, loss: Phrase, route: Route, credit: Credit
) -> Phrase:
    """The advice is to look through the stock first, so this says what that does to the move."""
    start, card, under = contrast.start, move.card, contrast.then.waste[-1:]
    twin = next((play.card for play in route if competes(move, play.card)), None)
    stand_in = next((p.card for p in credit.later or () if competes(move, p.card)), None)
    is_back = not is_out_of_reach(contrast.kept, card)
    if card not in start.stock and move.to_foundation and any(fits(p.card, card) for p in route):
        words = _("Keep {card} in the piles, before the draws and after. Moving it {loss}.")
    elif card not in start.stock:
        words = _("Waiting is free: {card} can still move later. Moving it now {loss}.")
        if twin is not None:
            words = _("Leave {card} where it is. Moving it {loss}.")
    elif twin is not None and len(route) == 1 and twin in start.stock and not is_back:
        words = _("{twin} comes round again, and can take that place. Playing {card} now {loss}.")
    elif twin is not None:
        words = _("Leave {card}, and wait for {twin}. Playing {card} {loss}.")
    elif is_back:
        words = _("Waiting is free: {card} comes round again. Playing it now {loss}.")
    elif route and route[-1].card == card:
        words = _("{card} can wait, since other moves bring it back. Playing it now {loss}.")
    elif credit.freed and stand_in is not None:
        words = _("Let {card} go by: {stand_in} can free {freed} later. Playing {card} {loss}.")
    elif credit.freed and credit.is_shared:
        words = _("Let {card} go by: you can still free {freed} later. Playing {card} {loss}.")
    elif credit.freed:
        words = _("Let {card} go by. Playing it lets you free {freed}, but {loss}.")
    elif contrast.uncovers_a_play and not is_out_of_reach(contrast.kept, under[0]):
        words = _("Let {card} go by: the next pass shows {under} anyway. Playing {card} {loss}.")
    elif contrast.uncovers_a_play:
        words = _("Let {card} go by. Playing it uncovers {under}, but {loss}.")
    else:
        words = _("Let {card} go by, since playing it turns up nothing, and {loss}.")
    parts: dict[str, Card | Phrase | None] = {
        "card": card,
        "loss": loss,
        "twin": twin,
        "stand_in": stand_in,
        "freed": listed(credit.freed),
        "under": next(iter(under), None),
    }
    return phrase(words, **parts)


def _subject(contrast: Contrast) -> Phrase:
    if (move := contrast.move) is None:
        return Phrase(_("drawing now") if contrast.start.hand else _("turning the waste over"))
    own = [play for play in contrast.plays if play.card == move.card]
    words = _("playing {card} {where}")
    if move in own:
        words = _("playing {card} this early")
    elif move.card in contrast.start.stock and not own and not move.to_foundation:
        words = _("playing {card}")
    return phrase(words, card=move.card, where=destination(move))
