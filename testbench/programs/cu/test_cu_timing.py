"""`run --waves`: when instructions issue. Each figure is worked out from docs/waves.md."""

import re

import pytest
from checkout import ROOT, TESTBENCH

pytestmark = pytest.mark.sanitize

MFMA = "v_mfma_f32_32x32x8_f16 a[0:15], v[2:3], v[4:5], a[0:15]"  # 32 clocks; done after 45
LOAD = "global_load_dwordx4 v[4:7], v1, s[2:3]"  # 1,024 bytes


@pytest.fixture
def run(mfmasim):
    def run_lines(lines, waves, *options, arch="cdna3"):
        fixed = ["run", "-", "--arch", arch, "--waves", waves]
        return mfmasim.json(*fixed, *options, stdin="\n".join(lines))

    return run_lines


def stalls(record):
    return {cause: clocks for cause, clocks in record["stalls"].items() if clocks}


def ends(report):
    return [wave["cycles"] for wave in report["waves"]]


def test_the_case_worked_out_by_hand_in_the_docs(mfmasim, run):
    page = (ROOT / "docs" / "waves.md").read_text().split("## A case by hand")[1]
    rows = re.findall(r"^\| `(.+?)` \| (\d+) \| (\d+) \|", page, re.MULTILINE)
    lines = [row[0] for row in rows]
    options = ["--memory-latency", 100]
    report = run(lines, 5, *options)
    assert (report["cycles"], ends(report)[0]) == (268, 236) == (int(rows[-1][2]), int(rows[-1][1]))
    assert stalls(report["waves"][0]) == {"vmcnt": 112, "barrier": 64, "drain": 44}
    assert stalls(report["waves"][4]) == {
        "arbitration": 8,
        "vmcnt": 172,
        "busy_unit": 28,
        "drain": 44,
    }
    assert report["simds"][0]["busy"] == 64 and report["simds"][0]["utilisation"] == 64 / 268
    text = mfmasim("run", "-", "--arch", "cdna3", "--waves", 5, *options, stdin="\n".join(lines))
    assert all(f"    {line}".rstrip() in page for line in text.stdout.splitlines())


@pytest.mark.parametrize("arch", ["cdna1", "cdna2", "cdna3"])
def test_one_wave_keeps_the_single_cores_timing(mfmasim, run, arch):
    lines = [
        "v_mfma_f32_16x16x4f32 a[0:3], v0, v1, a[0:3]",
        "v_mfma_f32_16x16x4f32 a[4:7], a0, v1, a[4:7]",
        "v_mov_b32 v3, 1",
        "s_nop 3",
        "v_mfma_f32_4x4x1f32 a[8:11], v0, v1, a[8:11]",
        "v_accvgpr_write a20, v3",
    ]
    alone = mfmasim.json("run", "-", "--arch", arch, "--engine", "c", stdin="\n".join(lines))
    report = run(lines, 1, arch=arch)
    assert report["cycles"] == -(-alone["cycles"] // 4) * 4
    assert report["hazards"] == alone["hazards"] != []
    for cause in "busy_unit", "dependence":
        assert report["simds"][0]["stalls"][cause] == alone["stalls"][cause]


def test_a_wave_does_not_depend_on_another_waves_registers(run):
    """On CDNA1, reading an earlier D as A costs 12 clocks."""
    feedback = "v_mfma_f32_16x16x4f32 a[0:3], a0, v1, a[0:3]"
    assert stalls(run([feedback] * 2, 1, arch="cdna1")["waves"][0])["dependence"] == 40
    report = run([feedback], 5, arch="cdna1")
    assert ends(report) == [48, 48, 48, 48, 32 + 48]
    assert "dependence" not in stalls(report["simds"][0])


def test_the_lower_wave_wins_a_tie_unless_the_other_has_priority(run):
    assert ends(run([MFMA] * 2, 5))[::4] == [32 + 48, 96 + 48]
    raise_wave_4 = ["s_cmp_eq_u32 s0, 4", "s_cbranch_scc0 go", "s_setprio 1", "go: s_barrier"]
    first, fifth = ends(run(raise_wave_4 + [MFMA] * 2, 5))[::4]
    assert first == fifth + 64


def test_a_simd_issues_different_kinds_together_and_one_kind_in_turn(run):
    report = run(["s_mov_b32 s2, 0", "v_mov_b32 v1, 0", "s_nop 0"], 5)
    assert ends(report)[::4] == [12, 16]
    assert stalls(report["waves"][4]) == {"arbitration": 4}


@pytest.mark.parametrize(
    "latency, bandwidth, expected",
    [(100, 64, [120, 136, 152, 168]), (0, 1024, [8] * 4), (50, 100, [68, 76, 88, 96])],
)
def test_all_simds_queue_for_one_memory(run, latency, bandwidth, expected):
    options = "--memory-latency", latency, "--memory-bandwidth", bandwidth
    assert ends(run([LOAD, "s_waitcnt vmcnt(0)"], 4, *options)) == expected


@pytest.mark.parametrize(
    "wait, stalled",
    [
        ("vmcnt(0)", {"vmcnt": 532 - 12}),
        ("vmcnt(1)", {"vmcnt": 516 - 12}),
        ("lgkmcnt(0)", {"lgkmcnt": 76 - 12}),
        ("vmcnt(2) & lgkmcnt(1), expcnt(0)", {}),
        ("lgkmcnt( 1 )&vmcnt(1)", {"vmcnt": 516 - 12}),
        ("0xc07f", {"lgkmcnt": 76 - 12}),
        ("0x0f71", {"vmcnt": 516 - 12}),
    ],
)
def test_waitcnt_leaves_the_latest_accesses_in_flight(run, wait, stalled):
    lines = [LOAD, LOAD, "ds_read_b32 v8, v1", f"s_waitcnt {wait}"] + ["s_nop 15"] * 9
    assert stalls(run(lines, 1)["waves"][0]) == stalled


def test_a_full_counter_holds_the_next_access(run):
    options = "--lds-latency", 200, "--lds-bandwidth", 64
    for count, stalled in (15, {}), (16, {"lgkmcnt": 204 - 60}):
        lines = ["ds_write_b32 v1, v0"] * count + ["s_nop 15"] * 4
        assert stalls(run(lines, 1, *options)["waves"][0]) == stalled


def test_a_waves_clocks_add_up(mfmasim):
    program = TESTBENCH / "programs" / "gemm_pingpong.s"
    report = mfmasim.json("run", program, "--arch", "cdna3", "--waves", 8)
    for wave in report["waves"]:
        assert wave["issuing"] + sum(wave["stalls"].values()) == wave["cycles"]
    for number, simd in enumerate(report["simds"]):
        pair = report["waves"][number::4]
        assert simd["stalls"] == {k: sum(w["stalls"][k] for w in pair) for k in simd["stalls"]}
    assert report["cycles"] == max(ends(report))


def test_the_listing_has_each_lines_stalls(mfmasim):
    program = f"{LOAD}\n\ns_waitcnt vmcnt(0)"
    result = mfmasim("run", "-", "--arch", "cdna3", "--waves", 2, "--list", stdin=program)
    assert [line.split()[:2] for line in result.stdout.splitlines()[1:3]] == [
        ["1", "global_load_dwordx4"],
        ["3", str(512 + 528)],
    ]
