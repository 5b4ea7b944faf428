"""Undoes what pasting from a document or a chat did to a problem, in any field."""

from quod.notation.pasting.characters import as_typed
from quod.notation.pasting.exercise import without_labels, without_marks
from quod.notation.pasting.lines import unwrapped
from quod.notation.pasting.markup import without_markup
from quod.notation.pasting.superscripts import question_flattened_powers

# A longer text was written by a program. This runs where no deadline can stop it.
_LONGEST_PASTE = 20_000


def undo_pasting(text: str) -> str:
    """Raises InputError where pasting may have changed the meaning."""
    text = as_typed(text).strip()
    if len(text) > _LONGEST_PASTE:
        return text
    text = unwrapped(without_marks(without_labels(without_markup(text))))
    if "\n" not in text and "#" not in text:  # elsewhere spaces may indent, or open a comment
        text = " ".join(text.split())
    question_flattened_powers(text)
    return text
