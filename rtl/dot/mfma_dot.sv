// One dot-product unit: d = c + sum of a[k] * b[k], one block a clock, with valid and ready on
// both sides. It checks the parameters, picks the family's pipeline and owns the handshake.
// docs/pipelines.md gives the parameters, stages and trace port; the defaults are cdna3.f16.
module mfma_dot #(
  parameter  int Family     = mfma_pkg::FamilyLate,
  parameter  int AFormat    = mfma_pkg::F16,
  parameter  int BFormat    = mfma_pkg::F16,
  parameter  int OutFormat  = mfma_pkg::F32,         // of c and d
  parameter  int Block      = 8,                     // products a clock
  parameter  int Saturate   = 0,
  // All but integer.
  parameter  int Round      = mfma_pkg::RoundRne,    // the final rounding's mode
  parameter  int OutBits    = 23,                    // and the fraction bits that it keeps
  parameter  int Flush      = 0,                     // subnormals become zeros
  parameter  int NanAllOnes = 0,                     // NVIDIA's NaN rather than AMD's
  // Late and fused.
  parameter  int AlignBits  = 24,                    // kept below the largest exponent
  parameter  int AlignRound = mfma_pkg::RoundRz,
  // Late.
  parameter  int Groups     = 1,                     // of products, each aligned on its own
  parameter  int SumBits    = 32,                    // kept of the products' sum at the join
  parameter  int CBits      = 24,                    // kept of c at the join
  parameter  int NormBits   = 31,                    // kept of the normalised total
  parameter  int MergeRound = mfma_pkg::RoundRd,     // the mode of those three, and of the merge
  parameter  int CCutoff    = mfma_pkg::NoCCutoff,   // a c further below the sum counts as 0
  // Fused.
  parameter  int ExpFloor   = mfma_pkg::NoExpFloor,  // the lowest exponent to align to
  parameter  int NanPositive = 0,                    // clears the sign of AMD's NaN
  localparam int AWidth     = mfma_pkg::width(AFormat),
  localparam int BWidth     = mfma_pkg::width(BFormat),
  localparam int OutWidth   = mfma_pkg::width(OutFormat),
  localparam int Latency    = mfma_pkg::latency(Family, Block, Groups)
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
  output logic [Latency-1:0]      trace_valid_o,
  output logic [63:0]             trace_o [mfma_pkg::trace_slots(Family, Block, Groups)]
`endif
);
  // All stages move together. Data registers have no reset: they mean nothing unless valid.
  logic               advance;
  logic [Latency-1:0] valid_q;

  assign valid_o = valid_q[Latency-1];
  assign advance = !valid_o || ready_i;
  assign ready_o = rst_ni && advance;

  always_ff @(posedge clk_i) begin
    if (!rst_ni)      valid_q <= '0;
    else if (advance) valid_q <= {valid_q[Latency-2:0], valid_i};
  end

  function automatic logic between(input int value, input int low, input int high);
    between = value >= low && value <= high;
  endfunction

  function automatic logic is_mode(input int mode);
    is_mode = between(mode, mfma_pkg::RoundRne, mfma_pkg::RoundRo);
  endfunction

  localparam int NanPattern = NanAllOnes != 0 ? mfma_pkg::NanNvidia
                            : NanPositive != 0 ? mfma_pkg::NanIeee : mfma_pkg::NanAmd;

  localparam bit Exact    = Family == mfma_pkg::FamilyExact;
  localparam bit Pairwise = Family == mfma_pkg::FamilyPairwise;
  localparam bit Late     = Family == mfma_pkg::FamilyLate;
  localparam bit Fused    = Family == mfma_pkg::FamilyFused;
  localparam bit Integer  = Family == mfma_pkg::FamilyInteger;

  localparam bit BlockOk   = between(Block, 1, 64) && (!Pairwise || (Block & (Block - 1)) == 0);
  localparam bit BytesOk   = AFormat == mfma_pkg::I8 && BFormat == mfma_pkg::I8
                             && OutFormat == mfma_pkg::I32;
  localparam bit DoublesOk = AFormat == mfma_pkg::F64 && BFormat == mfma_pkg::F64
                             && OutFormat == mfma_pkg::F64 && Exact && Block == 1;
  localparam bit FloatsOk  = mfma_pkg::is_input(AFormat) && mfma_pkg::is_input(BFormat)
                             && mfma_pkg::is_ieee(OutFormat, 40);
  localparam bit FormatsOk = Integer ? BytesOk : FloatsOk || DoublesOk;
  localparam bit FlagsOk   = between(Saturate, 0, 1)
                             && (Integer || (between(Flush, 0, 1) && between(NanAllOnes, 0, 1)))
                             && between(NanPositive, 0, 1) && is_mode(NanPattern);
  localparam bit RoundOk   = is_mode(Round) && between(OutBits, 1, mfma_pkg::frac_bits(OutFormat));
  localparam bit AlignOk   = is_mode(AlignRound) && between(AlignBits, 1, 56);
  localparam bit GroupsOk  = Groups >= 1 && Block % mfma_pkg::max(Groups, 1) == 0;
  localparam bit JoinOk    = is_mode(MergeRound) && between(SumBits, 1, 56)
                             && between(CBits, 1, 56) && between(NormBits, 1, 56)
                             && (CCutoff == mfma_pkg::NoCCutoff || between(CCutoff, 0, 255));
  localparam bit FloorOk   = ExpFloor == mfma_pkg::NoExpFloor || between(ExpFloor, -512, 512);

  // The mfma_illegal_* modules do not exist. Asking for one is the only way to stop elaboration
  // that Verilator, Yosys and Icarus all share, and its name is the message.
  if (!BlockOk) begin : g_illegal_block
    mfma_illegal_Block u_stop ();
  end else if (!FormatsOk) begin : g_illegal_formats
    mfma_illegal_AFormat_BFormat_or_OutFormat u_stop ();
  end else if (!FlagsOk) begin : g_illegal_flags
    mfma_illegal_Saturate_Flush_or_NanAllOnes u_stop ();
  end else if (!Integer && !RoundOk) begin : g_illegal_round
    mfma_illegal_Round_or_OutBits u_stop ();
  end else if ((Late || Fused) && !AlignOk) begin : g_illegal_align
    mfma_illegal_AlignBits_or_AlignRound u_stop ();
  end else if (Late && !GroupsOk) begin : g_illegal_groups
    mfma_illegal_Groups u_stop ();
  end else if (Late && !JoinOk) begin : g_illegal_join
    mfma_illegal_SumBits_CBits_NormBits_MergeRound_or_CCutoff u_stop ();
  end else if (Fused && !FloorOk) begin : g_illegal_floor
    mfma_illegal_ExpFloor u_stop ();
  end else if (Exact && Block == 1) begin : g_fma
    mfma_dot_fma #(
      .AFormat(AFormat), .BFormat(BFormat), .OutFormat(OutFormat), .Round(Round),
      .OutBits(OutBits), .Flush(Flush != 0), .Saturate(Saturate != 0), .NanPattern(NanPattern)
    ) u_pipeline (
`ifdef MFMA_TRACE
      .trace_o,
`endif
      .clk_i, .en_i(advance), .a_i, .b_i, .c_i, .d_o
    );
  end else if (Exact) begin : g_accumulator
    mfma_dot_accumulator #(
      .AFormat(AFormat), .BFormat(BFormat), .OutFormat(OutFormat), .Block(Block), .Round(Round),
      .OutBits(OutBits), .Flush(Flush != 0), .Saturate(Saturate != 0), .NanPattern(NanPattern)
    ) u_pipeline (
`ifdef MFMA_TRACE
      .trace_o,
`endif
      .clk_i, .en_i(advance), .a_i, .b_i, .c_i, .d_o
    );
  end else if (Pairwise) begin : g_pairwise
    mfma_dot_pairwise #(
      .AFormat(AFormat), .BFormat(BFormat), .OutFormat(OutFormat), .Block(Block), .Round(Round),
      .OutBits(OutBits), .Flush(Flush != 0), .Saturate(Saturate != 0), .NanPattern(NanPattern)
    ) u_pipeline (
`ifdef MFMA_TRACE
      .trace_o,
`endif
      .clk_i, .en_i(advance), .a_i, .b_i, .c_i, .d_o
    );
  end else if (Late) begin : g_late
    mfma_dot_late #(
      .AFormat(AFormat), .BFormat(BFormat), .OutFormat(OutFormat), .Block(Block), .Round(Round),
      .OutBits(OutBits), .Flush(Flush != 0), .Saturate(Saturate != 0), .NanPattern(NanPattern),
      .AlignBits(AlignBits), .AlignRound(AlignRound), .Groups(Groups), .SumBits(SumBits),
      .CBits(CBits), .NormBits(NormBits), .MergeRound(MergeRound), .CCutoff(CCutoff)
    ) u_pipeline (
`ifdef MFMA_TRACE
      .trace_o,
`endif
      .clk_i, .en_i(advance), .a_i, .b_i, .c_i, .d_o
    );
  end else if (Fused) begin : g_fused
    mfma_dot_fused #(
      .AFormat(AFormat), .BFormat(BFormat), .OutFormat(OutFormat), .Block(Block), .Round(Round),
      .OutBits(OutBits), .Flush(Flush != 0), .Saturate(Saturate != 0), .NanPattern(NanPattern),
      .AlignBits(AlignBits), .AlignRound(AlignRound), .ExpFloor(ExpFloor)
    ) u_pipeline (
`ifdef MFMA_TRACE
      .trace_o,
`endif
      .clk_i, .en_i(advance), .a_i, .b_i, .c_i, .d_o
    );
  end else if (Integer) begin : g_integer
    mfma_dot_integer #(.Block(Block), .Saturate(Saturate != 0)) u_pipeline (
`ifdef MFMA_TRACE
      .trace_o,
`endif
      .clk_i, .en_i(advance), .a_i, .b_i, .c_i, .d_o
    );
  end else begin : g_illegal_family
    mfma_illegal_Family u_stop ();
  end

`ifdef MFMA_TRACE
  assign trace_valid_o = valid_q;
`endif
endmodule
