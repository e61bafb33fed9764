// Shifts a two's complement number left until the bit below its sign differs from the sign, unless
// that would take the biased exponent below 1: a subnormal stops short, and a zero has exp_o = 1.
// So sig_o lies in [-2, 2), and a negative power of two comes out as -2 rather than -1.
module mfma_normalise #(
  parameter int Width      = 38,     // without the sign
  parameter int MaxShift   = Width,  // no value but 0 needs more
  parameter int InExpWidth = 8,
  parameter int Offset     = 0,      // the bit below the sign has biased exponent exp_i + Offset
  parameter int ExpWidth   = 9,      // holds that exponent
  parameter int Keep       = 31      // fraction bits of sig_o, above its guard and sticky bits
) (
  input  logic [Width:0]        value_i,  // not the most negative one
  input  logic [InExpWidth-1:0] exp_i,    // at least 1, unless the value is 0
  output logic [ExpWidth-1:0]   exp_o,
  output logic [Keep+3:0]       sig_o
);
  // A value that starts below the smallest exponent must move right. More sign bits turn that
  // into a shorter move left, and Keep + 2 of them already leave nothing but a sticky bit.
  localparam int Pad      = mfma_pkg::min(mfma_pkg::max(-Offset, 0), Keep + 2);
  localparam int PadWidth = Pad + Width;
  localparam int Levels   = $clog2(Pad + MaxShift + 1);

  // The room is how far the padded value can move left before its exponent reaches 1.
  localparam int RoomOffset = Offset + Pad - 1;
  localparam int RoomWidth  = mfma_pkg::max($clog2(2 ** InExpWidth + mfma_pkg::max(RoomOffset, 0)),
                                            Levels);

  logic [RoomWidth-1:0] room;
  if (RoomOffset >= -1) begin : g_room
    assign room = RoomWidth'(exp_i) + RoomWidth'(RoomOffset);
  end else begin : g_clamped_room
    assign room = 32'(exp_i) < -RoomOffset ? '0 : RoomWidth'(exp_i) + RoomWidth'(RoomOffset);
  end

  logic                sign;
  logic [PadWidth-1:0] padded;
  assign sign   = value_i[Width];
  assign padded = PadWidth'($signed(value_i));

  // Bit i of g_span[b].differs says whether any of the 2^b bits from i down differs from the sign.
  // Only the top Reach bits can move out, and few of these flags are used: they form one OR tree.
  localparam int Reach = 2 ** Levels;
  for (genvar b = 0; b < Levels; b++) begin : g_span
    logic [Reach-1:0] differs;
    if (b == 0) begin : g_bits
      assign differs = Reach'({padded, Reach'(0)} >> PadWidth) ^ {Reach{sign}};
    end else begin : g_pairs
      assign differs = g_span[b-1].differs | g_span[b-1].differs << 2 ** (b - 1);
    end
  end

  // The bits that matter while the value may still move by less than `step`. Whatever lies below
  // them can only end in the sticky bit, so the shifter narrows as it goes.
  function automatic int live_bits(input int step);
    live_bits = mfma_pkg::min(PadWidth, Keep + 2 + step);
  endfunction

  // A binary search: each level moves by half as much as the last, and gives one bit of the count.
  logic [Levels-1:0] count;
  for (genvar n = 0; n < Levels; n++) begin : g_level
    localparam int Bit     = Levels - 1 - n;
    localparam int Step    = 2 ** Bit;
    localparam int InWidth = n == 0 ? PadWidth : live_bits(2 * Step);

    logic [InWidth-1:0] value;
    logic               tight;  // the count's higher bits equal the room's
    if (n == 0) begin : g_first
      assign value = padded;
      assign tight = (room >> Levels) == '0;
    end else begin : g_next
      assign value = g_level[n-1].moved;
      assign tight = g_level[n-1].tight && g_level[n-1].move == room[Bit+1];
    end

    // A level does not wait to test the moved value. Its answers are ready for every place that
    // the search can reach, and each earlier level's move picks one half of them.
    for (genvar k = 0; k <= n; k++) begin : g_pick
      localparam int Places = Reach >> k;
      logic [Places-1:0] differs;
      if (k == 0) begin : g_all
        assign differs = g_span[Bit].differs;
      end else begin : g_half
        assign differs = g_level[k-1].move ? g_pick[k-1].differs[0 +: Places]
                                           : g_pick[k-1].differs[Places +: Places];
      end
    end

    logic                       blocked, move;
    logic [live_bits(Step)-1:0] moved;
    assign blocked    = 1'(g_pick[n].differs >> (2 * Step - 1));
    assign move       = !blocked && (!tight || room[Bit]);
    assign count[Bit] = move;

    mfma_sticky #(.InWidth(InWidth), .OutWidth(live_bits(Step))) u_narrow (
      .value_i(value << (Levels'(move) << Bit)), .value_o(moved)
    );
  end

  assign exp_o = value_i == '0 ? ExpWidth'(1) : ExpWidth'(32'(room) + 1 - 32'(count));
  assign sig_o = {sign, (Keep + 3)'(g_level[Levels-1].moved) << (Keep + 3 - live_bits(1))};
endmodule
