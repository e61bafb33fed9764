"""Each row of the shared table of hazards, as a pair of instructions at and below its distance."""

import csv
import subprocess

import pytest

TARGETS = {"cdna1": "gfx908", "cdna2": "gfx90a", "cdna3": "gfx942", "cdna4": "gfx950"}
SHARED, ELSEWHERE = 64, 200
SLOT = {"write_d": "d", "read_ab": "a", "read_index": "index", "read_scale": "scale"}
NARROW = ["e4m3", "e5m2", "e2m3", "e3m2", "e2m1"]


def table(shared, name, arch):
    with open(shared / ("cdna4/isa" if arch == "cdna4" else "isa") / name) as file:
        return [row for row in csv.DictReader(file) if row["arch"] == arch]


def one_of_each_kind(forms):
    """CDNA4 has too many to try in pairs, and most differ only in their formats."""
    keys = "class", "passes", "regs_a", "regs_c", "sparse"
    return list({(*map(f.get, keys), "scale" in f["mnemonic"]): f for f in forms}.values())


def registers(file, first, count):
    return f"{file}{first}" if count == "1" else f"{file}[{first}:{first + int(count) - 1}]"


def matrix(form, own, file, **places):
    """With registers from `own` on, except for those in `places`, which are in `file`."""
    result_file = "a" if form["arch"] == "cdna1" else "v"

    def operand(name, offset, default_file, count):
        if name in places:
            return registers(file, places[name], count)
        return registers(default_file, own + offset, count)

    if form["sparse"] == "1":
        places["d"] = places.get("c", places.get("d", own))
        last = operand("index", 40, "v", "1")
    else:
        last = operand("c", 0, result_file, form["regs_c"])
    if "scale" in form["mnemonic"]:
        scales = [f"v{own + 41}", operand("scale", 42, "v", "1")]
        last = ", ".join([last, *(scales if form["m"] == "16" else reversed(scales))])
    if "f8f6f4" in form["mnemonic"]:
        last += f" cbsz:{NARROW.index(form['a_type'])} blgp:{NARROW.index(form['b_type'])}"
    return (
        f"{form['mnemonic']} {operand('d', 0, result_file, form['regs_c'])}, "
        f"{operand('a', 32, 'v', form['regs_a'])}, {operand('b', 44, 'v', form['regs_b'])}, {last}"
    )


OTHERS = {
    ("valu", "read"): "v_add_f32 v250, v251, v{0}",
    ("valu", "write"): "v_mov_b32 v{0}, 0",
    ("valu", "write_then_accvgpr"): "v_mov_b32 v{0}, 0\nv_accvgpr_read_b32 v249, a250",
    (
        "valu",
        "write_then_dgemm",
    ): "v_mov_b32 v{0}, 0\nv_mfma_f64_4x4x4f64 v[2:3], v[4:5], v[6:7], 0",
    ("valu", "write_exec"): "v_cmpx_eq_u32 vcc, v250, v251",
    ("valu_fma_f64", "issue"): "v_fma_f64 v[250:251], v[252:253], v[252:253], v[252:253]",
    ("dot", "write"): "v_dot2_f32_f16 v{0}, v250, v251, v252",
    ("mem", "read"): "global_store_dword v[250:251], v{0}, off",
    ("mem", "write"): "ds_read_b32 v{0}, v250",
    ("accvgpr_read", "read"): "v_accvgpr_read_b32 v250, a{0}",
    ("accvgpr_read", "write"): "v_accvgpr_read_b32 v{0}, a250",
    ("accvgpr_write", "read"): "v_accvgpr_write_b32 a250, v{0}",
    ("accvgpr_write", "write"): "v_accvgpr_write_b32 a{0}, v250",
    ("accvgpr_write", "issue"): "v_accvgpr_write_b32 a250, v250",
}


def pairs(row, forms, place):
    """Every producer and consumer that the row covers; the consumer's register is at `place`."""
    file = "a" if row["arch"] == "cdna1" and row["producer"] in ("xdl", "accvgpr_write") else "v"
    first, second = row["producer_access"], row["consumer_access"]
    producers = [
        f for f in forms if (f["class"], f["passes"]) == (row["producer"], row["producer_passes"])
    ]
    for p in producers or [None]:
        if p is None:
            producer = OTHERS[row["producer"], first].format(SHARED)
        elif first == "read_c" and p["sparse"] == "1":
            continue  # its C is its D
        else:
            producer = matrix(p, 0, file, **{SLOT.get(first, "c"): SHARED})
        if (row["consumer"], second) in OTHERS:
            yield producer, OTHERS[row["consumer"], second].format(place)
        for c in (f for f in forms if f["class"] == row["consumer"]):
            alike = p is not None and (p["regs_c"], p["passes"]) == (c["regs_c"], c["passes"])
            if second == "read_c_same" and not alike:
                continue
            if second == "read_scale" and "scale" not in c["mnemonic"]:
                continue
            if second == "read_index" and c["sparse"] == "0":
                continue
            if second == "read_c_overlap" and alike and c["regs_c"] == "2":
                continue  # pairs start at even registers, so two cannot partly overlap
            as_long = p is not None and p["regs_c"] == c["regs_c"]
            shift = 2 if second == "read_c_overlap" and as_long else 0
            places = {} if second == "issue" else {SLOT.get(second, "c"): place + shift}
            yield producer, matrix(c, 128, file, **places)


def padding(waits):
    return "s_nop 15\n" * (waits // 16) + (f"s_nop {waits % 16 - 1}\n" if waits % 16 else "")


def trials(row, forms):
    """Programs, each with what its last line should give: a verdict and the missing wait states."""
    needed = int(row["wait_states"])
    least = min(int(row[source]) for source in ("wait_guide", "wait_llvm") if row[source])
    spent = int("_then_" in row["producer_access"])
    for producer, consumer in pairs(row, forms, SHARED):
        for found in {needed, needed - 1, least, least - 1} - {-1}:
            verdict = "violations" if found < least else "warnings"
            expected = (verdict, needed - found) if found < needed else None
            yield f"{producer}\n{padding(found - spent)}{consumer}", expected
    if row["consumer_access"] != "issue":
        for producer, consumer in pairs(row, forms, ELSEWHERE):
            yield f"{producer}\n{consumer}", None


@pytest.mark.parametrize("arch", TARGETS)
def test_each_row_holds_for_each_pair_of_instructions(mfmasim, shared, arch):
    forms, rows = table(shared, "instructions.csv", arch), table(shared, "hazards.csv", arch)
    forms = one_of_each_kind(forms) if arch == "cdna4" else forms
    lines, expected, row_at, unmet = [], {}, {}, []
    for row in rows:
        start = len(lines)
        for program, outcome in trials(row, forms):
            lines += [*program.split("\n"), "s_endpgm"]
            expected[len(lines) - 1], row_at[len(lines) - 1] = outcome, row
        if len(lines) == start:
            unmet.append(row)
    assert unmet == []

    assemble = ["llvm-mc-22", "-triple=amdgcn", f"-mcpu={TARGETS[arch]}", "-filetype=null"]
    subprocess.run(assemble, input="\n".join(set(lines)), text=True, check=True)
    report = mfmasim.json("hazards", "-", "--arch", arch, stdin="\n".join(lines), status=1)
    assert report["unclassified"] == []
    reported = {h["line"]: (v, h["missing"]) for v in ("violations", "warnings") for h in report[v]}
    for line in sorted(expected.keys() | reported.keys()):
        assert reported.get(line) == expected[line], (row_at[line], lines[line - 3 : line])
    print(f"{arch}: {len(rows)} rows, {len(expected)} programs")


def test_a_swap_between_lanes_writes_both_of_its_registers(mfmasim):
    program = "v_permlane32_swap_b32 v0, v1\nv_mfma_f32_16x16x4_f32 a[0:3], v1, v2, 0"
    report = mfmasim.json("hazards", "-", "--arch", "gfx950", stdin=program, status=1)
    assert [(v["register"], v["missing"]) for v in report["violations"]] == [("v1", 2)]
