"""The assembler against LLVM's: the same words, and the same refusals."""

import csv
import os
import random
import re
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.sanitize

TARGETS = {"cdna1": "gfx908", "cdna2": "gfx90a", "cdna3": "gfx942", "cdna4": "gfx950"}
FLOATS = ["0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494309189532"]
CONSTANTS = [*map(str, range(-16, 65)), *FLOATS]


@pytest.fixture(scope="module")
def llvm():
    """The word of each line, or None where LLVM refuses it."""
    if not shutil.which("llvm-mc-22"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install the package llvm-22")

    def run(arch, lines):
        result = subprocess.run(
            ["llvm-mc-22", "-triple=amdgcn", f"-mcpu={TARGETS[arch]}", "-show-encoding"],
            input="\n".join(lines) + "\n",
            capture_output=True,
            text=True,
        )
        refused = {int(n) - 1 for n in re.findall(r"<stdin>:(\d+):\d+: error", result.stderr)}
        words = [
            "".join(reversed(re.findall(r"0x(..)", encoding))).zfill(16)
            for encoding in re.findall(r"encoding: \[(.*)\]", result.stdout)
        ]
        assert len(words) + len(refused) == len(lines), result.stderr
        accepted = iter(words)
        return [None if i in refused else next(accepted) for i in range(len(lines))]

    return run


@pytest.fixture
def ours(mfmasim):
    def run(arch, lines):
        report = mfmasim.json("run", "-", "--arch", arch, "--engine", "c", stdin="\n".join(lines))
        return [entry["word"] for entry in report["instructions"]]

    return run


@pytest.fixture
def assert_same_words(llvm, ours):
    def check(arch, lines):
        for line, word, expected in zip(lines, ours(arch, lines), llvm(arch, lines), strict=True):
            assert word == expected, f"{arch}: {line}"

    return check


def registers(file, first, count):
    return f"{file}{first}" if count == 1 else f"{file}[{first}:{first + count - 1}]"


def operands(entry, rng, c=None):
    """Legal operands, in either file, with the lowest and highest registers favoured."""

    def first(count):
        step = entry["reg_align"] if count > 1 else 1
        return rng.choice([0, 256 - count, *rng.sample(range(0, 257 - count, step), 4)])

    size = entry["regs_c"]
    file = rng.choice("av") if entry["cd_in_vgpr"] else "a"
    d, other = first(size), first(size)
    if size > 4 and abs(d - other) < size:
        other = d
    a, b = (registers(rng.choice("av"), first(n), n) for n in (entry["regs_a"], entry["regs_b"]))
    third = f"v{first(1)}" if entry["sparse"] else c or registers(file, other, size)
    text = f"{registers(file, d, size)}, {a}, {b}, {third}"
    if entry["scaled"]:
        text += f", v{first(1)}, v{first(1)}"
        for name in "op_sel", "op_sel_hi":
            text += f" {name}:[{rng.randrange(2)},{rng.randrange(2)}{rng.choice(['', ',0'])}]"
    return text + "".join(f" {name}:{n}" for name, n in entry.get("format_codes", {}).items())


def modifiers(entry):
    """Every legal value of each field, and all fields at once."""
    if entry["sparse"] and entry["cbsz_abid"]:
        pairs = [(cbsz, 15 - 2 * cbsz) for cbsz in range(8)] + [(0, abid) for abid in range(16)]
    else:
        sizes = range(entry["blocks"].bit_length()) if entry["cbsz_abid"] else []
        pairs = [(cbsz, abid) for cbsz in sizes for abid in range(1 << cbsz)]
    first = [f"cbsz:{cbsz} abid:{abid}" for cbsz, abid in pairs]
    second = [f"blgp:{n}" for n in range(8) if entry["blgp"]]
    second += [f"neg:[{n & 1},{n >> 1 & 1},{n >> 2}]" for n in range(8) if entry["neg"]]
    return [""] * 3 + first + second + [" ".join(first[-1:] + second[-1:])]


def other_spelling(entry):
    if "format_codes" in entry:
        return entry["mnemonic"]  # it has no other
    stem = re.match(r"v_[a-z]+_[fi]\d\d_\d+x\d+x\d+", entry["mnemonic"])[0]
    kind = re.sub(r"^_(\d+b_)?", "", entry["mnemonic"].removeprefix(stem))
    if entry["arch"] in ("cdna3", "cdna4"):
        return stem + kind
    blocks = f"_{entry['blocks']}b" if entry["blocks"] > 1 else ""
    return f"{stem}{blocks}_{kind.removesuffix('_1k')}"


@pytest.fixture(scope="module")
def table(mfmasim):
    entries = {arch: mfmasim.json("layout", arch)["instructions"] for arch in TARGETS}
    assert sum(map(len, entries.values())) == 93 + 164
    return entries


@pytest.mark.parametrize("arch", TARGETS)
def test_every_instruction_with_every_modifier(assert_same_words, table, arch):
    rng = random.Random(arch)
    lines = [
        f"{entry['mnemonic']} {operands(entry, rng)} {modifier}"
        for entry in table[arch]
        for modifier in modifiers(entry)
    ]
    assert_same_words(arch, lines)


@pytest.mark.parametrize("arch", ["cdna2", "cdna3", "cdna4"])
def test_every_inline_constant_as_c(assert_same_words, table, arch):
    """Each instruction takes a few constants, and the smallest of each result type takes all."""
    rng = random.Random(arch)
    dense = [entry for entry in table[arch] if not entry["sparse"]]
    smallest = {entry["c_type"]: entry for entry in dense if entry["m"] == 4}
    assert set(smallest) == {"f32", "f64", "i32"}
    cases = [(entry, c) for entry in smallest.values() for c in CONSTANTS]
    cases += [(entry, c) for entry in dense for c in rng.sample(CONSTANTS, 2)]
    cases += [(smallest["f32"], c) for c in ["0x3f800000", "0xffffffff", "0.0", ".5", "0.15915494"]]
    cases += [(smallest["f64"], c) for c in ["0x3ff0000000000000", "0x3fc45f306dc9c882", "4e0"]]
    assert_same_words(
        arch, [f"{entry['mnemonic']} {operands(entry, rng, c)}" for entry, c in cases]
    )


@pytest.mark.parametrize("arch", TARGETS)
def test_other_spelling_is_the_same_instruction(llvm, ours, table, arch):
    """LLVM takes the older spelling from CDNA3 on, and not for the forms with two types."""
    rng = random.Random(arch)
    tails = [operands(entry, rng) for entry in table[arch]]
    usual = [f"{entry['mnemonic']} {tail}" for entry, tail in zip(table[arch], tails)]
    other = [f"{other_spelling(entry)} {tail}" for entry, tail in zip(table[arch], tails)]
    words = ours(arch, other)
    assert words == llvm(arch, usual)
    assert all(theirs in (word, None) for word, theirs in zip(words, llvm(arch, other)))


def test_cdna3_takes_cdna2s_mnemonics_as_llvm_does(llvm, assert_same_words, table):
    rng = random.Random(1)
    lines = [f"{entry['mnemonic']} {operands(entry, rng)}" for entry in table["cdna2"]]
    known = [line for line, word in zip(lines, llvm("cdna3", lines)) if word]
    assert len(known) == 20
    assert_same_words("cdna3", known)


@pytest.mark.parametrize("arch", TARGETS)
def test_vector_and_scalar_instructions(assert_same_words, arch):
    literals = [
        "65",
        "-17",
        "0xdeadbeef",
        "-2147483648",
        "4294967295",
        "0.1",
        "-0.0",
        "1e38",
        "010",
    ]
    lines = [f"s_nop {n}" for n in range(16)]
    for x, y in [(0, 255), (255, 0), (85, 170)]:
        lines += [f"v_mov_b32{suffix} v{x}, v{y}" for suffix in ("", "_e32")]
        lines += [f"v_accvgpr_read{suffix} v{x}, a{y}" for suffix in ("", "_b32")]
        lines += [f"v_accvgpr_write{suffix} a{x}, v{y}" for suffix in ("", "_b32")]
    lines += [f"v_mov_b32 v1, {c}" for c in CONSTANTS + literals + ["0x1p-149", "0x1.8p1"]]
    lines += [f"v_accvgpr_write_b32 a1, {c}" for c in CONSTANTS]
    lines += [f"v_accvgpr_read v1, {a}" for a in ["acc7", "a[7]", "a[ 7 : 7 ]", "a010", "a[010]"]]
    assert_same_words(arch, lines + ["s_endpgm"])


F32 = "v_mfma_f32_16x16x4f32"
BLOCKS = "v_mfma_f32_16x16x1f32 a[0:15], v0, v1,"
F16 = "v_mfma_f32_16x16x16f16"
F64 = "v_mfma_f64_16x16x4f64 a[0:7], v[0:1], v[2:3],"
SPARSE = "v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5],"
NARROW = "v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[0:7], v[8:15], 0"
SCALED = NARROW.replace("mfma", "mfma_scale")
REFUSED = {
    "cdna4": [
        "v_mfma_f32_16x16x8_xf32 a[0:3], v[0:1], v[2:3], 0",
        *(f"{NARROW} {m}" for m in ["cbsz:2", "blgp:4", "abid:1", "op_sel:[1,0,0]", "v1, v2"]),
        *(f"{SCALED}, {x}" for x in ["v1", "v1, a2", "s1, v2", "v1, 1.0", "v1, v2 op_sel:[2,0]"]),
        f"{SCALED}, v1, v2 neg_lo:[0,0,1]",
        NARROW.replace("v[0:7]", "v[1:8]"),
    ],
    "cdna1": [
        f"{F32} v[0:3], v0, v1, v[0:3]",
        f"{F32} a[0:3], v0, v1, 0",
        f"{BLOCKS} a[1:16]",
        f"{F64} a[0:7]",
        "v_mfma_f32_16x16x16bf16_1k a[0:3], v[0:1], v[2:3], a[0:3]",
    ],
    "cdna2": [
        f"{SPARSE} v6",
        f"{F16} a[1:4], v[0:1], v[2:3], 0",
        f"{F16} a[0:3], v[1:2], v[2:3], 0",
        f"{F16} a[0:3], v[0:1], a[3:4], 0",
        f"{F16} a[0:3], v[0:1], v[2:3], a[5:8]",
    ],
    "cdna3": [
        "v_mfma_i32_16x16x16i8 a[0:3], v0, v1, 0",
        "v_mfma_f32_16x16x8bf16 a[0:3], v0, v1, 0",
        f"{F32} a[0:3], v0, v1",
        f"{F32} a[0:7], v0, v1, 0",
        f"{F32} a[254:257], v0, v1, 0",
        f"{F32} a[3:0], v0, v1, 0",
        f"{F32} a[0:3], v256, v1, 0",
        f"{F32} a[0:3], 1.0, v1, 0",
        f"{F32} a[0:3], v0, s1, 0",
        *(f"{F32} a[0:3], v0, v1, {c}" for c in ["v[0:3]", "-a[0:3]", "a[0:3", "a[1 2:1 5]"]),
        *(f"{F32} a[0:3], v0, v1, {c}" for c in ["65", "-17", "3.0", "-0.0", "1e-50", "1.0f"]),
        f"{BLOCKS} a[2:17]",
        *(f"{BLOCKS} 0 {m}" for m in ["cbsz:8", "abid:16", "blgp:8", "blgp:-1", "blgp", "clamp"]),
        f"{BLOCKS} 0 blgp:1 blgp:2",
        *(f"{F64} {c}" for c in ["a[2:9]", "0.15915494", "0xffffffff", "0 neg:[2,0,0]", "0 neg:1"]),
        f"{SPARSE} a6",
        f"{SPARSE} 0",
        *(
            f"v_mov_b32 v0, {x}"
            for x in ["a0", "0x100000000", "-2147483649", "1,5", "019", "0x1.8"]
        ),
        *(f"v_mov_b32 v0, {x}" for x in ["1e40", "1e-40"]),
        "v_mov_b32 a0, v0",
        "v_accvgpr_write_b32 a0, 65",
        "v_accvgpr_write_b32 v0, v1",
        "v_accvgpr_read_b32 v0, 1",
        "v_accvgpr_read_b32 v0, v1",
        "s_nop",
        "s_nop 1, 2",
    ],
}


@pytest.mark.parametrize("arch", TARGETS)
def test_what_llvm_refuses_is_refused(llvm, mfmasim, arch):
    lines = REFUSED[arch]
    assert [line for line, word in zip(lines, llvm(arch, lines)) if word] == []
    options = ["run", "-", "--arch", arch, "--engine", "c"]
    assert [line for line in lines if mfmasim(*options, stdin=line).returncode != 2] == []


@pytest.mark.parametrize(
    "arch, line",
    [
        ("cdna3", f"{SPARSE} v6 blgp:1"),
        ("cdna3", f"{F64} 0 blgp:1"),
        ("cdna3", f"{BLOCKS} 0 neg:[1,0,0]"),
        ("cdna2", f"{F64} 0 neg:[1,0,0]"),
    ],
)
def test_lacking_modifier_that_llvm_refuses_only_warns(llvm, mfmasim, arch, line):
    assert llvm(arch, [line]) == [None]
    result = mfmasim("run", "-", "--arch", arch, "--engine", "c", stdin=line)
    assert result.returncode == 0 and "ignored" in result.stderr


def test_ignored_modifier_stays_in_the_word(assert_same_words):
    assert_same_words("cdna3", [f"{F16} a[0:3], v[0:1], v[2:3], 0 cbsz:3 abid:9 blgp:5"])


def test_case_and_order_are_freer_than_llvms(llvm, ours):
    lines = [f"{BLOCKS} 0 cbsz:1 blgp:2".upper(), f"{BLOCKS} 0 blgp:2 cbsz:1"]
    assert llvm("cdna3", lines) == [None, None]
    assert ours("cdna3", lines) == llvm("cdna3", [lines[0].lower()]) * 2


def test_every_shared_encoding_of_cdna4(ours, shared):
    with open(shared / "cdna4/isa/encodings.csv") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 328
    words = ours("cdna4", [row["assembly"] for row in rows])
    assert words == ["".join(reversed(row["words"].split())) for row in rows]


def test_an_undefined_format_is_refused_though_llvm_takes_it(llvm, refused):
    assert llvm("cdna4", [f"{NARROW} cbsz:5"]) != [None]
    assert "4 e2m1" in refused("run", "-", "--arch", "cdna4", stdin=f"{NARROW} cbsz:5")
