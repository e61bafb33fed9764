// The handshake of mfma_unit. It follows each row through its runs, sends tags down the pipeline
// beside each block, and holds a block back until the values that it needs will be there in time.
// In the tags, place 0 is the block on the inputs, and place s + 1 the block in stage s.
module mfma_row_control #(
  parameter  bit HasInner    = 1,  // without one, every block is a whole row
  parameter  int BlockStages = 3,  // a block goes further only if it ends a run
  parameter  int Stages      = 6,
  parameter  int Rows        = 1,  // in rotation, and clocks round the accumulator's loop
  parameter  int RunBlocks   = 0,  // 0 if a row is one run
  localparam int RowWidth    = mfma_pkg::row_width(Rows)
) (
  input  logic                           clk_i, rst_ni, valid_i, ready_i, last_i,
  input  logic [RowWidth-1:0]            row_i,
  output logic                           ready_o, valid_o,
  output logic                           advance_o,  // all stages move together
  output logic [Stages:0]                live_o,     // there is a block, or one enters now
  output logic [Stages:0]                first_o,    // it is its row's first,
  output logic [Stages:0]                starts_o,   // starts a run,
  output logic [Stages:0]                last_o,     // or is its row's last
  output logic [(Stages+1)*RowWidth-1:0] row_o
);
  localparam int CountWidth = mfma_pkg::max($clog2(RunBlocks), 1);

  logic [RowWidth-1:0] row;
  logic                take, last;
  assign row  = Rows > 1 ? row_i : '0;
  assign take = valid_i && ready_o;
  assign last = last_i || !HasInner;

  // For each row: whether it has begun, and how many blocks its present run has.
  logic [Rows-1:0] picked, open_q, run_empty, run_full;
  logic            first, starts, ends;
  assign first  = (picked & open_q) == '0;
  assign starts = (picked & run_empty) != '0;
  assign ends   = (picked & run_full) != '0 || last;

  for (genvar r = 0; r < Rows; r++) begin : g_row
    assign picked[r] = row == RowWidth'(r);

    always_ff @(posedge clk_i) begin
      if (!rst_ni)                open_q[r] <= 1'b0;
      else if (take && picked[r]) open_q[r] <= !last;
    end

    if (RunBlocks > 0) begin : g_runs
      logic [CountWidth-1:0] count_q;
      assign run_empty[r] = count_q == '0;
      assign run_full[r]  = count_q == CountWidth'(RunBlocks - 1);

      always_ff @(posedge clk_i) begin
        if (!rst_ni)                count_q <= '0;
        else if (take && picked[r]) count_q <= ends ? '0 : count_q + 1'b1;
      end
    end else begin : g_one_run
      assign run_empty[r] = !open_q[r];
      assign run_full[r]  = 1'b0;
    end
  end

  logic [Stages-1:0]          valid_q, first_q, starts_q, ends_q, last_q, goes_on;
  logic [Stages*RowWidth-1:0] row_q;
  logic [Stages:0]            ends_run;
  assign live_o   = {valid_q, take};
  assign first_o  = {first_q, first};
  assign starts_o = {starts_q, starts};
  assign ends_run = {ends_q, ends};
  assign last_o   = {last_q, last};
  assign row_o    = {row_q, row};

  // A block waits while the one before it in its row is still on its way round the loop. A block
  // that ends a run also waits if the run before it would not yet have been added to c.
  logic [Stages-1:0] blocks;
  for (genvar s = 0; s < Stages; s++) begin : g_stage
    logic same_row, in_loop, c_late;
    assign same_row   = valid_q[s] && row_q[s*RowWidth +: RowWidth] == row;
    assign in_loop    = s < Rows - 1;
    assign c_late     = s < Stages - BlockStages - 1 && ends && ends_run[s+1] && !last_q[s];
    assign blocks[s]  = same_row && (in_loop || c_late);
    assign goes_on[s] = s != BlockStages || ends_run[s];
  end

  assign valid_o   = valid_q[Stages-1] && (last_q[Stages-1] || !HasInner);
  assign advance_o = !valid_o || ready_i;
  assign ready_o   = rst_ni && advance_o && picked != '0 && blocks == '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni)        valid_q <= '0;
    else if (advance_o) valid_q <= live_o[Stages-1:0] & goes_on;

    if (advance_o) begin
      first_q  <= first_o[Stages-1:0];
      starts_q <= starts_o[Stages-1:0];
      ends_q   <= ends_run[Stages-1:0];
      last_q   <= last_o[Stages-1:0];
      row_q    <= row_o[Stages*RowWidth-1:0];
    end
  end
endmodule
