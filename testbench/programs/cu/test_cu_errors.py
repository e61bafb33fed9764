"""`run --waves`: what it refuses and warns of, and that the message has the line."""

import pytest

pytestmark = pytest.mark.sanitize

LOAD = "global_load_dwordx2 v[2:3], v1, s[2:3]"
MFMA = "v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[6:7], a[0:3]"  # 7 wait states


@pytest.fixture
def message(refused, tmp_path):
    def run(lines, *options, waves=2):
        (tmp_path / "p.s").write_text("\n".join(lines))
        return refused("run", "p.s", "--arch", "cdna3", "--waves", waves, *options, cwd=tmp_path)

    return run


@pytest.mark.parametrize(
    "line, cause",
    [
        ("v_fma_f32 v1, v2, v3, v4", "the instruction 'v_fma_f32' is not supported"),
        ("s_barier", "did you mean 's_barrier'?"),
        ("v_mov_b32_dpp v1, v0 row_shr:1", "'v_mov_b32_dpp' is not supported"),
        ("s_branch Start", "there is no label 'Start'"),
        ("s_branch", "the label is missing"),
        ("s_mov_b32 exec_lo, 0", "one of s0 to s101, not 'exec_lo'"),
        ("s_add_u32 s2, s102, 1", "not 's102'"),
        ("s_add_u32 s2, v1, 1", "not 'v1'"),
        ("s_add_u32 s2, 100, 200", "holds one literal"),
        ("v_add_f32_e64 v1, v1, v1 row_shr:1", "the mnemonic is v_add_f32_dpp"),
        ("s_setprio 4", "from 0 to 3"),
        ("s_waitcnt lgkmcnt(16)", "from 0 to 15"),
        ("s_waitcnt vmcnt", "takes vmcnt(n) and lgkmcnt(n)"),
        ("v_add_u32 v1, s1, s2", "one scalar register at most"),
        ("v_lshl_add_u32 v1, v1, 2, 100", "0x64 is no inline constant"),
        ("v_add_u32 v1, v1", "a source is missing"),
        ("v_add_f32_dpp v1, v1, v1", "needs a pattern"),
        ("v_add_f32_dpp v1, s1, v1 row_shr:1", "both sources are v registers"),
        ("v_add_f32_dpp v1, v1, v1 row_shr:16", "from 1 to 15"),
        ("v_add_f32_dpp v1, v1, v1 quad_perm:[0,1,2,4]", "four lanes from 0 to 3"),
        ("global_load_dwordx2 v[1:2], v1, s[2:3]", "must start at an even register"),
        ("global_load_dword v1, v1, s[1:2]", "'off' or an even pair"),
        ("global_load_dword v1, v1, off", "the address takes 2 v registers"),
        ("global_load_dword v1, v1, s[2:3] offset:4096", "from -4096 to 4095"),
        ("global_load_dword v1, v1, s[2:3] glc", "unexpected 'glc'"),
        ("ds_read_b64 v1, v0", "the target takes 2 registers"),
    ],
)
def test_an_instruction_that_cannot_run_is_refused_even_if_never_reached(message, line, cause):
    text = message(["start: s_endpgm", "; nothing", line])
    assert "p.s:3: " in text and cause in text


def test_a_label_is_defined_once(message):
    assert "p.s:3: the label 'x' is also on line 1" in message(["x:", "s_nop 0", "x:"])


@pytest.mark.parametrize(
    "access, cause",
    [
        ("global_load_dword v1, v0, s[2:3] offset:1000", "lane 21 reads 4 bytes at 0x3fd"),
        ("global_store_dword v0, v1, s[2:3] offset:-1", "lane 0 writes 4 bytes at 0xffffffffffff"),
        ("global_load_dword v1, v0, s[0:1]", "lane 0 reads 4 bytes at 0x200000000"),
        ("ds_write_b128 v0, v[4:7] offset:65458", "lane 63 writes 16 bytes at 0xfff1, and the LDS"),
    ],
)
def test_an_address_out_of_range(message, access, cause):
    text = message(["s_nop 0", access], "--memory-size", 1024)
    assert f"p.s:2: wave 0, clock 4: address out of range: {cause}" in text


def test_a_barrier_deadlock(message):
    text = message(["s_cmp_eq_u32 s0, 1", "s_cbranch_scc1 out", "s_barrier", "out: s_endpgm"])
    assert "p.s:3: wave 0, clock 8: barrier deadlock: wave 1 has ended" in text


@pytest.mark.parametrize(
    "lines, cause, remedy",
    [
        ([LOAD, "v_mov_b32 v9, v3"], "v3 is read", "vmcnt(0)"),
        ([LOAD, "v_mov_b32 v2, 0"], "v2 is written", "vmcnt(0)"),
        ([LOAD, "ds_read_b32 v2, v1"], "v2 is written", "vmcnt(0)"),
        (
            [LOAD, "s_nop 15", "s_waitcnt lgkmcnt(0)", "ds_write_b32 v1, v2"],
            "v2 is read",
            "vmcnt(0)",
        ),
        (
            [LOAD, "global_store_dword v1, v1, s[2:3]", "s_waitcnt vmcnt(2)", "ds_read_b32 v9, v2"],
            "v2 is read",
            "vmcnt(1)",
        ),
        (["ds_read_b32 a3, v1", "s_barrier", MFMA], "a3 is read", "lgkmcnt(0)"),
        (["ds_bpermute_b32 v7, v1, v0", MFMA], "v7 is read", "lgkmcnt(0)"),
    ],
)
def test_a_register_used_before_its_waitcnt_whatever_the_latency(
    mfmasim, message, lines, cause, remedy
):
    text = message(lines, "--memory-latency", 0, "--lds-latency", 0)
    assert f"p.s:{len(lines)}: " in text
    assert f"{cause} before an s_waitcnt covers its load on line 1; add s_waitcnt {remedy}" in text
    mended = "\n".join(lines[:-1] + [f"s_waitcnt {remedy}", lines[-1]])
    assert mfmasim("run", "-", "--arch", "cdna3", "--waves", 2, stdin=mended).returncode == 0


def test_an_endless_loop_names_its_branch_and_leaves_no_file(message, tmp_path):
    lines = ["again: s_barrier", "s_cmp_lg_u32 s2, 1", "s_cbranch_scc1 again", "s_endpgm"]
    text = message(lines, "--timeline", "t.svg", "--dump-memory", "m")
    assert "p.s:3: wave 0, clock 1000004: endless loop?" in text and "--max-cycles" in text
    assert [path.name for path in tmp_path.iterdir()] == ["p.s"]


def test_max_cycles_is_exact(mfmasim, message):
    options = "run - --arch cdna3 --waves 1 --max-cycles 64".split()
    assert mfmasim.json(*options, stdin="s_nop 15")["cycles"] == 64
    assert "has not ended after 63 cycles" in message(["s_nop 15"], "--max-cycles", 63)


@pytest.mark.parametrize("nops, missing", [(3, [1]), (4, [])])
def test_wait_states_are_counted_round_a_loop_and_missed_once(mfmasim, nops, missing):
    lines = ["loop: ds_write_b32 v1, a2", "s_add_u32 s2, s2, 1", MFMA, f"s_nop {nops}"]
    lines += ["s_cmp_lt_u32 s2, 9", "s_cbranch_scc1 loop"]
    options = "run - --arch cdna3 --waves 8".split()
    assert mfmasim.json(*options, stdin="\n".join(lines))["hazards"] == [
        {"line": 1, "producer_line": 3, "register": "a2", "needed": 7, "missing": count}
        for count in missing
    ]
    warnings = mfmasim(*options, stdin="\n".join(lines)).stderr
    assert warnings.count(":1: warning: reads a2 too soon after line 3") == len(missing)


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--waves 9", "--waves takes a whole number from 1 to 8"),
        ("--waves 1 --engine rtl", "--engine is c or lockstep"),
        ("--waves 1 --lds-bandwidth 0", "--lds-bandwidth takes a whole number from 1"),
        ("--waves 1 --memory none", "cannot read none"),
        ("--waves 1 --memory .", "cannot read ."),
        ("--waves 1 --memory p.s --memory-size 6", "p.s is larger than the 6 bytes"),
        ("--waves 1 --timeline t.png", "ends in .svg"),
        ("--waves 1 --wave t.fst", "ends in .vcd"),
        ("--waves 1 --rtl .", "need an engine that runs the RTL"),
        ("--engine c --memory-latency 5", "--memory-latency needs --waves"),
    ],
)
def test_bad_options(refused, tmp_path, options, cause):
    (tmp_path / "p.s").write_text("s_nop 0")
    assert cause in refused("run", "p.s", "--arch", "cdna3", *options.split(), cwd=tmp_path)
