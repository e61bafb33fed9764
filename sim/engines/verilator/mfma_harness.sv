// What Verilator builds: mfma_dot, or with MFMA_UNIT mfma_unit, with one 64-bit word for each
// number, so that C needs no packing. The macros MFMA_* give the unit; MFMA_WAVES adds what a
// waveform shows.
module mfma_harness #(
  localparam int Block   = `MFMA_Block,
`ifdef MFMA_UNIT
  localparam bit Inner   = `MFMA_Acc > 0 || `MFMA_Promote > 0
                           || `MFMA_Family == mfma_pkg::FamilyFixed,
  localparam int Latency = mfma_pkg::stages(`MFMA_Family, Block, `MFMA_Groups, Inner),
  localparam int Slots   = mfma_pkg::slots(`MFMA_Family, Block, `MFMA_Groups, Inner)
`else
  localparam int Latency = mfma_pkg::latency(`MFMA_Family, Block, `MFMA_Groups),
  localparam int Slots   = mfma_pkg::trace_slots(`MFMA_Family, Block, `MFMA_Groups)
`endif
) (
  input  logic        clk_i, rst_ni, valid_i, ready_i,
  input  logic [63:0] a_i [Block],
  input  logic [63:0] b_i [Block],
  input  logic [63:0] c_i,
  input  logic        last_i,
  input  logic [7:0]  row_i, scale_a_i, scale_b_i,
  input  logic [63:0] random_i,
  output logic        ready_o, valid_o,
  output logic [63:0] d_o,
`ifdef MFMA_WAVES
  input  logic        model_valid_i,
  input  logic [63:0] model_d_i,
  input  logic [63:0] model_trace_i [Slots],
`endif
  output logic [31:0] latency_o,
  output logic [31:0] trace_valid_o,
  output logic [63:0] trace_o [Slots]
);
  localparam int AWidth   = mfma_pkg::width(`MFMA_AFormat);
  localparam int BWidth   = mfma_pkg::width(`MFMA_BFormat);
  localparam int OutWidth = mfma_pkg::width(`MFMA_OutFormat);

  logic [Block*AWidth-1:0] a;
  logic [Block*BWidth-1:0] b;
  logic [OutWidth-1:0]     d;
  logic [Latency-1:0]      stage_valid;
  logic                    unused_high_bits;

  always_comb begin
    for (int k = 0; k < Block; k++) begin
      a[k*AWidth +: AWidth] = a_i[k][AWidth-1:0];
      b[k*BWidth +: BWidth] = b_i[k][BWidth-1:0];
    end
  end

`ifdef MFMA_UNIT
  localparam int Rows = mfma_pkg::rows(`MFMA_Family, Block, `MFMA_Groups, Inner);

  mfma_unit #(`MFMA_PARAMETERS) dot (
    .last_i, .row_i(row_i[mfma_pkg::row_width(Rows)-1:0]),
    .random_i(random_i[2*`MFMA_RandomBits-1:0]), .scale_a_i, .scale_b_i,
`else
  mfma_dot #(`MFMA_PARAMETERS) dot (
`endif
    .clk_i, .rst_ni, .valid_i, .ready_o, .a_i(a), .b_i(b), .c_i(c_i[OutWidth-1:0]),
    .valid_o, .ready_i, .d_o(d), .trace_valid_o(stage_valid), .trace_o
  );

  assign d_o              = 64'(d);
  assign latency_o        = Latency;
  assign trace_valid_o    = 32'(stage_valid);
  assign unused_high_bits = ^{c_i, last_i, row_i, random_i, scale_a_i, scale_b_i};

`ifdef MFMA_WAVES
  mfma_dot_view #(
    .AFormat(`MFMA_AFormat), .BFormat(`MFMA_BFormat), .OutFormat(`MFMA_OutFormat),
    .Block(Block), .Latency(Latency), .Slots(Slots)
  ) view (
    .a_i, .b_i, .c_i, .stage_valid_i(stage_valid), .rtl_valid_i(valid_o), .rtl_d_i(d_o),
    .rtl_trace_i(trace_o), .model_valid_i, .model_d_i, .model_trace_i
  );
`endif
endmodule
