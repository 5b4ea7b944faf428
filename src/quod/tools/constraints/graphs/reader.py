"""Reads a request for a graph, phrase by phrase. Any other word declines the text."""

from quod.tools.constraints.graphs.draft import Draft, UnreadableError, spec_of
from quod.tools.constraints.graphs.phrases import PHRASES, noun
from quod.tools.constraints.graphs.spec import (
    Spec,
)
from quod.tools.constraints.graphs.wording import (
    CLOSER,
    GLUE,
    OPENER,
    VERB,
    normalise,
)


def read_spec(text: str) -> Spec | None:
    words = normalise(text)
    opener = OPENER.match(words)
    position, asked, claimed = opener.end() if opener else 0, bool(opener), False
    describing = bool(opener and opener["modal"])  # whether a verb now describes the graph
    draft, nouns = Draft(), 0
    try:
        while position < len(words):
            for pattern, action in PHRASES:
                if match := pattern.match(words, position):
                    action(draft, match)
                    nouns += action is noun
                    break
            else:
                if match := CLOSER.match(words, position):
                    asked, claimed = True, False
                elif match := VERB.match(words, position):
                    claimed |= not describing
                elif match := GLUE.match(words, position):
                    describing |= bool(match["relative"] or (asked and match["stop"]))
                else:
                    return None
            position = match.end()
        # "A cubic graph on 4 vertices is planar" is a claim about them all, not a request.
        if nouns != 1 or claimed or (words.endswith("?") and not asked):
            return None
        return spec_of(draft)
    except UnreadableError:
        return None
