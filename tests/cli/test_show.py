import re
import sys
from typing import get_args

from quod.cli.show import show
from quod.core.result import Evidence, Result


def test_no_two_labels_share_a_colour(capsys, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    colours = set()
    for label in get_args(Evidence):
        show(Result("2 + 2", "solved", "4", evidence=label))
        colours.add(re.search(rf"\x1b\[(\d+)m{label}:", capsys.readouterr().out)[1])
    assert len(colours) == len(get_args(Evidence))
