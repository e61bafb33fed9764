"""The playground as a lecturer and a student use it: what is in view, and what an edit keeps."""

import re

from checkout import ROOT
from teach.playground.visit import FOLLOW, RESULTS, TYPE, focused, follow, link, settled_url, tab_to

FOUR = dict(
    unit=["cdna3.f16", "cdna2.f16", "volta.f16", "cdna1.f16"], a=[0.001, 0.1], b=[-0.003, 0.2], c=0
)
EVERY_DATAPATH = [
    "cdna1.f16",
    "cdna1.f32",
    "cdna2.f16",
    "cdna3.f16",
    "cdna3.fp8_fp8",
    "hopper.f16",
    "cdna3.i8",
    "ieee.f16,family=fixed,block=4,acc_msb=20,acc_lsb=-4",
    "ieee.f32,acc=bf16,promote=2",
    "cdna2.f16,acc=f16",
]
BOXES = """selector => [...document.querySelectorAll(selector)].map(e => ({
    ...e.getBoundingClientRect().toJSON(), type: parseFloat(getComputedStyle(e).fontSize)
}))"""
CUT_OFF = """selector => [...document.querySelectorAll(selector)]
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"""
TRAVEL = """steps => new Promise(done => {
    addEventListener("hashchange", () => done(), {once: true});
    history.go(steps);
    setTimeout(done, 10000); // there is no such entry
})"""


def in_view(tab, selector, below=0):
    width, height = tab.run("() => [innerWidth, innerHeight]")
    boxes = tab.run(BOXES, selector)
    return boxes and all(
        0 <= box["left"] < box["right"] <= width and below <= box["top"] < box["bottom"] <= height
        for box in boxes
    )


def typed(tab):
    return tab.run("() => [...document.querySelectorAll('.operand input')].map(e => e.value)")


def test_results_errors_and_the_parting_step_are_on_the_first_screen(tab, mfmasim):
    tab.click("#gallery button:nth-child(3)")
    assert tab.texts(".unit h3") == ["AMD MI100", "AMD MI250", "NVIDIA V100"]
    assert tab.texts("#verdict strong") == ["The exact answer is 2"]
    assert tab.texts(".unit dd") == ["0", "-1 (-4194304 ulps)", "-2 (-8388608 ulps)"]
    assert tab.texts(".reason")[0] == "Loses nothing."
    assert tab.texts(".reason b") == ["Step 2, add1: ", "Step 2, align: "]
    assert "step 2 (add1), where s0" in " ".join(tab.texts("#steps1 pre")[0].split())
    answer = f"#verdict, {RESULTS}, .unit dd, .reason"
    assert tab.run("() => scrollY") == 0 and in_view(tab, answer)
    assert min(box["type"] for box in tab.run(BOXES, answer)) >= 14

    # A change that all units share is not where they part.
    follow(tab, unit=["cdna3.f16", "cdna3.f16,round=rz"], a=FOUR["a"], b=FOUR["b"])
    assert tab.texts(".reason b") == ["Step 4, round: "] * 2


def test_every_gpu_key_and_stage_is_put_into_words(tab, mfmasim):
    presets = [unit["unit"] for unit in mfmasim.json("units")["units"]]
    assert tab.run("presets => presets.filter(name => gpuOf(name) === name)", presets) == []
    for unit in EVERY_DATAPATH:
        follow(tab, unit=unit, a=1, b=1)
        assert len(tab.texts(".key small")) > 4 and all(tab.texts(".key small, .head small")), unit


def test_the_datapath_marks_dropped_bits_and_lights_the_live_stage(tab):
    follow(tab, **FOUR, clock=2)
    assert tab.texts(".live h4") == ["align", "round0", "align", "sum"]
    assert tab.texts("#path0 .live .lossy .binary") == ["−1.10010010110110011101×2-19"]
    for unit in range(4):
        grids = re.findall(r"\|([01]+) .*\n +becomes", tab.texts(f"#steps{unit} pre")[0])
        assert tab.texts(f"#path{unit} del") == [bits.rstrip("0") for bits in grids] != []


def test_every_datapath_ends_in_one_wire_that_carries_the_result(tab):
    for unit in EVERY_DATAPATH:
        for a, c in ([3, 0, -5, 7], 2), ([0] * 4, 0):
            follow(tab, unit=unit, a=a, b=[1, 2, 3, 4], c=c, clock=999)
            assert tab.texts(".signal data")[-1:] == tab.texts(RESULTS), unit
            assert len(tab.texts(".live .flops .wire")) == 1, unit
    assert (
        tab.run(
            """async units => {
            const model = await modelLoaded;
            const state = {a: ["1.1", "9", "200"], b: ["0.3", "1e-3", "100"], c: "0.1", clock: 0};
            return units.flatMap(unit => {
                const {stages} = model.dot(unit, {...state, units});
                return model.explain(unit, {...state, units}).parts
                    .filter(part => !stages.includes(part.stage)).map(part => unit + part.stage);
            });
        }""",
            EVERY_DATAPATH,
        )
        == []
    ), "these parts are in no stage, and so are not drawn"


def test_each_stage_opens_its_rtl(tab):
    tab.click('[aria-label="RTL of align in unit 1"]')
    assert tab.texts("#rtl pre") == [(ROOT / "rtl/dot/mfma_late_group.sv").read_text()]
    assert "// Stage: align" in tab.texts("#rtl mark")[0] and in_view(
        tab, "#rtl mark i:first-of-type"
    )
    tab.click("#rtl mark button")
    assert tab.texts("#rtl h2") == ["mfma_align.sv"]
    tab.press("Escape")
    assert not in_view(tab, "#rtl")

    sources = """async units => {
        const model = await modelLoaded;
        return units.flatMap(unit => {
            const {stages} = model.dot(unit, {units: [unit], a: ["1"], b: ["1"], c: "0", clock: 0});
            return stages.map(stage => {
                const {module, comment} = placeOfStage(model.unit(unit), stages, stage);
                return [unit, stage, module, comment];
            });
        });
    }"""
    for unit, stage, module, comment in tab.run(sources, EVERY_DATAPATH):
        if unit.startswith("cdna2") and not stage.startswith("promote"):
            is_product = stage in ("multiply", "round0")
            assert module == ("mfma_float_multiply" if is_product else "mfma_float_add")
        else:
            assert comment.startswith(f"// Stage: {stage.removeprefix('promote_')}")
            assert comment in (ROOT / "rtl" / "dot" / f"{module}.sv").read_text(), (unit, stage)


def test_four_units_are_readable_side_by_side(tab):
    follow(tab, **FOUR, clock=1)
    tab.click("#registers")
    for width, height in (1280, 720), (1920, 1080):
        tab.resize(width, height)
        tab.run("() => scrollTo(0, 0)")
        assert in_view(tab, f"{RESULTS}, .reason")
        for row in ".unit", ".datapath":
            assert len({box["top"] for box in tab.run(BOXES, row)}) == 1
        for box in tab.run(BOXES, ".datapath :is(.binary, td + td)"):
            assert box["type"] >= width / 100 and box["width"] > 12 * box["type"]
        assert tab.run(CUT_OFF, "html, .card, .steps pre, .steps .sum") == []


def test_on_a_phone_step_stays_beside_the_stage_that_it_lights(tab):
    tab.resize(390, 760)
    follow(tab, **FOUR, clock=1)
    assert tab.run("() => innerWidth") == 390
    assert tab.run(CUT_OFF, "html, .card, .steps pre") == []
    assert not any("rounded" in text for text in tab.texts(".steps .sum")), "sentences must wrap"
    for unit in range(4):
        tab.click(f".tabs button:nth-child({unit + 1})")
        tab.click("#step")
        bar = tab.run(BOXES, ".bar")[0]
        assert in_view(tab, "#step") and in_view(tab, f"#path{unit} .live", below=bar["bottom"])
    assert tab.texts("#clock") == ["clock 5 of 8"]


def test_back_returns_to_the_earlier_case(tab):
    first = typed(tab)
    tab_to(tab, "a0")
    tab.press(*"1.25")
    tab.click("#gallery button:nth-child(3)")
    tab.click("#step")
    settled_url(tab)
    tab.run(TRAVEL, -1)
    assert typed(tab) == ["1.25", *first[1:]]
    tab.run(TRAVEL, -1)
    assert typed(tab) == first
    tab.run(TRAVEL, 2)
    assert tab.texts(RESULTS) == ["2", "1", "0"] and tab.texts("#clock") == ["clock 2 of 8"]


def test_a_click_on_a_bit_changes_no_value_in_silence(tab):
    follow(tab, unit=["cdna3.fp8_fp8", "cdna3.f16"], a=1.3, b=1, c=0)
    assert "a[0] = 1.3 is rounded to 1.25" in tab.texts("#unit0 .fits")[0]
    assert "part before they multiply" in tab.texts("#verdict")[0]
    tab.click("#a0")
    for sign in "-", "":
        tab.click('[aria-label="a[0] bit 7, sign"]')
        assert tab.texts(RESULTS) == [sign + "1.25", sign + "1.2998046875"]
    assert typed(tab)[0] == "1.3" and tab.texts("#notice") == [""]
    tab.click('[aria-label="a[0] bit 0, fraction"]')
    assert re.search(r"was 1\.3, .* Every unit now gets 1\.375", tab.texts("#notice")[0])


def test_a_clicked_nan_outlives_the_first_unit(tab):
    follow(tab, unit="cdna3.f16", a="inf", b=1)
    tab.click("#a0")
    tab.click('[aria-label="a[0] bit 0, fraction"]')
    tab.run(TYPE, "#unit0 select", "volta.f16", "change")
    assert typed(tab)[0] == "#7c01"
    tab.run(TYPE, "#unit0 select", "cdna3.bf16", "change")
    assert tab.texts(RESULTS) == ["nan"] and "f16 pattern 7c01" in tab.texts("#notice")[0]


def test_an_operand_that_does_not_fit_is_named(tab):
    follow(tab, unit=["cdna3.fp8_fp8", "cdna3.f16", "b200.e2m1.mx"], a=[1, 1000], b=[1, 1])
    words = tab.texts("#unit0")[0]
    assert re.search(r"a\[1\] = 1000 overflows \w+, and becomes nan", words)
    assert tab.texts("#unit0 dd") == [] and "rounded" not in tab.texts("#unit0 .fits")[0]
    assert tab.texts("#unit1 dd") == ["1001", "0"]
    assert tab.texts("#unit2 .fits") == ["a[1] = 1000 overflows e2m1, and becomes 6."]
    follow(tab, unit=["cdna3.fp8_fp8", "cdna3.f16"], a="inf", b=1)
    assert "a[0] = inf does not exist in" in tab.texts(".fits")[0] and tab.texts(".fits")[1] == ""


def test_a_half_typed_number_leaves_the_page_where_it_is(tab):
    where = "() => [scrollY, document.querySelector('#hardware').offsetHeight]"
    tab_to(tab, "c")
    tab.run("() => scrollTo(0, 60)")
    before = tab.run(where)
    tab.press("-")
    assert tab.run(where) == before and tab.texts(RESULTS) == ["-0.25", "-0.0009765625"]
    assert "c cannot be read yet" in tab.texts("#verdict")[0]
    for key in "0x1p-10":
        tab.press(key)
        assert tab.run(where)[0] == 60 and focused(tab) == "c" and len(tab.texts(RESULTS)) == 2
    assert tab.texts(".stale") == [] and tab.texts(RESULTS)[0] == "-0.25"


def test_the_keyboard_copies_the_command_line(tab):
    tab.run(
        """() => {
            addEventListener("copy", () => { window.copied = getSelection().toString(); });
            document.querySelector("#path1 li:last-child button").focus();
        }"""
    )
    command = tab.texts("#command0")[0]
    tab_to(tab, "Command line")
    assert tab.run("() => getSelection().toString()") == command
    tab.press("Tab", "Enter")
    assert tab.run("() => window.copied") == command


def test_what_the_page_prints_can_be_typed_and_a_link_can_end_a_sentence(tab):
    words = {"−1": -1, "2^-10": 2**-10, "-2^3": -8, "2⁻¹⁵": 2**-15, "~-0.5": -0.5, "≈0.5": 0.5}
    for word, value in words.items():
        tab.run(TYPE, "#c", word, "input")
        assert float(tab.texts(RESULTS)[1]) == value and tab.texts(".stale") == []
    for ending in ".", ").":
        tab.run(FOLLOW, link(unit="cdna3.f16", a=2, b=3, c=1, clock=2) + ending)
        assert tab.texts(f"#notice, {RESULTS}, #clock") == ["", "7", "clock 2 of 6"]
