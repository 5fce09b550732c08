"""Help: a page for each game, picturing real cards, and one for all that they share."""

from importlib.resources import files

from PySide6.QtCore import QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QTextBlockFormat, QTextCursor, QTextDocument, QTextImageFormat
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QTextBrowser, QWidget

from parlour import games, window
from parlour.catalog import GAMES, AnyGame
from parlour.core.i18n import _
from parlour.core.table import Example
from parlour.window.board.still import fan_of_cards
from parlour.window.dialogs.base import Dialog
from parlour.window.theme import Style
from parlour.window.widgets import button

_EXAMPLES = "{examples}"
"""Stands in a page where the table's examples are to be pictured."""
_CARD_WIDTH = 55
_COLUMN_GAP = 22


def help_text(game: AnyGame | None) -> str:
    """A game's own page, whatever its family shares, and then its strategy."""
    if game is None:
        return (files(window) / "help.md").read_text("utf-8")
    folder = files(games) / game.family / "help"
    pages = (folder / f"{game.id}.md", folder / "shared.md", folder / f"{game.id}-strategy.md")
    return "\n".join(page.read_text("utf-8") for page in pages if page.is_file())


class HelpPage(QTextBrowser):
    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style
        self.setAccessibleName(_("Help"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document().setDocumentMargin(14)

    def turn_to(self, game: AnyGame | None) -> None:
        self.setMarkdown(help_text(game))
        self._space_out()
        if game and not (cursor := self.document().find(_EXAMPLES)).isNull():
            cursor.removeSelectedText()
            for number, example in enumerate(game.table().examples()):
                self._insert(cursor, f"example-{number}", example)

    def scroll_to(self, heading: str) -> None:
        block = self.document().begin()
        while block.isValid() and block.text() != heading:
            block = block.next()
        top = self.document().documentLayout().blockBoundingRect(block).top()
        self.verticalScrollBar().setValue(round(top))

    def _space_out(self) -> None:
        block = self.document().begin()
        while block.isValid():
            cursor, spacing = QTextCursor(block), QTextBlockFormat()
            if cursor.currentTable():
                cells = cursor.currentTable().format()
                cells.setBorder(0)
                cells.setCellPadding(3)
                cursor.currentTable().setFormat(cells)
                cell = cursor.currentTable().cellAt(cursor)
                padded = cell.format().toTableCellFormat()
                padded.setLeftPadding(_COLUMN_GAP if cell.column() else 0)
                cell.setFormat(padded)
            else:
                spacing.setTopMargin(16 if block.blockFormat().headingLevel() > 1 else 3)
                spacing.setBottomMargin(5)
                cursor.mergeBlockFormat(spacing)
            block = block.next()

    def _insert(self, cursor: QTextCursor, name: str, example: Example) -> None:
        picture = fan_of_cards(
            example.cards, _CARD_WIDTH, self._style, self.devicePixelRatioF(), example.caption
        )
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        image = QTextImageFormat()
        image.setName(name)
        image.setWidth(picture.deviceIndependentSize().width())
        image.setHeight(picture.deviceIndependentSize().height())
        words = ", ".join(card.spoken for card in example.cards)
        image.setProperty(QTextImageFormat.Property.ImageAltText, f"{example.caption} {words}")
        cursor.insertImage(image)
        cursor.insertText("  ")


def show_help(
    parent: QWidget,
    game: AnyGame | None,
    style: Style,
    heading: str = "",
    *,
    offers_course: bool = True,
) -> AnyGame | None:
    """Shows the help, and returns any game whose course the player chose to take."""
    chosen: list[AnyGame | None] = []
    dialog = Dialog(parent, _("Help"))
    topics: list[AnyGame | None] = [None, *GAMES]
    contents, page = QListWidget(), HelpPage(style)
    contents.setAccessibleName(_("Topics"))
    contents.addItems([topic.name if topic else _("Using Parlour") for topic in topics])
    contents.setFixedWidth(150)
    contents.currentRowChanged.connect(lambda row: page.turn_to(topics[row]))

    def take_course() -> None:
        chosen.append(topics[contents.currentRow()])
        dialog.accept()

    course = button(_("Take the &course"), take_course)
    contents.currentRowChanged.connect(
        lambda row: course.setVisible(offers_course and topics[row] is not None)
    )
    panes = QHBoxLayout()
    panes.addWidget(contents)
    panes.addWidget(page, 1)
    dialog.body.addLayout(panes)
    dialog.add_buttons(course, button(_("Close"), dialog.accept, primary=True))
    contents.setCurrentRow(topics.index(game))
    dialog.wanted = QSize(900, 720)
    page.setFocus()
    if heading:
        QTimer.singleShot(0, page, lambda: page.scroll_to(heading))
    dialog.run()
    return next(iter(chosen), None)
