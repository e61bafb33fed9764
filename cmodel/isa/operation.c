#include "isa/operation.h"

#include "arith/convert.h"

/* The fixed bits of each encoding's first word. */
#define VOP3P UINT64_C(0xd3800000)
#define SCALE_PREFIX UINT64_C(0xd3ac0000)
#define V_MOV_B32 UINT64_C(0x7e000200)
#define S_NOP UINT64_C(0xbf800000)
#define S_ENDPGM UINT64_C(0xbf810000)

enum {
    ACC_READ_OPCODE = 88,
    ACC_WRITE_OPCODE = 89,

    /* Source codes. */
    SOURCE_ZERO = 128, /* 0 to 64, then -1 to -16 */
    SOURCE_MINUS = 192,
    SOURCE_LAST_INTEGER = 208,
    SOURCE_FLOATS = 240,
    SOURCE_LAST_FLOAT = 248,
    SOURCE_LITERAL = 255,
    SOURCE_REGISTER = 256,
};

static int field(uint64_t word, int low, int width)
{
    return (int)(word >> low & low_bits(width));
}

static bool inline_constant(int source, int width, uint64_t *bits)
{
    /* The last is 1 / 2pi, whose f64 form AMD truncates. */
    static const double floats[] = {0.5, -0.5, 1, -1, 2, -2, 4, -4, 0x1.45f306dc9c882p-3};
    const struct format *format = width == 64 ? &f64_format : &f32_format;
    unsigned events = 0;

    if (source >= SOURCE_ZERO && source <= SOURCE_LAST_INTEGER)
        *bits = (uint64_t)(source <= SOURCE_MINUS ? source - SOURCE_ZERO : SOURCE_MINUS - source) &
                format_mask(format);
    else if (source >= SOURCE_FLOATS && source <= SOURCE_LAST_FLOAT)
        *bits = encode(format, floats[source - SOURCE_FLOATS], ROUND_RNE, &events);
    else
        return false;
    return true;
}

static int source_of_constant(uint64_t bits, int width)
{
    for (int source = SOURCE_ZERO; source <= SOURCE_LAST_FLOAT; source++) {
        uint64_t candidate;

        if (inline_constant(source, width, &candidate) && candidate == bits)
            return source;
    }
    return SOURCE_LITERAL;
}

bool is_inline_constant(uint64_t bits, int width)
{
    return source_of_constant(bits, width) != SOURCE_LITERAL;
}

static struct range range_of(int number, bool accumulation, int count)
{
    return (struct range){number % FIRST_ACC + (accumulation ? FIRST_ACC : 0), count};
}

static bool check_range(const struct mfmasim_isa *isa, const char *name, struct range range,
                        struct message *error)
{
    if (range.first % FIRST_ACC + range.count > FIRST_ACC)
        return fail(error, "%s runs past register 255", name);
    if (range.count > 1 && range.first % isa->arch->alignment)
        return fail(error, "%s must start at an even register on %s", name, isa->arch->name);
    return true;
}

static bool decode_modifiers(uint64_t word, struct operation *op, struct message *error)
{
    const struct instruction *in = op->instruction;

    op->cbsz = in->has_cbsz ? field(word, 8, 3) : 0;
    op->abid = in->has_cbsz ? field(word, 11, 4) : 0;
    op->blgp = in->has_blgp || in->has_neg ? field(word, 61, 3) : 0;
    if (!in->sparse && 1 << op->cbsz > in->blocks)
        return fail(error, "cbsz:%d makes groups of %d blocks, but there are only %d", op->cbsz,
                    1 << op->cbsz, in->blocks);
    if (!in->sparse && op->abid >= 1 << op->cbsz)
        return fail(error, "abid:%d must be below %d, the size of cbsz:%d's groups", op->abid,
                    1 << op->cbsz, op->cbsz);
    return true;
}

static bool decode_scales(uint64_t prefix, struct operation *op, struct message *error)
{
    if (field(prefix, 8, 3) || field(prefix, 61, 3))
        return fail(error,
                    "a scale prefix with neg or abs is not modelled: its bits are not known");
    for (int side = 0; side < 2; side++) {
        const int source = field(prefix, 32 + 9 * side, 9);

        if (source < SOURCE_REGISTER)
            return fail(error, "a scale must be a v register");
        if (op->instruction->scaled)
            op->scale[side] =
                (struct scale_source){range_of(source, false, 1), 2 * field(prefix, 59 + side, 1) +
                                                                      field(prefix, 11 + side, 1)};
    }
    return true;
}

/* Chooses among the instructions of an f8f6f4 opcode. */
static bool decode_formats(struct encoding code, struct operation *op, struct message *error)
{
    const int a = field(code.word, 8, 3), b = field(code.word, 61, 3),
              abid = field(code.word, 11, 4);

    if (a >= NARROW_FORMATS || b >= NARROW_FORMATS)
        return fail(error, "cbsz and blgp name formats from 0 to %d here", NARROW_FORMATS - 1);
    if (abid > 1)
        return fail(error, "ABID must be 0, or 1 after a scale prefix");
    if (abid && !code.prefix)
        return fail(error, "this is the second half of a scaled instruction, which has 128 bits");
    op->instruction = instruction_variant(op->instruction, a, b, abid);
    return !code.prefix || decode_scales(code.prefix, op, error);
}

static bool decode_matrix(const struct mfmasim_isa *isa, uint64_t word, struct operation *op,
                          struct message *error)
{
    const struct instruction *in = op->instruction;
    const int a = field(word, 32, 9), b = field(word, 41, 9), c = field(word, 50, 9);
    const bool accumulation = !isa->arch->one_file || field(word, 15, 1);

    op->kind = OP_MATRIX;
    op->d = range_of(field(word, 0, 8), accumulation, in->regs_c);
    op->a = range_of(a, field(word, 59, 1), in->regs_a);
    op->b = range_of(b, field(word, 60, 1), in->regs_b);
    if (a < SOURCE_REGISTER || b < SOURCE_REGISTER || (in->sparse && c < SOURCE_REGISTER))
        return fail(error, "A, B and a sparse index must be registers");
    if (in->sparse) {
        op->c = op->d;
        op->index = range_of(c, false, 1);
    } else if (c >= SOURCE_REGISTER) {
        op->c = range_of(c, accumulation, in->regs_c);
    } else if (!isa->arch->one_file ||
               !inline_constant(c, format_width(&in->unit->out), &op->constant)) {
        return isa->arch->one_file ? fail(error, "C must be registers or an inline constant")
                                   : fail(error, "C must be registers on %s", isa->arch->name);
    }
    return check_range(isa, "D", op->d, error) && check_range(isa, "A", op->a, error) &&
           check_range(isa, "B", op->b, error) && check_range(isa, "C", op->c, error) &&
           decode_modifiers(word, op, error);
}

static bool decode_vector(enum operation_kind kind, int target, int source, uint64_t literal,
                          struct operation *op, struct message *error)
{
    op->kind = kind;
    op->d = range_of(target, kind == OP_ACC_WRITE, 1);
    if (source >= SOURCE_REGISTER)
        op->a = range_of(source, kind == OP_ACC_READ, 1);
    else if (kind == OP_MOVE && source == SOURCE_LITERAL)
        op->constant = literal;
    else if (kind == OP_ACC_READ || !inline_constant(source, 32, &op->constant))
        return fail(error, "the instruction cannot take this kind of source");
    return true;
}

bool is_prefix(const struct mfmasim_isa *isa, uint64_t word)
{
    return isa->arch->word_bits > 64 && (word & 0xffff0000) == SCALE_PREFIX;
}

static bool decode_any(const struct mfmasim_isa *isa, struct encoding code, struct operation *op,
                       struct message *error)
{
    const uint64_t word = code.word;
    const int opcode = field(word, 16, 7);

    if ((word & 0xff800000) == VOP3P)
        op->instruction = isa_by_opcode(isa, opcode);

    const bool picks_formats = op->instruction && op->instruction->picks_formats;

    if (code.prefix && !(is_prefix(isa, code.prefix) && picks_formats))
        return fail(error, "an instruction of 128 bits is a scale prefix and then an f8f6f4 form");
    if (op->instruction)
        return (!picks_formats || decode_formats(code, op, error)) &&
               decode_matrix(isa, word, op, error);
    if (is_prefix(isa, word))
        return fail(error, "this is the first half of a scaled instruction, which has 128 bits");
    if ((word & 0xffff0000) == S_NOP) {
        op->waits = field(word, 0, 4) + 1;
        return true;
    }
    if ((word & 0xffff0000) == S_ENDPGM) {
        op->kind = OP_END;
        return true;
    }
    if ((word & 0xfe01fe00) == V_MOV_B32)
        return decode_vector(OP_MOVE, field(word, 17, 8), field(word, 0, 9), word >> 32, op, error);
    if ((word & 0xff800000) == VOP3P && (opcode == ACC_READ_OPCODE || opcode == ACC_WRITE_OPCODE))
        return decode_vector(opcode == ACC_READ_OPCODE ? OP_ACC_READ : OP_ACC_WRITE,
                             field(word, 0, 8), field(word, 32, 9), 0, op, error);
    return fail(error, "%s's matrix core has no such instruction", isa->arch->name);
}

bool encoding_decode(const struct mfmasim_isa *isa, struct encoding code, struct operation *op,
                     struct message *error)
{
    const struct operation nop = {.kind = OP_NOP, .waits = 1};

    *op = nop;
    if (decode_any(isa, code, op, error))
        return true;
    *op = nop;
    return false;
}

static uint64_t source_code(struct range range, uint64_t constant, int width)
{
    return (uint64_t)(range.count ? SOURCE_REGISTER + range.first % FIRST_ACC
                                  : source_of_constant(constant, width));
}

static uint64_t in_acc(struct range range)
{
    return range.first >= FIRST_ACC;
}

static uint64_t encode_matrix(const struct mfmasim_isa *isa, const struct operation *op)
{
    const struct instruction *in = op->instruction;
    const uint64_t third =
        source_code(in->sparse ? op->index : op->c, op->constant, format_width(&in->unit->out));
    const int cbsz = in->picks_formats ? in->a_code : op->cbsz;
    const int abid = in->picks_formats ? in->scaled : op->abid;
    const int blgp = in->picks_formats ? in->b_code : op->blgp;

    return VOP3P | (uint64_t)(op->d.first % FIRST_ACC | cbsz << 8 | abid << 11 | in->opcode << 16) |
           (isa->arch->one_file ? in_acc(op->d) << 15 : 0) | source_code(op->a, 0, 0) << 32 |
           source_code(op->b, 0, 0) << 41 | third << 50 | in_acc(op->a) << 59 |
           in_acc(op->b) << 60 | (uint64_t)blgp << 61;
}

uint64_t operation_encode(const struct mfmasim_isa *isa, const struct operation *op)
{
    const uint64_t op_sel_high = UINT64_C(1) << 14 | UINT64_C(3)
                                                         << 59; /* set by LLVM, and ignored */
    const uint64_t target = (uint64_t)(op->d.first % FIRST_ACC);

    if (op->kind == OP_MATRIX)
        return encode_matrix(isa, op);
    if (!is_vector(op))
        return op->kind == OP_END ? S_ENDPGM : S_NOP | (uint64_t)(op->waits - 1);

    const uint64_t source = source_code(op->a, op->constant, 32);

    if (op->kind == OP_MOVE)
        return V_MOV_B32 | target << 17 | source |
               (source == SOURCE_LITERAL ? op->constant << 32 : 0);
    return VOP3P | op_sel_high |
           (uint64_t)(op->kind == OP_ACC_READ ? ACC_READ_OPCODE : ACC_WRITE_OPCODE) << 16 | target |
           source << 32;
}

struct encoding operation_encoding(const struct mfmasim_isa *isa, const struct operation *op)
{
    struct encoding code = {.word = operation_encode(isa, op)};

    for (int side = 0; op->kind == OP_MATRIX && op->instruction->scaled && side < 2; side++) {
        const uint64_t byte = (uint64_t)op->scale[side].byte;

        code.prefix |= SCALE_PREFIX | byte % 2 << (11 + side) | byte / 2 << (59 + side) |
                       source_code(op->scale[side].range, 0, 0) << (32 + 9 * side);
    }
    return code;
}
