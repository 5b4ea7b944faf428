"""Turns stories of steady motion and shared work into worksheets, with a reason for each line."""

import re

_CUE = re.compile(
    r"(?i)\b(?:how (?:long|far|fast|many|much time)|when|where do|where will|speed|distance|time)\b"
)


def as_worksheet(text: str) -> str | None:
    if not _CUE.search(text):
        return None
    from quod.tools.quantities.stories import journeys, meetings, work
    from quod.tools.quantities.stories.scene import read_scene

    if (scene := read_scene(text)) is None:
        return None
    for reader in (*journeys.READERS, meetings.two_movers, work.shared_work, work.remaining_worker):
        if lines := reader(scene.copy()):
            return scene.worksheet(lines)
    return None
