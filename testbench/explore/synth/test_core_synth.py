"""`synth ARCH`: a whole core, priced by part."""

import shutil

import pytest
from checkout import RTL

# A small design with the real one's modules, whose flip-flops can be counted by hand.
MODEL = {
    "mfma_core_axi": """#(parameter int Arch = 0, Formats = 0, GateClocks = 0)
        (input logic clk_i, input logic [7:0] x_i, output logic [23:0] y_o);
      logic write_q;
      always_ff @(posedge clk_i) write_q <= x_i[0];
      for (genvar u = 0; u < 3; u++) begin : g_unit
        mfma_bank_unit #(.Bank(2), .Formats(Formats)) u_dot (
          .clk_i, .x_i(x_i[u +: 2]), .y_o(y_o[2*u +: 2]));
      end
      mfma_router #(.Copies(8)) u_router (.clk_i, .x_i, .y_o(y_o[15:8]));
      mfma_ram #(.Width(8), .AtBits(11)) u_ram (
        .clk_i, .write_i(write_q), .write_at_i(y_o[10:0]), .write_data_i(x_i),
        .read_at_i(y_o[11:1]), .read_data_o(y_o[23:16]));
      assign y_o[7:6] = '0;""",
    "mfma_bank_unit": """#(parameter int Bank = 0, Formats = 0)
        (input logic clk_i, input logic [1:0] x_i, output logic [1:0] y_o);
      always_ff @(posedge clk_i) y_o <= x_i;""",
    "mfma_router": """#(parameter int Copies = 1)
        (input logic clk_i, input logic [Copies-1:0] x_i, output logic [Copies-1:0] y_o);
      always_ff @(posedge clk_i) y_o <= x_i;""",
}


@pytest.fixture
def model(tmp_path):
    (tmp_path / "core").mkdir()
    shutil.copy(RTL / "core" / "mfma_ram.sv", tmp_path)
    for name, body in MODEL.items():
        (tmp_path / f"{name}.sv").write_text(f"module {name} {body}\nendmodule\n")
    (tmp_path / "files.f").write_text("mfma_ram.sv\n")
    (tmp_path / "core" / "files.f").write_text("".join(f"{name}.sv\n" for name in MODEL))
    return tmp_path


def parts_of(report):
    for key in report["parts"][-1].keys() - {"name"}:
        assert sum(part[key] for part in report["parts"]) == pytest.approx(report[key])
    return {part["name"]: part for part in report["parts"]}


def test_a_part_costs_one_instance_or_slice_times_their_number(mfmasim, model):
    line = ["synth", "mi300x", "--formats", "xf32,f16", "--rtl", model]
    report = mfmasim.json(*line)
    parts = parts_of(report)
    counts = {name: part["flip_flops"] for name, part in parts.items()}
    assert counts == {"bank 2": 6, "router": 8, "the rest": 1}
    assert parts["router"]["area"] == pytest.approx(parts["bank 2"]["area"] * 8 / 6)
    assert (report["arch"], report["memory_bits"]) == ("cdna3", 8 * 2048)
    assert "3 dot units for xf32 f16\n" in mfmasim(*line).stdout


@pytest.mark.soak
@pytest.mark.parametrize("target, blocks", [("xilinx", 1), ("ecp5", 1), ("ice40", 4)])
def test_each_fpga_counts_its_block_rams(mfmasim, model, target, blocks):
    report = mfmasim.json("synth", "cdna1", "--target", target, "--rtl", model)
    assert report["block_rams"] == blocks


@pytest.mark.soak
def test_cdna3_for_f16_fits_an_fpga_with_its_registers_in_ram(mfmasim):
    report = mfmasim.json("synth", "cdna3", "--formats", "f16", "--target", "xilinx")
    assert report["cpu_seconds"] < 15 * 60
    assert report["luts"] < 200_000 and report["flip_flops"] < 100_000
    parts = parts_of(report)
    assert parts["register file"]["block_rams"] * 18 * 1024 >= 512 * 2048
    assert [(p["formats"], p["dot_units"]) for p in parts.values() if "formats" in p] == [
        (["f16"], 32)
    ]


@pytest.mark.soak
def test_standard_cells_leave_the_registers_as_bits_of_memory(mfmasim):
    registers = parts_of(mfmasim.json("synth", "cdna1", "--formats", "i8"))["register file"]
    assert registers["memory_bits"] == 8 * 512 * 2048 and registers["flip_flops"] < 2000


@pytest.mark.parametrize(
    "line, complaint",
    [
        ("cdna1 --formats xf32", "xf32"),
        ("cdna3 --energy", "is a whole core"),
        ("cdna3 --stages 4", "is a whole core"),
        ("cdna3.f16 --formats f16", "--formats is for a whole core"),
    ],
)
def test_a_wrong_option_is_refused(refused, line, complaint):
    assert complaint in refused("synth", *line.split())
