"""`run` on CDNA4's C core: its rates, what issues beside a matrix instruction, and its results."""

import random

import pytest

F16 = "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[8:9], a[0:3]"
SPARSE = "v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[8:11], v16"
NEW = "v_mfma_f32_16x16x32_f16 a[0:3], v[0:3], v[8:11], a[0:3]"
NEW_SPARSE = "v_smfmac_f32_16x16x64_f16 a[0:3], v[0:3], v[8:15], v16"
BIG_SPARSE = "v_smfmac_f32_32x32x32_f16 a[0:15], v[0:3], v[8:15], v16"
FP8 = "v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[0:7], v[8:15], a[0:3], v17, v18"
FP4 = "v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[0:3], v[8:11], a[0:3], v17, v18 cbsz:4 blgp:4"
F32 = "v_mfma_f32_16x16x4_f32 a[0:3], v0, v8, a[0:3]"
F64 = "v_mfma_f64_16x16x4_f64 a[0:7], v[0:1], v[8:9], a[0:7]"


@pytest.fixture
def run(mfmasim):
    def run_lines(lines, *options):
        return mfmasim.json("run", "-", "--arch", "mi355x", *options, stdin="\n".join(lines))

    return run_lines


def line_of(form):
    def span(file, first, count):
        return f"{file}[{first}:{first + count - 1}]"

    d = span("a", 0, form["regs_c"])
    operands = [d, span("v", 0, form["regs_a"]), span("v", 8, form["regs_b"])]
    operands += ["v16" if form["sparse"] else d] + ["v17", "v18"] * form["scaled"]
    codes = "".join(f" {name}:{n}" for name, n in form.get("format_codes", {}).items())
    return f"{form['mnemonic']} {', '.join(operands)}{codes}"


@pytest.fixture(scope="module")
def forms(mfmasim):
    return mfmasim.json("layout", "cdna4")["instructions"]


def test_dependent_chains_reach_the_peak_rates_of_the_mi355x(run, forms):
    """In 10^12 operations a second, from 256 compute units of 4 SIMDs at 2,400 MHz."""
    report = run([line_of(form) for form in forms for _ in range(2)], "--engine", "c")
    clocks = [entry["clock"] for entry in report["instructions"]]
    peaks = {}
    for form, first, second in zip(forms, clocks[::2], clocks[1::2]):
        assert second - first == form["cycles"], form
        operations = 2 * form["m"] * form["n"] * form["k"] * form["blocks"]
        rate = round(operations / (second - first) * 4 * 256 * 2400e6 / 1e12, 1)
        key = form["a_type"] + " sparse" * form["sparse"]
        peaks[key] = max(peaks.get(key, 0), rate)
    dense = {"f16": 2516.6, "bf16": 2516.6, "i8": 5033.2, "e4m3": 5033.2, "e5m2": 5033.2}
    sparse = {f"{name} sparse": 5033.2 if "16" in name else 10066.3 for name in dense}
    fewer_bits = dict.fromkeys(["e2m3", "e3m2", "e2m1"], 10066.3)
    assert peaks == {"f64": 78.6, "f32": 157.3} | dense | sparse | fewer_bits


@pytest.mark.parametrize(
    "first, passes",  # to a vector, a memory, an inherited and a doubled instruction
    [
        (F16, [1, 1, 4, 5]),
        (SPARSE, [2, 2, 4, 5]),
        (NEW, [2, 2, 5, 4]),
        (FP4, [2, 2, 5, 4]),
        (FP8, [3, 2, 9, 8]),
        (NEW_SPARSE, [3, 2, 5, 4]),
        (BIG_SPARSE, [3, 3, 9, 8]),
        (F32, [10, 1, 10, 10]),
        (F64, [18, 1, 18, 18]),
    ],
)
def test_what_a_wave_can_issue_beside_a_matrix_instruction(run, first, passes):
    others = ["v_mov_b32 v40, 0", "ds_read_b32 v40, v41", F16, FP4]
    reports = [run([first, x.replace("a[0:3]", "a[32:35]")], "--waves", 1) for x in others]
    assert [1 + r["waves"][0]["stalls"]["busy_unit"] // 4 for r in reports] == passes


@pytest.fixture
def agree(run, tmp_path):
    """Whether the core ends as a wave does, which computes each instruction as it issues."""
    rng = random.Random(4)
    patterns = [(0xB3B3B3B3, 0x30003000)] * 17 + [(0x03030303, 0x7C7C7C7C)] * 2
    with open(tmp_path / "start", "w") as file:
        for n, (mask, ones) in enumerate(patterns):
            print(
                f"v{n}:", *(f"{rng.getrandbits(32) & mask | ones:x}" for _ in range(64)), file=file
            )

    def compare(lines):
        for name, options in ("core", ["--engine", "c"]), ("wave", ["--waves", 1]):
            run(lines, *options, "--load", tmp_path / "start", "--dump", tmp_path / name)
        return (tmp_path / "core").read_text() == (tmp_path / "wave").read_text()

    return compare


@pytest.mark.parametrize("size", [4, 16])
def test_any_two_forms_share_an_accumulator_as_closely_as_llvm_puts_them(agree, forms, size):
    floats = [f for f in forms if (f["d_type"], f["regs_c"], f["sparse"]) == ("f32", size, False)]
    kinds = {(f["class"], f["cycles"], f["dot_units"]): f for f in floats}.values()
    for first in kinds:
        lines = []
        for i, second in enumerate(kinds):
            pair = [line_of(first), *["s_nop 1"] * (first["passes"] == 2), line_of(second)]
            own = f"a[{size * i}:{size * i + size - 1}]"
            lines += [line.replace(f"a[0:{size - 1}]", own) for line in pair]
        assert agree(lines), first


def test_random_programs_at_the_shortest_legal_waits(run, agree, forms):
    """Inputs are overwritten straight after the instruction that reads them."""
    rng = random.Random(4)
    lines = []
    for i in range(100):
        lines += [
            line_of(rng.choice([f for f in forms if f["dot_units"] == size]))
            for size in rng.choices([32, 64], k=2)
        ]
        x, y = rng.choice([(17, 18), (18, 17), *((n, 15 - n) for n in range(16))])
        lines += [f"v_mov_b32 v20, v{x}", f"v_mov_b32 v{x}, v{y}", f"v_mov_b32 v{y}, v20"]
        lines += [f"v_accvgpr_read v{32 + i}, a{rng.randrange(16)}"]
    for hazard in reversed(run(lines, "--engine", "c")["hazards"]):
        whole, rest = divmod(hazard["missing"] - 1, 16)
        lines[hazard["line"] - 1 : hazard["line"] - 1] = ["s_nop 15"] * whole + [f"s_nop {rest}"]
    assert run(lines, "--engine", "c")["hazards"] == [] and agree(lines)
