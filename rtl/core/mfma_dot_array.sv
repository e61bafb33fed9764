// A bank of dot units for each format, and the delay line that they share. A bank's results join
// the line at the age at which they leave it, so all come out at age 8, in order.
module mfma_dot_array #(
  parameter  int Arch       = 3,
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
  localparam int Word    = mfma_core_pkg::Word;
  localparam int Formats = mfma_instructions::Formats;
  localparam int F64     = 32'(mfma_instructions::F64);

  logic unused_bits;  // by some architectures
  assign unused_bits = ^{valid_i, formats_i, saturate_i, wide_c_low_i};

  for (genvar f = 0; f < Formats; f++) begin : g_format
    localparam int ExitAge = mfma_core_pkg::exit_age(Arch, 4'(f));

    logic [HalfWidth-1:0] low, high;
    logic                 unused_words;
    assign unused_words = ^{low, high};

    if (mfma_instructions::has_format(Arch, 4'(f))) begin : g_bank
      logic [ExitAge-1:0] holds;
      for (genvar age = 0; age < ExitAge; age++) begin : g_age
        assign holds[age] = valid_i[age] && formats_i[4*age +: 4] == 4'(f);
      end

      mfma_dot_bank #(.Arch(Arch), .Format(4'(f))) u_bank (
        .clk_i, .en_i((route_i && route_format_i == 4'(f)) || holds != '0),
        .a_i, .b_i, .c_low_i(f == F64 ? wide_c_low_i : c_i), .c_high_i(wide_c_high_i),
        .d_low_o(low), .d_high_o(high)
      );
    end else begin : g_absent
      assign low  = '0;
      assign high = '0;
    end
  end

  // The line starts with the quickest bank.
  localparam int FirstAge = mfma_core_pkg::exit_age(Arch, mfma_instructions::I8);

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

      mfma_delay #(.Width(2 * Units), .Depth(age - 1)) u_c_top (
        .clk_i(busy_clk_i), .en_i(1'b1), .value_i(c_top), .value_o(old_c_top)
      );

      for (genvar u = 0; u < Units; u++) begin : g_unit
        assign c_top[2*u +: 2] = c_i[(u+1)*Word - 2 +: 2];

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
    for (genvar f = 0; f <= Formats; f++) begin : g_join
      logic [HalfWidth-1:0] chosen;

      if (f == 0) begin : g_start
        assign chosen = earlier;
      end else if (mfma_instructions::has_format(Arch, 4'(f - 1))
                   && mfma_core_pkg::exit_age(Arch, 4'(f - 1)) == age) begin : g_here
        assign chosen = formats_i[4*age +: 4] == 4'(f - 1) ? g_format[f-1].low : g_join[f-1].chosen;
      end else begin : g_elsewhere
        assign chosen = g_join[f-1].chosen;
      end
    end

    assign results = g_join[Formats].chosen;
  end

  assign d_low_o  = g_line[Depth].results;
  assign d_high_o = g_format[F64].high;
endmodule
