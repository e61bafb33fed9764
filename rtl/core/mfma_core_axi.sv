// A matrix core with a program memory, behind a 32-bit AXI4-Lite port. docs/export.md has the
// address map. One access is served at a time, in four clocks.
module mfma_core_axi #(
  parameter int Arch       = 3,
  parameter int Formats    = -1,  // as in mfma_core
  parameter int GateClocks = 0
) (
  input  logic        clk_i,
  input  logic        rst_ni,  // synchronous
  input  logic        s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
  output logic        s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid,
  input  logic [17:0] s_axi_awaddr, s_axi_araddr,
  input  logic [31:0] s_axi_wdata,
  input  logic [3:0]  s_axi_wstrb,
  output logic [31:0] s_axi_rdata,
  output logic [1:0]  s_axi_bresp, s_axi_rresp
);
  localparam int RegWidth = mfma_core_pkg::RegWidth;
  localparam int PcBits   = 10;

  localparam logic [17:0] Control = 18'h0, Clocks = 18'h4, Issued = 18'h8, Program = 18'h2000;
  localparam logic [1:0]  Okay = 2'b00, SlaveError = 2'b10;

  // An access is taken, gives the memories its address, acts on their data, and is answered.
  logic        take_write, take_read, free, address_q, act_q, writes_q;
  logic [17:0] at_q;
  logic [31:0] data_q;
  logic [3:0]  strobes_q;

  // Reads and writes take turns when both wait.
  assign free          = rst_ni && !(address_q || act_q || s_axi_bvalid || s_axi_rvalid);
  assign take_write    = free && s_axi_awvalid && s_axi_wvalid && !(s_axi_arvalid && writes_q);
  assign take_read     = free && s_axi_arvalid && !take_write;
  assign s_axi_awready = take_write;
  assign s_axi_wready  = take_write;
  assign s_axi_arready = take_read;

  logic running_q, feeding_q, illegal_q, fp16_ovfl_q;
  logic at_register, at_program, at_status, allowed, write;

  assign at_register = at_q[17];
  assign at_program  = at_q[17:PcBits+3] == Program[17:PcBits+3];
  assign at_status   = at_q == Control || at_q == Clocks || at_q == Issued;
  assign allowed     = (at_status && !writes_q)
                       || (!running_q && (at_register || at_program || at_q == Control));
  assign write       = rst_ni && act_q && writes_q && allowed;

  logic [PcBits:0]     pc_q, pc_d;  // the top bit is set past the end of the memory
  logic [63:0]         word;
  logic [31:0]         clocks_q;
  logic [RegWidth-1:0] lanes, new_lanes;
  logic [31:0]         value, merged;

  assign value = at_register     ? lanes[32*at_q[7:2] +: 32]
               : at_program      ? word[32*at_q[2] +: 32]
               : at_q == Control ? {29'b0, illegal_q, fp16_ovfl_q, running_q}
               : at_q == Clocks  ? clocks_q : 32'(pc_q);

  // The memories are wider than the bus, so a write puts back the bytes that it does not change.
  for (genvar n = 0; n < 4; n++) begin : g_byte
    assign merged[8*n +: 8] = strobes_q[n] ? data_q[8*n +: 8] : value[8*n +: 8];
  end

  always_comb begin
    for (int lane = 0; lane < mfma_core_pkg::Lanes; lane++)
      new_lanes[32*lane +: 32] = at_q[7:2] == 6'(lane) ? merged : lanes[32*lane +: 32];
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {address_q, act_q, writes_q, s_axi_bvalid, s_axi_rvalid} <= '0;
    end else begin
      address_q    <= take_write || take_read;
      act_q        <= address_q;
      s_axi_bvalid <= (act_q && writes_q) || (s_axi_bvalid && !s_axi_bready);
      s_axi_rvalid <= (act_q && !writes_q) || (s_axi_rvalid && !s_axi_rready);
      if (take_write || take_read) writes_q <= take_write;
    end
    if (take_write || take_read) at_q <= (take_write ? s_axi_awaddr : s_axi_araddr) & ~18'd3;
    if (take_write) {data_q, strobes_q} <= {s_axi_wdata, s_axi_wstrb};
    if (act_q) {s_axi_rdata, s_axi_bresp} <= allowed ? {value, Okay} : {32'b0, SlaveError};
  end

  assign s_axi_rresp = s_axi_bresp;

  // A run feeds the core until s_endpgm, an illegal word or the end of the memory, and is over when
  // the core is idle.
  logic start, valid, ready, illegal, idle, issue, last;

  assign start = write && at_q == Control && merged[0];
  assign valid = feeding_q && !illegal;
  assign issue = valid && ready;
  assign pc_d  = start ? '0 : pc_q + (PcBits + 1)'(issue);
  assign last  = issue && (word[31:16] == 16'hbf81 || pc_d[PcBits]);

  mfma_ram #(.Width(64), .AtBits(PcBits)) u_program (
    .clk_i, .write_i(write && at_program), .write_at_i(at_q[3 +: PcBits]),
    .write_data_i(at_q[2] ? {merged, word[31:0]} : {word[63:32], merged}),
    .read_at_i(start || feeding_q ? pc_d[PcBits-1:0] : at_q[3 +: PcBits]), .read_data_o(word)
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {running_q, feeding_q, illegal_q, fp16_ovfl_q, pc_q, clocks_q} <= '0;
    end else begin
      feeding_q <= start || (valid && !last);
      running_q <= start || feeding_q || !idle;
      illegal_q <= !start && (illegal_q || (feeding_q && illegal));
      pc_q      <= pc_d;
      clocks_q  <= start ? '0 : clocks_q + 32'(feeding_q || !idle);
      if (write && at_q == Control) fp16_ovfl_q <= merged[1];
    end
  end

  // The reset at a start drops a prefix that the last run may have ended on.
  mfma_core #(.Arch(Arch), .Formats(Formats), .GateClocks(GateClocks), .HostClocks(1)) u_core (
    .clk_i, .rst_ni(rst_ni && !start), .valid_i(valid), .ready_o(ready), .word_i(word),
    .fp16_ovfl_i(fp16_ovfl_q), .illegal_o(illegal), .idle_o(idle),
    .host_reg_i(at_q[16:8]), .host_rdata_o(lanes),
    .host_write_i(write && at_register), .host_wdata_i(new_lanes)
  );
endmodule
