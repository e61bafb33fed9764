"""`run --waves --engine lockstep`, on the cores that test_core.py builds too."""

import random
import shutil

from checkout import ROOT

REPLAY = "run - --arch cdna1 --engine lockstep".split()


def test_each_wave_has_its_own_operands_and_each_clock_holds_on_the_rtl(mfmasim, tmp_path):
    (tmp_path / "memory").write_bytes(random.Random(1).randbytes(8192))
    program = """
        v_lshl_add_u32 v1, s0, 6, v0
        v_lshlrev_b32 v1, 3, v1
    loop:
        global_load_dwordx2 v[2:3], v1, s[2:3]
        s_waitcnt vmcnt(0)
        v_mfma_i32_16x16x16i8 a[0:3], v2, v3, a[0:3]
        v_mfma_i32_4x4x4i8 a[4:7], v3, v2, a[4:7] blgp:1
        s_add_u32 s2, s2, 1024
        s_cmp_lt_u32 s2, 3072
        s_cbranch_scc1 loop
    """
    options = "--waves", 8, "--memory", tmp_path / "memory"
    report = mfmasim.json(*REPLAY, *options, stdin=program)
    assert report.pop("replayed") == {"results": 48, "clocks": 48}
    assert report == mfmasim.json("run", "-", "--arch", "cdna1", *options, stdin=program)


def test_a_clock_is_not_compared_where_two_waves_registers_would_be_one(mfmasim):
    program = "v_mfma_f32_16x16x4f32 a[0:3], a0, v1, a[0:3]"
    report = mfmasim.json(*REPLAY, "--waves", 5, stdin=program)
    assert report["replayed"] == {"results": 5, "clocks": 4}


def test_a_fault_in_the_rtl_is_reported_with_the_line_and_the_wave(mfmasim, tmp_path):
    rtl = shutil.copytree(ROOT / "rtl", tmp_path / "rtl")
    layout = rtl / "core" / "mfma_layout.sv"
    layout.write_text(layout.read_text().replace("lane[5:4] + 2'd1", "lane[5:4] - 2'd1"))
    program = "v_mov_b32 v1, s0\ns_nop 1\nv_mfma_i32_4x4x4i8 a[0:3], v1, v0, a[0:3] blgp:3"
    result = mfmasim(*REPLAY, "--waves", 2, "--rtl", rtl, stdin=program)
    assert result.returncode == 1
    assert ":3: wave 1, clock 12: in the replay, mismatch" in result.stdout
    assert "C has 00000010 = 16, RTL has 00000030 = 48" in result.stdout
