// The banks of dot units, and two delay lines that they share. Each bank takes c from the first
// when it needs it. Its results join the second as they leave, so all come out at age 8, in order.
module mfma_dot_array #(
  parameter  int Arch       = 3,
  parameter  int Formats    = -1,
  parameter  bit GateClocks = 1,
  localparam int Depth      = mfma_core_pkg::Depth,
  localparam int Units      = mfma_core_pkg::Units,
  localparam int Rows       = mfma_core_pkg::Rows,
  localparam int HalfWidth  = mfma_core_pkg::HalfWidth,
  localparam int BlockWidth = mfma_architectures::block_width(Arch)
) (
  input  logic                        clk_i,
  input  logic                        busy_clk_i,
  // The slot that is being routed.
  input  logic                        route_i,
  input  logic [3:0]                  route_format_i,
  input  logic [Rows*BlockWidth-1:0]  a_i,
  input  logic [Units*BlockWidth-1:0] b_i,
  // The slots before it, by age.
  input  logic [Depth:0]              valid_i,
  input  logic [4*Depth+3:0]          formats_i,
  input  logic [Depth:0]              saturate_i,
  input  logic [HalfWidth-1:0]        c_i,                          // at age 0
  input  logic [HalfWidth-1:0]        wide_c_low_i, wide_c_high_i,  // f64's, at age 4
  output logic [HalfWidth-1:0]        d_low_o, d_high_o             // at age 8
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

  localparam int LastCAge = last_c_age(Banks);

  logic unused_bits;  // by some architectures, or some sets of formats
  assign unused_bits = ^{valid_i, formats_i, saturate_i, wide_c_low_i, g_c[LastCAge].c};

  for (genvar age = 0; age <= LastCAge; age++) begin : g_c
    logic [HalfWidth-1:0] c;
    if (age == 0) begin : g_first
      assign c = c_i;
    end else begin : g_next
      always_ff @(posedge busy_clk_i) c <= g_c[age-1].c;
    end
  end

  for (genvar n = 0; n < Banks; n++) begin : g_bank
    localparam int Members = mfma_bank_pkg::members(Arch, n, Formats);

    logic [HalfWidth-1:0] low, high;
    logic                 unused_words;
    assign unused_words = ^{low, high};

    if (Members != 0) begin : g_present
      localparam int EntryAge = mfma_bank_pkg::entry_age(Members);
      localparam int CDelay   = mfma_bank_pkg::c_delay(Arch, Members);
      localparam int ExitAge  = mfma_bank_pkg::exit_age(Arch, Members);

      logic [ExitAge-1:0] holds;
      for (genvar age = 0; age < ExitAge; age++) begin : g_age
        assign holds[age] = valid_i[age] && Members[5'(formats_i[4*age +: 4])];
      end

      mfma_dot_bank #(.Arch(Arch), .Bank(n), .Formats(Formats), .GateClocks(GateClocks)) u_bank (
        .clk_i, .en_i((route_i && Members[5'(route_format_i)]) || holds != '0),
        .a_i, .b_i, .format_i(route_format_i),
        .c_low_i(EntryAge > 0 ? wide_c_low_i : g_c[CDelay].c), .c_high_i(wide_c_high_i),
        .d_low_o(low), .d_high_o(high)
      );
    end else begin : g_absent
      assign low  = '0;
      assign high = '0;
    end
  end

  // The results' line starts with the quickest bank.
  localparam int FirstAge = mfma_bank_pkg::exit_age(Arch, 1 << mfma_instructions::I8);

  for (genvar age = FirstAge; age <= Depth; age++) begin : g_line
    logic [HalfWidth-1:0] earlier, results;

    if (age == FirstAge) begin : g_first
      assign earlier = '0;
    end else if (age < Depth || mfma_architectures::has_fp16_ovfl(Arch) == 0) begin : g_plain
      always_ff @(posedge busy_clk_i) earlier <= g_line[age-1].results;
    end else begin : g_saturate
      // Every format that saturates has joined by now, with a clock to spare.
      logic [2*Units-1:0]   c_top, old_c_top;
      logic [HalfWidth-1:0] saturated;

      mfma_delay #(.Width(2 * Units), .Depth(age - 1 - LastCAge)) u_c_top (
        .clk_i(busy_clk_i), .en_i(1'b1), .value_i(c_top), .value_o(old_c_top)
      );

      for (genvar u = 0; u < Units; u++) begin : g_unit
        assign c_top[2*u +: 2] = g_c[LastCAge].c[(u+1)*Word - 2 +: 2];

        mfma_saturate u_saturate (
          .integer_i(formats_i[4*(age-1) +: 4] == mfma_instructions::I8),
          .c_top_i(old_c_top[2*u +: 2]), .d_i(g_line[age-1].results[u*Word +: Word]),
          .d_o(saturated[u*Word +: Word])
        );
      end

      always_ff @(posedge busy_clk_i) begin
        earlier <= saturate_i[age-1] ? saturated : g_line[age-1].results;
      end
    end

    // A chain of multiplexers, one for each bank that ends here.
    for (genvar n = 0; n <= Banks; n++) begin : g_join
      localparam int Members = n == 0 ? 0 : mfma_bank_pkg::members(Arch, n - 1, Formats);

      logic [HalfWidth-1:0] chosen;

      if (n == 0) begin : g_start
        assign chosen = earlier;
      end else if (Members != 0 && mfma_bank_pkg::exit_age(Arch, Members) == age) begin : g_here
        assign chosen = Members[5'(formats_i[4*age +: 4])] ? g_bank[n-1].low : g_join[n-1].chosen;
      end else begin : g_elsewhere
        assign chosen = g_join[n-1].chosen;
      end
    end

    assign results = g_join[Banks].chosen;
  end

  assign d_low_o  = g_line[Depth].results;
  assign d_high_o = g_bank[WideBank].high;
endmodule
