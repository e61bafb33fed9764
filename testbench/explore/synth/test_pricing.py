"""`mfmasim synth` with --energy and --stages, and on units with an inner accumulator."""

import re
import shutil

import numpy as np
import pytest
from test_synth import LIBERTY, PARAMETERS, UNIT, column, stand_in

ENERGY = "energy_pj_per_multiply_add"
TINY = "cdna3.f16,a=e2m1,b=e2m1,out=ieee-e4m3,block=2,align_bits=5,sum_bits=7,c_bits=5,norm_bits=7"
SMALLEST = "cdna1.f16,a=e2m1,b=e2m1,out=ieee-e3m2,block=1"
INNER = SMALLEST + ",acc=ieee-e3m1,promote=2,round=sr,random_bits=3"
FIXED = SMALLEST + ",family=fixed"

# It is right whenever b is 0, and c is 0 or 1.
FOUR_CELLS = f"""
module mfma_dot #({", ".join(f"parameter {name} = 0" for name in PARAMETERS)}) (
  input  logic clk_i, rst_ni, valid_i, ready_i,
  input  logic [7:0] a_i, b_i,
  input  logic [31:0] c_i,
  output logic ready_o, valid_o,
  output logic [31:0] d_o
);
  logic inverse;
  assign {{ready_o, d_o}} = {{ready_i, 31'b0, !inverse}};
  always_ff @(posedge clk_i) {{valid_o, inverse}} <= {{valid_i, !c_i[0]}};
endmodule
"""


def tensors(folder, **matrices):
    for name, matrix in matrices.items():
        np.save(folder / f"{name}.npy", np.array(matrix, np.float32))
    return [word for name in matrices for word in (f"--{name}", folder / f"{name}.npy")]


@pytest.fixture
def four_cells(tmp_path):
    """The arguments for it, with a c that changes on every clock."""
    (tmp_path / "files.f").write_text("toy.sv\n")
    (tmp_path / "toy.sv").write_text(FOUR_CELLS)
    data = tensors(tmp_path, a=[[0], [0]], b=[[0, 0]], c=[[0, 0], [1, 1]])
    return ["synth", UNIT, "--rtl", tmp_path, "--energy", *data]


def test_energy_agrees_with_a_hand_calculation(mfmasim, four_cells, tmp_path):
    """c -> INVX1 -> DFFPOSX1 -> INVX1 -> d, and a flip-flop for valid. The numbers are OSU's."""
    report = mfmasim.json(*four_cells, "--netlist", tmp_path / "n.v")
    cells = re.findall(r"^  ([A-Z]\w+) ", (tmp_path / "n.v").read_text(), re.M)
    assert sorted(cells) == ["DFFPOSX1", "DFFPOSX1", "INVX1", "INVX1"]

    def charging(pf):
        return pf * 1.8**2 / 2

    def inside(rise, fall, pf):
        """Each edge has its pJ at 0.005 and at 0.0125 pF."""
        return sum(low + (high - low) * (pf - 0.005) / 0.0075 for low, high in (rise, fall)) / 2

    inverter_pf, d_pf = 0.00932456, 0.00882947
    inverter = (0.023555, 0.023165), (0.009213, 0.009047)
    q = (0.040752, 0.041217), (0.064773, 0.063395)
    clock = 2 * (charging(0.0279235) + (0.006865 + 0.11034) / 2)
    data = 2 * charging(inverter_pf) + inside(*inverter, d_pf) + inside(*inverter, 0)
    data += charging(d_pf) + (0.045424 + 0.08841) / 2 + inside(*q, inverter_pf)

    # Where the run of about 1,000 clocks starts, the flip-flop may see the same c twice.
    assert column(report, ENERGY) == pytest.approx([data + clock, clock], rel=1e-3)
    assert report[ENERGY] == pytest.approx(data + 2 * clock, rel=1e-3)


def test_energy_is_in_the_units_of_the_library(mfmasim, four_cells, tmp_path):
    (tmp_path / "ff.lib").write_text(LIBERTY.read_text().replace("(1,pf)", "(100,ff)"))
    light = mfmasim.json(*four_cells, "--liberty", tmp_path / "ff.lib")
    assert light[ENERGY] == pytest.approx(mfmasim.json(*four_cells)[ENERGY] / 10)

    (tmp_path / "mute.lib").write_text(LIBERTY.read_text().replace("nom_voltage : 1.8;", ""))
    assert "no nom_voltage" in mfmasim(*four_cells, "--liberty", tmp_path / "mute.lib").stderr


def test_energy_is_cached_and_says_what_it_leaves_out(mfmasim, four_cells, tmp_path):
    report = mfmasim.json(*four_cells)
    env = stand_in(tmp_path, "vvp", "echo ran again; exit 1")
    text = mfmasim(*four_cells, env=env).stdout
    assert f"{report[ENERGY]:.4g} pJ" in text and "Glitches are not counted" in text
    assert report["glitches_counted"] is False

    tensors(tmp_path, c=[[0, 1], [1, 1]])
    assert "ran again" in mfmasim(*four_cells, env=env).stderr


def test_a_netlist_with_wrong_results_gets_no_energy(mfmasim, four_cells, tmp_path):
    tensors(tmp_path, c=[[0, 0], [1, 2]])
    result = mfmasim(*four_cells)
    assert result.returncode == 2 and "disagrees with the C model" in result.stderr


def test_energy_falls_on_sparse_data(mfmasim, tmp_path):
    random = np.random.default_rng(1)
    a, b = random.normal(size=(16, 32)), random.normal(size=(32, 16))
    dense, half, empty = (
        mfmasim.json("synth", SMALLEST, "--energy", *tensors(tmp_path, a=a * kept, b=b))[ENERGY]
        for kept in (1, random.random(a.shape) < 0.5, 0)
    )
    assert dense > half > empty > 0


@pytest.mark.parametrize("stages", [2, *(pytest.param(n, marks=pytest.mark.soak) for n in (1, 9))])
def test_a_retimed_unit_has_that_many_stages(mfmasim, stages):
    report = mfmasim.json("synth", SMALLEST, "--stages", stages)
    assert column(report, "name") == [*map(str, range(1, stages + 1)), "handshake"]
    assert report["register_stages"] == column(report, "flip_flops")[-1] == stages
    assert report["throughput"] == pytest.approx(1e9 / report["delay_ns"] / report["area"])


@pytest.mark.soak
@pytest.mark.parametrize("unit", [TINY, TINY + ",round=sr"])
def test_more_stages_are_faster_and_take_more_energy(mfmasim, unit):
    one, four = (mfmasim.json("synth", unit, "--stages", n, "--energy") for n in (1, 4))
    assert four["delay_ns"] < one["delay_ns"] / 2 and four[ENERGY] > one[ENERGY]


@pytest.mark.parametrize(
    "fault", ["s/ if (en_i)//", pytest.param("s/(`MFMA_STAGES-1)/0/", marks=pytest.mark.soak)]
)
def test_a_wrongly_retimed_netlist_is_refused(mfmasim, tmp_path, fault):
    """The moved registers lose their enable, or are bypassed."""
    spoil = f"sed -i '{fault}' mfma_retimed.sv; exec {shutil.which('yosys')} \"$@\""
    env = stand_in(tmp_path, "yosys", spoil) | {"MFMASIM_CACHE": str(tmp_path / "cache")}
    result = mfmasim("synth", SMALLEST, "--stages", 2, "--netlist", tmp_path / "n.v", env=env)
    assert result.returncode == 2 and "disagrees with the C model" in result.stderr
    assert not result.stdout and not (tmp_path / "n.v").exists()


@pytest.mark.parametrize(
    "unit, rotates", [(INNER, True), pytest.param(FIXED, False, marks=pytest.mark.soak)]
)
def test_the_price_of_an_inner_accumulator_has_its_rows_and_promotion(mfmasim, unit, rotates):
    report = mfmasim.json("synth", unit, "--energy")
    first, *block, _, _, _, _ = names = column(report, "name")
    assert first == "rows" and names[-4:] == ["promote1", "promote2", "promote3", "handshake"]
    assert column(report, "flip_flops")[0] == (len(block) * (5 + 6) if rotates else 6)
    assert sum(column(report, "area")) == pytest.approx(report["area"])
    assert min(column(report, ENERGY)) > 0
    assert (report["random_area"] > 31 * 96e-6) == ("round=sr" in unit)  # 31 flip-flops


@pytest.mark.parametrize(
    "keys, options",
    [
        ("scale_block=4", []),
        pytest.param("scale_block=2", ["--stages", 3], marks=pytest.mark.soak),
        pytest.param("widen=1,order=pairs,promote=32", [], marks=pytest.mark.soak),
    ],
)
def test_scales_and_reordered_rows_reach_the_netlist(mfmasim, keys, options):
    """`synth` gives an energy only if the netlist's results are those of the C model."""
    report = mfmasim.json("synth", f"{TINY},{keys}", "--energy", *options)
    assert report[ENERGY] > 0 and report["area"] > mfmasim.json("synth", TINY)["area"]


@pytest.mark.soak
@pytest.mark.parametrize("target", ["xilinx", "ecp5", "ice40"])
def test_an_inner_accumulator_on_an_fpga(mfmasim, target):
    plain, inner = (mfmasim.json("synth", unit, "--target", target) for unit in (SMALLEST, INNER))
    assert inner["area"] > plain["area"] and inner["random_area"] > plain["random_area"] == 0
    assert (inner["fmax_mhz"] is not None) == (target == "ice40")


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        ([INNER, "--stages", 4], "its accumulator is a loop"),
        ([TINY, "--stages", 0], "stages"),
        ([TINY, "--stages", 4, "--target", "ecp5"], "--stages is for the target asic"),
        ([TINY, "--energy", "--target", "ecp5"], "--energy is for the target asic"),
        ([TINY, "--workload", "wide"], "need --energy"),
        ([TINY, "--energy", "--workload", "wide,normal"], "one workload"),
    ],
)
def test_what_cannot_be_priced_is_refused(mfmasim, arguments, complaint):
    result = mfmasim("synth", *arguments)
    assert result.returncode == 2 and complaint in result.stderr
