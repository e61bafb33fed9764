// The banks of dot units, and two delay lines that they share. Each bank takes c from the first
// when it needs it. Its results join the second as they leave, so all come out at age 8, in order.
// Doubled forms use a second mfma_dot_bank for the upper lanes, whose c and d are the high words.
module mfma_dot_array #(
  parameter  int Arch       = 3,
  parameter  int Formats    = -1,
  parameter  bit GateClocks = 1,
  localparam int Depth      = mfma_core_pkg::Depth,
  localparam int Units      = mfma_core_pkg::Units,
  localparam int Rows       = mfma_core_pkg::Rows,
  localparam int HalfWidth  = mfma_core_pkg::HalfWidth,
  localparam int Halves     = mfma_core_pkg::halves(Arch),
  localparam int AWidth     = Rows * mfma_architectures::block_width(Arch),
  localparam int BWidth     = Units * mfma_architectures::block_width(Arch)
) (
  input  logic                     clk_i,
  input  logic                     busy_clk_i,
  // The slot that is being routed.
  input  logic                     route_i, route_doubled_i,
  input  logic [3:0]               route_format_i,
  input  logic [Halves*AWidth-1:0] a_i,
  input  logic [Halves*BWidth-1:0] b_i,
  // The slots before it, by age.
  input  logic [Depth:0]           valid_i, doubled_i, saturate_i,
  input  logic [4*Depth+3:0]       formats_i,
  input  logic [HalfWidth-1:0]     c_i,                          // at age 0
  input  logic [HalfWidth-1:0]     wide_c_low_i, wide_c_high_i,  // f64's or doubled, at age 4
  output logic [HalfWidth-1:0]     d_low_o, d_high_o             // at age 8
);
  localparam int Word     = mfma_core_pkg::Word;
  localparam int Banks    = mfma_pkg::max(mfma_architectures::banks(Arch), 1);  // 0: a wrong Arch
  localparam int WideBank = mfma_pkg::max(mfma_instructions::bank(Arch, mfma_instructions::F64), 0);

  function automatic int last_c_age(input int banks);
    last_c_age = 0;
    for (int n = 0; n < banks; n++) begin
      last_c_age = mfma_pkg::max(last_c_age,
                                 mfma_bank_pkg::c_delay(Arch, mfma_bank_pkg::members(Arch, n, -1)));
    end
  endfunction

  localparam int WideEntry = mfma_core_pkg::WideEntry;
  localparam int LastCAge  = Halves > 1 ? WideEntry : last_c_age(Banks);
  localparam int LineWidth = Halves * HalfWidth;

  logic unused_bits;  // by some architectures, or some sets of formats
  assign unused_bits = ^{route_doubled_i, valid_i, doubled_i, formats_i, saturate_i, wide_c_low_i,
                         g_c[LastCAge].c};

  for (genvar age = 0; age <= LastCAge; age++) begin : g_c
    logic [HalfWidth-1:0] c;
    if (age == 0) begin : g_first
      assign c = c_i;
    end else if (age < WideEntry) begin : g_next
      always_ff @(posedge busy_clk_i) c <= g_c[age-1].c;
    end else begin : g_doubled
      logic [HalfWidth-1:0] c_q;
      always_ff @(posedge busy_clk_i) c_q <= g_c[age-1].c;
      assign c = doubled_i[age] ? wide_c_low_i : c_q;
    end
  end

  for (genvar n = 0; n < Banks; n++) begin : g_bank
    localparam int Members = mfma_bank_pkg::members(Arch, n, Formats);

    logic [LineWidth-1:0] results;
    logic                 unused_results;
    assign unused_results = ^results;

    for (genvar h = 0; h < Halves; h++) begin : g_half
      logic [HalfWidth-1:0] low, high;
      logic                 unused_high;

      assign unused_high                       = ^high;
      assign results[h*HalfWidth +: HalfWidth] = low;

      if (Members != 0 && (h == 0 || mfma_bank_pkg::doubles(Arch, Members))) begin : g_present
        localparam bit Wide    = Members[5'(mfma_instructions::F64)];
        localparam int ExitAge = mfma_bank_pkg::exit_age(Arch, Members);
        localparam int CAge    = Wide ? 0 : mfma_bank_pkg::entry_age(Arch, Members)
                                            + mfma_bank_pkg::c_delay(Arch, Members);

        logic               routes;
        logic [ExitAge-1:0] holds;

        assign routes = route_i && Members[5'(route_format_i)] && (h == 0 || route_doubled_i);
        for (genvar age = 0; age < ExitAge; age++) begin : g_age
          assign holds[age] = valid_i[age] && Members[5'(formats_i[4*age +: 4])]
                              && (h == 0 || doubled_i[age]);
        end

        mfma_dot_bank #(.Arch(Arch), .Bank(n), .Formats(Formats), .GateClocks(GateClocks)) u_bank (
          .clk_i, .en_i(routes || holds != '0), .format_i(route_format_i),
          .a_i(a_i[h*AWidth +: AWidth]), .b_i(b_i[h*BWidth +: BWidth]),
          .c_low_i(h > 0 ? wide_c_high_i : Wide ? wide_c_low_i : g_c[CAge].c),
          .c_high_i(wide_c_high_i), .d_low_o(low), .d_high_o(high)
        );
      end else begin : g_absent
        assign low  = '0;
        assign high = '0;
      end
    end
  end

  // The results' line starts with the quickest bank. Saturation has the last clock to itself,
  // unless doubled forms need that one for their rounding.
  localparam int FirstAge    = mfma_pkg::min(
      mfma_bank_pkg::exit_age(Arch, 1 << mfma_instructions::I8),
      mfma_bank_pkg::exit_age(Arch, 1 << mfma_instructions::F32));
  localparam int SaturateAge = Halves > 1 ? Depth : Depth - 1;

  for (genvar age = FirstAge; age <= Depth; age++) begin : g_line
    logic [LineWidth-1:0] earlier, results;

    if (age == FirstAge) begin : g_first
      assign earlier = '0;
    end else begin : g_next
      always_ff @(posedge busy_clk_i) earlier <= g_line[age-1].results;
    end

    // A chain of multiplexers, one for each bank that ends here.
    for (genvar n = 0; n <= Banks; n++) begin : g_join
      localparam int Members = n == 0 ? 0 : mfma_bank_pkg::members(Arch, n - 1, Formats);

      logic [LineWidth-1:0] chosen;

      if (n == 0) begin : g_start
        assign chosen = earlier;
      end else if (Members != 0 && mfma_bank_pkg::exit_age(Arch, Members) == age) begin : g_here
        assign chosen = Members[5'(formats_i[4*age +: 4])] ? g_bank[n-1].results
                                                           : g_join[n-1].chosen;
      end else begin : g_elsewhere
        assign chosen = g_join[n-1].chosen;
      end
    end

    if (age == SaturateAge && mfma_architectures::has_fp16_ovfl(Arch) != 0) begin : g_saturate
      logic [2*Halves*Units-1:0] c_top, old_c_top;
      logic [LineWidth-1:0]      c, saturated;
      logic                      unused_c;

      assign c        = LineWidth'({wide_c_high_i, g_c[LastCAge].c});
      assign unused_c = ^c;

      mfma_delay #(.Width(2 * Halves * Units), .Depth(age - LastCAge)) u_c_top (
        .clk_i(busy_clk_i), .en_i(1'b1), .value_i(c_top), .value_o(old_c_top)
      );

      for (genvar u = 0; u < Halves * Units; u++) begin : g_unit
        assign c_top[2*u +: 2] = c[(u+1)*Word - 2 +: 2];

        mfma_saturate u_saturate (
          .integer_i(formats_i[4*age +: 4] == mfma_instructions::I8),
          .c_top_i(old_c_top[2*u +: 2]), .d_i(g_join[Banks].chosen[u*Word +: Word]),
          .d_o(saturated[u*Word +: Word])
        );
      end

      assign results = saturate_i[age] ? saturated : g_join[Banks].chosen;
    end else begin : g_plain
      assign results = g_join[Banks].chosen;
    end
  end

  assign d_low_o  = g_line[Depth].results[HalfWidth-1:0];
  assign d_high_o = Halves > 1 && doubled_i[Depth] ? g_line[Depth].results[LineWidth-1 -: HalfWidth]
                                                   : g_bank[WideBank].g_half[0].high;
endmodule
