// Any unit: mfma_dot, plus inner accumulators, the fixed family, stochastic rounding and scales.
// It gathers its parameters into the one that mfma_stream takes.
// docs/pipelines.md gives the parameters, ports and timing; the defaults are cdna3.f16.
module mfma_unit #(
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
  // All but integer.
  parameter  int NanPositive = 0,                     // IEEE's positive NaN rather than AMD's
  parameter  int Ieee        = 0,                     // IEEE's overflows and zeros in rz, rd and ru
  // For narrow formats.
  parameter  int GroupBy     = mfma_pkg::GroupByStride,  // late
  parameter  int MergeBits   = mfma_pkg::None,        // late: kept of each group; None is AlignBits
  parameter  int Widen       = 0,                     // late and fused: a and b become f16 first
  // The inner accumulator.
  parameter  int Acc          = mfma_pkg::None,       // its format; OutBits counts its fraction
  parameter  int AccMsb       = mfma_pkg::None,       // fixed: the exponent of its sign bit,
  parameter  int AccLsb       = mfma_pkg::None,       // and of its last bit; None is Kulisch's
  parameter  int AccClamp     = 0,                    // fixed: it clamps rather than wraps
  parameter  int Promote      = mfma_pkg::None,       // products in a run
  parameter  int PromoteRound = mfma_pkg::RoundRne,
  parameter  int RandomBits   = 8,                    // of one stochastic rounding
  // Block scales, in late, fused and fixed.
  parameter  int ScaleBlock   = mfma_pkg::None,       // the products that share a scale
  localparam int AWidth       = mfma_pkg::width(AFormat),
  localparam int BWidth       = mfma_pkg::width(BFormat),
  localparam int OutWidth     = mfma_pkg::width(OutFormat),
  localparam bit HasInner     = Acc > 0 || Promote > 0 || Family == mfma_pkg::FamilyFixed,
  localparam int RowWidth     = mfma_pkg::row_width(mfma_pkg::rows(Family, Block, Groups, HasInner))
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,    // synchronous; drops the rows in progress
  input  logic                    valid_i,
  output logic                    ready_o,
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,       // with an inner accumulator, read with a first block
  input  logic                    last_i,    // the block is its row's last
  input  logic [2*RandomBits-1:0] random_i,  // low half for the block, high half for a promotion
  input  logic [RowWidth-1:0]     row_i,     // which of the rows in rotation the block belongs to
  input  logic [7:0]              scale_a_i, // with ScaleBlock: the E8M0 scales of this block
  input  logic [7:0]              scale_b_i,
  output logic                    valid_o,
  input  logic                    ready_i,
  output logic [OutWidth-1:0]     d_o
`ifdef MFMA_TRACE
  ,
  output logic [mfma_pkg::stages(Family, Block, Groups, HasInner)-1:0] trace_valid_o,
  output logic [63:0] trace_o [mfma_pkg::slots(Family, Block, Groups, HasInner)]
`endif
);
`define MFMA_FIELD(name) mfma_pkg::field(mfma_pkg::name, name)
  localparam logic [mfma_pkg::UnitWidth-1:0] Unit =
      `MFMA_FIELD(Family) | `MFMA_FIELD(AFormat) | `MFMA_FIELD(BFormat) | `MFMA_FIELD(OutFormat)
    | `MFMA_FIELD(Block) | `MFMA_FIELD(Saturate) | `MFMA_FIELD(Round) | `MFMA_FIELD(OutBits)
    | `MFMA_FIELD(Flush) | `MFMA_FIELD(NanAllOnes) | `MFMA_FIELD(AlignBits)
    | `MFMA_FIELD(AlignRound) | `MFMA_FIELD(Groups) | `MFMA_FIELD(SumBits) | `MFMA_FIELD(CBits)
    | `MFMA_FIELD(NormBits) | `MFMA_FIELD(MergeRound) | `MFMA_FIELD(CCutoff) | `MFMA_FIELD(ExpFloor)
    | `MFMA_FIELD(NanPositive) | `MFMA_FIELD(Ieee) | `MFMA_FIELD(Acc) | `MFMA_FIELD(AccMsb)
    | `MFMA_FIELD(AccLsb) | `MFMA_FIELD(AccClamp) | `MFMA_FIELD(Promote) | `MFMA_FIELD(PromoteRound)
    | `MFMA_FIELD(RandomBits) | `MFMA_FIELD(GroupBy) | `MFMA_FIELD(MergeBits) | `MFMA_FIELD(Widen)
    | `MFMA_FIELD(ScaleBlock);
`undef MFMA_FIELD

  mfma_stream #(.Unit(Unit)) u_stream (.*);

`ifdef MFMA_TRACE
  assign trace_valid_o = u_stream.g_unit.u_control.valid_q;
  assign trace_o       = u_stream.g_unit.trace;
`endif
endmodule
