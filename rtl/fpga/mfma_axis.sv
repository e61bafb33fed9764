`ifndef MFMA_A_WIDTH  // an export defines these for its unit
`define MFMA_A_WIDTH   128
`define MFMA_B_WIDTH   128
`define MFMA_OUT_WIDTH 32
`endif

// mfma_dot, or any module with its name and ports, as an AXI4-Stream block: one beat in for each
// block, one beat out for each result. TDATA is {c, b, a}, each filled up to whole bytes, and TLAST
// comes out with its block's result. No output depends on TREADY within the clock.
module mfma_axis #(
  parameter  int AWidth   = `MFMA_A_WIDTH,  // of the whole port
  parameter  int BWidth   = `MFMA_B_WIDTH,
  parameter  int OutWidth = `MFMA_OUT_WIDTH,
  parameter  int Depth    = 32,   // most blocks in flight: a power of two; full rate above latency
  localparam int BStart   = (AWidth + 7) / 8 * 8,
  localparam int CStart   = BStart + (BWidth + 7) / 8 * 8,
  localparam int DWidth   = (OutWidth + 7) / 8 * 8
) (
  input  logic                     aclk,
  input  logic                     aresetn,  // synchronous
  input  logic                     s_axis_tvalid,
  output logic                     s_axis_tready,
  // verilator lint_off UNUSEDSIGNAL
  input  logic [CStart+DWidth-1:0] s_axis_tdata,  // the filling is ignored
  // verilator lint_on UNUSEDSIGNAL
  input  logic                     s_axis_tlast,
  output logic                     m_axis_tvalid,
  input  logic                     m_axis_tready,
  output logic [DWidth-1:0]        m_axis_tdata,
  output logic                     m_axis_tlast
);
  localparam int SlotWidth = $clog2(Depth);

  logic                room, ready, valid, spare_valid_q;
  logic [OutWidth-1:0] d, spare_q;

  mfma_dot u_dot (
    .clk_i  (aclk),
    .rst_ni (aresetn),
    .valid_i(s_axis_tvalid && room),
    .ready_o(ready),
    .a_i    (s_axis_tdata[0 +: AWidth]),
    .b_i    (s_axis_tdata[BStart +: BWidth]),
    .c_i    (s_axis_tdata[CStart +: OutWidth]),
    .valid_o(valid),
    .ready_i(!spare_valid_q),
    .d_o    (d)
  );

  // The unit sees a stall one clock late, so a spare register catches the result that it let go.
  logic [OutWidth-1:0] result;

  assign result        = spare_valid_q ? spare_q : d;
  assign m_axis_tvalid = aresetn && (valid || spare_valid_q);
  assign m_axis_tdata  = DWidth'(result);

  always_ff @(posedge aclk) begin
    spare_valid_q <= m_axis_tvalid && !m_axis_tready;
    spare_q       <= result;
  end

  // TLAST waits in a ring, so the unit's latency need not be known.
  logic [Depth-1:0]   last_q;
  logic [SlotWidth:0] entered_q, left_q;

  assign room          = entered_q != {!left_q[SlotWidth], left_q[SlotWidth-1:0]};
  assign s_axis_tready = ready && room;
  assign m_axis_tlast  = last_q[left_q[SlotWidth-1:0]];

  always_ff @(posedge aclk) begin
    if (s_axis_tvalid && s_axis_tready) begin
      last_q[entered_q[SlotWidth-1:0]] <= s_axis_tlast;
      entered_q                        <= entered_q + 1'b1;
    end
    if (m_axis_tvalid && m_axis_tready) left_q <= left_q + 1'b1;
    if (!aresetn) begin
      entered_q <= '0;
      left_q    <= '0;
    end
  end
endmodule
