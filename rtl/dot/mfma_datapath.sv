// The stages from one block to its rounded result, without a handshake. It checks the unit and
// picks the family's datapath.
module mfma_datapath #(
  parameter      Unit        = mfma_pkg::DefaultUnit,
  parameter  int CDelay      = 0,  // clocks from a_i and b_i to their c_i; see mfma_dot_late
  localparam int Block       = mfma_pkg::get(Unit, mfma_pkg::Block),
  localparam int AWidth      = mfma_pkg::width_of(Unit, mfma_pkg::AFormat),
  localparam int BWidth      = mfma_pkg::width_of(Unit, mfma_pkg::BFormat),
  localparam int OutWidth    = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat),
  localparam int RandomWidth = mfma_pkg::random_width(Unit)
) (
  input  logic                    clk_i,
  input  logic                    en_i,
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,
  input  logic [7:0]              scale_a_i, scale_b_i,
  input  logic [RandomWidth-1:0]  random_i,
  output logic [OutWidth-1:0]     d_o
);
  // These ask about one field of the unit.
  function automatic logic between(input int number, input int low, input int high);
    between = mfma_pkg::get(Unit, number) >= low && mfma_pkg::get(Unit, number) <= high;
  endfunction

  function automatic logic is_mode(input int number);
    is_mode = between(number, mfma_pkg::RoundRne, mfma_pkg::RoundRo);
  endfunction

  localparam bit Stochastic = mfma_pkg::drawn_bits(Unit) > 0;

  localparam bit Exact    = mfma_pkg::get(Unit, mfma_pkg::Family) == mfma_pkg::FamilyExact;
  localparam bit Pairwise = mfma_pkg::get(Unit, mfma_pkg::Family) == mfma_pkg::FamilyPairwise;
  localparam bit Late     = mfma_pkg::get(Unit, mfma_pkg::Family) == mfma_pkg::FamilyLate;
  localparam bit Fused    = mfma_pkg::get(Unit, mfma_pkg::Family) == mfma_pkg::FamilyFused;
  localparam bit Integer  = mfma_pkg::get(Unit, mfma_pkg::Family) == mfma_pkg::FamilyInteger;

  localparam int AFormat   = mfma_pkg::get(Unit, mfma_pkg::AFormat);
  localparam int BFormat   = mfma_pkg::get(Unit, mfma_pkg::BFormat);
  localparam int OutFormat = mfma_pkg::get(Unit, mfma_pkg::OutFormat);
  localparam int Groups    = mfma_pkg::get(Unit, mfma_pkg::Groups);

  localparam bit BlockOk   = Block >= 1 && Block <= 64 && (!Pairwise || (Block & (Block - 1)) == 0);
  localparam bit BytesOk   = AFormat == mfma_pkg::I8 && BFormat == mfma_pkg::I8
                             && OutFormat == mfma_pkg::I32;
  localparam bit DoublesOk = AFormat == mfma_pkg::F64 && BFormat == mfma_pkg::F64
                             && OutFormat == mfma_pkg::F64 && Exact && Block == 1;
  localparam bit FloatsOk  = mfma_pkg::is_input(AFormat) && mfma_pkg::is_input(BFormat)
                             && mfma_pkg::is_ieee(OutFormat, 40);
  localparam bit FormatsOk = Integer ? BytesOk : FloatsOk || DoublesOk;
  localparam bit NanOk     = between(mfma_pkg::NanAllOnes, 0, 1)
                             && between(mfma_pkg::NanPositive, 0, 1);
  localparam bit FlagsOk   = between(mfma_pkg::Saturate, 0, 1)
                             && (Integer || (between(mfma_pkg::Flush, 0, 1) && NanOk));
  localparam bit RoundOk   = (is_mode(mfma_pkg::Round) || (Stochastic && !Pairwise))
                             && between(mfma_pkg::OutBits, 1, mfma_pkg::frac_bits(OutFormat));
  localparam bit AlignOk   = is_mode(mfma_pkg::AlignRound) && between(mfma_pkg::AlignBits, 1, 56);
  localparam bit GroupsOk  = Groups >= 1 && Block % mfma_pkg::max(Groups, 1) == 0;
  localparam bit MergeOk   = between(mfma_pkg::GroupBy, mfma_pkg::GroupByStride,
                                     mfma_pkg::GroupByRun)
                             && (between(mfma_pkg::MergeBits, 0, 56)
                                 || mfma_pkg::get(Unit, mfma_pkg::MergeBits) == mfma_pkg::None);
  localparam bit JoinOk    = is_mode(mfma_pkg::MergeRound) && between(mfma_pkg::SumBits, 1, 56)
                             && between(mfma_pkg::CBits, 1, 56)
                             && between(mfma_pkg::NormBits, 1, 56)
                             && between(mfma_pkg::CCutoff, mfma_pkg::NoCCutoff, 255);
  localparam bit FloorOk   = mfma_pkg::get(Unit, mfma_pkg::ExpFloor) == mfma_pkg::NoExpFloor
                             || between(mfma_pkg::ExpFloor, -512, 512);
  localparam bit CDelayOk  = CDelay >= 0 && CDelay <= (!Late ? 0 : Groups == 1 ? 2 : 3);
  localparam bit Widens    = mfma_pkg::get(Unit, mfma_pkg::Widen) == 1 && (Late || Fused)
                             && mfma_pkg::fits_f16(AFormat) && mfma_pkg::fits_f16(BFormat);
  localparam bit WidenOk   = Widens || mfma_pkg::get(Unit, mfma_pkg::Widen) == 0;

  // With Widen, the family's datapath is that of f16. Synthesis drops the bits that are always 0.
  localparam logic [mfma_pkg::UnitWidth-1:0] Factors = !Widens ? Unit : mfma_pkg::set(
      mfma_pkg::set(Unit, mfma_pkg::AFormat, mfma_pkg::F16), mfma_pkg::BFormat, mfma_pkg::F16);

  logic [Block*(Widens ? 16 : AWidth)-1:0] a;
  logic [Block*(Widens ? 16 : BWidth)-1:0] b;

  if (Widens) begin : g_widen
    for (genvar k = 0; k < Block; k++) begin : g_lane
      mfma_to_f16 #(.Format(AFormat)) u_a (
        .bits_i(a_i[k*AWidth +: AWidth]), .bits_o(a[k*16 +: 16])
      );
      mfma_to_f16 #(.Format(BFormat)) u_b (
        .bits_i(b_i[k*BWidth +: BWidth]), .bits_o(b[k*16 +: 16])
      );
    end
  end else begin : g_as_stored
    assign a = a_i;
    assign b = b_i;
  end

  // Only late and fused read these.
  logic unused_operands;
  assign unused_operands = ^{a, b, scale_a_i, scale_b_i};

  // The random bits ride along to the last stage, which rounds.
  logic [RandomWidth-1:0] random;
  if (Stochastic) begin : g_random
    mfma_delay #(.Width(RandomWidth), .Depth(mfma_pkg::latency_of(Unit) - 1)) u_delay (
      .clk_i, .en_i, .value_i(random_i), .value_o(random)
    );
  end else begin : g_no_random
    logic unused_random;
    assign random        = '0;
    assign unused_random = ^{random_i, random};
  end

  // The mfma_illegal_* modules do not exist. Asking for one is the only way to stop elaboration
  // that Verilator, Yosys and Icarus all share, and its name is the message.
  // The datapaths share one path, by which the top module finds their checkpoints.
  if (!BlockOk) begin : g_illegal_block
    mfma_illegal_Block u_stop ();
  end else if (!FormatsOk) begin : g_illegal_formats
    mfma_illegal_AFormat_BFormat_or_OutFormat u_stop ();
  end else if (!FlagsOk) begin : g_illegal_flags
    mfma_illegal_Saturate_Flush_NanAllOnes_or_NanPositive u_stop ();
  end else if (!Integer && !between(mfma_pkg::Ieee, 0, 1)) begin : g_illegal_ieee
    mfma_illegal_Ieee u_stop ();
  end else if (!Integer && !RoundOk) begin : g_illegal_round
    mfma_illegal_Round_or_OutBits u_stop ();
  end else if ((Late || Fused) && !AlignOk) begin : g_illegal_align
    mfma_illegal_AlignBits_or_AlignRound u_stop ();
  end else if (Late && !GroupsOk) begin : g_illegal_groups
    mfma_illegal_Groups u_stop ();
  end else if (Late && !MergeOk) begin : g_illegal_merge
    mfma_illegal_GroupBy_or_MergeBits u_stop ();
  end else if (!WidenOk) begin : g_illegal_widen
    mfma_illegal_Widen u_stop ();
  end else if (Late && !JoinOk) begin : g_illegal_join
    mfma_illegal_SumBits_CBits_NormBits_MergeRound_or_CCutoff u_stop ();
  end else if (Fused && !FloorOk) begin : g_illegal_floor
    mfma_illegal_ExpFloor u_stop ();
  end else if (!CDelayOk) begin : g_illegal_c_delay
    mfma_illegal_CDelay u_stop ();
  end else if (Exact && Block == 1) begin : g_family
    mfma_dot_fma #(.Unit(Unit)) u_datapath (.random_i(random), .*);
  end else if (Exact) begin : g_family
    mfma_dot_accumulator #(.Unit(Unit)) u_datapath (.random_i(random), .*);
  end else if (Pairwise) begin : g_family
    mfma_dot_pairwise #(.Unit(Unit)) u_datapath (.*);
  end else if (Late) begin : g_family
    mfma_dot_late #(.Unit(Factors), .CDelay(CDelay)) u_datapath (
      .a_i(a), .b_i(b), .random_i(random), .*
    );
  end else if (Fused) begin : g_family
    mfma_dot_fused #(.Unit(Factors)) u_datapath (.a_i(a), .b_i(b), .random_i(random), .*);
  end else if (Integer) begin : g_family
    mfma_dot_integer #(.Unit(Unit)) u_datapath (.*);
  end else begin : g_illegal_family
    mfma_illegal_Family u_stop ();
  end
endmodule
