"""The sweep's plots and page, as Chromium lays them out."""

import itertools
import subprocess

import pytest
from teach.playground.chromium import Chromium

TEXTS = """() => [...document.querySelectorAll("svg")].map(svg =>
    [...svg.querySelectorAll("text")].filter(e => e.textContent.trim()).map(e => {
        const {x, y, width, height} = e.getBBox(), m = e.getScreenCTM();
        const top = y + height / 8, bottom = y + height * 7 / 8;  // without the line's leading
        const corners = [[x, top], [x + width, top], [x + width, bottom], [x, bottom]]
            .map(([u, v]) => new DOMPoint(u, v).matrixTransform(m));
        const frame = svg.getBoundingClientRect();
        return {text: e.textContent.trim(), corners: corners.map(p => [p.x, p.y]),
                inside: corners.every(p => p.x >= frame.left && p.x <= frame.right &&
                                           p.y >= frame.top && p.y <= frame.bottom)};
    }))"""

# The length of the axes, the Pareto front and the leaders, and the texts that they run through.
STRUCK = """() => {
    const lines = [...document.querySelectorAll("path")].filter(e =>
        ["rgb(180, 188, 200)", "rgb(138, 147, 160)"].includes(getComputedStyle(e).stroke));
    const dots = lines.flatMap(line => Array.from({length: line.getTotalLength()},
        (_, i) => line.getPointAtLength(i).matrixTransform(line.getScreenCTM())));
    const struck = [...document.querySelectorAll("text")].filter(e => {
        const {left, right, top, bottom} = e.getBoundingClientRect();
        return dots.some(p => p.x > left && p.x < right && p.y > top + 2 && p.y < bottom - 2);
    });
    return [dots.length, struck.map(e => e.textContent.trim())];
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Chromium(tmp_path_factory.mktemp("profile"))
    browser.resize(1280, 720)
    yield browser
    browser.close()


def touch(one, other):
    """Two rectangles are apart if an edge of either has them on different sides."""
    for corners in one, other:
        for (x0, y0), (x1, y1) in zip(corners, corners[1:3]):
            p, q = ([x * (x1 - x0) + y * (y1 - y0) for x, y in box] for box in (one, other))
            if max(p) <= min(q) or max(q) <= min(p):
                return False
    return True


def read(browser, path):
    """Checks that all text is legible, and returns where the first plot's texts are."""
    browser.load(path.as_uri())
    plots = browser.run(TEXTS)
    for texts in plots:
        pairs = itertools.combinations(texts, 2)
        assert [(x["text"], y["text"]) for x, y in pairs if touch(x["corners"], y["corners"])] == []
        assert [x["text"] for x in texts if not x["inside"]] == []
    return {x["text"]: sum(corner[0] for corner in x["corners"]) / 4 for x in plots[0]}


@pytest.fixture
def page(mfmasim, browser, tmp_path):
    def show(line):
        options = "--samples 64 --workload positive --html r.html".split()
        result = mfmasim("sweep", *line.split(), *options, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return read(browser, tmp_path / "r.html")

    return show


def test_a_long_range_leaves_room_for_every_gpu(page):
    texts = page("cdna3.f16 --vary align_bits=10..36")
    assert {"22", "34", "cdna1.f16", "cdna2.f16", "cdna3.f16", "hopper.f16"} <= set(texts)


def test_numbers_are_placed_by_value(page):
    x = page("cdna3.f16 --vary align_bits=40,16,17,18,24")
    assert (x["24"] - x["16"]) / (x["40"] - x["16"]) == pytest.approx(1 / 3, abs=0.01)


def test_formats_are_placed_by_their_fraction_bits(page):
    x = page("cdna3.f16 --vary acc=ieee-e8m22,ieee-e8m7,none,ieee-e8m12")
    assert (x["12"] - x["7"]) / (x["22"] - x["7"]) == pytest.approx(1 / 3, abs=0.01)
    assert x["none"] > x["22"] and "fraction bits M of acc=ieee-e8mM" in x


def test_formats_of_different_ranges_keep_their_names(page):
    assert {"ieee-e8m7", "ieee-e5m7"} <= set(page("cdna3.f16 --vary acc=ieee-e8m7,ieee-e5m7"))


def test_k_has_a_logarithmic_axis_and_a_line_for_each_point(page):
    x = page("cdna3.f16 --vary acc=ieee-e8m8..15 --k 16,64,1024")
    assert (x["64"] - x["16"]) / (x["1024"] - x["16"]) == pytest.approx(1 / 3, abs=0.01)
    assert {"K", "acc=ieee-e8m8", "acc=ieee-e8m15", "hopper.f16"} <= set(x)


def test_twelve_lines_get_a_key(page):
    texts = page("cdna3.f16 --vary align_bits=20..24 merge_round=rd,rz,rne round=rz,rne,ro,ru")
    assert sum(text.startswith("merge_round=") for text in texts) == 12


def test_named_units_are_labelled_by_what_differs(page):
    texts = page("cdna3.f16,block=4,round=rz cdna3.f16,block=4,sum_bits=41,c_bits=33,norm_bits=40")
    assert {"round=rz", "sum_bits=41,c_bits=33,norm_bits=40"} <= set(texts)


def test_fifty_priced_points_all_get_a_clear_label(mfmasim, browser, tmp_path):
    svg = subprocess.check_output([mfmasim.path.parent / "made_up_prices", "plot"], text=True)
    (tmp_path / "p.html").write_text(f"<meta charset=utf-8><div style=width:560px>{svg}</div>")
    labels = {f"{bits} {mode}" for bits in range(17, 27) for mode in "rne rna rz rd ro".split()}
    assert labels - set(read(browser, tmp_path / "p.html")) == {"24 rne"}  # that is cdna3.f16
    length, struck = browser.run(STRUCK)
    assert length > 2000 and struck == []


def test_the_table_has_a_column_for_each_varied_key(page, browser):
    page("cdna3.f16 --vary align_bits=10..36 round=rz,rne")
    assert browser.texts("thead tr > *")[:3] == ["Unit", "align_bits", "round"]
    assert browser.texts("tbody tr:nth-child(3) td")[:2] == ["11", "rz"]


@pytest.mark.parametrize("width", [1280, 390])
def test_the_header_stays_in_view_down_to_the_last_row(page, browser, width):
    page("cdna3.f16 --vary align_bits=10..36 round=rz,rne")
    browser.resize(width, 720)
    top, bottom, page_width = browser.run(
        """block => {
            document.body.style.paddingBottom = "100vh";  // as if more tables followed
            document.querySelector("tbody tr:last-child").scrollIntoView({block});
            const box = document.querySelector("thead td").getBoundingClientRect();
            return [box.top, box.bottom, document.documentElement.scrollWidth];
        }""",
        "center" if width > 1000 else "end",
    )
    browser.resize(1280, 720)
    assert -1 <= top < bottom < 720 and page_width <= width
