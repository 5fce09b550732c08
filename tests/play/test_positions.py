"""What must hold of positions, unknown cards and drafts in every game."""

from dataclasses import replace
from functools import cache

import pytest

from parlour.catalog import GAMES, find_game
from parlour.core.card_rules import CardRules, cards_in
from parlour.core.cards import DECK, UNSEEN
from parlour.core.editor import UNKNOWN, item_key
from parlour.core.errors import IllegalMoveError, NotationError
from parlour.core.scene import CardFace, Size
from parlour.core.settings import Preferences
from parlour.core.shuffle import Shuffler
from parlour.core.table import Presentation
from parlour.play.deal_list import DealList
from parlour.play.draft import Draft, read_draft, write_draft
from parlour.play.history import History
from parlour.play.record import Record
from parlour.play.record_text import read_record, write_record
from parlour.play.unknowns import candidates, named, sightings, turned_up
from tests.positions import at_position

AREA = Size(1100, 700)
IDS = [game.id for game in GAMES]
CARD_GAMES = [game.id for game in GAMES if isinstance(game.rules, CardRules)]
HIDING = [name for name in CARD_GAMES if name != "twelves"]
OTHER_OPTIONS = {"patience": {"draw": "1", "worry-back": "yes"}, "doublelink": {"next": "no"}}


@cache
def games_of(name):
    game, histories = find_game(name), []
    for number in range(1, 5):
        options = OTHER_OPTIONS.get(name) if number > 2 else None
        history, shuffler = History(Record.numbered(game, number, options)), Shuffler(number)
        while not history.is_over and history.cursor < 120:
            moves = game.rules.moves(history.state)
            uniform = shuffler.choice(moves)
            history.play(uniform if number % 2 else game.rules.random_move(history.state, shuffler))
        histories.append(history)
    return histories


def moments(name, step=1):
    """Yields each game's record up to every `step`th move, and up to its last."""
    for history in games_of(name):
        for count in {*range(0, history.cursor, step), history.cursor}:
            yield history.record.up_to(count), history.state_after(count)


def reread(record):
    return read_record(write_record(record), "text")


def seen(record, state):
    return at_position(record.game, record.game.rules.hide(state), record.options)


def with_unseen_cards_unknown(record):
    shown = {sighting.slot for sighting in sightings(record)}
    deal = tuple(card if slot in shown else UNSEEN for slot, card in enumerate(record.deal))
    return replace(record, deal=deal, number=None)


@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", IDS)
def test_any_position_survives_being_written_and_read(name, step):
    rules = find_game(name).rules
    for record, state in moments(name, step):
        for given in (state, rules.hide(state)):
            position = at_position(record.game, given, record.options)
            read = reread(replace(position, headers={"Event": "Club"}))
            assert (read.deal, read.headers) == (position.deal, {"Event": "Club"})
            assert rules.moves(read.opening()) == rules.moves(state)
            assert read.outcome_at(read.opening()) == rules.outcome(state)
            assert rules.picture(read.opening()) == rules.picture(state)
            if name != "doublelink":
                assert read.opening() == given


@pytest.mark.parametrize("name", [*CARD_GAMES, "glass"])
def test_a_true_position_is_played_on_as_its_game_was(name):
    for history in games_of(name):
        whole, count = history.record, history.cursor // 2
        position = at_position(whole.game, history.state_after(count), whole.options)
        assert reread(replace(position, moves=whole.moves[count:])).last_state() == history.state
        line = whole.game.rules.write_deal(position.deal)
        assert list(DealList(f"Title\n{line}\n", "text", whole.game, whole.options)) == [position]


@pytest.mark.parametrize("name", HIDING)
def test_unknown_cards_leave_the_view_as_it_was(name):
    for record, _state in moments(name, step=7):
        read = reread(with_unseen_cards_unknown(record))
        assert History(read).view == History(record).view
        assert not read.awaited()


@pytest.mark.parametrize("name", HIDING)
def test_a_card_that_has_shown_cannot_be_unknown(name):
    record = games_of(name)[1].record
    for sighting in sightings(record):
        deal = record.game.editor.renamed(record.deal, sighting.slot, UNKNOWN)
        text = write_record(replace(record.up_to(sighting.moves_made + 1), deal=deal))
        if sighting.moves_made < len(record.moves):
            with pytest.raises(NotationError, match=f"{sighting.place} shows, so it cannot be"):
                read_record(text, "text")


def answer(true, sighting, start):
    """Tells what the true game showed in that place."""
    if true.game.id == "doublelink":
        state = true.last_state()
        return "".join(colour.name[0] for colour in state.next_piece or state.piece)
    return str(cards_in(start)[sighting.slot])


@pytest.mark.parametrize("name", [*HIDING, "doublelink"])
def test_a_game_is_followed_by_naming_each_card_as_it_shows(name):
    rules, asked = find_game(name).rules, 0
    for history in games_of(name):
        true, first = history.record, history.cursor // 3
        start = history.state_after(first)
        record = seen(true, start)
        for count in range(first + 1, min(history.cursor, first + 12) + 1):
            record = reread(replace(record, moves=(*record.moves, true.moves[count - 1])))
            while sighting := turned_up(record):
                assert (sighting.moves_made, sighting.place) == (count - first, record.awaited()[0])
                with pytest.raises(IllegalMoveError, match="name it first"):
                    History(record).play(true.moves[0])
                value = answer(true.up_to(count), sighting, start)
                assert value in [offer.value for offer in candidates(record)]
                record, dropped = named(record, sighting.slot, value)
                assert not dropped
                asked += 1
            assert not record.awaited()
            assert rules.moves(record.last_state()) == rules.moves(history.state_after(count))
    assert asked > 3


def test_a_correction_drops_the_moves_that_no_longer_hold():
    patience = find_game("patience")
    true = read_record("Game: patience\nDeal: 1\n\ntwist 8S-3 twist TD-6", "text")
    record = with_unseen_cards_unknown(true)
    slots = {sighting.value: sighting.slot for sighting in sightings(record)}
    offered = [offer.value for offer in candidates(record)]
    assert sorted([*offered, *slots]) == sorted(map(str, DECK))

    wrong = next(value for value in offered if value[0] != "8")
    amended, dropped = named(record, slots["8S"], wrong)
    assert (amended.moves, dropped) == (true.moves[:1], true.moves[1:])
    assert str(amended.last_state().waste[-1]) == wrong
    forgotten, dropped = named(record, slots["8S"], UNKNOWN)
    assert (turned_up(forgotten).slot, dropped) == (slots["8S"], true.moves[1:])
    covered = str(patience.rules.deal(1)[28])
    assert named(record, slots[covered], wrong).record.moves == true.moves
    exchanged = {
        each.value: each.slot for each in sightings(named(record, slots["8S"], "TD").record)
    }
    assert (exchanged["TD"], exchanged["8S"]) == (slots["8S"], slots["TD"])


def test_cards_on_the_foundations_are_not_offered():
    record, state = next(each for each in moments("patience") if sum(each[1].foundations) > 2)
    position = seen(record, state)
    assert len(candidates(position)) == position.unknown_count


@pytest.mark.parametrize("name", IDS)
def test_only_a_whole_known_deal_is_playable(name):
    history = games_of(name)[1]
    assert history.record.is_playable
    position = seen(history.record, history.state_after(0))
    assert position.is_position == (name != "glass")
    assert position.has_unknowns == (name not in ("glass", "twelves"))
    assert position.is_playable == (name == "glass")


@pytest.mark.parametrize("name", [*HIDING, "doublelink"])
def test_a_table_never_shows_an_unknown_card_as_a_known_one(name):
    game = find_game(name)
    for record, state in moments(name, step=9):
        history = History(seen(record, state))
        for move in game.rules.moves(state)[-1:]:
            history.play(move)
        table, shown = game.table(), Presentation(is_coached=True)
        scene = table.scene(history.state, AREA, shown)
        # Unknown cards share a key only where they lie exactly on one another.
        assert all(scene.by_key[item.key] == item for item in scene.items)
        assert CardFace(UNSEEN) not in [item.look for item in scene.items]
        active = () if history.awaited else (item.key for item in scene.items if item.active)
        for lift in filter(None, (table.lift(history.state, key) for key in active)):
            assert {*lift.carried, *lift.targets} <= scene.by_key.keys()


def entered(draft, entries):
    """Enters each value by pointing at an item of the scene."""
    for place, values in entries.items():
        for height, value in enumerate(values):
            if draft.entries.get(place, ())[height : height + 1] != (value,):
                key = item_key(place, height)
                assert draft.scene(AREA, Preferences()).by_key[key].active
                draft = draft.put(key, value)
    return draft


@pytest.mark.parametrize("stride", [3, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", IDS)
def test_any_position_can_be_set_up_by_pointing(name, stride):
    game = find_game(name)
    for record, state in list(moments(name, step=30))[::stride]:
        wanted = Draft.of(record)
        draft = entered(Draft(game, record.options, {}), wanted.entries)
        assert read_draft(write_draft(draft)) == draft == wanted
        assert draft.problem() == ""
        assert Draft.of(draft.record()) == draft
        if game.rules.moves(state):
            assert game.rules.moves(draft.record().opening()) == game.rules.moves(state)


@pytest.mark.parametrize("name", IDS)
def test_any_clicks_leave_a_draft_that_can_be_shown_and_kept(name):
    draft, shuffler = Draft.blank(find_game(name)), Shuffler(7)
    assert draft.problem() or name == "twelves"
    for count in range(120):
        scene = draft.scene(AREA, Preferences())
        assert len(scene.by_key) == len(scene.items)
        item = shuffler.choice([item for item in scene.items if item.active])
        assert item.name
        offers = draft.offers(item.key)
        is_put = offers and count % 4
        draft = (
            draft.put(item.key, shuffler.choice(offers).value)
            if is_put
            else draft.cleared(item.key)
        )
        assert "duplicate" not in draft.problem()
        if count % 10 == 0:
            assert read_draft(write_draft(draft)) == draft


def test_a_patience_opening_takes_seven_cards_and_the_draw():
    true = Record.numbered(find_game("patience"), 11, {"draw": "1"})
    draft = Draft.blank(true.game).with_options({"draw": "1"})
    for number, pile in enumerate(true.opening().piles, 1):
        assert number == 1 or draft.problem() == f"pile {number} needs its face-up card"
        key = item_key(f"pile {number}", number - 1)
        assert len(draft.offers(key)) == len(DECK) - (number - 1)
        draft = draft.put(key, str(pile.up[0]))
    record = draft.record()
    assert (record.is_position, record.unknown_count) == (False, 45)
    assert History(record).view == History(true).view
    assert draft.cleared("pile 7:6").problem() == "pile 7 needs its face-up card"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"game": "poker", "options": {}}',
        '{"game": "poker", "options": {}, "entries": {"z9": ["AS"]}}',
        '{"game": "poker", "options": {}, "entries": {"a1": ["AS"], "a2": ["AS"]}}',
        '{"game": "glass", "options": {}, "entries": {"a1": ["R", "R"]}}',
    ],
)
def test_a_damaged_draft_is_refused(text):
    with pytest.raises(NotationError, match="cannot be read"):
        read_draft(text)
