import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from parlour.core import preferences
from parlour.core.settings import Choice, Number, Preferences, Setting, Text, Toggle
from parlour.window.dialogs.clear_scores import clear_scores
from parlour.window.dialogs.form import SettingsForm
from parlour.window.dialogs.options import OptionsDialog, edit_options
from parlour.window.dialogs.pickers import Sample
from parlour.window.theme import EGA_COLOURS
from tests.store.playing import PATIENCE, TENS, attempts, play_out, tally, winning
from tests.window.dialogs.modal import answering, keys

Key = Qt.Key
pytestmark = pytest.mark.usefixtures("qapp")
LIGHT_THEME_AND_THIRD_BACK = (Key.Key_Tab, Key.Key_Down, Key.Key_Tab, Key.Key_Right, Key.Key_Right)


@pytest.fixture
def dialog(qtbot, data, profile):
    qtbot.addWidget(dialog := OptionsDialog(None, data, profile, PATIENCE, lambda _: None))
    return dialog


def test_a_form_edits_each_kind_of_setting(qtbot):
    settings = (
        Toggle("toggle", "This & that", False),
        Choice("choice", "Choice", "a", {"a": "A", "b": "B"}),
        Number("number", "Number", 10, range(10, 60, 10)),
        Text("text", "Text", ""),
    )
    qtbot.addWidget(form := SettingsForm(settings, Preferences({"other": 1, "number": 30})))
    heard = []
    form.changed.connect(heard.append)
    for key, press in zip(form.fields, (Key.Key_Space, Key.Key_Down, Key.Key_Up, "x"), strict=True):
        qtbot.keyClick(form.fields[key], press)
    form.fields["number"].setValue(45)
    expected = {"other": 1, "toggle": True, "choice": "b", "number": 40, "text": "x"}
    assert form.preferences.values == heard[-1].values == expected
    assert len(heard) == 4


def test_ok_keeps_what_was_previewed(data, profile, reopen):
    previews = []
    chosen = answering(
        lambda: edit_options(None, data, profile, None, previews.append),
        keys(*LIGHT_THEME_AND_THIRD_BACK, Key.Key_Return),
    )
    assert chosen.values == {"theme": "light", "card-back": 2}
    assert len(previews) == 3
    assert chosen == previews[-1] == reopen().preferences


def test_cancel_previews_the_old_values(data, profile, reopen):
    previews = []
    chosen = answering(
        lambda: edit_options(None, data, profile, None, previews.append),
        keys(*LIGHT_THEME_AND_THIRD_BACK, Key.Key_Escape),
    )
    assert (chosen, len(previews)) == (None, 4)
    assert previews[-1] == reopen().preferences == Preferences()


def test_every_preference_is_offered(dialog):
    declared = {each.key for each in vars(preferences).values() if isinstance(each, Setting)}
    declared |= {each.key for each in (*PATIENCE.option_settings, *PATIENCE.table().settings)}
    in_forms = {key for form in dialog.findChildren(SettingsForm) for key in form.fields}
    with_pickers, in_the_menu = {"card-back", "table-colour", "border-colour"}, {"tutor"}
    assert declared - in_forms == with_pickers | in_the_menu


def test_changes_on_different_tabs_add_up(dialog):
    fields = {k: v for form in dialog.findChildren(SettingsForm) for k, v in form.fields.items()}
    fields["quick-deal"].click()
    dialog.border_colour.swatches.setCurrentCell(0, 0)
    fields["patience.draw"].setCurrentIndex(1)
    expected = {"quick-deal": True, "border-colour": "#000000", "patience.draw": "1"}
    assert dialog.preferences.values == expected


def test_a_colour_is_a_swatch_any_other_or_the_themes(dialog):
    assert sorted(dialog.table_colour.colours) == sorted(EGA_COLOURS)
    picker, sample = dialog.table_colour, dialog.findChild(Sample)
    before = sample.grab().toImage()
    picker.swatches.setCurrentCell(3, 0)
    assert dialog.preferences[preferences.TABLE_COLOUR] == "#ffffff"
    assert sample.grab().toImage() != before

    def mix_and_type(mixer):
        hue, saturation, lightness = mixer.sliders
        for slider, value in ((hue, 120), (saturation, 255), (lightness, 64)):
            slider.setValue(value)
        assert mixer.code.text() == "#008000"
        mixer.code.selectAll()
        QTest.keyClicks(mixer.code, "12x3456")
        assert hue.value() == 210
        mixer.accept()

    answering(picker.other.click, mix_and_type)
    assert dialog.preferences[preferences.TABLE_COLOUR] == "#123456"
    assert picker.swatches.selectedItems() == []
    picker.from_theme.click()
    assert sample.grab().toImage() == before


@pytest.mark.parametrize(("whose", "left"), [(0, [0, 1]), (1, [1, 0]), (2, [0, 0])])
def test_clear_scores_asks_first(whose, left, data, profile):
    profiles = [profile, data.profile(data.add_player("Bo"))]
    for each in profiles:
        play_out(attempts(each).begin(winning()))

    def clear(dialog):
        assert [tally(each) for each in profiles] == [(1, 1), (1, 1)]
        dialog.whose.setCurrentIndex(whose)
        dialog.clear.click()

    answering(
        lambda: clear_scores(None, data, profile.player, TENS),
        clear,
        keys(Key.Key_Escape),
        clear,
        keys(Key.Key_Return),
        clear,
        keys(Key.Key_Tab, Key.Key_Return),
    )
    assert [tally(each)[0] for each in profiles] == left
