"""`hazards` on assembly written by hand. The files beside this have the table and the compiler."""

import json

import pytest

pytestmark = pytest.mark.sanitize

TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-"\n'
MFMA = "v_mfma_f32_16x16x16f16 v[0:3], v[4:5], v[6:7], v[8:11]"  # 8 passes, so a reader waits 11
READ = "v_add_f32 v20, v1, v21"


@pytest.fixture
def check(mfmasim):
    """The lines of each violation and of its producer, and the missing wait states."""

    def run(*lines, arch="gfx90a"):
        result = mfmasim("hazards", "-", "--arch", arch, "--json", stdin="\n".join(lines))
        report = json.loads(result.stdout)
        assert result.returncode == bool(report["violations"]) and report["unclassified"] == []
        return [(v["line"], v["producer_line"], v["missing"]) for v in report["violations"]]

    return run


def test_a_violation_names_both_lines_the_register_and_the_mend(mfmasim, tmp_path):
    (tmp_path / "k.s").write_text(f"{TARGET}\t{MFMA}\n\ts_nop 3\n\t{READ}\n\t{READ}\n")
    result = mfmasim("hazards", "k.s", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "k.s:4: error: reads v1 too soon after line 2 writes it: 7 wait states missing of 11; "
        "add s_nop 6",
        f"     2 | {MFMA}",
        f"     4 | {READ}",
        "k.s:5: error: reads v1 too soon after line 2 writes it: 6 wait states missing of 11; "
        "mended with line 4",
        "cdna2: 4 instructions, 1 matrix, 0 unclassified: 2 violations, 0 warnings",
    ]


def test_the_longest_wait_takes_two_nops(mfmasim):
    text = f"{TARGET}v_mfma_f32_32x32x8f16 v[0:15], v[30:31], v[32:33], 0\n{READ}"
    assert "add s_nop 15 and s_nop 2\n" in mfmasim("hazards", "-", stdin=text).stdout


def test_a_distance_between_the_guide_and_llvm_is_a_warning(mfmasim):
    result = mfmasim("hazards", "-", stdin=f"{TARGET}{MFMA}\ns_nop 6\nv_mov_b32 v8, 0")
    assert result.returncode == 0
    assert ":4: warning: writes v8" in result.stdout and "asks for only 7" in result.stdout


def test_a_violation_outranks_a_longer_warning(check):
    assert check(MFMA, "s_nop 5", "v_mfma_f32_4x4x4f16 v[40:43], v[4:5], v[6:7], v[8:11]",
                 "v_mov_b32 v8, 0") == [(4, 3, 1)]  # fmt: skip


@pytest.mark.parametrize(
    "lines, expected",
    [
        (["top:", READ, "s_nop 15", MFMA, "s_cbranch_scc1 top"], [(2, 4, 10)]),
        ([MFMA, "s_cbranch_vccz join", "s_nop 15", "join:", READ], [(5, 1, 10)]),
        ([MFMA, "s_cbranch_vccz far", READ, "far:"], [(3, 1, 10)]),
        ([MFMA, "s_cbranch_vccz x", "s_nop 3", "x: s_nop 0", READ], [(5, 1, 9)]),
        ([MFMA, "s_branch past", READ, "past: s_nop 9", READ], []),
        ([MFMA, "s_endpgm", "next_kernel:", READ], []),
        (["1:", READ, "1: s_nop 9", READ, MFMA, "s_branch 1b", "1:", READ], []),
        (["1: s_nop 15", MFMA, "s_branch 1f", "1:", READ, "1:"], [(5, 2, 10)]),
        ([MFMA, "spin: s_branch spin", READ], []),
        ([MFMA, "s_nop 16", READ], [(3, 1, 10)]),
    ],
)
def test_the_shortest_path_counts(check, lines, expected):
    assert check(*lines) == expected


def test_a_listing_is_followed_by_its_addresses(check):
    assert check(
        "k.o:\tfile format elf64-amdgpu",
        "Disassembly of section .text:",
        "0000000000000000 <k>:",
        f"{READ} // 000000000000: 02282B01",
        f"{MFMA}// 000000000004: D3CD0000 04220D04",
        "\t\t0000000000000008:  R_AMDGPU_REL32_LO\tf+0x4",
        "s_cbranch_scc1 65532 // 00000000000C: BF85FFFC <k>",
    ) == [(4, 5, 10)]


@pytest.mark.parametrize(
    "line, reads, writes",
    [
        ("v_fma_f32 v20, -|v3|, v21, v22", True, False),
        ("v_add_u32_sdwa v20, sext(v3), v21 dst_sel:DWORD", True, False),
        ("V_ADD_F64 V[20:21], V[ 2 : 3 ], 1.0", True, False),
        ("v_cmp_lt_f32 vcc, v3, v21", True, False),
        ("v_readfirstlane_b32 s0, v3", True, False),
        ("v_swap_b32 v20, v3", True, True),
        ("v_accvgpr_read_b32 v3, a3", False, True),
        ("v_accvgpr_write_b32 a20, v3", True, False),
        ("global_load_dword v20, v[2:3], off", True, False),
        ("global_load_dword v3, v[20:21], off", False, True),
        ("global_atomic_add v3, v21, s[0:1]", True, False),
        ("global_atomic_add v3, v20, v21, s[0:1] glc", False, True),
        ("buffer_atomic_add v3, off, s[0:3], 0 glc", True, True),
        ("buffer_load_dword v3, s[0:3], 0 offen lds", True, False),
        ("ds_write2_b32 v20, v21, v3 offset1:1", True, False),
        ("ds_add_rtn_u32 v3, v20, v21", False, True),
        ("ds_bpermute_b32 v3, v20, v21", False, True),
        ("s_add_u32 s3, s3, v3x@rel32@lo+4", False, False),
    ],
)
def test_operands_are_read_or_written(check, line, reads, writes):
    def hazard_after(producer):
        return bool(check(producer, line))

    reader_of_c = "v_mfma_f32_16x16x16f16 v[40:43], v[4:5], v[6:7], v[0:3]"
    assert hazard_after(MFMA) == (reads or writes)
    if line.lower().startswith("v_"):
        assert hazard_after(reader_of_c) == writes
    elif reads != writes:  # after f64, a load's result waits 11 and what it reads 18
        assert check("v_mfma_f64_16x16x4f64 v[0:7], v[8:9], v[10:11], 0", line) == [
            (2, 1, 18 if reads else 11)
        ]


@pytest.mark.parametrize(
    "line, missing",
    [
        ("v_cmp_eq_u32_e64 exec, v30, v31", 4),
        ("v_add_co_u32 v30, exec, v30, v31", 4),
        ("v_cndmask_b32 v30, v30, v31, exec", 0),
        ("s_mov_b64 exec, -1", 0),
    ],
)
def test_only_a_vector_write_of_exec_holds_an_mfma(check, line, missing):
    assert check(line, MFMA) == ([(2, 1, missing)] if missing else [])


def test_what_is_no_instruction_gives_no_wait_state(check):
    between = [
        "; s_nop 15",
        "// s_nop 15",
        "/* s_nop 15",
        "s_nop 15 */",
        ";;#ASMSTART",
        '.file 1 "/*" "a;b"',
        "size = 4",
        '"a label": .p2align 2',
        ".amdgpu_metadata",
        "amdhsa.kernels:",
        "  - s_nop 15",
        ".end_amdgpu_metadata",
        "# __CLANG_OFFLOAD_BUNDLE____START__ host-x86_64-pc-linux-gnu-",
        "pushq %rax",
        "# __CLANG_OFFLOAD_BUNDLE____END__ host-x86_64-pc-linux-gnu-",
        ".section .rodata",
        ".long 7",
        ".text",
    ]
    lines = [f"\ufeff{MFMA}", *between, READ]
    assert check(*(line + "\r" for line in lines)) == [(len(lines), 1, 11)]


@pytest.mark.parametrize(
    "line, status",
    [
        ("my_macro v0", 2),
        ("v_mov_b32 v[base+1], 0", 2),
        ("v_mov_b32 alias, 0", 2),
        ("v_mov_b32 v[", 2),
        ("global_load_dwordx2 [v0, v1], v2, s[0:1]", 2),
        ("s_nop count", 2),
        ("s_swappc_b64 s[30:31], s[4:5]", 2),
        ("s_set_gpr_idx_on s0, gpr_idx(DST)", 2),
        ("s_branch nowhere", 0),
        ("s_branch 1b", 0),
    ],
)
def test_what_cannot_be_classified_is_named_and_is_no_pass(mfmasim, line, status):
    options = {"stdin": f"{TARGET}{MFMA}\n{line}\ns_endpgm", "env": {"PATH": ""}}
    (entry,) = mfmasim.json("hazards", "-", **options, status=status)["unclassified"]
    assert (entry["line"], entry["text"]) == (3, line)
    note = f":3: note: could not classify {line.split()[0]}: "
    assert note in mfmasim("hazards", "-", **options).stdout
    assert mfmasim("hazards", "-", "--waive", 3, **options).returncode == 0


def test_a_call_after_the_wait_is_over_hides_nothing(mfmasim):
    text = f"{TARGET}{MFMA}\ns_nop 15\ns_swappc_b64 s[30:31], s[4:5]"
    assert len(mfmasim.json("hazards", "-", stdin=text)["unclassified"]) == 1


@pytest.mark.parametrize("between, status", [(1, 1), (2, 0)])
def test_matrix_instructions_in_between_can_outlast_the_wait(mfmasim, between, status):
    """The result takes 32 clocks, and each of these MFMAs 16."""
    mfma = "v_mfma_f32_16x16x16_f16 v[{}], v[8:9], v[10:11], 0\n"
    text = mfma.format("0:3") + between * mfma.format("4:7") + READ
    report = mfmasim.json("hazards", "-", "--arch", "gfx942", stdin=text, status=status)
    (finding,) = report["warnings"] + report["violations"]
    assert (finding["busy_clocks"], finding["needed_clocks"]) == (None if status else 36, 32)


def test_a_path_without_the_matrix_instructions_keeps_the_violation(check):
    other = "v_mfma_f32_32x32x8f16 v[32:47], v[8:9], v[10:11], 0"
    lines = [MFMA, "s_cbranch_scc0 1f", other, other, "s_branch 2f", "1: s_nop 5", "2:", READ]
    assert [violation[:2] for violation in check(*lines)] == [(8, 1)]


@pytest.mark.parametrize(
    "waiver, left", [("exec", [4]), ("3", [4]), ("4", [3]), ("READ-RESULT", [3]), ("exec,4", [])]
)
def test_a_rule_or_a_line_can_be_waived(mfmasim, waiver, left):
    text = f"{TARGET}v_cmpx_gt_u32 vcc, 8, v30\n{MFMA}\n{READ}"
    report = mfmasim.json("hazards", "-", "--waive", waiver, stdin=text, status=len(left))
    assert ([v["line"] for v in report["violations"]], report["waived"]) == (left, 2 - len(left))


def test_the_target_may_come_last(mfmasim):
    text = 's_endpgm\n.amd_amdgpu_isa "amdgcn-unknown-unknown--gfx908"'
    assert mfmasim.json("hazards", "-", "--arch", "MI100", stdin=text)["arch"] == "cdna1"


def branch_tree(depth):
    nodes = range(1, 2**depth)
    return "".join(f"n{i}: s_cbranch_scc0 n{2 * i}\ns_branch n{2 * i + 1}\n" for i in nodes)


@pytest.mark.parametrize(
    "text, options, message",
    [
        ("", [], "has no AMD GPU instruction"),
        (TARGET + "; nothing\n", [], "has no AMD GPU instruction"),
        ("pushq %rax\nretq\n", ["--arch", "gfx942"], ":1: LLVM says: invalid instruction"),
        ("s_endpgm", [], "give --arch"),
        ("s_endpgm", ["--arch", "gfx906"], "no rules for gfx906"),
        (
            TARGET.replace("gfx90a", "gfx1100") + "s_endpgm",
            [],
            ":1: there are no rules for gfx1100",
        ),
        (TARGET + "s_endpgm", ["--arch", "gfx942"], "is for gfx90a, not gfx942"),
        (TARGET + TARGET.replace("90a", "942"), [], ":2: the target is gfx942 here"),
        (TARGET + "v_mfma_f32_16x16x32_f16 v[0:3]", [], ":2: cdna2 has no matrix instruction"),
        (TARGET + "x: s_nop 0\nx: s_nop 0", [], ":3: the label 'x' is also on line 2"),
        (TARGET + "v_add_f33 v0, v1, v2", [], ":2: LLVM says: invalid instruction"),
        (TARGET + ".macro m\nv_mov_b32 v0\n.endm\nm", [], ":5: LLVM says: too few operands"),
        (TARGET + ".data\nx = 0\n" + MFMA.replace("0:", "x:"), [], ":4: this instruction is in a"),
        (TARGET + "s_endpgm", ["--waive", "exce"], "did you mean 'exec'"),
        (TARGET + "s_endpgm", ["--waive", "7"], "no instruction at '7'"),
        (TARGET + "s_endpgm\n.amdgpu_metadata\n", [], ":3: no .end_amdgpu_metadata closes"),
        (TARGET + "s_endpgm /*\n\n", [], "inside a /* comment, from line 2"),
        ("\x7fELF\0", [], "binary"),
        pytest.param(
            f"{TARGET}v_mfma_f32_32x32x8f16 v[0:15], v[30:31], v[32:33], 0\n{branch_tree(12)}",
            [],
            ":2: branches lead to more than 2000",
            id="tree",
        ),
    ],
)
def test_refusals(refused, text, options, message):
    assert message in refused("hazards", "-", *options, stdin=text)


def test_a_missing_file_is_refused(refused, tmp_path):
    assert "cannot read" in refused("hazards", tmp_path / "absent.s")


def test_a_chain_of_diamonds_is_not_walked_path_by_path(check):
    diamonds = [f"{MFMA}\ns_cbranch_scc0 1f\ns_cbranch_scc1 1f\n1:" for _ in range(2000)]
    assert check(*diamonds, READ) == [(8001, 7997, 10)]
