// What is inside mfma_unit. A block passes through its family's stages into the inner accumulator,
// and a block that ends a run goes on through the promotion, which adds that accumulator to c.
//
//     a, b --> block stages --+--> promotion --+--> d
//                   ^         |        ^       |
//                   +-- acc --+        +-- c --+
module mfma_stream #(
  parameter      Unit        = mfma_pkg::DefaultUnit,
  localparam int Block       = mfma_pkg::get(Unit, mfma_pkg::Block),
  localparam int AWidth      = mfma_pkg::width_of(Unit, mfma_pkg::AFormat),
  localparam int BWidth      = mfma_pkg::width_of(Unit, mfma_pkg::BFormat),
  localparam int OutWidth    = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat),
  localparam int RandomWidth = mfma_pkg::random_width(Unit),
  localparam int Rows        = mfma_pkg::rows_of(Unit),
  localparam int RowWidth    = mfma_pkg::row_width(Rows)
) (
  input  logic                     clk_i, rst_ni, valid_i, ready_i, last_i,
  output logic                     ready_o, valid_o,
  input  logic [Block*AWidth-1:0]  a_i,
  input  logic [Block*BWidth-1:0]  b_i,
  input  logic [OutWidth-1:0]      c_i,
  input  logic [7:0]               scale_a_i, scale_b_i,
  input  logic [2*RandomWidth-1:0] random_i,
  input  logic [RowWidth-1:0]      row_i,
  output logic [OutWidth-1:0]      d_o
);
  localparam logic [mfma_pkg::UnitWidth-1:0] Inner    = mfma_pkg::inner_of(Unit);
  localparam logic [mfma_pkg::UnitWidth-1:0] Promoter = mfma_pkg::promoter_of(Unit);

  localparam bit HasInner    = mfma_pkg::has_inner(Unit);
  localparam bit Fixed       = mfma_pkg::is_fixed(Unit);
  localparam int BlockStages = mfma_pkg::latency_of(Unit);
  localparam int Stages      = BlockStages + (HasInner ? mfma_pkg::PromotionStages : 0);
  localparam int Promote     = mfma_pkg::get(Unit, mfma_pkg::Promote);
  localparam int ScaleBlock  = mfma_pkg::get(Unit, mfma_pkg::ScaleBlock);

  function automatic logic between(input int number, input int low, input int high);
    between = mfma_pkg::get(Unit, number) >= low && mfma_pkg::get(Unit, number) <= high;
  endfunction

  function automatic logic is_none(input int number);
    is_none = mfma_pkg::get(Unit, number) == mfma_pkg::None;
  endfunction

  // mfma_datapath checks the rest of a unit that it runs. The fixed family does not pass there.
  localparam int OutFormat = mfma_pkg::get(Unit, mfma_pkg::OutFormat);
  localparam int AccFormat = mfma_pkg::get(Inner, mfma_pkg::OutFormat);

  localparam bit OutOk     = mfma_pkg::is_ieee(OutFormat, 40) ? AccFormat != mfma_pkg::F64
                             : OutFormat == mfma_pkg::F64 && AccFormat == mfma_pkg::F64 && !Fixed;
  localparam bit AccOk     = is_none(mfma_pkg::Acc)
                             || (mfma_pkg::get(Unit, mfma_pkg::Acc) > 0 && !Fixed);
  localparam bit PromoteOk = is_none(mfma_pkg::Promote) || (between(mfma_pkg::Promote, 1, 2 ** 20)
                                                         && Promote % mfma_pkg::max(Block, 1) == 0);
  localparam bit InputsOk  = mfma_pkg::is_input(mfma_pkg::get(Unit, mfma_pkg::AFormat))
                             && mfma_pkg::is_input(mfma_pkg::get(Unit, mfma_pkg::BFormat))
                             && between(mfma_pkg::Block, 1, 64);
  localparam bit ModesOk   = between(mfma_pkg::AlignRound, mfma_pkg::RoundRne, mfma_pkg::RoundRo)
                             && between(mfma_pkg::Flush, 0, 1) && between(mfma_pkg::Ieee, 0, 1)
                             && between(mfma_pkg::NanAllOnes, 0, 1)
                             && between(mfma_pkg::NanPositive, 0, 1);
  localparam bit SpanOk    = (is_none(mfma_pkg::AccMsb) || between(mfma_pkg::AccMsb, -640, 640))
                             && (is_none(mfma_pkg::AccLsb) || between(mfma_pkg::AccLsb, -640, 640))
                             && mfma_pkg::register_width(Unit) >= 2
                             && mfma_pkg::register_width(Unit) <= 600
                             && between(mfma_pkg::AccClamp, 0, 1);
  localparam bit CanScale  = Fixed ? !is_none(mfma_pkg::AccMsb) && !is_none(mfma_pkg::AccLsb)
                                   : between(mfma_pkg::Family, mfma_pkg::FamilyLate,
                                             mfma_pkg::FamilyFused);
  localparam bit ScaleOk   = is_none(mfma_pkg::ScaleBlock)
                             || (CanScale && between(mfma_pkg::ScaleBlock, 1, 2 ** 20)
                                 && ScaleBlock % mfma_pkg::max(Block, 1) == 0);

  // As in mfma_datapath, the name of a module that does not exist is the message.
  if (!between(mfma_pkg::RandomBits, 1, 32)) begin : g_illegal_random
    mfma_illegal_RandomBits u_stop ();
  end else if (!AccOk || (HasInner && !OutOk)) begin : g_illegal_acc
    mfma_illegal_Acc_or_OutFormat u_stop ();
  end else if (!PromoteOk || !between(mfma_pkg::PromoteRound, 0, mfma_pkg::RoundSr))
  begin : g_illegal_promote
    mfma_illegal_Promote_or_PromoteRound u_stop ();
  end else if (Fixed && !InputsOk) begin : g_illegal_inputs
    mfma_illegal_AFormat_BFormat_or_Block u_stop ();
  end else if (Fixed && !ModesOk) begin : g_illegal_modes
    mfma_illegal_AlignRound_Flush_Ieee_NanAllOnes_or_NanPositive u_stop ();
  end else if (Fixed && !SpanOk) begin : g_illegal_span
    mfma_illegal_AccMsb_AccLsb_or_AccClamp u_stop ();
  end else if (!ScaleOk) begin : g_illegal_scale
    mfma_illegal_ScaleBlock u_stop ();
  end else begin : g_unit
    // Place 0 describes the block on the inputs, and place s + 1 the block in stage s.
    logic                           advance, unused_tags;
    logic [Stages:0]                valid, first, starts, last;
    logic [(Stages+1)*RowWidth-1:0] row;

    mfma_row_control #(
      .HasInner(HasInner), .BlockStages(BlockStages), .Stages(Stages), .Rows(Rows),
      .RunBlocks(Promote > 0 ? Promote / mfma_pkg::max(Block, 1) : 0)
    ) u_control (
      .clk_i, .rst_ni, .valid_i, .ready_o, .last_i, .row_i, .valid_o, .ready_i,
      .advance_o(advance), .live_o(valid), .first_o(first), .starts_o(starts), .last_o(last),
      .row_o(row)
    );
    assign unused_tags = ^{valid, first, starts, last, row, random_i};

    // The inner accumulator, as the promotion takes it.
    localparam int AccWidth = mfma_pkg::width(AccFormat);
    localparam int AccFrac  = mfma_pkg::frac_bits(AccFormat);
    localparam int Width    = Fixed ? mfma_pkg::register_width(Unit) : 2 + AccFrac;
    localparam int MaxExp   = Fixed ? 1 : mfma_pkg::max_exp(AccFormat);
    localparam int Lsb      = Fixed ? mfma_pkg::register_lsb(Unit)
                                    : 1 - mfma_pkg::bias(AccFormat) - AccFrac;

`ifdef MFMA_TRACE
    localparam int BlockSlots = mfma_pkg::trace_slots_of(Unit);
    localparam int Promotion  = BlockSlots + (Fixed ? 0 : 1);
    logic [63:0] trace [HasInner ? Promotion + mfma_pkg::PromotionSlots : BlockSlots];
`endif

    if (!HasInner) begin : g_plain
      mfma_datapath #(.Unit(Unit)) u_block (
        .clk_i, .en_i(advance), .a_i, .b_i, .c_i, .scale_a_i, .scale_b_i,
        .random_i(random_i[0 +: RandomWidth]), .d_o
      );
`ifdef MFMA_TRACE
      for (genvar i = 0; i < BlockSlots; i++) begin : g_trace
        assign trace[i] = u_block.g_family.u_datapath.trace[i];
      end
`endif
    end else begin : g_inner
      logic [1:0]                  special;
      logic                        sign;
      logic [$clog2(MaxExp+1)-1:0] exp;
      logic [Width-1:0]            value;

      if (Fixed) begin : g_fixed
        mfma_dot_fixed #(.Unit(Unit)) u_fixed (
          .clk_i, .en_i(advance), .a_i, .b_i, .scale_a_i, .scale_b_i, .add_i(valid[BlockStages-1]),
          .clear_i(starts[BlockStages-1]), .special_o(special), .register_o(value)
        );
        assign sign = 1'b0;
        assign exp  = 1'b1;
`ifdef MFMA_TRACE
        for (genvar i = 0; i < BlockSlots; i++) begin : g_trace
          assign trace[i] = u_fixed.trace[i];
        end
`endif
      end else begin : g_float
        logic [AccWidth-1:0] held, acc;
        logic                unused_zero;

        mfma_row_store #(.Rows(Rows), .Width(AccWidth)) u_acc (
          .clk_i, .en_i(advance), .row_i(row[0 +: RowWidth]), .value_o(held),
          .result_valid_i(valid[BlockStages]),
          .result_row_i(row[BlockStages*RowWidth +: RowWidth]), .result_i(acc),
          .start_i(1'b0), .start_row_i({RowWidth{1'b0}}), .start_value_i({AccWidth{1'b0}})
        );
        mfma_datapath #(.Unit(Inner)) u_block (
          .clk_i, .en_i(advance), .a_i, .b_i, .c_i(starts[0] ? {AccWidth{1'b0}} : held),
          .scale_a_i, .scale_b_i, .random_i(random_i[0 +: RandomWidth]), .d_o(acc)
        );
        mfma_unpack #(.Unit(mfma_pkg::set(Inner, mfma_pkg::Flush, 0))) u_unpack (
          .bits_i(acc), .special_o(special), .zero_o(unused_zero),
          .sign_o(sign), .exp_o(exp), .sig_o(value[Width-2:0])
        );
        assign value[Width-1] = 1'b0;
`ifdef MFMA_TRACE
        for (genvar i = 0; i < BlockSlots; i++) begin : g_trace
          assign trace[i] = u_block.g_family.u_datapath.trace[i];
        end
        assign trace[BlockSlots] = 64'(acc);
`endif
      end

      // A row's c is stored as its first block enters the loop. By then, the row that had the same
      // number has read its own for the last time.
      localparam int Entry = BlockStages - Rows;
      logic [OutWidth-1:0] first_c, c;

      if (Entry > 0) begin : g_wait
        mfma_delay #(.Width(OutWidth), .Depth(Entry)) u_c_delay (
          .clk_i, .en_i(advance), .value_i(c_i), .value_o(first_c)
        );
      end else begin : g_at_once
        assign first_c = c_i;
      end

      mfma_row_store #(.Rows(Rows), .Width(OutWidth)) u_c (
        .clk_i, .en_i(advance), .row_i(row[BlockStages*RowWidth +: RowWidth]), .value_o(c),
        .result_valid_i(valid[Stages] && !last[Stages]),
        .result_row_i(row[Stages*RowWidth +: RowWidth]), .result_i(d_o),
        .start_i(valid[Entry] && first[Entry]), .start_row_i(row[Entry*RowWidth +: RowWidth]),
        .start_value_i(first_c)
      );

      logic [RandomWidth-1:0] random;
      if (mfma_pkg::drawn_bits(Promoter) > 0) begin : g_random
        mfma_delay #(.Width(RandomWidth), .Depth(Stages - 1)) u_delay (
          .clk_i, .en_i(advance), .value_i(random_i[RandomWidth +: RandomWidth]), .value_o(random)
        );
      end else begin : g_no_random
        assign random = '0;
      end

      mfma_promote #(.Unit(Promoter), .ValueWidth(Width), .ValueMaxExp(MaxExp), .Lsb(Lsb))
      u_promote (
        .clk_i, .en_i(advance), .special_i(special), .sign_i(sign), .exp_i(exp), .value_i(value),
        .c_i(c), .random_i(random), .d_o
      );
`ifdef MFMA_TRACE
      for (genvar i = 0; i < mfma_pkg::PromotionSlots; i++) begin : g_trace
        assign trace[Promotion+i] = u_promote.trace[i];
      end
`endif
    end
  end
endmodule
