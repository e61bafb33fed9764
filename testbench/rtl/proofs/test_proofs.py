"""Proofs of the RTL. Each runs twice: as it is, and with a planted fault that it must refute."""

import pytest
from prover import DIAGRAM, FOR_EVER, PROVED, REFUTED, SAT, SWEEP, Fault, Prover, after

PART_FAULTS = {
    "shift_sticky": Fault("arith/mfma_shift_sticky.sv", "lost != '0", "^lost"),
    "align": Fault("arith/mfma_align.sv", "= sign_i ^ up", "= up"),
    "align_signed": Fault("arith/mfma_align_signed.sv", ".Signed(1'b1)", ".Signed(1'b0)"),
    "normalise": Fault("arith/mfma_normalise.sv", "top == '1", "top != '1"),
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
    for x in ("A", "B", "Out"):  # a format is 'hKPPEEFF: kind, then three counts of bits
        shape[f"{x}Width"] = 1 + sum(rtl[f"{x}Format"].to_bytes(4, "big")[1:])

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
    units = mfmasim.json("units")["units"]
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


@pytest.mark.parametrize("unit", quick(SMALL, INTEGER))
def test_results_leave_once_each_and_in_order(prove_unit, unit):
    fault = OVERTAKES_INTEGER if unit == INTEGER else OVERTAKES
    assert prove_unit("prove_handshake", FOR_EVER) == PROVED
    assert prove_unit("prove_handshake", FOR_EVER, fault) == REFUTED


@pytest.mark.parametrize("unit", [INTEGER])
@pytest.mark.parametrize("fault", HANDSHAKE_FAULTS)
def test_broken_handshake_is_refuted(prove_unit, fault):
    assert prove_unit("prove_handshake", FOR_EVER, HANDSHAKE_FAULTS[fault]) == REFUTED
