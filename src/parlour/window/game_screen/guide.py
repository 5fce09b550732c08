"""What a newcomer is told at the table: on the first deal of a game, and after a first loss."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic

from PySide6.QtWidgets import QButtonGroup, QPushButton

from parlour.catalog import AnyGame
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT, Status
from parlour.core.settings import Toggle
from parlour.deals.grades import Grade
from parlour.deals.tables import winnable_table
from parlour.play.record import AnyRecord
from parlour.session.session import Session
from parlour.window.context import Context
from parlour.window.game_screen.tips import TipBar
from parlour.window.widgets import button

KNOWS_REVIEW = Toggle("knows-review", "", False)
_DECLINED_COURSES = Toggle("declined-courses", "", False)


def prefer_easy_rules(context: Context, game: AnyGame) -> None:
    """Gives a newcomer the easiest rules, unless they have already chosen some."""
    if game.first_choice and not context.profile.attempts.has_played(game):
        setting = game.option_settings[0]
        if setting.key not in context.preferences.values:
            context.keep(setting, game.first_choice.values[0])


class Guide(Generic[StateT, MoveT]):
    def __init__(
        self,
        context: Context,
        session: Session[StateT, MoveT],
        *,
        open_course: Callable[[AnyGame], object],
        open_review: Callable[[AnyRecord], object],
    ) -> None:
        self.bar = TipBar()
        self._context = context
        self._session = session
        self._open_course = open_course
        self._open_review = open_review
        self._choices = QButtonGroup(self.bar)
        self._words_without_choices = ""
        session.dealt.connect(self._follow_deal)
        session.played.connect(lambda _count, _events: self._withdraw_choices())

    def greet(self) -> None:
        """Welcomes a player to a game that they have neither played nor opened before."""
        context, game = self._context, self._session.game
        is_greeted = Toggle(f"{game.id}.is-greeted", "", False)
        if context.preferences[is_greeted] or context.profile.attempts.has_played(game):
            return
        context.keep(is_greeted, True)
        bar, offers = self.bar, [self.bar.offer(_("OK"))]
        deal, invitation = self._about_deal(), ""
        is_learning = bool(context.profile.learning.finished_lessons(game))
        if not (is_learning or context.preferences[_DECLINED_COURSES]):
            invitation = _("New to {game}? A short course can teach you.").format(game=game.name)
            offers = [
                bar.offer(_("Take the course"), partial(self._open_course, game)),
                bar.offer(_("No thanks"), partial(context.keep, _DECLINED_COURSES, True)),
            ]
        choice = game.first_choice.words if game.first_choice else ""
        self._words_without_choices = f"{deal} {invitation}".strip()
        if words := " ".join(filter(None, (deal, choice, invitation))):
            bar.present(words, offers, list(self._choice_buttons()))

    def about_ending(self) -> str:
        """Returns words that lead to Review, if this is the player's first loss."""
        history = self._session.history
        self.bar.hide()
        if history.outcome.status is Status.LOST and history.cursor and self._introduces_review():
            return _("Choose Review, and the coach will show you what you could have done better.")
        return ""

    def _about_deal(self) -> str:
        game, number = self._session.game, self._session.history.record.number
        table = winnable_table(game)
        if table is None or number not in table.deals:
            return ""
        if table.deals[number] is Grade.EASY:
            return _("Your first deal is an easy one, and it can be won.")
        return _("Your first deal can be won.")

    def _choice_buttons(self) -> Iterator[QPushButton]:
        game = self._session.game
        for value in game.first_choice.values if game.first_choice else ():
            options = {**self._session.history.record.options, game.rules.options[0].key: value}
            choice = button(game.name_options(options), partial(self._choose, value))
            choice.setCheckable(True)
            choice.setChecked(options == self._session.history.record.options)
            self._choices.addButton(choice)
            yield choice

    def _choose(self, value: str) -> None:
        setting = self._session.game.option_settings[0]
        if value != self._context.preferences[setting]:
            self._context.prefer(setting, value)
            self._session.new_deal()
            self.bar.show()

    def _withdraw_choices(self) -> None:
        """The bar keeps its height, since the table would jump under the player's hand."""
        bar = self.bar
        if any(not each.isHidden() for each in self._choices.buttons()):
            bar.setMinimumHeight(bar.height())
            bar.words.setText(self._words_without_choices)
            for choice in self._choices.buttons():
                choice.hide()

    def _follow_deal(self) -> None:
        """Most games of Patience are lost by dealing again, and so never show the end panel."""
        session, bar, profile = self._session, self.bar, self._context.profile
        bar.hide()
        if session.has_just_given_up and self._introduces_review():
            record = profile.record_of(profile.past_games(session.game, limit=1)[0])
            words = _(
                "The coach can show you what you could have done better in that game. "
                "Review is in the menu too, at any time."
            )
            review = bar.offer(_("Review that game"), partial(self._open_review, record))
            bar.present(words, [review, bar.offer(_("No thanks"))])

    def _introduces_review(self) -> bool:
        """Says whether Review should be pointed out now. It says yes only once."""
        session = self._session
        if self._context.preferences[KNOWS_REVIEW] or session.watching:
            return False
        self._context.keep(KNOWS_REVIEW, session.game.has_choices)
        return session.game.has_choices
