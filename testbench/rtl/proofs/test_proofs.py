"""Proofs of the RTL. Each runs twice: as it is, and with a planted fault that it must refute."""

import pytest
from prover import DIAGRAM, FOR_EVER, PROVED, REFUTED, SAT, SWEEP, Fault, Prover, after

PART_FAULTS = {
    "shift_sticky": Fault("arith/mfma_shift_sticky.sv", "lost != '0", "^lost"),
    "align": Fault("arith/mfma_align.sv", "= sign_i ^ up", "= up"),
    "align_signed": Fault("arith/mfma_align_signed.sv", ".Signed(1'b1)", ".Signed(1'b0)"),
    "normalise": Fault("arith/mfma_normalise.sv", " ^ {Reach{sign}}", ""),
    "round": Fault("arith/mfma_round.sv", "two ? exp + 1'b1", "two ? exp"),
}

# An adder that is too narrow, or one that drops the carry of a subtraction.
DATAPATH_FAULTS = {
    "fma": Fault("dot/mfma_dot_fma.sv", " + (Width + 1)'(subtract)", ""),
    "accumulator": Fault("dot/mfma_dot_accumulator.sv", "+ $clog2(Block);", "+ $clog2(Block) - 1;"),
    "pairwise": Fault("dot/mfma_float_add.sv", " + TotalWidth'(subtract)", ""),
    "late": Fault("mfma_pkg.sv", "sum_width = 1 + ", "sum_width = "),
    "fused": Fault("dot/mfma_dot_fused.sv", "sum_width(Block + 1,", "sum_width(1,"),
    "integer": Fault("dot/mfma_dot_integer.sv", "= 2 * InWidth;", "= 2 * InWidth - 1;"),
}

HANDSHAKE_FAULTS = {
    "loses": Fault("dot/mfma_pipeline.sv", "= rst_ni && advance;", "= rst_ni;"),
    "repeats": Fault(
        "dot/mfma_pipeline.sv",
        "{valid_q[Latency-2:0], valid_i}",
        "{valid_q[Latency-2:0], valid_i} | Latency'(valid_q[0] && !valid_q[1])",
    ),
    "outlives_reset": Fault(
        "dot/mfma_pipeline.sv", "valid_q <= '0;", "valid_q <= Latency'(valid_q[0]);"
    ),
}
OVERTAKES = Fault("dot/mfma_finish.sv", "if (en_i) d_o <= d_d", "d_o <= d_d")
OVERTAKES_INTEGER = Fault("dot/mfma_dot_integer.sv", "if (en_i) c_q <= c_i", "c_q <= c_i")

# The late and fused units keep so few bits that every step can round.
PAIR = "a=ieee-e2m1,b=ieee-e2m1,out=ieee-e3m2,block=2"
EXACT = f"cdna1.f16,{PAIR}"
LATE = f"cdna3.f16,{PAIR},align_bits=2,sum_bits=4,c_bits=3,norm_bits=3"
FUSED = f"volta.f16,{PAIR},align_bits=2,exp_floor=-1"
INTEGER = "cdna3.i8,block=1,saturate=1"

# One of each pipeline, and one with a format that has no special values.
SMALL = [
    "cdna3.f32,a=ieee-e2m1,b=ieee-e2m1,out=ieee-e3m2",
    EXACT,
    f"cdna2.f16,{PAIR}",
    LATE,
    f"{LATE},groups=2,c_cutoff=3",
    FUSED,
    f"{LATE},a=e2m1,nan=ieee",
    INTEGER,
]

# 26 to 28 bits of input, which take up to a minute.
WIDER_PAIR = "a=ieee-e3m1,b=ieee-e3m1,out=ieee-e4m3,block=2"
LARGE = [
    "cdna3.f32,a=ieee-e4m3,b=ieee-e4m3,out=ieee-e5m6",
    f"cdna1.f16,{WIDER_PAIR}",
    "cdna2.f16,a=ieee-e3m1,b=ieee-e2m1,out=ieee-e4m3,block=2",
    f"cdna3.f16,{WIDER_PAIR},align_bits=3,sum_bits=5,c_bits=4,norm_bits=4",
    f"volta.f16,{WIDER_PAIR},align_bits=4",
]


# Every datapath whose zeros ieee=1 changes, and every mode whose overflows it changes.
IEEE = [
    *(f"{unit},ieee=1,round=rd" for unit in SMALL[:3]),
    f"{LATE},ieee=1,round=ru",
    f"{FUSED},ieee=1,round=rz",
]


def width(code):
    """A format is 'hKPPEEFF: kind, then three counts of bits."""
    return 1 + sum(code.to_bytes(4, "big")[1:])


def quick(values, *chosen):
    """Leaves all but the chosen to ./dev soak."""
    return [x if x in chosen else pytest.param(x, marks=pytest.mark.soak) for x in values]


@pytest.fixture
def prover(tmp_path):
    return Prover(tmp_path)


@pytest.fixture
def described(mfmasim, unit):
    return mfmasim.json("units", unit)


@pytest.fixture
def prove_unit(prover, described):
    rtl = described["rtl_parameters"]
    shape = {key: rtl[key] for key in ("Family", "Block", "Saturate")}
    shape["Latency"] = described["latency"]
    shape |= {f"{x}Width": width(rtl[f"{x}Format"]) for x in ("A", "B", "Out")}

    return lambda harness, method, fault=None: prover.prove(harness, shape, method, rtl, fault)


def prove_parts(prover, units, part):
    verdicts = {}
    for parameters in prover.parts([unit["rtl_parameters"] for unit in units])[part]:
        print(part, parameters, flush=True)
        verdicts[str(parameters)] = [
            prover.prove(f"prove_{part}", parameters, SAT, fault=fault)
            for fault in (None, PART_FAULTS[part])
        ]
    assert verdicts == {name: [PROVED, REFUTED] for name in verdicts}


@pytest.mark.parametrize("part", ["align", "round"])
def test_part_of_cdna3_f16_keeps_its_contract(mfmasim, prover, part):
    prove_parts(prover, [mfmasim.json("units", "cdna3.f16")], part)


@pytest.mark.soak
@pytest.mark.parametrize("part", PART_FAULTS)
def test_part_keeps_its_contract_in_every_preset(mfmasim, prover, part):
    units = [unit for unit in mfmasim.json("units")["units"] if unit["listed"]]
    if part == "shift_sticky":  # the other families have it only inside the aligners
        units = [unit for unit in units if unit["parameters"]["family"] in ("exact", "pairwise")]
    prove_parts(prover, units, part)


@pytest.mark.parametrize("unit", quick(SMALL + IEEE + LARGE, EXACT))
def test_unit_gives_the_specified_result(prove_unit, described):
    family, block = (described["parameters"][key] for key in ("family", "block"))
    datapath = family if family != "exact" else "fma" if block == 1 else "accumulator"
    latency, fault = described["latency"], DATAPATH_FAULTS[datapath]
    method = SWEEP if family == "integer" else DIAGRAM
    assert prove_unit("prove_result", after(latency, method)) == PROVED
    assert prove_unit("prove_result", after(latency, SWEEP), fault) == REFUTED


# Runs differ from strides only with four products. Each unit has a fault in its own key.
NARROW = {
    f"{LATE},block=4,groups=2,group_by=run,merge_bits=3,out=ieee-e2m1": Fault(
        "dot/mfma_dot_late.sv", "Runs ? g * Count + k", "Runs ? k * Groups + g"
    ),
    f"{LATE},merge_bits=1,merge_round=ru": Fault("dot/mfma_dot_late.sv", " + SumWidth'(carry)", ""),
    f"{FUSED},widen=1,exp_floor=none": Fault(
        "arith/mfma_to_f16.sv", "normal ? wide_exp : 5'd0", "wide_exp"
    ),
}


@pytest.mark.soak
@pytest.mark.parametrize("unit", NARROW)
def test_runs_merge_and_widening_give_the_specified_result(prove_unit, described, unit):
    assert prove_unit("prove_result", after(described["latency"], DIAGRAM)) == PROVED
    assert prove_unit("prove_result", after(described["latency"], SWEEP), NARROW[unit]) == REFUTED


@pytest.mark.parametrize("unit", quick(SMALL, INTEGER))
def test_results_leave_once_each_and_in_order(prove_unit, unit):
    fault = OVERTAKES_INTEGER if unit == INTEGER else OVERTAKES
    assert prove_unit("prove_handshake", FOR_EVER) == PROVED
    assert prove_unit("prove_handshake", FOR_EVER, fault) == REFUTED


@pytest.mark.parametrize("unit", [INTEGER])
@pytest.mark.parametrize("fault", HANDSHAKE_FAULTS)
def test_broken_handshake_is_refuted(prove_unit, fault):
    assert prove_unit("prove_handshake", FOR_EVER, HANDSHAKE_FAULTS[fault]) == REFUTED


TINY = "a=ieee-e2m1,b=e2m1,out=ieee-e3m2,block=1,random_bits=2"
WINDOW = f"cdna1.f16,{TINY},family=fixed,acc_msb=3,acc_lsb=-1"
LOOP = Fault("dot/mfma_dot_fixed.sv", "clear_i ? '0 : register_o", "'0")
CLAMP = Fault("dot/mfma_dot_fixed.sv", "Clamp && !fits", "1'b0")
PROMOTION = Fault("dot/mfma_promote.sv", " + (Width + 1)'(subtract)", "")
DRAW = Fault("arith/mfma_draw_up.sv", "{~random_i, 1'b1}", "{random_i, 1'b1}")
SCALE = Fault("arith/mfma_scale.sv", "9'(scale_a_i) + ", "9'(scale_a_i) ^ ")
LIMIT = Fault("dot/mfma_dot_fixed.sv", "Lsb + Width - ProductLsb", "Lsb + Width - ProductLsb - 2")

# A unit, the blocks of its row, and a fault.
ROWS = {
    "wrap": (WINDOW, 2, LOOP),
    "clamp": (f"{WINDOW},acc_clamp=1,align_round=rne,promote_round=rd,ieee=1", 2, CLAMP),
    "runs": (f"{WINDOW},promote=1,promote_round=sr", 2, DRAW),
    "float": (f"cdna1.f16,{TINY},acc=ieee-e3m1", 2, PROMOTION),
    "float runs": (f"cdna1.f16,{TINY},acc=ieee-e2m3,promote=1,promote_round=ru", 2, PROMOTION),
    "exact sr": (f"cdna1.f16,{TINY},round=sr,block=2", 1, DRAW),
    "fma sr": (f"cdna1.f16,{TINY},round=sr", 1, DRAW),
    "late sr": (f"{LATE},round=sr,random_bits=2,norm_bits=5", 1, DRAW),
    "fused sr": (f"{FUSED},round=sr,random_bits=2", 1, DRAW),
    "late scales": (f"{LATE},groups=2,merge_bits=3,c_cutoff=3,scale_block=2", 1, SCALE),
    "fused scales": (f"{FUSED},scale_block=2", 1, SCALE),
    "fixed scales": (f"{WINDOW},acc_clamp=1,align_round=rne,scale_block=1", 1, LIMIT),
}


@pytest.mark.parametrize("name", quick(ROWS, "wrap"))
def test_row_gives_the_specified_result(mfmasim, prover, name):
    unit, blocks, fault = ROWS[name]
    described = mfmasim.json("units", unit)
    rtl = described["rtl_parameters"]
    fixed, acc = rtl["Family"] == 5, rtl["Acc"] if rtl["Acc"] > 0 else rtl["OutFormat"]
    inner = fixed or rtl["Acc"] > 0
    rows = described["latency"] - 3 if inner and not fixed else 1

    block = {key: rtl[key] for key in rtl if key not in ("Acc", "Promote", "PromoteRound")}
    block |= {"OutFormat": acc} | ({} if fixed else {"AccMsb": 0, "AccLsb": 0})
    promotion = block | {"Family": 0, "Block": 1, "AFormat": acc, "BFormat": 0x201}
    promotion |= {"OutFormat": rtl["OutFormat"], "OutBits": rtl["OutFormat"] % 256}
    promotion |= {"Round": rtl["PromoteRound"], "AddsHeld": int(fixed), "ScaleBlock": 0}
    shape = {"Blocks": blocks, "Block": rtl["Block"], "Fixed": fixed, "HasInner": inner}
    shape |= {"RunBlocks": rtl["Promote"] if rtl["Promote"] > 0 else blocks}
    shape |= {f"{x}Width": width(rtl[f"{x}Format"]) for x in ("A", "B", "Out")}
    shape |= {"AccWidth": width(acc), "RandomBits": rtl["RandomBits"]}
    shape |= {"RowWidth": max((rows - 1).bit_length(), 1)}

    def prove(fault=None):
        clocks = after(2 + blocks * described["latency"], SWEEP, initialised=True)
        return prover.prove(
            "prove_row", shape, clocks, rtl, fault, BLOCK=block, PROMOTION=promotion
        )

    assert prove() == PROVED
    assert prove(fault) == REFUTED
