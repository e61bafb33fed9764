// One dot-product unit: d = c + sum of a[k] * b[k], one block a clock, with valid and ready on
// both sides. It gathers its parameters into the one that mfma_pipeline takes.
// docs/pipelines.md gives the parameters, stages and trace port; the defaults are cdna3.f16.
module mfma_dot #(
  parameter  int Family      = mfma_pkg::FamilyLate,
  parameter  int AFormat     = mfma_pkg::F16,
  parameter  int BFormat     = mfma_pkg::F16,
  parameter  int OutFormat   = mfma_pkg::F32,         // of c and d
  parameter  int Block       = 8,                     // products a clock
  parameter  int Saturate    = 0,
  // All but integer.
  parameter  int Round       = mfma_pkg::RoundRne,    // the final rounding's mode
  parameter  int OutBits     = 23,                    // and the fraction bits that it keeps
  parameter  int Flush       = 0,                     // subnormals become zeros
  parameter  int NanAllOnes  = 0,                     // NVIDIA's NaN rather than AMD's
  // Late and fused.
  parameter  int AlignBits   = 24,                    // kept below the largest exponent
  parameter  int AlignRound  = mfma_pkg::RoundRz,
  // Late.
  parameter  int Groups      = 1,                     // of products, each aligned on its own
  parameter  int SumBits     = 32,                    // kept of the products' sum at the join
  parameter  int CBits       = 24,                    // kept of c at the join
  parameter  int NormBits    = 31,                    // kept of the normalised total
  parameter  int MergeRound  = mfma_pkg::RoundRd,     // the mode of those three, and of the merge
  parameter  int CCutoff     = mfma_pkg::NoCCutoff,   // a c further below the sum counts as 0
  // Fused.
  parameter  int ExpFloor    = mfma_pkg::NoExpFloor,  // the lowest exponent to align to
  // Newer than the first release. These come last, so that the others keep their positions.
  parameter  int NanPositive = 0,                     // IEEE's positive NaN rather than AMD's
  parameter  int Ieee        = 0,                     // IEEE's overflows and zeros in rz, rd and ru
  parameter  int GroupBy     = mfma_pkg::GroupByStride,  // late
  parameter  int MergeBits   = mfma_pkg::None,        // late: kept of each group; None is AlignBits
  parameter  int Widen       = 0,                     // late and fused: a and b become f16 first
  localparam int AWidth      = mfma_pkg::width(AFormat),
  localparam int BWidth      = mfma_pkg::width(BFormat),
  localparam int OutWidth    = mfma_pkg::width(OutFormat)
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,   // synchronous
  input  logic                    valid_i,
  output logic                    ready_o,
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,
  output logic                    valid_o,
  input  logic                    ready_i,
  output logic [OutWidth-1:0]     d_o
`ifdef MFMA_TRACE
  ,
  output logic [mfma_pkg::latency(Family, Block, Groups)-1:0] trace_valid_o,
  output logic [63:0] trace_o [mfma_pkg::trace_slots(Family, Block, Groups)]
`endif
);
`define MFMA_FIELD(name) mfma_pkg::field(mfma_pkg::name, name)
  localparam logic [mfma_pkg::UnitWidth-1:0] Unit =
      `MFMA_FIELD(Family) | `MFMA_FIELD(AFormat) | `MFMA_FIELD(BFormat) | `MFMA_FIELD(OutFormat)
    | `MFMA_FIELD(Block) | `MFMA_FIELD(Saturate) | `MFMA_FIELD(Round) | `MFMA_FIELD(OutBits)
    | `MFMA_FIELD(Flush) | `MFMA_FIELD(NanAllOnes) | `MFMA_FIELD(AlignBits)
    | `MFMA_FIELD(AlignRound) | `MFMA_FIELD(Groups) | `MFMA_FIELD(SumBits) | `MFMA_FIELD(CBits)
    | `MFMA_FIELD(NormBits) | `MFMA_FIELD(MergeRound) | `MFMA_FIELD(CCutoff) | `MFMA_FIELD(ExpFloor)
    | `MFMA_FIELD(NanPositive) | `MFMA_FIELD(Ieee) | `MFMA_FIELD(GroupBy) | `MFMA_FIELD(MergeBits)
    | `MFMA_FIELD(Widen);
`undef MFMA_FIELD

  mfma_pipeline #(.Unit(Unit)) u_pipeline (.scale_a_i(8'h7f), .scale_b_i(8'h7f), .*);

`ifdef MFMA_TRACE
  // These bypass the ports between, at each of which a simulator would copy the array.
  assign trace_valid_o = u_pipeline.valid_q;
  assign trace_o       = u_pipeline.u_block.g_family.u_datapath.trace;
`endif
endmodule
