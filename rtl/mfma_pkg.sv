// How a unit is described, and the sizes that follow from that.
package mfma_pkg;
  localparam int FamilyExact    = 0;
  localparam int FamilyPairwise = 1;
  localparam int FamilyLate     = 2;
  localparam int FamilyFused    = 3;
  localparam int FamilyInteger  = 4;
  localparam int FamilyFixed    = 5;

  localparam int RoundRne = 0;  // nearest, ties to even
  localparam int RoundRna = 1;  // nearest, ties away from zero
  localparam int RoundRz  = 2;  // toward zero
  localparam int RoundRd  = 3;  // toward minus infinity
  localparam int RoundRu  = 4;  // toward plus infinity
  localparam int RoundRo  = 5;  // the odd neighbour, if inexact
  localparam int RoundSr  = 6;  // stochastic

  localparam int GroupByStride = 0;  // product i is in group i mod Groups
  localparam int GroupByRun    = 1;  // each group is a run of consecutive products

  localparam int NoCCutoff  = -1;
  localparam int NoExpFloor = -1024;
  localparam int None       = -1024;  // of MergeBits, Acc, AccMsb, AccLsb, Promote, ScaleBlock

  // A format is 'hKPPEEFF: kind, ignored low bits, exponent bits, fraction bits.
  // Kinds 3, an integer, and 4 have no special values.
  localparam int KindIeee = 0;
  localparam int KindFnuz = 1;  // the pattern of -0 is NaN; no infinity
  localparam int KindE4m3 = 2;  // the largest magnitude is NaN; no infinity

  // What mfma_widen makes of several formats: {special code, sign, exponent, whole significand}.
  localparam int KindUnpacked     = 5;
  localparam int KindUnpackedFnuz = 6;  // with the bias of KindFnuz

  localparam int F64  = 'h0000b34;
  localparam int F32  = 'h0000817;
  localparam int Xf32 = 'h00d080a;
  localparam int F16  = 'h000050a;
  localparam int Fp8  = 'h1000403;
  localparam int Bf8  = 'h1000502;
  localparam int E4m3 = 'h2000403;
  localparam int E2m3 = 'h4000203;
  localparam int E3m2 = 'h4000302;
  localparam int E2m1 = 'h4000201;
  localparam int I8   = 'h3000007;
  localparam int I32  = 'h300001f;

  // Below the top module, a unit is one parameter: all of the top's, side by side in 32-bit fields.
  // A module reads what it needs, as in get(Unit, Block). These are the fields' numbers.
  localparam int Family = 0, AFormat = 1, BFormat = 2, OutFormat = 3, Block = 4, Saturate = 5;
  localparam int Round = 6, OutBits = 7, Flush = 8, NanAllOnes = 9, AlignBits = 10, AlignRound = 11;
  localparam int Groups = 12, SumBits = 13, CBits = 14, NormBits = 15, MergeRound = 16;
  localparam int CCutoff = 17, ExpFloor = 18, NanPositive = 19, Ieee = 20;
  localparam int GroupBy = 21, MergeBits = 22, Widen = 23;
  // mfma_dot lacks these, and leaves them 0.
  localparam int Acc = 24, AccMsb = 25, AccLsb = 26, AccClamp = 27, Promote = 28;
  localparam int PromoteRound = 29, RandomBits = 30, ScaleBlock = 31;
  localparam int UnitWidth = 32 * 32;

  typedef logic [UnitWidth-1:0] unit_t;

  function automatic int get(input unit_t unit, input int number);
    get = unit[32*number +: 32];
  endfunction

  // One field among zeros. A unit is the OR of these.
  function automatic unit_t field(input int number, input int value);
    field = {{(UnitWidth - 32){1'b0}}, value} << 32 * number;
  endfunction

  // The unit with one field changed.
  function automatic unit_t set(input unit_t unit, input int number, input int value);
    set = unit & ~field(number, -1) | field(number, value);
  endfunction

  // cdna3.f16, for a tool that elaborates a module on its own.
  localparam unit_t DefaultUnit =
      field(Family, FamilyLate) | field(AFormat, F16) | field(BFormat, F16) | field(OutFormat, F32)
      | field(Block, 8) | field(OutBits, 23) | field(AlignBits, 24) | field(AlignRound, RoundRz)
      | field(Groups, 1) | field(SumBits, 32) | field(CBits, 24) | field(NormBits, 31)
      | field(MergeRound, RoundRd) | field(CCutoff, NoCCutoff) | field(ExpFloor, NoExpFloor);

  // A sum's `special` code is the OR of its terms' codes, so opposite infinities give NaN.
  localparam logic [1:0] Finite = 2'b00;  // 2'b01 is plus infinity, 2'b10 minus infinity
  localparam logic [1:0] Nan    = 2'b11;

  function automatic int max(input int x, input int y);
    max = x > y ? x : y;
  endfunction

  function automatic int min(input int x, input int y);
    min = x < y ? x : y;
  endfunction

  function automatic int kind(input int format);
    kind = format >> 24;
  endfunction

  function automatic int ignored_bits(input int format);
    ignored_bits = (format >> 16) & 'hff;
  endfunction

  function automatic int exp_bits(input int format);
    exp_bits = (format >> 8) & 'hff;
  endfunction

  function automatic int frac_bits(input int format);
    frac_bits = format & 'hff;
  endfunction

  function automatic logic is_unpacked(input int format);
    is_unpacked = kind(format) == KindUnpacked || kind(format) == KindUnpackedFnuz;
  endfunction

  // Stored bits.
  function automatic int width(input int format);
    width = 1 + exp_bits(format) + frac_bits(format) + ignored_bits(format)
            + (is_unpacked(format) ? 3 : 0);
  endfunction

  // Those of the unit's AFormat, BFormat or OutFormat.
  function automatic int width_of(input unit_t unit, input int number);
    width_of = width(get(unit, number));
  endfunction

  function automatic int bias(input int format);
    bias = (1 << exp_bits(format)) / 2
           - (kind(format) == KindFnuz || kind(format) == KindUnpackedFnuz ? 0 : 1);
  endfunction

  // The largest biased exponent of a finite number. The smallest is 1.
  function automatic int max_exp(input int format);
    max_exp = (1 << exp_bits(format)) - (kind(format) == KindIeee ? 2 : 1);
  endfunction

  // Whether a format is ieee-eEmM, with E from 2 to 8 and M from 1 to max_frac_bits.
  function automatic logic is_ieee(input int format, input int max_frac_bits);
    is_ieee = kind(format) == KindIeee && ignored_bits(format) == 0
              && exp_bits(format) >= 2 && exp_bits(format) <= 8
              && frac_bits(format) >= 1 && frac_bits(format) <= max_frac_bits;
  endfunction

  // Whether every floating-point family takes a format as a or b.
  function automatic logic is_input(input int format);
    is_input = is_ieee(format, 23) || format == Xf32 || format == Fp8 || format == Bf8
               || format == E4m3 || format == E2m3 || format == E3m2 || format == E2m1
               || is_unpacked(format);
  endfunction

  // Whether f16 holds every value of a format.
  function automatic logic fits_f16(input int format);
    fits_f16 = frac_bits(format) <= 10 && max_exp(format) - bias(format) <= 15
               && 1 - bias(format) - frac_bits(format) >= -24;
  endfunction

  // A product's significand lies in [0, 4), so it has two bits above its fraction.
  function automatic int product_frac_bits(input unit_t unit);
    product_frac_bits = frac_bits(get(unit, AFormat)) + frac_bits(get(unit, BFormat));
  endfunction

  // A product's exponent is the sum of two biased ones. It is at least 2, which leaves 0 free to
  // mean "no product".
  function automatic int product_exp_bits(input unit_t unit);
    product_exp_bits = max(exp_bits(get(unit, AFormat)), exp_bits(get(unit, BFormat))) + 1;
  endfunction

  function automatic int product_bias(input unit_t unit);
    product_bias = bias(get(unit, AFormat)) + bias(get(unit, BFormat));
  endfunction

  function automatic int product_max_exp(input unit_t unit);
    product_max_exp = max_exp(get(unit, AFormat)) + max_exp(get(unit, BFormat));
  endfunction

  function automatic logic is_scaled(input unit_t unit);
    is_scaled = get(unit, ScaleBlock) > 0;
  endfunction

  // The bias of the sum of a block's two scales. That sum lies between 0 and twice the bias.
  function automatic int scale_bias(input unit_t unit);
    scale_bias = is_scaled(unit) ? 2 * 127 : 0;
  endfunction

  // The bits of a product's exponent with that sum added.
  function automatic int scaled_exp_bits(input unit_t unit);
    scaled_exp_bits = is_scaled(unit) ? $clog2(product_max_exp(unit) + 2 * scale_bias(unit) + 1)
                                      : product_exp_bits(unit);
  endfunction

  // The fraction bits of the late family's sum of groups.
  function automatic int merge_bits(input unit_t unit);
    merge_bits = get(unit, get(unit, MergeBits) > 0 ? MergeBits : AlignBits);
  endfunction

  // Whether terms of opposite signs that add up to zero give -0, in exact and pairwise.
  function automatic logic cancels_to_minus_zero(input unit_t unit);
    cancels_to_minus_zero = get(unit, Ieee) != 0 && get(unit, Round) == RoundRd;
  endfunction

  // Two's complement bits for a sum of aligned terms. Each is below 4 in magnitude, but any mode
  // other than rz can round it up to 4 exactly.
  function automatic int sum_width(input int terms, input int align_bits, input int mode);
    sum_width = 1 + $clog2(mode == RoundRz ? terms : terms + 1) + 2 + align_bits;
  endfunction

  // The width of the random number that one rounding may take.
  function automatic int random_width(input unit_t unit);
    random_width = max(get(unit, RandomBits), 1);
  endfunction

  // How many bits below the last kept one a stochastic rounding looks at; 0 in other modes.
  function automatic int drawn_bits(input unit_t unit);
    drawn_bits = get(unit, Round) == RoundSr ? get(unit, RandomBits) : 0;
  endfunction

  function automatic logic is_fixed(input unit_t unit);
    is_fixed = get(unit, Family) == FamilyFixed;
  endfunction

  // Whether blocks add into an accumulator of their own, which is then promoted into c.
  function automatic logic has_inner(input unit_t unit);
    has_inner = get(unit, Acc) > 0 || get(unit, Promote) > 0 || is_fixed(unit);
  endfunction

  // The unit as which the blocks run: its OutFormat is the inner accumulator's.
  function automatic unit_t inner_of(input unit_t unit);
    inner_of = set(unit, OutFormat, get(unit, get(unit, Acc) > 0 ? Acc : OutFormat));
  endfunction

  // The unit whose final rounding is that of a promotion.
  function automatic unit_t promoter_of(input unit_t unit);
    promoter_of = set(set(set(set(unit, Round, get(unit, PromoteRound)), Flush, 0), Saturate, 0),
                      OutBits, frac_bits(get(unit, OutFormat)));
  endfunction

  // Every product is below 2 to this power.
  function automatic int product_top(input unit_t unit);
    product_top = product_max_exp(unit) - product_bias(unit) + 2;
  endfunction

  // The exponent of the last bit of the fixed family's register. Kulisch's holds every product.
  function automatic int register_lsb(input unit_t unit);
    register_lsb = get(unit, AccLsb) != None ? get(unit, AccLsb)
                                             : 2 - product_bias(unit) - product_frac_bits(unit);
  endfunction

  // Its bits, with the sign. Kulisch's has room for 2^20 products.
  function automatic int register_width(input unit_t unit);
    register_width = (get(unit, AccMsb) != None ? get(unit, AccMsb) : product_top(unit) + 20)
                     - register_lsb(unit) + 1;
  endfunction

  function automatic logic register_clamps(input unit_t unit);
    register_clamps = get(unit, AccClamp) != 0;
  endfunction

  localparam int PromotionStages = 3;
  localparam int PromotionSlots  = 2 + 3;
  localparam int RegisterSlots   = 10;

  // Clocks from a block's entry to its result, without a promotion.
  function automatic int latency(input int family, input int block, input int groups);
    case (family)
      FamilyExact:    latency = block == 1 ? 4 : 5;
      FamilyPairwise: latency = 4 + 2 * $clog2(block);
      FamilyLate:     latency = groups == 1 ? 6 : 7;
      FamilyFused:    latency = 5;
      default:        latency = 3;
    endcase
  endfunction

  // Slots of the trace port: one summand for each stage of docs/pipelines.md but the last.
  function automatic int trace_slots(input int family, input int block, input int groups);
    case (family)
      FamilyExact:    trace_slots = block == 1 ? 4 + 3 + 3 : (1 + 2 * block) + 10 + 10 + 3;
      FamilyPairwise: trace_slots = 2 * block + block + 2 * (block - 1) + 1;
      FamilyLate:     trace_slots = (1 + 2 * block + groups) + (1 + block) + (1 + 2 * groups)
                                    + (groups == 1 ? 0 : 3) + 4 + 3;
      FamilyFused:    trace_slots = (2 + 2 * block) + (2 + block) + 3 + 3;
      FamilyFixed:    trace_slots = (1 + 2 * block) + 2 * (1 + RegisterSlots);
      default:        trace_slots = block + 1;
    endcase
  endfunction

  function automatic int latency_of(input unit_t unit);
    latency_of = latency(get(unit, Family), get(unit, Block), get(unit, Groups));
  endfunction

  function automatic int trace_slots_of(input unit_t unit);
    trace_slots_of = trace_slots(get(unit, Family), get(unit, Block), get(unit, Groups));
  endfunction

  // The same two for mfma_unit, with the promotion. A floating-point accumulator takes one slot.
  function automatic int stages(input int family, input int block, input int groups,
                                input logic inner);
    stages = latency(family, block, groups) + (inner ? PromotionStages : 0);
  endfunction

  function automatic int slots(input int family, input int block, input int groups,
                               input logic inner);
    slots = trace_slots(family, block, groups)
            + (!inner ? 0 : PromotionSlots + (family == FamilyFixed ? 0 : 1));
  endfunction

  // The clocks that a block takes round the inner accumulator's loop. So many rows take turns.
  function automatic int rows(input int family, input int block, input int groups,
                              input logic inner);
    rows = inner && family != FamilyFixed ? latency(family, block, groups) : 1;
  endfunction

  function automatic int rows_of(input unit_t unit);
    rows_of = rows(get(unit, Family), get(unit, Block), get(unit, Groups), has_inner(unit));
  endfunction

  // The bits of a row's number.
  function automatic int row_width(input int count);
    row_width = max($clog2(count), 1);
  endfunction

  // Units that differ only in AFormat, BFormat and Block can be members of one mfma_shared_dot.
  // Each of those three fields is then a list.
  localparam int MaxMembers = 32;
  localparam int ListWidth  = 32 * MaxMembers;

  typedef logic [ListWidth-1:0] list_t;  // 32 bits for each member, the first one lowest

  function automatic int item(input list_t list, input int member);
    item = list[32*member +: 32];
  endfunction

  function automatic int longest(input list_t blocks, input int count);
    int m;
    longest = 0;
    for (m = 0; m < count; m++) longest = max(longest, item(blocks, m));
  endfunction

  // The bits of the widest block of A, or of B.
  function automatic int block_width(input list_t formats, input list_t blocks, input int count);
    int m;
    block_width = 0;
    for (m = 0; m < count; m++)
      block_width = max(block_width, item(blocks, m) * width(item(formats, m)));
  endfunction

  // Whether a format has every exponent of the listed ones.
  function automatic logic spans(input int format, input list_t formats, input int count);
    int m;
    spans = 1'b1;
    for (m = 0; m < count; m++) begin
      if (bias(item(formats, m)) > bias(format)
          || max_exp(item(formats, m)) - bias(item(formats, m)) > max_exp(format) - bias(format))
        spans = 1'b0;
    end
  endfunction

  // The narrowest unpacked format that holds every number of the listed ones.
  function automatic int common_format(input list_t formats, input int count);
    int m, fraction, exponent, k;
    fraction = 0;
    for (m = 0; m < count; m++) fraction = max(fraction, frac_bits(item(formats, m)));

    common_format = 0;
    for (exponent = 9; exponent >= 2; exponent--) begin
      for (k = KindUnpackedFnuz; k >= KindUnpacked; k--) begin
        if (spans(k << 24 | exponent << 8 | fraction, formats, count))
          common_format = k << 24 | exponent << 8 | fraction;
      end
    end
  endfunction

`ifdef MFMA_TRACE
  // The exponent of no term at all.
  localparam int TraceNoExp = -32768;

  function automatic logic [63:0] trace_signed(input logic sign, input logic [63:0] magnitude);
    trace_signed = sign ? -magnitude : magnitude;
  endfunction

  function automatic logic [63:0] trace_exp(input int biased, input int exp_bias);
    trace_exp = 64'(biased) - 64'(exp_bias);
  endfunction
`endif
endpackage
