"""Interface text is ready for translation."""

import ast
from pathlib import Path

import parlour

SOURCES = sorted(Path(parlour.__file__).parent.rglob("*.py"))
SHOWING_TEXT = {"label", "button", "setText", "setToolTip", "setAccessibleName", "say", "refuse"}
NAMES = {"Parlour"}


def calls():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args:
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                yield name, node.args, f"{path.name}:{node.lineno}"


def test_every_message_is_a_literal_that_xgettext_can_find():
    texts = {"_": 1, "ngettext": 2}
    messages = [(arg, place) for name, args, place in calls() for arg in args[: texts.get(name, 0)]]
    assert len(messages) > 500
    assert [place for arg, place in messages if not isinstance(arg, ast.Constant)] == []


def test_no_widget_is_given_untranslated_words():
    bare = [
        place
        for name, (text, *_rest), place in calls()
        if name in SHOWING_TEXT
        and isinstance(text, ast.Constant)
        and any(map(str.isalpha, str(text.value)))
        and text.value not in NAMES
    ]
    assert bare == []
