// Plays bus.memh on the core's AXI4-Lite port, with gaps and stalls, and checks every answer.
// A line is an action, an address and a word.
module mfma_core_tb;
  localparam int Steps    = `MFMA_STEPS;
  localparam int Patience = 1000;  // clocks for an access, and accesses for a run

  // Write; read and compare; read until equal; a write that must be refused; write the low byte.
  localparam logic [3:0] Write = 1, Expect = 2, Await = 3, Refuse = 4, WriteByte = 5;

  logic        clk_i = 0, rst_ni = 0;
  logic        s_axi_awvalid = 0, s_axi_wvalid = 0, s_axi_arvalid = 0, s_axi_bready, s_axi_rready;
  logic        s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid;
  logic [17:0] s_axi_awaddr, s_axi_araddr;
  logic [31:0] s_axi_wdata, s_axi_rdata;
  logic [3:0]  s_axi_wstrb;
  logic [1:0]  s_axi_bresp, s_axi_rresp;

  mfma_core_axi dut (.*);

  logic [55:0] steps [Steps];
  logic [3:0]  action;
  logic [19:0] address;
  logic [31:0] word;
  logic        sent = 0, data_due = 0, reads, answered, right;
  int          step = 0, clock = 0, waited = 0, tries = 0, passed = 0;

  initial begin
    for (int n = 0; n < Steps; n++) steps[n] = '0;
    $readmemh("bus.memh", steps);
    forever #1 clk_i = !clk_i;
  end

  assign {action, address, word} = steps[step];

  assign reads        = action == Expect || action == Await;
  assign s_axi_awaddr = address[17:0];
  assign s_axi_araddr = address[17:0];
  assign s_axi_wdata  = word;
  assign s_axi_wstrb  = action == WriteByte ? 4'b0001 : 4'b1111;
  assign s_axi_bready = clock % 7 != 0;
  assign s_axi_rready = clock % 11 != 0;
  assign answered     = (s_axi_bvalid && s_axi_bready) || (s_axi_rvalid && s_axi_rready);
  assign right        = reads ? {s_axi_rvalid, s_axi_rresp, s_axi_rdata} === {3'b100, word}
                              : {s_axi_bvalid, s_axi_bresp} === {1'b1, action == Refuse, 1'b0};

  task automatic finish(input int good);
    $display("%0d passed, %0d failed", good, Steps - good);
    if (good != Steps) $fatal(1);
    else $finish;
  endtask

  always @(posedge clk_i) begin
    clock  <= clock + 1;
    waited <= waited + 1;
    rst_ni <= clock >= 2;

    if (s_axi_awready) s_axi_awvalid <= 0;
    if (s_axi_wready)  s_axi_wvalid  <= 0;
    if (s_axi_arready) s_axi_arvalid <= 0;

    // Every third write's data comes a clock after its address.
    data_due <= 0;
    if (data_due) s_axi_wvalid <= 1;
    if (rst_ni && !sent) begin
      sent          <= 1;
      s_axi_arvalid <= reads;
      s_axi_awvalid <= !reads;
      s_axi_wvalid  <= !reads && step % 3 != 0;
      data_due      <= !reads && step % 3 == 0;
    end

    if (action == 0) begin
      $display("bus.memh is missing or short");
      finish(passed);
    end else if (waited > Patience || tries > Patience) begin
      $display("step %0d: no end to the wait at %h", step + 1, address);
      finish(passed);
    end else if (rst_ni && answered) begin
      sent   <= 0;
      waited <= 0;
      if (action == Await && !right) begin
        tries <= tries + 1;
      end else begin
        if (!right && step - passed < 10) begin
          if (reads) $display("step %0d: %h holds %h, not %h", step + 1, address, s_axi_rdata, word);
          else $display("step %0d: a write to %h got response %b", step + 1, address, s_axi_bresp);
        end
        tries  <= 0;
        passed <= passed + int'(right);
        if (step == Steps - 1) finish(passed + int'(right));
        else step <= step + 1;
      end
    end
  end
endmodule

// The dot units of a bank then share one copy of their code, which is an eighth as much to compile.
`ifdef VERILATOR
`verilator_config
no_inline -module "mfma_bank_unit"
public_flat_rd -module "mfma_bank_unit" -var "?_i"
public_flat_rd -module "mfma_bank_unit" -var "format_i"
public_flat_rd -module "mfma_bank_unit" -var "en_i"
`verilog
`endif
