"""`hazards` on what llc-22 writes for kernels of our own."""

import json
import re

import pytest
from forms import same_findings
from mfma_kernels import HALVES, MFMAS, Mfma, compile_ir, kernel, module

MEMORY = r"(global|buffer|flat|scratch)_"

# Why else LLVM pads these kernels, as patterns of the instructions before and after the s_nop.
OTHER_REASONS = {
    "DPP reads a fresh result": (r"", r"\w+_dpp "),
    "a transcendental's result is read": (r"v_(sqrt|rcp)_", r"v_(?!s?mfma)"),
    "a load overwrites its clause's address": (MEMORY + "load", MEMORY + "load"),
}


@pytest.fixture(scope="module", params=MFMAS)
def compiled(request):
    return request.param, compile_ir(module(request.param), request.param)


def kernels_of(assembly):
    """Each kernel's instructions and labels."""
    for body in re.findall(r"^\w+:.*?^\.Lfunc_end", assembly, re.M | re.S):
        lines = (line.split(";")[0].strip() for line in body.splitlines())
        yield [line for line in lines if line and (line[0] != "." or line[-1] == ":")]


def has_other_reason(lines, nop):
    before, after = (
        next(line for line in side if not line.startswith("s_nop"))
        for side in (lines[nop::-1], lines[nop:])
    )
    return any(re.match(x, before) and re.match(y, after) for x, y in OTHER_REASONS.values())


def shortened(lines, nop):
    count = int(lines[nop].split()[1])
    return [*lines[:nop], f"s_nop {count - 1}" if count else "", *lines[nop + 1 :]]


def test_compiled_kernels_are_clean(mfmasim, compiled):
    target, assembly = compiled
    report = mfmasim.json("hazards", "-", stdin=assembly)
    assert report["violations"] == report["warnings"] == report["unclassified"] == []
    assert report["matrix_instructions"] == len(re.findall(r"\tv_s?mfma", assembly))
    assert report["matrix_instructions"] == 8 * len(MFMAS[target])
    assert report["instructions"] == len(re.findall(r"^\t[a-z]", assembly, re.M))


@pytest.mark.parametrize("target", ["gfx908", "gfx90a", "gfx942"])
def test_an_older_llvms_kernels_are_clean_too(mfmasim, target):
    report = mfmasim.json("hazards", "-", stdin=compile_ir(module(target), target, version=19))
    assert report["violations"] == report["warnings"] == report["unclassified"] == []


def test_each_needed_nop_is_reported_when_one_short(mfmasim, compiled):
    target, assembly = compiled
    needed = other = 0
    for lines in kernels_of(assembly):
        for nop in (i for i, line in enumerate(lines) if line.startswith("s_nop")):
            options = {"stdin": "\n".join(shortened(lines, nop)), "env": {"PATH": ""}}
            result = mfmasim("hazards", "-", "--arch", target, "--json", **options)
            report = json.loads(result.stdout)
            violations = report["violations"] + [w for w in report["warnings"] if w["busy_clocks"]]
            place = "\n".join([lines[0], *lines[max(nop - 3, 0) : nop + 4]])
            if has_other_reason(lines, nop):
                assert (result.returncode, violations) == (0, []), place
                other += 1
            else:
                assert violations and result.returncode == bool(report["violations"]), place
                assert all(v["least"] - (v["needed"] - v["missing"]) == 1 for v in violations)
                needed += 1
    print(f"{target}: {needed} s_nops for the matrix core, {other} for other reasons")
    assert needed + other == assembly.count("s_nop") and needed > 90


def test_the_mends_restore_kernels_without_any_nop(mfmasim, compiled):
    lines = [line for line in compiled[1].splitlines() if "s_nop" not in line]
    report = mfmasim.json("hazards", "-", stdin="\n".join(lines), status=1)
    for hazard in report["violations"] + report["warnings"]:
        lines[hazard["line"] - 1] = hazard["mend"] + "\n" + hazard["text"]
    report = mfmasim.json("hazards", "-", stdin="\n".join(lines))
    assert report["violations"] == report["warnings"] == []


def test_source_object_and_listing_give_the_same_findings(mfmasim, compiled, tmp_path):
    target, assembly = compiled
    source = tmp_path / "k.s"
    source.write_text(re.sub(r"\ts_nop.*\n", "", assembly))
    assert len(same_findings(mfmasim, source, target, version=22)) > 90


@pytest.mark.parametrize(
    "target, needed", [("gfx908", 10), ("gfx90a", 11), ("gfx942", 7), ("gfx950", 8)]
)
def test_an_mfma_in_inline_assembly_gets_no_wait_states(mfmasim, target, needed):
    def assembly(padding):
        body = f"""
  %d = call <4 x float> asm "v_mfma_f32_16x16x16f16 $0, $1, $2, $0{padding}", "=a,v,v,0"
      (<4 x half> %a, <4 x half> %b, <4 x float> %c)
  store <4 x float> %d, ptr addrspace(1) %pc"""
        return compile_ir(kernel("inline", Mfma("", HALVES, 4), body), target)

    def after_the_mfma(text):
        report = json.loads(mfmasim("hazards", "-", "--json", stdin=text).stdout)
        return [v for v in report["violations"] if v["producer_text"].startswith("v_mfma")]

    bare = assembly("")
    first = after_the_mfma(bare)[0]
    assert ";;#ASMSTART" in bare.splitlines()[first["producer_line"] - 2]
    assert first["needed"] == needed
    assert after_the_mfma(assembly(r"\0A" + first["mend"])) == []


def padded_by_llvm(target, *instructions):
    """Machine IR lets a test choose the registers."""
    body = "".join(
        f"{'  ' if line.startswith('bb.') else '    '}{line}\n"
        for line in (*instructions, "S_ENDPGM 0")
    )
    machine_ir = f"---\nname: pair\nbody: |\n  bb.0:\n{body}...\n"
    return compile_ir(machine_ir, target, "-x=mir", "-start-before=post-RA-hazard-rec")


def tuple_of(first, count):
    return "$" + "_".join(f"agpr{first + i}" for i in range(count))


def machine_mfma(shape, d, c, count=4):
    return (
        f"{tuple_of(d, count)} = V_MFMA_F32_{shape}F16_e64 $vgpr0_vgpr1, $vgpr2_vgpr3, "
        f"{tuple_of(c, count)}, 0, 0, 0, implicit $mode, implicit $exec"
    )


@pytest.mark.parametrize("target", MFMAS)
def test_llvm_alone_chains_one_accumulator_through_other_passes(mfmasim, target):
    pair = machine_mfma("16X16X16", 0, 0), machine_mfma("4X4X4", 0, 0)
    report = mfmasim.json("hazards", "-", stdin=padded_by_llvm(target, *pair))
    assert [(w["least"], w["register"]) for w in report["warnings"]] == [(0, "a0")]


@pytest.mark.parametrize("target", ["gfx90a", "gfx942"])
@pytest.mark.parametrize("shape, count", [("4X4X4", 4), ("16X16X16", 4), ("32X32X8", 16)])
def test_llvm_alone_holds_back_a_load_onto_c(mfmasim, target, shape, count):
    load = "$agpr16 = DS_READ_B32_gfx9 $vgpr9, 0, 0, implicit $exec"
    lines = padded_by_llvm(target, machine_mfma(shape, 0, 16, count), load).splitlines()
    nop = next(i for i, line in enumerate(lines) if "s_nop" in line)
    assert mfmasim.json("hazards", "-", stdin="\n".join(lines))["warnings"] == []
    report = mfmasim.json("hazards", "-", stdin="\n".join(shortened(lines, nop)))
    assert [(w["missing"], w["register"]) for w in report["warnings"]] == [(1, "a16")]


def test_llvm_waits_only_for_the_last_mfma_that_writes_a_register(mfmasim):
    pair = machine_mfma("16X16X16", 0, 0), machine_mfma("4X4X4", 0, 4)
    read = "$vgpr9 = V_ACCVGPR_READ_B32_e64 $agpr0, implicit $exec"
    report = mfmasim.json("hazards", "-", stdin=padded_by_llvm("gfx908", *pair, read))
    (warning,) = report["warnings"]
    assert "16x16x16" in warning["producer_text"] and warning["missing"] == 5
    assert (warning["busy_clocks"], warning["needed_clocks"]) == (52, 44)


@pytest.mark.parametrize("target", MFMAS)
def test_llvm_can_pad_for_the_longer_of_two_paths(mfmasim, target):
    assembly = padded_by_llvm(
        target,
        machine_mfma("16X16X16", 0, 0),
        "S_BRANCH %bb.2",
        "bb.1:",
        "S_NOP 1",
        "S_BRANCH %bb.3",
        "bb.2:",
        "S_CBRANCH_SCC1 %bb.1, implicit $scc",
        "bb.3:",
        "$vgpr9 = V_ACCVGPR_READ_B32_e64 $agpr0, implicit $exec",
    )
    report = mfmasim.json("hazards", "-", stdin=assembly, status=1)
    assert [v["missing"] for v in report["violations"]] == [3]  # the length of the detour


# The usual first modifier, 8, is also the bit that selects a result's high half. LLVM then pads
# for that, on gfx942. With 0 it does not, but prints a modifier that its own assembler refuses.
PRINTED_MODIFIER = " op_sel_hi:[0,1,1]"
DOT2 = "$vgpr{} = V_DOT2_F32_F16 0, $vgpr{}, 8, $vgpr1, 8, $vgpr{}, 0, 0, 0, 0, 0"
DOT4C = "$vgpr4 = V_DOT4C_I32_I8_e32 $vgpr0, $vgpr1, $vgpr4"
MOVE = "$vgpr{} = V_MOV_B32_e32 $vgpr{}"
DATA = "$vgpr4_vgpr5_vgpr6_vgpr7"
BUFFER = "BUFFER_STORE_DWORDX4_OFFSET " + DATA + ", $sgpr0_sgpr1_sgpr2_sgpr3, {}, 0, 0, 0"
PAIRS = [
    *(
        (DOT2.format(4, 0, 2), DOT2.format(*x))
        for x in [(5, 4, 2), (5, 0, 4), (4, 0, 4), (4, 0, 2)]
    ),
    (DOT2.format(4, 0, 2), DOT4C),
    (DOT4C, DOT4C),
    (DOT4C, DOT2.format(5, 0, 4)),
    (DOT4C, MOVE.format(9, 4)),
    (DOT4C, MOVE.format(4, 9)),
    (DOT4C, "FLAT_STORE_DWORD $vgpr0_vgpr1, $vgpr4, 0, 0, implicit $flat_scr"),
    (DOT4C, "$vgpr4 = DS_READ_B32_gfx9 $vgpr9, 0, 0"),
    (f"GLOBAL_STORE_DWORDX4 $vgpr0_vgpr1, {DATA}, 0, 0", MOVE.format(6, 9)),
    (f"GLOBAL_STORE_DWORDX4 $vgpr0_vgpr1, {DATA}, 0, 0", MOVE.format(0, 9)),
    ("GLOBAL_STORE_DWORDX2 $vgpr0_vgpr1, $vgpr4_vgpr5, 0, 0", MOVE.format(4, 9)),
    (f"DS_WRITE_B128_gfx9 $vgpr0, {DATA}, 0, 0", MOVE.format(4, 9)),
    (BUFFER.format(0), MOVE.format(4, 9)),
    (BUFFER.format("$sgpr9"), MOVE.format(4, 9)),
]


@pytest.mark.parametrize("target", MFMAS)
def test_dot_products_and_wide_stores_wait_as_long_as_llvm_makes_them(mfmasim, target):
    body = [
        line
        for pair in PAIRS
        for line in (
            *(f"{x}, implicit $mode, implicit $exec" for x in pair),
            "S_SETHALT 0",
            "S_NOP 7",
        )
    ]
    pieces = padded_by_llvm(target, *body).replace(PRINTED_MODIFIER, "").split("s_sethalt")[:-1]
    padding = []
    for piece in pieces:
        code = [line for line in piece.splitlines() if re.match(r"\t[a-z]", line)]
        nop = re.fullmatch(r"\ts_nop (\d)", code[-2])
        pair = [code[-3], code[-1]] if nop else code[-2:]
        padding.append(int(nop[1]) + 1 if nop else 0)
        result = mfmasim("hazards", "-", "--arch", target, "--json", stdin="\n".join(pair))
        report = json.loads(result.stdout)
        assert sum(v["missing"] for v in report["violations"]) == padding[-1], pair
    assert len(padding) == len(PAIRS) and 0 < padding.count(0) < len(PAIRS)


@pytest.mark.soak
@pytest.mark.parametrize("options", ["-O0", "-O1", "-O3", "-mattr=-xnack"])
@pytest.mark.parametrize("target", MFMAS)
def test_other_options_of_the_compiler_give_no_violation(mfmasim, target, options):
    report = mfmasim.json("hazards", "-", stdin=compile_ir(module(target), target, options))
    assert report["violations"] == report["unclassified"] == []
