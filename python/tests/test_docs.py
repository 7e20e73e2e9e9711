import doctest
import re
from pathlib import Path

import pytest

import clocktower

ROOT = Path(__file__).parents[2]


def test_the_manual_does_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = ROOT / "docs" / "python.md"
    session = "\n".join(re.findall(r"(?ms)^```pycon\n(.*?)^```$", page.read_text(encoding="utf-8")))
    test = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("module", [clocktower, clocktower.hanoi])
def test_the_docstrings_do_what_they_show(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)
