"""The manual's links lead somewhere, and its commands run. Its Python examples run as doctests."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"([^\n]*)\n\n```(\w*)\n(.*?)```", re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists() and (not anchor or anchor in anchors(linked)), f"{target}#{anchor}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```sh\nequipoise" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_commands(page, cli):
    """A block is saved as a file if the line before it ends with the file's name."""
    for before, language, block in BLOCK.findall(page.read_text("utf-8")):
        if name := re.search(r"`(\w+\.\w+)`:$", before):
            Path(name[1]).write_text(block, "utf-8")
        for line in block.splitlines() if language == "sh" else ():
            if line.startswith("equipoise ") and "--scheduler" not in line:
                words = shlex.split(line, comments=True)[1:]
                done = cli(*words)
                assert done.code == 0 or (done.code == 1 and words[0] == "check"), f"{line}: {done.err}"
