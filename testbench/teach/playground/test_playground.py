"""The playground in a browser, with real clicks and keys, against the command line."""

import pytest
from checkout import TESTBENCH
from teach.playground.visit import (
    FOLLOW,
    RESULTS,
    TYPE,
    check_commands,
    focused,
    follow,
    load,
    settled_url,
    tab_to,
)

VARIATIONS = [
    "cdna1.f16,a=ieee-e3m2,b=ieee-e3m2,out=ieee-e4m3,round=ro",
    "cdna1.f32,block=64",
    "cdna2.bf16,block=16,round=ru,flush=0",
    "cdna3.f16,groups=4,align_bits=56,sum_bits=56,c_bits=56,saturate=1",
    "cdna3.i8,saturate=1",
    "hopper.f16,align_bits=9,align_round=rna,out_bits=7",
]


def register(tab, unit=0):
    return dict(zip(tab.texts(f"#path{unit} th"), tab.texts(f"#path{unit} th + td")))


def test_link_of_the_first_release_opens(tab):
    tab.run(FOLLOW, (TESTBENCH / "release" / "first" / "link.txt").read_text().strip())
    assert tab.texts(RESULTS) == ["-0.0009765625", "0"]
    assert tab.texts("[aria-current]") == ["sum", "sum"]


def test_a_bit_a_slider_and_the_clock_survive_a_reload(tab, mfmasim):
    assert tab.texts(RESULTS) == ["-0.25", "-0.0009765625"]
    tab.click('[aria-label="c bit 31, sign"]')
    assert tab.texts(RESULTS) == ["0", "0.0009765625"]

    tab.click("#unit0 .variation summary")
    tab_to(tab, "unit0-c_bits")
    tab.press(*["ArrowRight"] * 7)
    assert tab.texts(RESULTS)[0] == "0"
    tab.press("ArrowRight")
    assert tab.texts(RESULTS)[0] == "0.0009765625"
    assert "cdna3.f16,c_bits=32 " in tab.texts("#command0")[0]

    for _ in range(3):
        tab.click("#step")
    assert tab.texts("[aria-current]") == ["join", "normalise"]
    assert register(tab) == {"special": "finite", "exp": "22", "total": "0.0009765625"}
    check_commands(tab, mfmasim)

    before = tab.texts("main")
    load(tab, settled_url(tab))
    assert tab.texts("main") == before


def test_the_clock_walks_each_block_through_every_stage(tab):
    follow(tab, unit="cdna1.f32", a=[2, 5], b=[3, 7], c=1)
    assert tab.texts("[aria-current]") == []
    walk = []
    for _ in range(9):
        tab.click("#step")
        walk.append((*tab.texts("[aria-current]"), register(tab).get("d_o")))
    before = [("multiply", None), ("add", None), ("normalise", None)]
    assert walk == [*before, ("round", "7"), *before, ("round", "42"), ("round", "42")]
    assert tab.texts("#clock") == ["clock 8 of 8"]
    tab.click("#back")
    assert tab.texts("[aria-current]") == ["normalise"]


def test_scales_and_an_unlisted_unit_are_typed_and_kept_in_the_link(tab, mfmasim):
    follow(tab, unit=["cdna3.f16", "b200.e2m1.mx", "cdna1.f16"], a=[6], b=[1.5], c=1)
    tab.run(TYPE, "#unit0-name", "mi355x.e3m2_e2m1.mx", "change")
    assert tab.run("() => document.querySelector('#unit0 select').value") == "cdna4.e3m2_e2m1.mx"
    assert tab.texts(RESULTS) == ["10"] * 3
    tab.run(TYPE, "#sb0", "3", "input")
    assert "power of two" in tab.texts("#sb0-reading")[0] and tab.texts(".stale") != []
    tab.run(TYPE, "#sb0", "0.25", "input")
    assert tab.texts(RESULTS) == ["3.25"] * 2
    assert "need a unit with scale_block=32" in tab.texts("#unit2 > .error")[0]
    tab.click('[aria-label="Remove unit 3"]')
    check_commands(tab, mfmasim)
    load(tab, settled_url(tab))
    assert tab.texts(RESULTS) == ["3.25"] * 2


def scale_word(byte):
    return "nan" if byte == "ff" else f"0x1p{int(byte, 16) - 127}"


def test_a_thousand_vectors_match_the_command_line(tab, mfmasim):
    units = [unit["unit"] for unit in mfmasim.json("units")["units"] if unit["listed"]]
    assert sorted(tab.texts("#unit0 .title option")) == sorted(units)
    states, expected = [], []
    for unit in units + VARIATIONS:
        for row in mfmasim("gen", unit, "--count", 20, "--seed", 7).stdout.splitlines():
            if "|" in row:
                parts = [part.partition("*") for part in row.split("|")]
                a, b, c, d = (["#" + word for word in part[0].split()] for part in parts)
                if len(a) > 64:  # the page's limit, which rows of several runs exceed
                    continue
                sa, sb = ([scale_word(byte) for byte in part[2].split()] for part in parts[:2])
                states.append(dict(units=[unit], a=a, b=b, sa=sa, sb=sb, c=c[0], clock=9999))
                expected.append([d[0][1:]] * 2)
    assert len(states) >= 1000

    # The result, and d_o after the last clock. Operands go in as the decimals that the page shows.
    results = tab.run(
        """async states => {
            const model = await modelLoaded;
            return states.map(({units, a, b, c, ...rest}) => {
                const typed = name => word => model.operand(units[0], units[0], name, word).word;
                const state = {
                    units, ...rest, a: a.map(typed("a")), b: b.map(typed("b")), c: typed("c")(c)
                };
                const card = document.createElement("div");
                const result = model.dot(units[0], state);
                paint(card, [resultView(result), registerView(result)]);
                return [card.querySelector(".hex").textContent.split(" ")[1],
                        card.querySelector("tr:last-child td + td").textContent];
            });
        }""",
        states,
    )
    for state, result, want in zip(states, results, expected, strict=True):
        assert result == want, state


@pytest.mark.parametrize("unit", ["cdna1.f16", "cdna3.f64", "cdna3.i8"])
def test_typed_values_round_as_on_the_command_line(tab, mfmasim, unit):
    near_ties = ["1.00048828125000000000001", "1.00146484374999999999999", "0x1.0020000000000001p0"]
    words = [
        *near_ties,
        "-" + near_ties[0],
        "2.5",
        "0.1",
        "65520",
        "1e999",
        "1e-320",
        "-inf",
        "nan",
    ]
    for word in words:
        follow(tab, unit=unit, a=word, b=1)
        want = mfmasim("dot", unit, "--a", word, "--b", 1).stdout.split()[1:]
        assert tab.texts(RESULTS) == want, word


def test_the_gallery_shows_what_its_notes_say(tab, mfmasim):
    expected = [
        ["-0.25", "-0.0009765625"],
        ["0", "0.0009765625"],
        ["2", "1", "0"],
        ["0", "1"],
        [str(1 - 2**-24), "1"],
        ["nan", "0"],
        ["0", str(round(0.0009 * 2**23) / 2**23)],
        ["2", "2.5"],
    ]
    assert len(tab.texts("#gallery button")) == len(expected)
    tab.resize(380, 700)
    for number, results in enumerate(expected, 1):
        tab.click(f"#gallery button:nth-child({number})")
        assert tab.texts(RESULTS) == results
        assert tab.run("() => document.documentElement.scrollWidth") <= 380
        check_commands(tab, mfmasim)


def test_the_keyboard_alone_types_flips_and_steps(tab, mfmasim):
    tab_to(tab, "a0")
    tab.press(*"2x")
    assert tab.texts("#a0-reading") == ["'2x' is not a number"]
    assert "a[0] cannot be read yet" in tab.texts("#verdict")[0]

    tab.press("Backspace", "Backspace", *"inf", "Tab", "End", "ArrowLeft", "Enter")
    assert focused(tab) == "a[0] bit 1, fraction"
    assert tab.texts("#a0-reading") == ["f16 7c02 = nan"]
    assert "--bits --a 7c02,6800 " in tab.texts("#command0")[0]
    check_commands(tab, mfmasim)

    tab_to(tab, "step")
    tab.press("Enter")
    assert tab.texts("#clock") == ["clock 2 of 6"]
    assert register(tab) == {"special": "nan"}


def test_a_slider_passes_over_illegal_values(tab):
    follow(tab, unit="cdna2.f16", a=1, b=1)
    tab.click("#unit0 .variation summary")
    tab_to(tab, "unit0-block")
    tab.press("ArrowLeft")
    assert tab.texts(".key .error:not(:empty)") == [
        "Not applied: a pairwise block is a power of two, not 3"
    ]
    tab.press("ArrowLeft")
    assert tab.texts(".name") == ["pairwise family, block=2"]
    assert tab.texts(".key .error:not(:empty)") == []


def test_an_inner_accumulator_is_clocked_through_each_promotion(tab, mfmasim):
    follow(tab, unit="ieee.f32,acc=bf16,promote=2", a=[256, 1, 1, 1], b=[1, 1, 1, 1])
    assert tab.texts(RESULTS) == ["258"]
    assert {"acc", "promote", "promote_round", "seed"} <= set(tab.texts(".key label"))
    seen = []
    for _ in range(int(tab.texts("#clock")[0].split()[-1])):
        tab.click("#step")
        if tab.texts("[aria-current]")[0].endswith("round"):
            seen += register(tab).items()
    acc = [("acc", value) for value in ("256", "256", "1", "2")]
    assert seen == [*acc[:2], ("c", "256"), *acc[2:], ("d_o", "258")]
    check_commands(tab, mfmasim)


def test_the_last_register_holds_the_result_of_stochastic_rounding(tab):
    for unit in ("ieee.bf16,round=sr,seed=3", "ieee.bf16,family=fixed,promote_round=sr"):
        follow(tab, unit=unit, a=[256, 1, 1, 1], b=[1, 1, 1, 1])
        for _ in range(int(tab.texts("#clock")[0].split()[-1])):
            tab.click("#step")
        assert register(tab) == {"d_o": tab.texts(RESULTS)[0]}


def test_a_new_family_brings_its_own_keys(tab):
    follow(tab, unit="cdna3.f16,c_bits=30", a=1, b=1)
    tab.click("#unit0 .variation summary")
    tab_to(tab, "unit0-family")
    tab.press("f")
    assert tab.texts(".name") == ["fused family"]
    assert "exp_floor" in tab.texts(".key label") and "c_bits" not in tab.texts(".key label")


@pytest.mark.parametrize("place", ["unit", "a", "b", "c"])
def test_text_in_a_link_stays_text(tab, place):
    text = '"><img src=x onerror=f()>\\ $(id) %s é'
    follow(tab, **{"unit": "cdna3.f16", "a": 1, "b": 1, "c": 0, place: text})
    assert text in tab.texts("#unit0 .error")[0]
    assert tab.texts("img, code") == []


@pytest.mark.parametrize(
    "state, cause",
    [
        ({"a": 1, "b": 1}, "1 to 4 units"),
        ({"unit": "cdna3.f16", "a": [1, 2], "b": 1}, "as many of b"),
        ({"unit": "cdna3.f16", "a": [1] * 65, "b": [1] * 65}, "1 to 64 values"),
        ({"unit": "cdna3.f16", "a": 1, "b": 1, "clock": "<b>"}, "clock"),
    ],
)
def test_a_broken_link_says_why(tab, state, cause):
    follow(tab, **state)
    assert cause in tab.texts("#notice")[0]
    assert tab.texts(RESULTS)[0] == "-0.25"


def test_a_path_that_cannot_be_written_is_an_error(mfmasim, tmp_path):
    for arguments, cause in ([], "-o FILE"), (["-o", tmp_path / "no" / "page.html"], "page.html"):
        result = mfmasim("playground", *arguments)
        assert result.returncode == 2 and cause in result.stderr
