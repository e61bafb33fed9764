#include "isa/assemble.h"

#include <string.h>

#include "isa/tokens.h"

enum file { V_FILE = 1, A_FILE = 2, EITHER_FILE = 3 };
enum { CBSZ, ABID, BLGP, NEG, MODIFIERS };

static const char *const modifier_names[MODIFIERS] = {"cbsz", "abid", "blgp", "neg"};

struct parser {
    const struct mfmasim_isa *isa;
    struct tokens tokens;
    int next;
    struct operation op;
    bool given[MODIFIERS], ignored[MODIFIERS];
    struct message *message;
};

static enum file file_of(struct range range)
{
    return range.first >= FIRST_ACC ? A_FILE : V_FILE;
}

/* Reads `count` registers of `file` or, if `constant_width` is not 0, a constant instead. */
static bool read_operand(struct parser *parser, const char *name, int count, enum file file,
                         int constant_width, struct range *range)
{
    if (parser->next == parser->tokens.count)
        return fail(parser->message, "%s is missing", name);

    const char *word = parser->tokens.word[parser->next++];
    const struct range example = {file == A_FILE ? FIRST_ACC : 0, count};

    if (constant_width && token_constant(word, constant_width, &parser->op.constant))
        return parser->op.kind == OP_MOVE ||
               is_inline_constant(parser->op.constant, constant_width) ||
               fail(parser->message,
                    "%s is no inline constant: those are -16 to 64, +-0.5, +-1.0, +-2.0, +-4.0 and "
                    "1/2pi",
                    word);
    if (token_range(word, range) && range->count == count && (file_of(*range) & file))
        return true;
    return fail(parser->message, "%s takes %d %sregister%s, such as %s, not '%s'", name, count,
                file == EITHER_FILE ? ""
                : file == A_FILE    ? "a "
                                    : "v ",
                count > 1 ? "s" : "", range_text(example).text, word);
}

/* Two or three bits, as in [1,0,0], the first lowest. Returns how many, or 0. */
static int read_bits(const char *value, int *bits)
{
    int count = 0;

    for (*bits = 0; value && count < 3 && *value == (count ? ',' : '['); count++, value += 2) {
        if (value[1] != '0' && value[1] != '1')
            return 0;
        *bits |= (value[1] - '0') << count;
    }
    return count > 1 && strcmp(value, "]") == 0 ? count : 0;
}

/* An ignored modifier stays in the word, as with LLVM, unless its bits would mean something else.
 */
static bool read_modifier(struct parser *parser, char *word)
{
    struct operation *op = &parser->op;
    const struct instruction *in = op->instruction;
    const bool has[MODIFIERS] = {in->has_cbsz, in->has_cbsz, in->has_blgp, in->has_neg};
    int *const fields[MODIFIERS] = {&op->cbsz, &op->abid, in->has_neg ? NULL : &op->blgp,
                                    in->has_neg ? &op->blgp : NULL};
    char *value = strchr(word, ':');
    int which, number;

    if (value)
        *value++ = '\0';
    if (!choose("a modifier", word, modifier_names, MODIFIERS, &which, parser->message))
        return false;
    if (parser->given[which])
        return fail(parser->message, "%s is given twice", word);

    const int most = which == ABID ? 15 : 7;

    if (which == NEG && read_bits(value, &number) != 3)
        return fail(parser->message, "neg takes three bits, as in neg:[1,0,0]");
    if (which != NEG && !(value && token_integer(value, 0, most, &number)))
        return fail(parser->message, "%s takes a number from 0 to %d, as in %s:1", word, most,
                    word);
    parser->given[which] = true;
    parser->ignored[which] = number && !has[which];
    if (fields[which])
        *fields[which] = number;
    return true;
}

static void warn_of_ignored(const struct parser *parser)
{
    char names[32] = "";
    int count = 0;

    for (int i = 0; i < MODIFIERS; i++) {
        if (parser->ignored[i])
            append_text(names, sizeof names, "%s%s", count++ ? " or " : "", modifier_names[i]);
    }
    if (count)
        fail(parser->message, "%s has no %s, which %s ignored", parser->op.instruction->mnemonic,
             names, count > 1 ? "are" : "is");
}

/* An f8f6f4 form's modifiers say how large A and B are, so they are taken off the line first. */
static bool read_formats(struct parser *parser)
{
    enum { A_CODE, B_CODE, LOW_BITS, HIGH_BITS, FIELDS };
    static const char *const names[FIELDS] = {"cbsz", "blgp", "op_sel", "op_sel_hi"};
    struct operation *op = &parser->op;
    struct tokens *tokens = &parser->tokens;
    int values[FIELDS] = {0}, which;
    bool given[FIELDS] = {false};

    for (struct range unused; tokens->count > 1; tokens->count--) {
        char *word = tokens->word[tokens->count - 1], *value = strchr(word, ':');

        if (!value || token_range(word, &unused))
            break;
        *value++ = '\0';
        if (!choose("a modifier", word, names, op->instruction->scaled ? FIELDS : LOW_BITS, &which,
                    parser->message))
            return false;
        if (given[which])
            return fail(parser->message, "%s is given twice", word);
        given[which] = true;
        if (which < LOW_BITS && !token_integer(value, 0, NARROW_FORMATS - 1, &values[which]))
            return fail(parser->message,
                        "%s takes a format: 0 for e4m3, 1 e5m2, 2 e2m3, 3 e3m2 or 4 e2m1", word);
        if (which >= LOW_BITS && !read_bits(value, &values[which]))
            return fail(parser->message, "%s takes a bit for A and one for B, as in %s:[1,0,0]",
                        word, word);
    }
    for (int side = 0; side < 2; side++)
        op->scale[side].byte = 2 * (values[HIGH_BITS] >> side & 1) + (values[LOW_BITS] >> side & 1);
    op->instruction = instruction_variant(op->instruction, values[A_CODE], values[B_CODE],
                                          op->instruction->scaled);
    return true;
}

static bool read_matrix(struct parser *parser)
{
    struct operation *op = &parser->op;

    if (op->instruction->picks_formats && !read_formats(parser))
        return false;

    const struct instruction *in = op->instruction;
    const bool one_file = parser->isa->arch->one_file;

    if (!read_operand(parser, "D", in->regs_c, one_file ? EITHER_FILE : A_FILE, 0, &op->d) ||
        !read_operand(parser, "A", in->regs_a, EITHER_FILE, 0, &op->a) ||
        !read_operand(parser, "B", in->regs_b, EITHER_FILE, 0, &op->b))
        return false;
    if (in->sparse ? !read_operand(parser, "the index", 1, V_FILE, 0, &op->index)
                   : !read_operand(parser, "C", in->regs_c, file_of(op->d),
                                   one_file ? format_width(&in->unit->out) : 0, &op->c))
        return false;
    if (in->scaled && (!read_operand(parser, "A's scale", 1, V_FILE, 0, &op->scale[0].range) ||
                       !read_operand(parser, "B's scale", 1, V_FILE, 0, &op->scale[1].range)))
        return false;

    /* Four registers are all read before the first is written. */
    if (in->regs_c > 4 && ranges_overlap(op->c, op->d) && op->c.first != op->d.first)
        return fail(parser->message, "C must be D or clear of it, but %s partly overlaps %s",
                    range_text(op->c).text, range_text(op->d).text);
    while (!in->picks_formats && parser->next < parser->tokens.count) {
        if (!read_modifier(parser, parser->tokens.word[parser->next++]))
            return false;
    }
    warn_of_ignored(parser);
    return true;
}

static bool read_nop(struct parser *parser)
{
    int count;

    if (!token_integer(parser->tokens.word[parser->next++], 0, LONGEST_NOP, &count))
        return fail(parser->message, "s_nop takes a number from 0 to %d", LONGEST_NOP);
    parser->op.waits = count + 1;
    return true;
}

static bool read_mnemonic(struct parser *parser, const char *mnemonic)
{
    static const struct {
        const char *mnemonic;
        enum operation_kind kind;
    } others[] = {
        {"s_nop", OP_NOP},
        {"s_endpgm", OP_END},
        {"v_mov_b32", OP_MOVE},
        {"v_mov_b32_e32", OP_MOVE},
        {"v_accvgpr_read_b32", OP_ACC_READ},
        {"v_accvgpr_read", OP_ACC_READ},
        {"v_accvgpr_write_b32", OP_ACC_WRITE},
        {"v_accvgpr_write", OP_ACC_WRITE},
    };
    const bool is_matrix = strstr(mnemonic, "mf") != NULL;
    struct suggestion nearest = {.typed = mnemonic};

    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        parser->op.kind = others[i].kind;
        if (strcmp(mnemonic, others[i].mnemonic) == 0)
            return true;
        if (!is_matrix)
            suggest(&nearest, others[i].mnemonic);
    }
    if (!is_matrix)
        return fail(
            parser->message,
            "the core runs matrix instructions, v_accvgpr_read, v_accvgpr_write, v_mov_b32, "
            "s_nop and s_endpgm, but not '%s'%s",
            mnemonic, nearest.text);
    parser->op.kind = OP_MATRIX;
    parser->op.instruction = isa_by_mnemonic(parser->isa, mnemonic, parser->message);
    return parser->op.instruction != NULL;
}

static bool read_operands(struct parser *parser)
{
    struct operation *op = &parser->op;

    if (op->kind == OP_MATRIX)
        return read_matrix(parser);
    if (!is_vector(op))
        return op->kind == OP_END || read_nop(parser);
    return read_operand(parser, "the target", 1, op->kind == OP_ACC_WRITE ? A_FILE : V_FILE, 0,
                        &op->d) &&
           read_operand(parser, "the source", 1, op->kind == OP_ACC_READ ? A_FILE : V_FILE,
                        op->kind == OP_ACC_READ ? 0 : 32, &op->a);
}

bool assemble(const struct mfmasim_isa *isa, const char *line, struct encoding *code,
              struct message *message)
{
    struct parser parser = {.isa = isa, .next = 1, .message = message};
    struct operation decoded;

    message->text[0] = '\0';
    if (!tokens_split(line, &parser.tokens, message) ||
        !read_mnemonic(&parser, parser.tokens.word[0]) || !read_operands(&parser))
        return false;
    if (parser.next < parser.tokens.count)
        return fail(message, "unexpected '%s' after the operands", parser.tokens.word[parser.next]);
    *code = operation_encoding(isa, &parser.op);
    return encoding_decode(isa, *code, &decoded, message);
}
