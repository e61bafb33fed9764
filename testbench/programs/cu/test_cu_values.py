"""`run --waves`: what the instructions compute."""

import csv
import itertools
import operator
import random
import struct

import pytest

pytestmark = pytest.mark.sanitize

MASK = 0xFFFFFFFF
EDGES = [0, 1, 33, 0x1234567, 0x7FFFFFFF, 0x80000000, MASK]
LANES = range(64)


def signed(x):
    return x - (x >> 31 << 32)


def f32(value):
    return struct.unpack("<I", struct.pack("<f", value))[0]


@pytest.fixture
def run(mfmasim, tmp_path):
    """Returns wave 0's registers."""

    def run_lines(lines, *options, load=None, arch="cdna3", waves=("--waves", 1)):
        (tmp_path / "in").write_text(
            "".join(f"{r}: {' '.join(f'{x:x}' for x in xs)}\n" for r, xs in (load or {}).items())
        )
        fixed = f"run - --arch {arch} --engine c --load in --dump out".split()
        result = mfmasim(*fixed, *waves, *options, stdin="\n".join(lines), cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        rows = (line.split(":") for line in (tmp_path / "out").read_text().splitlines())
        return {name: [int(x, 16) for x in words.split()] for name, words in rows}

    return run_lines


def carry(exact):
    return exact & MASK, not 0 <= exact <= MASK


def overflow(exact):
    return exact & MASK, not -(2**31) <= exact < 2**31


def nonzero(exact):
    return exact & MASK, exact & MASK != 0


SCALAR = {  # the result and SCC, which was 1
    "s_add_u32": lambda x, y: carry(x + y),
    "s_addc_u32": lambda x, y: carry(x + y + 1),
    "s_sub_u32": lambda x, y: carry(x - y),
    "s_add_i32": lambda x, y: overflow(signed(x) + signed(y)),
    "s_sub_i32": lambda x, y: overflow(signed(x) - signed(y)),
    "s_mul_i32": lambda x, y: (x * y & MASK, True),
    "s_lshl_b32": lambda x, y: nonzero(x << y % 32),
    "s_lshr_b32": lambda x, y: nonzero(x >> y % 32),
    "s_and_b32": lambda x, y: nonzero(x & y),
    "s_or_b32": lambda x, y: nonzero(x | y),
    "s_xor_b32": lambda x, y: nonzero(x ^ y),
}


@pytest.mark.parametrize("mnemonic", SCALAR)
def test_scalar_arithmetic_and_its_scc(run, mnemonic):
    pairs, lines = list(itertools.product(EDGES, EDGES)), []
    for i, (x, y) in enumerate(pairs):
        lines += [f"s_mov_b32 s2, {x}", "s_cmp_eq_u32 0, 0", f"{mnemonic} s3, s2, {y}"]
        lines += ["s_addc_u32 s4, 0, 0", f"v_mov_b32 v{i}, s3", f"v_mov_b32 v{100 + i}, s4"]
    got = run(lines)
    assert [(got[f"v{i}"][0], got[f"v{100 + i}"][0]) for i in range(len(pairs))] == [
        SCALAR[mnemonic](x, y) for x, y in pairs
    ]


@pytest.mark.parametrize("kind, value", [("u32", int), ("i32", signed)])
def test_comparisons_steer_branches(run, kind, value):
    cases = list(itertools.product(["eq", "lg", "lt", "le", "gt", "ge"], [1, MASK], [1, MASK]))
    lines = []
    for i, (name, x, y) in enumerate(cases):
        lines += [f"s_cmp_{name}_{kind} {signed(x)}, {signed(y)}", f"s_cbranch_scc1 .Yes{i}"]
        lines += [f"v_mov_b32 v{i}, 0", f"s_branch .End{i}", f".Yes{i}: v_mov_b32 v{i}, 1"]
        lines += [f".End{i}:"]
    got = run(lines)
    assert [got[f"v{i}"][0] for i in range(len(cases))] == [
        getattr(operator, name.replace("lg", "ne"))(value(x), value(y)) for name, x, y in cases
    ]


def test_movk_extends_the_sign(run):
    assert run(["s_movk_i32 s2, 0x8001", "v_mov_b32 v1, s2"])["v1"] == [0xFFFF8001] * 64


def test_vector_arithmetic(run):
    table = {
        "v_add_u32_e32": lambda x, y: x + y,
        "v_sub_u32_e64": lambda x, y: x - y,
        "v_mul_u32_u24": lambda x, y: (x % 2**24) * (y % 2**24),
        "v_mul_lo_u32": lambda x, y: x * y,
        "v_lshlrev_b32": lambda x, y: y << x % 32,
        "v_lshrrev_b32": lambda x, y: y >> x % 32,
        "v_and_b32": operator.and_,
        "v_or_b32": operator.or_,
        "v_xor_b32": operator.xor,
    }
    xs, ys = zip(*itertools.product(EDGES + [5], repeat=2))
    lines = [f"{name} v{10 + i}, v1, v2" for i, name in enumerate(table)]
    got = run(lines + ["v_lshl_add_u32 v1, v1, v2, v0"], load={"v1": xs, "v2": ys})
    for i, function in enumerate(table.values()):
        assert got[f"v{10 + i}"] == [function(x, y) & MASK for x, y in zip(xs, ys)], lines[i]
    assert got["v1"] == [((x << y % 32) + lane) & MASK for x, y, lane in zip(xs, ys, LANES)]


def each_row(pattern):
    return [x if x is None else row + x for row in range(0, 64, 16) for x in pattern]


ROW = list(range(16))
DPP = {  # each lane's source, or None if it is not written
    "quad_perm:[2, 0, 3, 3]": [quad + x for quad in range(0, 64, 4) for x in (2, 0, 3, 3)],
    "row_shl:3": each_row(ROW[3:] + [None] * 3),
    "row_shr:1": each_row([None] + ROW[:-1]),
    "row_ror:5": each_row(ROW[-5:] + ROW[:-5]),
    "row_mirror": each_row(ROW[::-1]),
    "row_half_mirror": each_row(ROW[7::-1] + ROW[:7:-1]),
    "row_bcast:15 row_mask:0xa": [None] * 16 + [15] * 16 + [None] * 16 + [47] * 16,
    "row_bcast:31 row_mask:0xc": [None] * 32 + [31] * 32,
    "row_mirror bank_mask:0x2": each_row([None] * 4 + [11, 10, 9, 8] + [None] * 8),
    "row_shr:2 bound_ctrl:0": [-1 if x is None else x for x in each_row([None] * 2 + ROW[:-2])],
}


@pytest.mark.parametrize("modifiers", DPP)
def test_dpp_takes_the_first_source_from_another_lane(run, modifiers):
    load = {"v1": [f32(lane + 1) for lane in LANES], "v2": [f32(100 * lane) for lane in LANES]}
    assert run([f"v_add_f32_dpp v1, v1, v2 {modifiers}"], load=load)["v1"] == [
        f32(lane + 1 if source is None else source + 1 + 100 * lane)
        for lane, source in enumerate(DPP[modifiers])
    ]


def test_bpermute_pulls_by_byte_address_and_wraps(run):
    load = {"v1": [12 * lane for lane in LANES]}
    got = run(["ds_bpermute_b32 v1, v1, v0 offset:8", "s_waitcnt lgkmcnt(0)"], load=load)
    assert got["v1"] == [(3 * lane + 2) % 64 for lane in LANES]


@pytest.mark.parametrize("size, wide", [(4, ""), (8, "x2"), (16, "x4")])
def test_waves_swap_data_through_the_lds(run, tmp_path, size, wide):
    block, last = 64 * size, size // 4 - 1
    data = random.Random(size).randbytes(8 * block)
    (tmp_path / "memory").write_bytes(data)
    lines = f"""
        v_lshl_add_u32 v2, s0, 6, v0
        v_mul_u32_u24 v2, {size}, v2
        global_load_dword{wide} v[4:{4 + last}], v[2:3], off
        s_waitcnt vmcnt(0)
        ds_write_b{8 * size} v2, v[4:{4 + last}] offset:40000
        s_waitcnt lgkmcnt(0)
        s_barrier
        v_xor_b32 v1, {7 * block}, v2
        ds_read_b{8 * size} a[0:{last}], v1 offset:40000
        s_mul_i32 s2, s1, {block}
        s_add_u32 s2, s2, 16
        s_waitcnt lgkmcnt(0)
        global_store_dword{wide} v2, a[0:{last}], s[2:3] offset:-16
    """.splitlines()
    options = "--memory", "memory", "--memory-size", 16 * block, "--dump-memory", "memory"
    run(lines, *options, waves=("--waves", 8))
    swapped = b"".join(data[i * block : (i + 1) * block] for i in reversed(range(8)))
    assert (tmp_path / "memory").read_bytes() == data + swapped


@pytest.mark.parametrize("arch", ["cdna1", "cdna2", "cdna3"])
def test_every_matrix_instruction_gives_what_the_cycle_model_gives(run, shared, arch):
    with open(shared / "isa" / "instructions.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["arch"] == arch]
    draw = random.Random(1).getrandbits
    load = {f"v{n}": [draw(32) & 0xB7B7B7B7 | 0x30303030 for _ in LANES] for n in range(8)}
    load["v8"] = [0x4E9DC84E] * 64
    for start in range(0, len(rows), 8):
        lines = []
        for i, row in enumerate(rows[start : start + 8]):
            d = f"a[{32 * i}:{32 * i + int(row['regs_c']) - 1}]"
            a, b = f"v[0:{int(row['regs_a']) - 1}]", f"v[4:{3 + int(row['regs_b'])}]"
            c = "v8" if row["sparse"] == "1" else d
            lines += [f"{row['mnemonic']} {d}, {a}, {b}, {c}", "s_nop 15"] * 2
        got = run(lines, load=load, arch=arch)
        assert got == run(lines, load=load, arch=arch, waves=()) and any(got["a0"])
