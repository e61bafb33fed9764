// Streams an export's vectors through mfma_axis with gaps and stalls, and checks the protocol.
module axis_tb #(
  parameter int Vectors = 1,
  parameter int Depth   = 32
);
  logic        aclk = 0, aresetn = 0;
  logic        s_axis_tvalid = 0, s_axis_tready, s_axis_tlast;
  logic        m_axis_tvalid, m_axis_tready = 0, m_axis_tlast;
  logic [47:0] s_axis_tdata;
  logic [15:0] m_axis_tdata;

  mfma_axis #(.Depth(Depth)) u_axis (.*);

  logic [11:0] a [0:Vectors-1], b [0:Vectors-1];
  logic [9:0]  c [0:Vectors-1], d [0:Vectors-1];
  logic [1:0]  handshake;
  int          sent = 0, received = 0, seed = 1, full_rate_results = 0;
  bit          offered = 0, stalled = 0;

  function automatic logic ends_packet(input int beat);
    ends_packet = beat % 7 == 0 || beat % 5 == 0;
  endfunction

  task automatic step(input logic offer, input logic accept);
    s_axis_tvalid = offered || (offer && sent < Vectors);
    s_axis_tdata  = {6'bx, c[sent], 4'bx, b[sent], 4'bx, a[sent]};
    s_axis_tlast  = ends_packet(sent);
    #1 handshake  = {s_axis_tready, m_axis_tvalid};
    m_axis_tready = accept;
    #1;
    if (handshake !== {s_axis_tready, m_axis_tvalid}) $fatal(1, "an output follows TREADY");
    if (stalled && !m_axis_tvalid) $fatal(1, "TVALID fell in a stall");
    if (m_axis_tvalid && m_axis_tdata !== 16'(d[received])) $fatal(1, "TDATA is wrong");
    if (m_axis_tvalid && m_axis_tlast !== ends_packet(received)) $fatal(1, "TLAST is wrong");
    offered = s_axis_tvalid && !s_axis_tready;
    stalled = m_axis_tvalid && !m_axis_tready;
    if (s_axis_tvalid && s_axis_tready) sent++;
    if (m_axis_tvalid && m_axis_tready) received++;
    #1 aclk = 1;
    #1 aclk = 0;
  endtask

  initial begin
    $readmemh("a.memh", a);
    $readmemh("b.memh", b);
    $readmemh("c.memh", c);
    $readmemh("d.memh", d);
    #1 if (m_axis_tvalid !== 0) $fatal(1, "TVALID is high in reset");
    aclk = 1;
    #1 aclk = 0;
    aresetn = 1;

    repeat (20) step(1, 1);
    full_rate_results = -received;
    repeat (50) step(1, 1);
    full_rate_results += received;
    repeat (8 * Vectors) step($random(seed) % 3 != 0, $random(seed) % 2 != 0);
    $display("%0d results, %0d in 50 clocks", received, full_rate_results);
  end
endmodule
