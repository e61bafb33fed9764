`ifndef MFMA_BLOCK  // an export defines these for its unit
`define MFMA_A_FORMAT   'h000050a
`define MFMA_B_FORMAT   'h000050a
`define MFMA_OUT_FORMAT 'h0000817
`define MFMA_BLOCK      8
`endif

// mfma_dot behind a UART; mfmasim's docs/board.md gives the protocol. Requests wait in a queue and
// are served one at a time. A damaged one gets no reply.
module mfma_uart #(
  // The identity, which must fit mfma_axis's widths. A format is 'hKPPEEFF, as in mfma_pkg.
  parameter int AFormat      = `MFMA_A_FORMAT,
  parameter int BFormat      = `MFMA_B_FORMAT,
  parameter int OutFormat    = `MFMA_OUT_FORMAT,
  parameter int Block        = `MFMA_BLOCK,
  parameter int ClocksPerBit = 12,    // at least 4
  parameter int QueueLog2    = 11,    // 2 KiB of requests cover a USB adapter's delay; at most 16
  parameter int Patience     = 4096   // clocks without a result that count as a hang
) (
  input  logic clk_i,
  input  logic rst_ni,
  input  logic rx_i,
  output logic tx_o
);
  function automatic int bytes_for(input int count, input int format);
    bytes_for = (count * (1 + (format >> 16 & 255) + (format >> 8 & 255) + (format & 255)) + 7) / 8;
  endfunction

  localparam logic [7:0] Version = 1;
  localparam logic [7:0] KindIdentify = 8'h01, KindBlock = 8'h02;
  localparam logic [7:0] KindIdentity = 8'h81, KindResult = 8'h82;
  localparam logic [7:0] KindHang     = 8'h83, KindExtra  = 8'h84;

  localparam int HeaderBytes   = 5;  // kind and sequence number
  localparam int CrcBytes      = 4;
  localparam int IdentityBytes = 15;
  localparam int ResultBytes   = bytes_for(1, OutFormat);
  localparam int OperandBytes  = bytes_for(Block, AFormat) + bytes_for(Block, BFormat);
  localparam int BlockBytes    = OperandBytes + ResultBytes;
  localparam int RequestBytes  = HeaderBytes + BlockBytes + CrcBytes;
  localparam int ReplyBytes    = HeaderBytes + IdentityBytes;
  localparam int CountWidth    = $clog2(RequestBytes + 2);
  localparam int SizeWidth     = $clog2(ReplyBytes + 1);

  localparam logic [1:0] Receive = 0, Run = 1, Reply = 2;

  logic [1:0] state_q;

  // From the pin to a request.
  logic [7:0] line_byte, queued_byte, frame_byte;
  logic       line_valid, queued_valid, frame_valid, frame_end, intact;

  mfma_uart_rx #(.ClocksPerBit(ClocksPerBit)) u_rx (
    .clk_i, .rst_ni, .rx_i, .valid_o(line_valid), .byte_o(line_byte)
  );
  mfma_byte_queue #(.DepthLog2(QueueLog2)) u_queue (
    .clk_i, .rst_ni, .valid_i(line_valid), .byte_i(line_byte),
    .pop_i(state_q == Receive && !queued_valid), .valid_o(queued_valid), .byte_o(queued_byte)
  );
  mfma_frame_rx u_frame_rx (
    .clk_i, .rst_ni, .valid_i(queued_valid), .byte_i(queued_byte),
    .valid_o(frame_valid), .byte_o(frame_byte), .end_o(frame_end), .intact_o(intact)
  );

  logic [CountWidth-1:0]   count_q;  // stops at all ones, which is too long for a request
  logic [7:0]              request_q;
  logic [31:0]             sequence_q;
  logic [8*BlockBytes-1:0] block_q;
  logic                    identify, start;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || frame_end)              count_q <= '0;
    else if (frame_valid && count_q != '1) count_q <= count_q + 1'b1;

    if (frame_valid) begin
      if (count_q == 0) begin
        request_q <= frame_byte;
      end else if (count_q < CountWidth'(HeaderBytes)) begin
        sequence_q <= {frame_byte, sequence_q[31:8]};
      end else if (count_q < CountWidth'(HeaderBytes + BlockBytes)) begin
        block_q <= {frame_byte, block_q[8*BlockBytes-1:8]};
      end
    end
  end

  assign identify = frame_end && intact && request_q == KindIdentify
                    && count_q == CountWidth'(HeaderBytes + CrcBytes);
  assign start    = frame_end && intact && request_q == KindBlock
                    && count_q == CountWidth'(RequestBytes);

  // The unit is held in reset during every reply but a result.
  logic [8*ResultBytes-1:0] result, result_q;
  logic [7:0]               reply_q;
  logic                     unit_rst_nq, offer, taken, result_valid, unused_last;
  logic                     done, awaiting, extra, sent;

  mfma_axis u_axis (
    .aclk(clk_i), .aresetn(unit_rst_nq),
    .s_axis_tvalid(offer), .s_axis_tready(taken), .s_axis_tdata(block_q), .s_axis_tlast(1'b1),
    .m_axis_tvalid(result_valid), .m_axis_tready(1'b1), .m_axis_tdata(result),
    .m_axis_tlast(unused_last)
  );
  mfma_watchdog #(.Patience(Patience)) u_watchdog (
    .clk_i, .rst_ni(unit_rst_nq), .start_i(start), .offer_o(offer), .taken_i(taken),
    .result_i(result_valid), .done_o(done), .awaiting_o(awaiting), .extra_o(extra)
  );

  always_ff @(posedge clk_i) begin
    unit_rst_nq <= rst_ni && (state_q != Reply || reply_q == KindResult);
    if (result_valid && awaiting) result_q <= result;

    if (!rst_ni || sent) begin
      state_q <= Receive;
    end else if (start) begin
      state_q <= Run;
    end else if (identify || (state_q == Run && done)) begin
      state_q <= Reply;
      reply_q <= identify ? KindIdentity : extra ? KindExtra : awaiting ? KindHang : KindResult;
    end
  end

  // From a reply to the pin.
  logic [8*IdentityBytes-1:0] identity, payload;
  logic [SizeWidth-1:0]       size;
  logic [7:0]                 reply_byte;
  logic                       reply_valid, reply_ready;

  assign identity = {8'(QueueLog2), 8'(Block), 32'(OutFormat), 32'(BFormat), 32'(AFormat), Version};
  assign payload  = reply_q == KindIdentity ? identity : (8 * IdentityBytes)'(result_q);
  assign size     = SizeWidth'(HeaderBytes + (reply_q == KindIdentity ? IdentityBytes
                                              : reply_q == KindResult ? ResultBytes : 0));

  mfma_frame_tx #(.MaxBytes(ReplyBytes)) u_frame_tx (
    .clk_i, .rst_ni, .send_i(state_q == Reply), .body_i({payload, sequence_q, reply_q}),
    .size_i(size), .sent_o(sent), .valid_o(reply_valid), .ready_i(reply_ready), .byte_o(reply_byte)
  );
  mfma_uart_tx #(.ClocksPerBit(ClocksPerBit)) u_tx (
    .clk_i, .rst_ni, .valid_i(reply_valid), .ready_o(reply_ready), .byte_i(reply_byte), .tx_o
  );
endmodule
