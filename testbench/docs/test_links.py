"""Every link between the manual's pages leads somewhere."""

import re

from checkout import ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "testbench/programs/README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def test_no_link_is_dead():
    assert [(page.name, link) for page in PAGES for link in dead_links(page)] == []


def test_a_dead_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `title`\n[good](#a-title) [bad](#title) [gone](other.md)\n")
    assert list(dead_links(page)) == ["#title", "other.md"]


def test_the_sources_name_only_pages_that_exist():
    sources = [path for top in ("cmodel", "rtl", "sim") for path in (ROOT / top).rglob("*.*")]
    texts = [
        path.read_text(errors="replace")
        for path in sources
        if path.suffix != ".pyc" and path.is_file()
    ]
    named = {name for text in texts for name in re.findall(r"docs/[\w/-]+\.md", text)}
    assert named and [name for name in named if not (ROOT / name).exists()] == []
