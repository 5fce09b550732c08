import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel, QListWidget, QPushButton, QVBoxLayout, QWidget

from parlour.core import preferences as keys
from parlour.core.settings import Preferences
from parlour.window.stylesheet import apply_theme, style_sheet
from parlour.window.theme import EGA_COLOURS, EGA_SIXTEEN, LEGIBLE, THEMES, Style, contrast
from parlour.window.widgets import button, set_primary

every_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def colours_of(theme):
    return {value for value in vars(theme).values() if str(value).startswith("#")}


def test_every_choice_of_theme_exists():
    assert list(THEMES) == list(keys.THEME.choices)


def test_contrast_follows_wcag():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


@every_theme
def test_all_text_is_legible(theme):
    inks = (theme.text, theme.quiet_text, theme.accent, theme.warning, theme.good)
    pairs = [
        (ink, ground) for ink in inks for ground in (theme.window, theme.surface, theme.raised)
    ]
    pairs += [
        (ink, theme.table) for ink in (theme.table_text, theme.table_accent, theme.table_warning)
    ]
    pairs.append((theme.on_accent, theme.accent))
    assert [pair for pair in pairs if contrast(*pair) < LEGIBLE] == []


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(list(THEMES)), st.binary(min_size=3, max_size=3))
def test_inks_show_on_any_table_colour(name, colour):
    table = "#" + colour.hex()
    theme = Style.of(Preferences({"theme": name, "table-colour": table.upper()})).theme
    assert theme.table == table
    for ink in (theme.table_text, theme.table_accent, theme.table_warning):
        assert contrast(ink, table) >= LEGIBLE


@pytest.mark.parametrize("text", ["", "red", "#12345", "#12345g", "#123456\n", "#1234567", 7])
def test_an_unusable_colour_is_ignored(text):
    assert Style.of(Preferences({"table-colour": text, "border-colour": text})) == Style()


def test_a_style_follows_the_preferences_and_can_key_a_cache():
    chosen = Preferences(
        {"theme": "light", "card-back": 5, "four-colours": True, "border-colour": "#102030"}
    )
    style = Style.of(chosen)
    assert (style.theme.id, style.theme.border) == ("light", "#102030")
    assert (style.back, style.four_colours, style.large_indices) == (5, True, False)
    assert len({style, Style.of(chosen), Style()}) == 2


def test_the_ega_palette():
    assert len(set(EGA_COLOURS)) == 64
    assert (EGA_COLOURS[1], EGA_COLOURS[20], EGA_COLOURS[56]) == ("#0000aa", "#aa5500", "#555555")
    assert colours_of(THEMES["ega"]) <= set(EGA_SIXTEEN)


def test_high_contrast_has_no_hue():
    assert all(c[1:3] == c[3:5] == c[5:7] for c in colours_of(THEMES["contrast"]))


@pytest.fixture
def themed(qapp, theme):
    """Applies a theme, and yields a list that collects Qt's warnings."""
    sheet, palette, font = qapp.styleSheet(), qapp.palette(), qapp.font()
    complaints = []
    handler = qInstallMessageHandler(lambda kind, context, text: complaints.append(text))
    apply_theme(qapp, theme)
    yield complaints
    qInstallMessageHandler(handler)
    qapp.setStyleSheet(sheet)
    qapp.setPalette(palette)
    qapp.setFont(font)


@every_theme
def test_a_primary_button_wears_the_accent_and_shows_its_focus(themed, theme, qtbot):
    form = QWidget()
    qtbot.addWidget(form)
    layout, plain, primary = QVBoxLayout(form), QPushButton(), QPushButton()
    primary.setProperty("primary", True)
    layout.addWidget(plain)
    layout.addWidget(primary)
    with qtbot.waitActive(form):
        form.show()
        form.activateWindow()
    plain.setFocus()
    unfocused = primary.grab().toImage()
    primary.setFocus()
    assert contrast(unfocused.pixelColor(unfocused.rect().center()).name(), theme.accent) < 1.6
    assert primary.grab().toImage() != unfocused
    assert [text for text in themed if "style" in text.lower() or "property" in text] == []


@every_theme
def test_a_button_on_view_changes_colour_when_it_stops_or_starts_being_primary(
    themed, theme, qtbot
):
    qtbot.addWidget(widget := button("", print, primary=True))
    widget.show()
    for primary in (True, False, True, False):
        set_primary(widget, primary)
        middle = widget.grab().toImage().pixelColor(widget.rect().center()).name()
        assert (contrast(middle, theme.accent) < 1.6) is primary


@every_theme
def test_rows_of_a_list_filled_before_it_is_shown_do_not_overlap(themed, qtbot):
    rows = QListWidget()
    qtbot.addWidget(rows)
    rows.addItems(["one", "two"])
    rows.setCurrentRow(1)
    rows.grab()
    first, second = (rows.visualItemRect(rows.item(row)) for row in range(2))
    assert first.bottom() < second.top()


@pytest.mark.parametrize("theme", [THEMES["ega"]], ids=["ega"])
def test_open_widgets_follow_a_change_of_theme(themed, qapp, qtbot):
    form = QWidget()
    qtbot.addWidget(form)
    label = QLabel("Score", form)
    form.show()
    light = THEMES["light"]
    apply_theme(qapp, light)
    qapp.processEvents()
    assert label.font().families() == light.font(1).families()
    assert label.palette().windowText().color().name() == light.text
    assert form.palette().window().color().name() == light.window


@every_theme
def test_the_marks_that_the_sheet_names_can_be_read(qapp, theme):
    files = {part.split('"')[0] for part in style_sheet(theme).split('url("')[1:]}
    assert len(files) >= 3
    assert [file for file in files if QImage(file).isNull()] == []
