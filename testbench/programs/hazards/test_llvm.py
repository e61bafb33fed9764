"""`hazards` and `run` on files that take an assembler to read."""

import struct
import subprocess

import pytest
from forms import assemble, same_findings

pytestmark = pytest.mark.sanitize

MFMA = "v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], 0"  # a reader waits 7
READ = "v_mov_b32 v9, v0"
WORDS = [".long 0xd3cd0000", ".long 0x02020d04"]

# The lines, and each violation's line, its producer's line and the missing wait states.
SOURCES = {
    "symbols": ([".set sum, 0", MFMA.replace("0:3", "sum:sum+3"), "v_mov_b32 v9, v[sum+1]"],
                [(3, 2, 7)]),
    "a symbol as a count": (["drain = 6", MFMA, "s_nop drain", READ], []),
    "a macro": ([".macro step n", MFMA.replace("0:3", r"\n:\n+3"), ".endm", "step 0", READ],
                [(5, 4, 7)]),
    "repeats": ([MFMA, ".rept 3", "s_nop 0", ".endr", ".irp n,0", r"v_mov_b32 v9, v\n", ".endr"],
                [(6, 1, 4)]),
    "conditions": ([MFMA, ".if 0", "s_nop 15", ".else", "s_nop 1", ".endif", READ], [(7, 1, 5)]),
    "words": ([*WORDS, ".long 0x7e120300"], [(3, 1, 7)]),
    "fill": ([MFMA, ".fill 5, 4, 0xbf800000", READ], [(3, 1, 2)]),
    "alignment": ([MFMA, ".p2align 5", READ], [(3, 1, 1)]),
    "sections": ([MFMA, '.section .text.far,"ax"', "s_nop 15", ".text", READ], [(5, 1, 7)]),
    "a numeric branch": ([MFMA, "s_cbranch_scc0 1", "s_nop 15", READ], [(4, 1, 6)]),
    "its own lines": (['.file 1 "k.hip"', ".loc 1 90", MFMA, ".loc 1 70", READ], [(5, 3, 7)]),
    "an include": ([MFMA, '.include "read.inc"'], [(2, 1, 7)]),
}  # fmt: skip


@pytest.mark.parametrize("name", SOURCES)
def test_each_feature_gives_the_findings_of_its_object_on_the_right_lines(mfmasim, name, tmp_path):
    lines, expected = SOURCES[name]
    (tmp_path / "read.inc").write_text(f"\n{READ}")
    (tmp_path / "k.s").write_text("\n".join([*lines, "s_endpgm\n"]))
    violations = same_findings(mfmasim, tmp_path / "k.s", "gfx942")
    assert [(v["line"], v["producer_line"], v["missing"]) for v in violations] == expected


@pytest.fixture
def built(tmp_path):
    def build(target):
        (tmp_path / f"{target}.s").write_text(f"s_nop 0\n{MFMA.replace('_f16', 'f16')}\n{READ}\n")
        return assemble(tmp_path / f"{target}.s", target)

    return build


@pytest.mark.parametrize("target", ["gfx940", "gfx941", "gfx942"])
def test_a_linked_code_object_names_its_target_and_offsets(mfmasim, built, target, tmp_path):
    subprocess.run(["ld.lld", "-shared", built("gfx90a"), "-o", tmp_path / "k.co"], check=True)
    assert mfmasim.json("hazards", tmp_path / "k.co", status=1)["arch"] == "cdna2"
    result = mfmasim("hazards", built(target).name, cwd=tmp_path)
    assert f"{target}.o:0xc: error: reads v0 too soon after offset 0x4 writes it" in result.stdout
    assert mfmasim("hazards", built(target), "--waive", "0xc").returncode == 0


def test_arch_chooses_from_a_bundle(mfmasim, refused, built, tmp_path):
    entries = [b"", built("gfx90a").read_bytes(), built("gfx942").read_bytes()]
    table = b"".join(
        struct.pack("<3Q1s", 4096 * (i + 1), len(x), 1, b"n") for i, x in enumerate(entries)
    )
    head = b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", 3) + table
    bundle = tmp_path / "k.hsaco"
    bundle.write_bytes(b"".join(part.ljust(4096, b"\0") for part in [head, *entries]))
    assert "code for gfx90a gfx942; choose one with --arch" in refused("hazards", bundle)
    for arch, needed in [("mi250", 11), ("gfx942", 7)]:
        report = mfmasim.json("hazards", bundle, "--arch", arch, status=1)
        assert report["violations"][0]["needed"] == needed
    bundle.write_bytes(bundle.read_bytes()[:9000])
    assert "cut short" in refused("hazards", bundle, "--arch", "gfx942")


def test_folders_and_symbols_can_be_given(mfmasim, refused, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/pad.inc").write_text("s_nop pad")
    (tmp_path / "k.s").write_text(f'{MFMA}\n.if pad\n.include "pad.inc"\n.endif\n{READ}')
    command = ["hazards", tmp_path / "k.s", "--arch", "gfx942"]
    assert mfmasim(*command, "-D", "pad=0").returncode == 1
    assert "k.s:3: LLVM says: cannot read this file" in refused(*command, "-D", "pad=6")
    assert mfmasim(*command, "-D", "pad=6", "-I", tmp_path / "lib").returncode == 0


def test_a_word_that_is_no_instruction_is_no_pass(refused):
    text = f"{MFMA}\n.long 0xffffffff"
    assert ":2: not every matrix" in refused("hazards", "-", "--arch", "gfx942", stdin=text)


def test_without_llvm_plain_files_work_and_others_name_the_package(mfmasim, refused, built):
    bare = {"env": {"PATH": ""}}
    assert (
        mfmasim(
            "hazards", "-", "--arch", "gfx942", stdin=f"x = 1\n{MFMA}\n{READ}", **bare
        ).returncode
        == 1
    )
    for command in (["hazards"], ["run", "--engine", "c"]):
        message = refused(*command, "-", "--arch", "gfx942", stdin="x = 1\ns_nop x", **bare)
        assert ":2: the symbol x needs an LLVM" in message and "llvm-22" in message
    assert "llvm-22" in refused("hazards", built("gfx942"), **bare)


@pytest.mark.parametrize("line", [f"{MFMA} neg:[1,0,0]", MFMA.upper(), MFMA.replace(",", "")])
def test_what_run_takes_and_llvm_refuses_is_checked(mfmasim, line):
    report = mfmasim.json("hazards", "-", "--arch", "gfx942", stdin=f"{line}\n{READ}", status=1)
    assert report["violations"][0]["missing"] == 7


@pytest.mark.parametrize("way", [("--engine", "c"), ("--waves", 1)])
def test_run_takes_macros_and_passes_over_directives(mfmasim, way):
    def dump(text):
        result = mfmasim("run", "-", "--arch", "gfx942", *way, "--dump", "-", stdin=text)
        assert result.returncode == 0, result.stderr
        return result.stdout

    plain = dump("v_mov_b32 v1, 1\nv_mov_b32 v2, 2")
    assert dump(".irp n,1,2\nv_mov_b32 v\\n, \\n\n.endr") == plain
    assert (
        dump(".cfi_startproc\nv_mov_b32 v1, 1\n.set x, 2\nv_mov_b32 v2, 2\n.cfi_endproc") == plain
    )


@pytest.mark.parametrize(
    "name, status, words",
    [
        ("overlap", 2, "overlap.s:3: "),
        (
            "symbols",
            1,
            ":6: error: reads v9 too soon after line 5 writes it: 7 wait states missing",
        ),
        ("dot", 1, ":3: error: reads v6 too soon after line 2 writes it: 3 wait states missing"),
        *((name, 1, "7 wait states missing") for name in ("macro", "words", "gfx941")),
        ("nop_symbol", 0, "0 violations, 0 warnings"),
        ("busy_between", 0, "take 52 clocks, where 32 are needed"),
        ("exec_restored", 1, "--waive its line or its rule: exec"),
    ],
)
def test_the_shared_inputs(mfmasim, shared, name, status, words):
    result = mfmasim("hazards", shared / f"inputs/assembly/{name}.s")
    assert result.returncode == status and words in result.stdout + result.stderr
