// The signals that a core's save file names. Their paths stay the same when the RTL is rearranged.
// It reaches into the instance `core` beside it. For simulation only.
module mfma_core_view #(
  parameter  int Arch  = 3,
  localparam int Lanes = mfma_core_pkg::Lanes
) (
  input logic [31:0] line_i,
  input logic [7:0]  mnemonic_i [32],  // of a matrix instruction, from the C table
  input logic        model_d_valid_i,
  input logic [63:0] model_d_i [Lanes]
);
  localparam int Half  = mfma_core_pkg::Units;
  localparam int Units = Half * mfma_core_pkg::halves(Arch);
  localparam int Word  = mfma_core_pkg::Word;
  localparam int Depth = mfma_core_pkg::Depth;

  // A waveform viewer shows these bits as ASCII. Blanks keep a short text from showing as dots.
  localparam int TextSize = 32;
  typedef logic [8*TextSize-1:0] text_t;

  function automatic text_t padded(input text_t text);
    padded = {TextSize{" "}};
    for (int i = 0; i < TextSize; i++) begin
      if (text[8*i +: 8] != '0) padded = {text[8*i +: 8], padded[8*TextSize-1:8]};
    end
  endfunction

  function automatic text_t register_name(input logic [mfma_core_pkg::RegBits-1:0] number);
    $sformat(register_name, "%s%0d", number[8] ? "a" : "v", number[7:0]);
  endfunction

  // The instruction at the input, and why it waits.
  text_t name, reason, mnemonic, stall;

  always_comb begin
    if (!core.valid_i)                    name = '0;
    else if (core.illegal_o)              name = "illegal";
    else if (core.is_prefix)              name = "scale prefix";
    else if (core.is_end)                 name = "s_endpgm";
    else if (core.u_decoder.is_nop)       $sformat(name, "s_nop %0d", core.nop_count);
    else if (core.u_decoder.is_mov)       name = "v_mov_b32";
    else if (core.u_decoder.is_acc_read)  name = "v_accvgpr_read_b32";
    else if (core.u_decoder.is_acc_write) name = "v_accvgpr_write_b32";
    else for (int i = 0; i < TextSize; i++) name[8*(TextSize-1-i) +: 8] = mnemonic_i[i];

    if (!core.valid_i || core.u_issue.any_wait_q != '0) reason = '0;
    else if (core.u_issue.stall_unit)                   reason = "matrix unit busy";
    else if (core.u_issue.stall_overlap)                reason = "overlaps a D";
    else if (core.u_issue.stall_vector)                 reason = "vectors blocked";
    else if (core.u_issue.stall_end)                    reason = "draining";
    else                                                reason = '0;
  end

  assign mnemonic = padded(name);
  assign stall    = padded(reason);

  // The slot that is being routed.
  logic       routing;
  logic [5:0] slot, part;
  logic [2:0] step;
  logic [3:0] route_format;
  text_t      format;

  assign routing      = core.u_matrix.route;
  assign slot         = routing ? core.u_matrix.u_sequencer.slot_q : '0;
  assign part         = routing ? core.u_matrix.part : '0;
  assign step         = routing ? core.u_matrix.step : '0;
  assign route_format = core.u_matrix.routed.format;
  assign format       = padded(routing ? text_t'(mfma_instructions::name(route_format)) : '0);

  // What unit 0 takes c for, with its A and B. If a late slot, f64 or doubled, takes its c together
  // with another, this is the late one.
  localparam int WideEntry  = mfma_core_pkg::WideEntry;
  localparam int BlockWidth = mfma_architectures::block_width(Arch);

  logic [BlockWidth-1:0] a_by_age [WideEntry+1];
  logic [BlockWidth-1:0] b_by_age [WideEntry+1];

  always_ff @(posedge core.clk_i) begin
    a_by_age[0] <= core.u_matrix.a_blocks[BlockWidth-1:0];
    b_by_age[0] <= core.u_matrix.b_blocks[BlockWidth-1:0];
    for (int age = 1; age <= WideEntry; age++) begin
      a_by_age[age] <= a_by_age[age-1];
      b_by_age[age] <= b_by_age[age-1];
    end
  end

  logic                  wide_enters, entering, chained;
  logic [3:0]            entry_format;
  logic [BlockWidth-1:0] a_block, b_block;
  logic [63:0]           c_word;

  logic [WideEntry:0] late;
  always_comb begin
    for (int age = 0; age <= WideEntry; age++) begin
      late[age] = core.u_matrix.doubled[age]
                  || core.u_matrix.formats[4*age +: 4] == mfma_instructions::F64;
    end
  end

  assign wide_enters  = core.u_matrix.valid[WideEntry] && late[WideEntry];
  assign entry_format = core.u_matrix.formats[4*(wide_enters ? WideEntry : 0) +: 4];
  assign entering     = wide_enters || (core.u_matrix.valid[0] && !late[0]);
  assign chained      = entering && core.u_matrix.chained[wide_enters ? WideEntry : 0];
  assign a_block      = entering ? a_by_age[wide_enters ? WideEntry : 0] : '0;
  assign b_block      = entering ? b_by_age[wide_enters ? WideEntry : 0] : '0;
  assign c_word       = !entering ? '0 : !wide_enters ? 64'(core.u_matrix.c[Word-1:0])
                      : {core.u_matrix.wide_c_high[Word-1:0], core.u_matrix.wide_c_low[Word-1:0]};

  mfma_operand_view #(.Arch(Arch), .Operand("c")) c (
    .format_i(entry_format), .bits_i(256'(c_word))
  );

  for (genvar k = 0; k < mfma_architectures::longest_block(Arch); k++) begin : element
    mfma_operand_view #(.Arch(Arch), .Operand("a"), .Element(k)) a (
      .format_i(entry_format), .bits_i(256'(a_block))
    );
    mfma_operand_view #(.Arch(Arch), .Operand("b"), .Element(k)) b (
      .format_i(entry_format), .bits_i(256'(b_block))
    );
  end

  // The results that are written, in the RTL and in the C model.
  logic [63:0]      rtl_words [Units];
  logic [63:0]      model_words [Units];
  logic [Units-1:0] units_differ;
  logic [3:0]       d_format;
  logic             d_valid, d_half, results_differ;
  text_t            d_reg;

  assign d_valid        = core.trace_d_valid_o;
  assign d_half         = d_valid && core.trace_d_half_o;
  assign d_reg          = padded(d_valid ? register_name(core.trace_d_reg_o) : '0);
  assign d_format       = core.u_matrix.formats[4*Depth +: 4];
  assign results_differ = d_valid != model_d_valid_i || units_differ != '0;

  for (genvar u = 0; u < Units; u++) begin : unit
    logic [Word-1:0] low, high;
    logic            works;

    assign works = u < Half || core.d_write.whole;
    assign low   = u < Half ? core.trace_d_low_o[u%Half*Word +: Word]
                            : core.trace_d_high_o[u%Half*Word +: Word];
    assign high  = core.d_write.wide ? core.trace_d_high_o[u%Half*Word +: Word] : '0;

    assign rtl_words[u]    = works && d_valid ? {high, low} : '0;
    assign model_words[u]  = works && model_d_valid_i ? model_d_i[u] : '0;
    assign units_differ[u] = rtl_words[u] != model_words[u];

    mfma_operand_view #(.Arch(Arch), .Operand("c")) rtl_d (
      .format_i(d_format), .bits_i(256'(rtl_words[u]))
    );
    mfma_operand_view #(.Arch(Arch), .Operand("c")) model_d (
      .format_i(d_format), .bits_i(256'(model_words[u]))
    );
  end

  // A vector instruction's write.
  logic            v_valid;
  logic [Word-1:0] v_lane0;
  text_t           v_reg;

  assign v_valid = core.trace_v_valid_o;
  assign v_lane0 = v_valid ? core.trace_v_data_o[Word-1:0] : '0;
  assign v_reg   = padded(v_valid ? register_name(core.trace_v_reg_o) : '0);

  logic unused_view;
  assign unused_view = ^{line_i, mnemonic, stall, slot, part, step, format, chained, d_half, d_reg,
                         results_differ, v_lane0, v_reg};
endmodule
