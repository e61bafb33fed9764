// The moves. One that issues on clock t reads on t + 1 and writes on t + 4, or on t + 12 if late.
module mfma_vector_unit #(
  parameter  int Arch     = 3,
  localparam int RegBits  = mfma_core_pkg::RegBits,
  localparam int RegWidth = mfma_core_pkg::RegWidth
) (
  input  logic                   clk_i, rst_ni,
  input  mfma_core_pkg::vector_t vector_i,
  input  logic                   issue_i,
  output logic                   busy_o,
  input  logic [RegWidth-1:0]    read_i,  // the source register, on the clock after the issue
  output logic                   write_o,
  output logic [RegBits-1:0]     write_reg_o,
  output logic [RegWidth-1:0]    write_data_o
);
  localparam int Lanes = mfma_core_pkg::Lanes;
  localparam int Pass  = mfma_core_pkg::Pass;

  // Bit n is set n clocks after an issue.
  logic [Pass:1]          age_q;
  mfma_core_pkg::vector_t vector_q;
  logic [RegWidth-1:0]    data_q;

  always_ff @(posedge clk_i) begin
    age_q <= rst_ni ? {age_q[Pass-1:1], issue_i} : '0;
    if (issue_i)  vector_q <= vector_i;
    if (age_q[1]) data_q   <= vector_q.from_reg ? read_i : {Lanes{vector_q.constant}};
  end

  logic [RegBits-1:0] d_reg;
  logic               late, unused_source;

  assign unused_source = ^vector_q.source_reg;
  assign d_reg         = vector_q.d_reg;
  assign late          = vector_q.late;

  if (mfma_architectures::acc_write_clock(Arch) == 3 * Pass) begin : g_late
    // A late write waits in two more registers, for a pass in each.
    logic [3*Pass:Pass+1] late_age_q;
    logic [RegBits-1:0]   second_reg_q, third_reg_q;
    logic [RegWidth-1:0]  second_data_q, third_data_q;

    always_ff @(posedge clk_i) begin
      late_age_q <= rst_ni ? {late_age_q[3*Pass-1:Pass+1], age_q[Pass] && late} : '0;
      if (late_age_q[2*Pass]) begin
        third_reg_q  <= second_reg_q;
        third_data_q <= second_data_q;
      end
      if (age_q[Pass]) begin
        second_reg_q  <= d_reg;
        second_data_q <= data_q;
      end
    end

    // A move that would meet a late write at the port goes a clock early.
    logic write_late, write_early;
    assign write_late  = late_age_q[3*Pass];
    assign write_early = age_q[Pass-1] && late_age_q[3*Pass-1];

    assign busy_o       = age_q != '0 || late_age_q != '0;
    assign write_o      = write_late || (!late && (write_early || age_q[Pass]));
    assign write_reg_o  = write_late ? third_reg_q : d_reg;
    assign write_data_o = write_late ? third_data_q : data_q;
  end else begin : g_prompt
    logic unused_late;
    assign unused_late  = late;
    assign busy_o       = age_q != '0;
    assign write_o      = age_q[Pass];
    assign write_reg_o  = d_reg;
    assign write_data_o = data_q;
  end
endmodule
