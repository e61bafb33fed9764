"""`mfmasim run` on the C engine: what it reads, computes, warns of and refuses."""

import struct

import pytest

pytestmark = pytest.mark.sanitize

MFMA = "v_mfma_f32_16x16x4_f32"  # 32 clocks; on CDNA3 a vector read of D needs 10 wait states
F16 = "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3],"  # CDNA3: 16 clocks and 7 wait states
ONES = [0x3C003C00] * 64
F16_ONES = {f"v{n}": ONES for n in range(4)}


def f32(value):
    return struct.unpack("<I", struct.pack("<f", value))[0]


def register_file(registers):
    return "".join(
        f"{name}: {' '.join(f'{word:08x}' for word in lanes)}\n"
        for name, lanes in registers.items()
    )


@pytest.fixture
def run(mfmasim, tmp_path):
    """Runs lines as p.s from the registers in r.txt; `.registers` is the dump, or None."""

    def run_lines(lines, *options, arch="cdna3", load="", status=0):
        dump = tmp_path / "dump.txt"
        dump.unlink(missing_ok=True)
        (tmp_path / "p.s").write_bytes("\n".join(lines).encode())
        (tmp_path / "r.txt").write_bytes(
            (load if isinstance(load, str) else register_file(load)).encode()
        )
        fixed = f"run p.s --arch {arch} --engine c --load r.txt --dump dump.txt".split()
        result = mfmasim(*fixed, *options, cwd=tmp_path)
        assert result.returncode == status, result.stdout + result.stderr
        result.registers = None
        if dump.exists():
            rows = (line.split(":") for line in dump.read_text().splitlines())
            result.registers = {name: [int(x, 16) for x in words.split()] for name, words in rows}
        return result

    return run_lines


@pytest.mark.parametrize("arch", ["cdna1", "cdna2", "cdna3"])
def test_product_lands_in_amds_lanes(run, arch):
    """A[i][k] and B[k][i] are in lane i + 16k, and D[i][j] in lane j + 16(i / 4) of a(i % 4)."""
    a, b = list(range(64)), [3 * lane % 17 for lane in range(64)]
    load = {"v0": map(f32, a), "v1": map(f32, b), "a1": [f32(0.5)] * 64}
    result = run([f"{MFMA} a[0:3], v0, v1, a[0:3]"], arch=arch, load=load)
    assert result.stderr == ""
    for i in range(16):
        for j in range(16):
            d = sum(a[i + 16 * k] * b[j + 16 * k] for k in range(4)) + 0.5 * (i % 4 == 1)
            assert result.registers[f"a{i % 4}"][j + 16 * (i // 4)] == f32(d)


def test_dump_has_what_was_loaded_or_written(run):
    lanes = list(range(64))
    lines = ["v_accvgpr_write a255, v9", "v_mov_b32 v2, v100", "s_nop 3", "v_accvgpr_read v3, a255"]
    result = run(lines, load={"v9": lanes, "a7": [0] * 64})
    assert result.registers == dict(v2=[0] * 64, v3=lanes, v9=lanes, a7=[0] * 64, a255=lanes)


def test_dump_is_in_the_form_that_load_reads(run, tmp_path):
    text = register_file({"v4": range(64), "a0": [0xFFFFFFFF] * 64})
    run(["s_endpgm"], load=text)
    assert (tmp_path / "dump.txt").read_text() == text


def test_register_file_may_be_written_loosely(run):
    words = ",\t".join(f"0x{lane:X}" for lane in range(64))
    result = run(["s_endpgm"], load=f"\ufeff# lanes\r\n\r\n V4 :{words} # rising\r\na0:{words}")
    assert result.registers == {"v4": list(range(64)), "a0": list(range(64))}


@pytest.mark.parametrize(
    "line, cause",
    [
        ("v1:" + " 0" * 63, "63 words"),
        ("v1:" + " 0" * 65, "65 words"),
        ("v1: 100000000" + " 0" * 63, "100000000"),
        ("v1: 1.0" + " 0" * 63, "1.0"),
        ("v1: -1" + " 0" * 63, "-1"),
        ("v256:" + " 0" * 64, "v256"),
        ("s1:" + " 0" * 64, "s1"),
        ("v[2:3]:" + " 0" * 64, "expected a register"),
        ("v1" + " 0" * 64, "colon"),
        ("v0:" + " 0" * 64, "v0 is given twice"),
    ],
    ids=lambda text: text[:16],
)
def test_bad_register_file_is_named_with_its_line(run, line, cause):
    result = run(["s_endpgm"], load=register_file({"v0": ONES}) + line, status=2)
    assert "r.txt:2: " in result.stderr and cause in result.stderr
    assert result.registers is None


@pytest.mark.parametrize("arch, interval", [("cdna1", 32), ("cdna2", 32), ("cdna3", 16)])
def test_last_line_counts_cycles_at_the_issue_interval(run, arch, interval):
    """The last slot is written on clock 12 + interval, and s_endpgm issues on the next."""
    for count in (1, 5):
        result = run([f"{F16} a[0:3]"] * count, arch=arch, load=F16_ONES)
        assert result.stdout.splitlines()[-1] == f"{count * interval + 13} cycles"
        assert f"{100 * count * interval / (count * interval + 13):.1f}%" in result.stdout
        assert (result.stderr, result.registers["a3"]) == ("", [f32(16 * count)] * 64)


def test_json_and_list_give_each_instructions_clock(mfmasim):
    text = f"s_nop 2\n\n{F16} 0 ; first\n{F16} a[0:3]\ns_endpgm\n"
    options = "run - --arch mi300x --engine c".split()
    report = mfmasim.json(*options, stdin=text)
    clocks = [(entry["line"], entry["clock"]) for entry in report["instructions"]]
    assert clocks == [(1, 0), (3, 12), (4, 28), (5, 57)]
    assert report["instructions"][1]["text"] == f"{F16} 0"
    assert (report["cycles"], report["hazards"]) == (57, [])
    listing = mfmasim(*options, "--list", stdin=text).stdout.splitlines()[1:5]
    assert [int(line.split()[0]) for line in listing] == [0, 12, 28, 57]


def test_early_read_is_stale_and_warns_with_both_lines(run):
    lines = [f"{F16} 0", "s_nop 1", "v_accvgpr_read_b32 v4, a3"]
    result = run(lines, load={**F16_ONES, "a3": [7] * 64})
    assert (result.registers["v4"], result.registers["a3"]) == ([7] * 64, [f32(16)] * 64)
    for part in ["p.s:3: warning", "line 1", "5 wait states missing", "s_nop 4", *lines[::2]]:
        assert part in result.stderr


def test_warning_ends_with_the_last_wait_state(run):
    def read_after(nop):
        return run([f"{F16} 0", f"s_nop {nop}", "v_accvgpr_read_b32 v4, a3"], load=F16_ONES)

    assert "1 wait state missing" in read_after(5).stderr
    assert (read_after(6).stderr, read_after(6).registers["v4"]) == ("", [f32(16)] * 64)


def test_input_written_too_late_warns(run):
    lines = ["v_mov_b32 v0, 0", f"{F16} 0"]
    result = run(lines, load=F16_ONES)
    assert "p.s:2: warning" in result.stderr and "2 wait states missing" in result.stderr
    assert run([lines[0], "s_nop 1", lines[1]], load=F16_ONES).registers["a0"] == [f32(8)] * 64


def test_json_lists_the_hazards(mfmasim):
    text = f"{MFMA} v[4:7], v0, v1, 0\nv_mov_b32 v8, v9\nv_mov_b32 v8, v5"
    assert mfmasim.json(*"run - --arch cdna3 --engine c".split(), stdin=text)["hazards"] == [
        {"line": 3, "producer_line": 1, "register": "v5", "needed": 10, "missing": 9}
    ]


def test_lacking_modifiers_warn_and_are_ignored(run):
    load = {f"v{n}": [0x3C003C00 + 0x10001 * lane for lane in range(64)] for n in range(4)}
    result = run(["", f"{F16} 0 cbsz:1 abid:3 blgp:3"], load=load)
    for part in ["warning", "p.s:2: ", "cbsz", "abid", "blgp", "ignored"]:
        assert part in result.stderr
    assert result.registers == run([f"{F16} 0"], load=load).registers


def test_fp16_ovfl_saturates(run):
    lines, load = [f"{MFMA} a[0:3], v0, v0, 0"], {"v0": [f32(1e30)] * 64}
    assert run(lines, load=load).registers["a0"] == [0x7F800000] * 64
    assert run(lines, "--fp16-ovfl", load=load).registers["a0"] == [0x7F7FFFFF] * 64
    assert "cdna3 and cdna4 only" in run(lines, "--fp16-ovfl", arch="cdna2", status=2).stderr


def test_comments_labels_and_directives_change_nothing(run):
    plain = run(["v_mov_b32 v0, 1", "v_mov_b32 v1, 2", "v_mov_b32 v2, 3"])
    dressed = run(
        [
            "\ufeff\t.text\r",
            '\t.amdgcn_target "amdgcn-amd-amdhsa--gfx942"',
            "\t.globl kernel ; -- Begin function",
            "kernel: ; @kernel",
            "# v_mov_b32 v9, 1",
            "\tV_MOV_B32 V0,1 // v_mov_b32 v9, 1 /*\r",
            "/* v_mov_b32 v9, 1",
            "   ; v_mov_b32 v9, 1 */ v_mov_b32 v1, /* one */ 2",
            ".LBB0_1: v_mov_b32_e32 v2, 0x3",
            "\ts_endpgm",
            "\t.amdhsa_kernel kernel",
        ]
    )
    assert (dressed.stdout, dressed.stderr, dressed.registers) == (
        plain.stdout,
        "mfmasim: warning: r.txt holds no register, so all start at zero\n",
        plain.registers,
    )


@pytest.mark.parametrize(
    "line, cause",
    [
        ("v_mfma_f32_16x16x4_f23 a[0:3], v0, v1, 0", f"did you mean '{MFMA}'"),
        ("s_npo 1", "did you mean 's_nop'"),
        ("v_add_f32 v0, v1, v2", "not 'v_add_f32'"),
        (f"{MFMA} a[0:3], v0, v1", "C is missing"),
        (f"{MFMA} a[0:7], v0, v1, 0", "D takes 4 registers"),
        (f"{MFMA} a[1:4], v0, v1, 0", "even register"),
        (f"{MFMA} a[0:3], v0, v1, 3.0", "no inline constant"),
        (f"{MFMA} a[0:3], v0, v1, 0 blpg:1", "did you mean 'blgp'"),
        (f"{MFMA} a[0:3], v0, v1, 0 blgp:1 blgp:2", "blgp is given twice"),
        ("v_mfma_f32_16x16x1_4b_f32 a[0:15], v0, v1, 0 cbsz:3", "there are only 4"),
        ("v_mfma_f32_16x16x1_4b_f32 a[0:15], v0, v1, 0 cbsz:1 abid:2", "must be below 2"),
        ("s_nop 16", "0 to 15"),
        (".rept 4", "LLVM says: no matching '.endr'"),
    ],
)
def test_bad_line_is_named_and_nothing_runs(run, line, cause):
    result = run(["; first", "s_nop 0", line], status=2)
    assert "p.s:3: " in result.stderr and cause in result.stderr
    assert (result.stdout, result.registers) == ("", None)


@pytest.mark.parametrize(
    "line, text, cause",
    [
        ("-", "s_nop 0", "--arch is missing"),
        ("- --arch cnda3", "s_nop 0", "did you mean 'cdna3'"),
        ("- --arch cdna3 --wave x.fst", "s_nop 0", "an engine that runs the RTL"),
        ("absent.s --arch cdna3", "", "absent.s"),
        ("- --arch cdna3 --load absent.txt", "s_nop 0", "absent.txt"),
        ("- --arch cdna3 --load -", "s_nop 0", "standard input"),
        ("- --arch cdna3 --dump absent/r.txt", "s_nop 0", "absent/r.txt"),
        ("- --arch cdna3", "; nothing", "holds no instruction"),
        ("- --arch cdna3", "s_nop 0 /* open\ns_nop 1", "inside a /* comment"),
    ],
)
def test_bad_request_is_named(refused, line, text, cause, tmp_path):
    assert cause in refused("run", *line.split(), "--engine", "c", stdin=text, cwd=tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("load", ["", "# nothing\n"])
def test_an_empty_file_of_registers_draws_a_warning(run, load):
    assert "warning: r.txt holds no register" in run(["s_nop 0"], load=load).stderr
