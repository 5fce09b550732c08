import pytest
from PySide6.QtCore import Qt

from parlour.window.players import FirstStep, PlayersDialog, choose_player, welcome
from tests.store.playing import attempts, losing, play_out, winning
from tests.window.dialogs.modal import answering, keys

Key = Qt.Key
pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(
    ("presses", "name", "step"),
    [
        ([Key.Key_Return], "Player", FirstStep.PLAY),
        (["Bo", Key.Key_Escape], "Player", FirstStep.PLAY),
        (["  ", Key.Key_Return], "Player", FirstStep.PLAY),
        ([" Bo ", Key.Key_Return], "Bo", FirstStep.PLAY),
        (["Bo", Key.Key_Tab, Key.Key_Return], "Bo", FirstStep.HELP),
        ([Key.Key_Tab, Key.Key_Tab, Key.Key_Space], "Player", FirstStep.OPTIONS),
    ],
)
def test_welcome(presses, name, step, data):
    player, first_step = answering(lambda: welcome(None, data), keys(*presses))
    assert (player.name, first_step, data.players()) == (name, step, [player])


def test_switching_and_leaving_things_be(data, profile):
    current = data.profile(data.add_player("Bo")).player

    def choose(*presses):
        return answering(lambda: choose_player(None, data, current), keys(*presses))

    assert choose(Key.Key_Down, Key.Key_Return) == profile.player
    assert choose(Key.Key_Down, Key.Key_Escape) is None


def test_a_name_that_is_taken_is_refused_with_the_reason(data):
    current = data.profile(data.add_player("Bo")).player

    def insist(dialog):
        keys("bo", Key.Key_Return)(dialog)
        assert dialog.problem.text() == "There is already a player called Bo"
        keys("b", Key.Key_Return)(dialog)

    chosen = answering(
        lambda: choose_player(None, data, current),
        lambda dialog: dialog.add.click(),
        insist,
        keys(Key.Key_Return),
    )
    assert chosen.name == "bob"


def test_renaming(data, profile):
    answering(
        lambda: choose_player(None, data, profile.player),
        lambda dialog: dialog.rename.click(),
        keys("Zed", Key.Key_Return),
        keys(Key.Key_Escape),
    )
    assert profile.player.name == "Zed"


@pytest.mark.parametrize("others", [[], ["Bo"]])
@pytest.mark.parametrize(
    "confirmation", [[Key.Key_Tab, Key.Key_Return], [Key.Key_Return], [Key.Key_Escape]]
)
def test_deleting_the_current_player_gives_another(others, confirmation, data, profile):
    current = profile.player
    for name in others:
        data.add_player(name)
    chosen = answering(
        lambda: choose_player(None, data, current),
        lambda dialog: dialog.delete.click(),
        keys(*confirmation),
        keys(Key.Key_Escape),
    )
    if Key.Key_Tab not in confirmation:
        assert (chosen, current in data.players()) == (None, True)
    else:
        assert data.players() == [chosen]
        assert chosen.name == [*others, "Player"][0]


def test_players_are_compared_most_recent_first(qtbot, data, profile):
    play_out(attempts(profile).begin(winning()))
    play_out(attempts(profile).begin(losing()))
    data.profile(data.add_player("<b>x</b>"))
    qtbot.addWidget(dialog := PlayersDialog(None, data, None))
    rows = [[dialog.grid.item(row, column).text() for column in range(4)] for row in range(2)]
    assert rows == [["<b>x</b>", "0", "0", "–"], ["Zoë 山田", "2", "1", "50%"]]
    assert data.players()[0].name == "<b>x</b>"
