// Rounds a signed value of W bits to a multiple of 2^n, where n has X bits and is below W - 1.
function automatic logic signed [W-1:0] to_multiple(
    input logic signed [W-1:0] value, input logic [X-1:0] n, input int mode);
  logic [W-1:0] step, rest, below;
  logic         odd, tie, past_half, up;
  step      = W'(1) << n;
  rest      = value & ~({W{1'b1}} << n);
  below     = value & ~rest;
  odd       = (below & step) != 0;
  tie       = rest << 1 == step;
  past_half = (rest << 1 & step) != 0 && !tie;
  up        = mode == 0 ? past_half || (tie && odd)         // rne
            : mode == 1 ? past_half || (tie && value >= 0)  // rna
            : mode == 2 ? value < 0                         // rz
            : mode == 3 ? 1'b0                              // rd
            : mode == 4 ? 1'b1                              // ru
            :             !odd;                             // ro
  to_multiple = below + (rest != 0 && up ? step : W'(0));
endfunction
