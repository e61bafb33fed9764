// Splits a floating-point number into sig_o * 2^(exp_o - bias - FracBits) and a sign.
// Subnormals are not normalised: like zeros, they have exp_o = 1.
module mfma_unpack #(
  parameter      Unit     = mfma_pkg::DefaultUnit,
  parameter  int Operand  = mfma_pkg::OutFormat,  // or AFormat or BFormat: the unit's field
  localparam int Format   = mfma_pkg::get(Unit, Operand),
  localparam int Width    = mfma_pkg::width(Format),
  localparam int ExpBits  = mfma_pkg::exp_bits(Format),
  localparam int FracBits = mfma_pkg::frac_bits(Format)
) (
  input  logic [Width-1:0]   bits_i,
  output logic [1:0]         special_o,  // unless finite, exp_o and sig_o mean nothing
  output logic               zero_o,
  output logic               sign_o,
  output logic [ExpBits-1:0] exp_o,
  output logic [FracBits:0]  sig_o
);
  localparam bit Flush       = mfma_pkg::get(Unit, mfma_pkg::Flush) != 0;  // a subnormal becomes +0
  localparam int Kind        = mfma_pkg::kind(Format);
  localparam int IgnoredBits = mfma_pkg::ignored_bits(Format);

  if (mfma_pkg::is_unpacked(Format)) begin : g_unpacked
    assign {special_o, sign_o, exp_o, sig_o} = bits_i;
    assign zero_o                            = sig_o == '0;
  end else begin : g_stored
    logic                sign;
    logic [ExpBits-1:0]  field;
    logic [FracBits-1:0] frac;
    assign sign  = bits_i[Width-1];
    assign field = bits_i[Width-2 -: ExpBits];
    assign frac  = bits_i[IgnoredBits +: FracBits];

    if (IgnoredBits > 0) begin : g_ignored
      logic unused_bits;
      assign unused_bits = ^bits_i[IgnoredBits-1:0];
    end

    logic normal, flushed;
    assign normal  = field != '0;
    assign flushed = Flush && !normal && frac != '0;

    assign zero_o = !normal && (Flush || frac == '0);
    assign sign_o = sign && !flushed;
    assign exp_o  = field | ExpBits'(!normal);
    assign sig_o  = flushed ? '0 : {normal, frac};

    if (Kind == mfma_pkg::KindFnuz) begin : g_fnuz
      assign special_o = sign && !normal && frac == '0 ? mfma_pkg::Nan : mfma_pkg::Finite;
    end else if (Kind == mfma_pkg::KindE4m3) begin : g_e4m3
      assign special_o = &{field, frac} ? mfma_pkg::Nan : mfma_pkg::Finite;
    end else if (Kind == mfma_pkg::KindIeee) begin : g_ieee
      assign special_o = !(&field) ? mfma_pkg::Finite
                       : frac != '0 ? mfma_pkg::Nan : {sign, !sign};
    end else begin : g_finite
      assign special_o = mfma_pkg::Finite;
    end
  end
endmodule
