// What a bit pattern means. A finite one is sig_o * 2^(exp_o - bias - Frac), with a sign.
module spec_fields #(
  parameter  int Format = 'h201, Flush = 0,
  localparam int Kind = Format[31:24], Ignored = Format[23:16],
  localparam int Exp = Format[15:8], Frac = Format[7:0]
) (
  input  logic [Exp+Frac+Ignored:0] bits_i,
  output logic                      sign_o,
  output logic [Exp-1:0]            exp_o,
  output logic [Frac:0]             sig_o,
  output logic                      inf_o,
  output logic                      nan_o
);
  localparam int Ieee = 0, Fnuz = 1, E4m3 = 2;

  logic            sign, flushed;
  logic [Exp-1:0]  field;
  logic [Frac-1:0] frac;
  assign {sign, field, frac} = bits_i >> Ignored;
  assign flushed = Flush && field == 0 && frac != 0;

  assign sign_o = sign && !flushed;
  assign exp_o  = field == 0 ? 1 : field;
  assign sig_o  = flushed ? 0 : {field != 0, frac};
  assign inf_o  = Kind == Ieee && &field && frac == 0;
  assign nan_o  = Kind == Fnuz ? sign && field == 0 && frac == 0
                : Kind == E4m3 ? &{field, frac} : Kind == Ieee && &field && frac != 0;
endmodule

// A number of an IEEE format as a term of spec_dot's sums.
module spec_term #(
  parameter  int Format = 'h201, Flush = 0, Lsb = -1, W = 8, X = 5,
  localparam int Exp = Format[15:8], Frac = Format[7:0], Bias = 2 ** (Exp - 1) - 1
) (
  input  logic [Exp+Frac:0] bits_i,
  output logic              sign_o,
  output logic [X-1:0]      exp_o,
  output logic [W-1:0]      value_o,
  output logic [2:0]        special_o
);
  logic [Exp-1:0] exp;
  logic [Frac:0]  sig;
  logic           infinite, nan;
  spec_fields #(.Format(Format), .Flush(Flush)) u_fields (bits_i, sign_o, exp, sig, infinite, nan);

  logic [W-1:0] magnitude;
  assign exp_o     = exp - Bias - Lsb;
  assign magnitude = W'(sig) << X'(exp_o - Frac);
  assign value_o   = sign_o ? -magnitude : magnitude;
  assign special_o = {nan, infinite && sign_o, infinite && !sign_o};
endmodule
