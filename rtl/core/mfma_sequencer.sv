// Counts out a matrix instruction's slots, and follows each one down the pipeline to its write.
// A slot has age 0 on the clock after it is routed.
module mfma_sequencer #(
  localparam int RegBits   = mfma_core_pkg::RegBits,
  localparam int Depth     = mfma_core_pkg::Depth,
  localparam int WideEntry = mfma_core_pkg::WideEntry
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    busy_clk_i,  // ticks while busy_o is high
  input  logic                    issue_i,
  input  mfma_core_pkg::matrix_t  matrix_i,
  output logic                    busy_o,
  // Reading A and B.
  output logic [4:1]              fetch_o,     // bit n is set n clocks after the issue
  output mfma_core_pkg::matrix_t  fetched_o,
  // Routing.
  output logic                    route_o,
  output mfma_core_pkg::matrix_t  routed_o,
  output logic [2:0]              step_o,
  output logic [5:0]              part_o,
  // By age.
  output logic [Depth:0]          valid_o,
  output logic [4*Depth+3:0]      formats_o,
  output logic [Depth:0]          saturate_o, doubled_o,
  output logic [WideEntry:0]      chained_o,   // not a first step
  // The register file's ports.
  output logic [RegBits-1:0]      c_reg_o,     // of the next clock's c_read_o
  output logic                    c_half_o, c_whole_o,
  output mfma_core_pkg::c_read_t  c_read_o,
  output mfma_core_pkg::d_write_t d_write_o
);
  logic       running_q;
  logic [5:0] slot_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      fetch_o   <= '0;
      running_q <= 1'b0;
      valid_o   <= '0;
    end else begin
      fetch_o   <= {fetch_o[3:1], issue_i};
      running_q <= fetch_o[3] || (running_q && 7'(slot_q) != routed_o.cycles - 7'd1);
      valid_o   <= {valid_o[Depth-1:0], route_o};
    end
    if (issue_i) fetched_o <= matrix_i;
  end

  always_ff @(posedge busy_clk_i) begin
    if (fetch_o[3]) routed_o <= fetched_o;
    slot_q <= fetch_o[3] ? '0 : slot_q + 6'(running_q);
  end

  assign busy_o = fetch_o != '0 || running_q || valid_o != '0;

  // A slot's number is, from the top: the rest of its part, its step, and its place in the loop.
  logic               wide, doubled, last_step, half;
  logic [1:0]         log_loop;
  logic [2:0]         step_mask;
  logic [5:0]         lap;
  logic [RegBits-1:0] reg_offset;

  assign wide       = routed_o.format == mfma_instructions::F64;
  assign doubled    = routed_o.doubled;
  assign log_loop   = wide || doubled ? 2'($clog2(Depth / 2)) : 2'($clog2(Depth));
  assign lap        = slot_q >> log_loop;
  assign step_mask  = ~(3'b111 << routed_o.log_steps);
  assign step_o     = lap[2:0] & step_mask;
  assign last_step  = step_o == step_mask;
  assign part_o     = (lap >> routed_o.log_steps << log_loop) | (slot_q - (lap << log_loop));
  assign reg_offset = doubled ? RegBits'(part_o) : RegBits'(part_o[5:1]) << wide;
  assign half       = !doubled && part_o[0];

  // A D of fewer parts than the loop has places leaves slots empty.
  assign route_o = running_q && reg_offset < RegBits'(routed_o.regs_c);

  // The rest has no reset: it means nothing unless valid_o.
  always_ff @(posedge busy_clk_i) begin
    formats_o  <= {formats_o[4*Depth-1:0], routed_o.format};
    saturate_o <= {saturate_o[Depth-1:0], routed_o.saturate};
    doubled_o  <= {doubled_o[Depth-1:0], doubled};
    chained_o  <= {chained_o[WideEntry-1:0], step_o != '0};
  end

  // C is read at age 0, or for f64 and doubled forms at WideEntry. Their last slots are not first
  // steps, so they have left the port when the next instruction comes to it.
  mfma_core_pkg::c_read_t c_read, wide_read, next_read;
  logic                   wide_reads;

  assign c_read.wide      = wide;
  assign c_read.whole     = doubled;
  assign c_read.negate    = routed_o.negate_c;
  assign c_read.is_inline = routed_o.c_inline;
  assign c_read.source    = routed_o.c_source;
  assign c_read.first_reg = routed_o.c_reg + reg_offset;
  assign c_read.half      = half;

  mfma_delay #(.Width($bits(c_read)), .Depth(WideEntry)) u_wide_read (
    .clk_i(busy_clk_i), .en_i(1'b1), .value_i(c_read), .value_o(wide_read)
  );

  assign wide_reads = valid_o[WideEntry-1] && (wide_read.wide || wide_read.whole)
                      && !chained_o[WideEntry-1];
  assign next_read  = wide_reads ? wide_read : c_read;
  assign c_reg_o    = next_read.first_reg;
  assign c_half_o   = next_read.half;
  assign c_whole_o  = next_read.whole;

  always_ff @(posedge busy_clk_i) c_read_o <= next_read;

  // D is written at age Depth, after the last step.
  mfma_core_pkg::d_write_t d_write, old_write;

  assign d_write.valid     = last_step;
  assign d_write.wide      = wide;
  assign d_write.whole     = doubled;
  assign d_write.first_reg = routed_o.d_reg + reg_offset;
  assign d_write.half      = half;

  mfma_delay #(.Width($bits(d_write)), .Depth(Depth + 1)) u_write (
    .clk_i(busy_clk_i), .en_i(1'b1), .value_i(d_write), .value_o(old_write)
  );

  assign d_write_o.valid     = old_write.valid && valid_o[Depth];
  assign d_write_o.wide      = old_write.wide;
  assign d_write_o.whole     = old_write.whole;
  assign d_write_o.first_reg = old_write.first_reg;
  assign d_write_o.half      = old_write.half;
endmodule
