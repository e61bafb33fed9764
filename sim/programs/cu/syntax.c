#include "programs/cu/syntax.h"

#include <string.h>

#include "isa/assemble.h"
#include "isa/tokens.h"

struct parser {
    const struct mfmasim_isa *isa;
    struct tokens tokens;
    int next;
    struct cu_instruction *in;
    struct message *error;
};

static bool more(const struct parser *parser)
{
    return parser->next < parser->tokens.count;
}

/* NULL if it is missing. */
static char *next_word(struct parser *parser, const char *name)
{
    if (more(parser))
        return parser->tokens.word[parser->next++];
    fail(parser->error, "%s is missing", name);
    return NULL;
}

static bool is_scalars(const char *word, int count, struct range *range)
{
    return token_scalar_range(word, range) && range->count == count && range->first % count == 0 &&
           range->first + count <= SCALAR_REGISTERS;
}

static bool read_number(struct parser *parser, int least, int most, int *value)
{
    const char *word = next_word(parser, "a number");

    return word && (token_integer(word, least, most, value) ||
                    fail(parser->error, "%s takes a number from %d to %d, not '%s'",
                         parser->in->opcode->mnemonic, least, most, word));
}

static bool read_vectors(struct parser *parser, const char *name, int count, bool may_be_acc,
                         struct range *range)
{
    const char *word = next_word(parser, name);

    if (!word)
        return false;
    if (!token_range(word, range) || range->count != count ||
        (range->first >= FIRST_ACC && !may_be_acc))
        return fail(parser->error, "%s takes %d %sregister%s, such as %s, not '%s'", name, count,
                    may_be_acc ? "" : "v ", count > 1 ? "s" : "",
                    range_text((struct range){0, count}).text, word);
    return count == 1 || range->first % parser->isa->arch->alignment == 0 ||
           fail(parser->error, "%s must start at an even register on %s", name,
                parser->isa->arch->name);
}

static bool read_scalar_target(struct parser *parser)
{
    const char *word = next_word(parser, "the target");
    struct range range = {0};

    if (word && !is_scalars(word, 1, &range))
        return fail(parser->error, "the target takes one of s0 to s%d, not '%s'",
                    SCALAR_REGISTERS - 1, word);
    parser->in->scalar_target = range.first;
    return word != NULL;
}

static bool read_sources(struct parser *parser)
{
    struct cu_instruction *in = parser->in;
    struct range *const vectors[MOST_SOURCES] = {&in->op.a, &in->op.b, &in->op.index};
    const bool vector = in->opcode->form == FORM_VECTOR;

    for (int i = 0; i < in->opcode->sources && i < MOST_SOURCES; i++) {
        const char *word = next_word(parser, "a source");
        struct range range;
        uint64_t bits;

        if (!word)
            return false;
        if (token_constant(word, 32, &bits)) {
            in->source[i] = (struct cu_source){FROM_CONSTANT, (uint32_t)bits};
        } else if (is_scalars(word, 1, &range)) {
            in->source[i] = (struct cu_source){FROM_SCALAR, (uint32_t)range.first};
        } else if (vector && token_range(word, &range) && range.count == 1 &&
                   range.first < FIRST_ACC) {
            in->source[i] = (struct cu_source){FROM_VECTOR, (uint32_t)range.first};
            *vectors[i] = range;
        } else {
            return fail(parser->error, "a source is %sone of s0 to s%d or a number, not '%s'",
                        vector ? "a v register, " : "", SCALAR_REGISTERS - 1, word);
        }
    }
    return true;
}

static bool is_literal(struct cu_source source)
{
    return source.kind == FROM_CONSTANT && !is_inline_constant(source.value, 32);
}

/* Refuses sources that no encoding of a vector instruction can hold. */
static bool check_vector_sources(const struct parser *parser)
{
    const struct cu_instruction *in = parser->in;
    const bool is_short = !in->opcode->long_only && !strstr(parser->tokens.word[0], "_e64") &&
                          (in->opcode->sources == 1 || in->source[1].kind == FROM_VECTOR);
    const struct cu_source *scalar = NULL;

    if (!is_short && strstr(parser->tokens.word[0], "_e32"))
        return fail(parser->error, "the second source of an _e32 form is a v register");
    for (int i = 0; i < in->opcode->sources; i++) {
        const struct cu_source *source = &in->source[i];

        if (is_literal(*source) && !is_short)
            return fail(parser->error,
                        "0x%x is no inline constant, and a literal does not fit "
                        "here; put it in a register",
                        source->value);
        if (source->kind != FROM_SCALAR)
            continue;
        if (scalar && scalar->value != source->value)
            return fail(parser->error, "a vector instruction reads one scalar register at most");
        scalar = source;
    }
    return true;
}

static bool read_scalar_sources(struct parser *parser)
{
    const struct cu_source *source = parser->in->source;

    return read_sources(parser) &&
           (!is_literal(source[0]) || !is_literal(source[1]) ||
            source[0].value == source[1].value ||
            fail(parser->error, "an instruction holds one literal; put the other in a register"));
}

static bool read_dpp(struct parser *parser)
{
    struct cu_instruction *in = parser->in;

    if (in->opcode->alu != ALU_ADD_F32 ||
        (!more(parser) && !strstr(parser->tokens.word[0], "_dpp")))
        return true;
    while (more(parser)) {
        if (!dpp_read_modifier(&in->dpp, parser->tokens.word[parser->next++], parser->error))
            return false;
    }
    if (strstr(parser->tokens.word[0], "_e"))
        return fail(parser->error, "with DPP the mnemonic is v_add_f32_dpp");
    if (in->dpp.pattern == DPP_NONE)
        return fail(parser->error, "DPP needs a pattern of lanes, such as row_shr:1");
    return (in->op.a.count && in->op.b.count) ||
           fail(parser->error, "with DPP both sources are v registers");
}

static bool read_movk(struct parser *parser)
{
    int value = 0;

    if (!read_scalar_target(parser) || !read_number(parser, INT16_MIN, UINT16_MAX, &value))
        return false;
    parser->in->source[0].value = (uint32_t)(value > INT16_MAX ? value - UINT16_MAX - 1 : value);
    return true;
}

/* Takes one of the counts off `*text`. Nothing here counts on expcnt, so any wait for it is over.
 */
static bool read_count(struct parser *parser, char **text)
{
    static const char *const names[] = {"vmcnt", "lgkmcnt", "expcnt"};
    char *name = *text, *open = strchr(name, '('), *close = open ? strchr(open, ')') : NULL;
    int which, count;

    if (!close)
        return fail(parser->error, "s_waitcnt takes vmcnt(n) and lgkmcnt(n), not '%s'", name);
    *open = *close = '\0';
    *text = close + 1 + (close[1] == '&');
    if (!choose("a counter", name, names, COUNTERS + 1, &which, parser->error))
        return false;

    const int most = which < COUNTERS ? counter_limit((enum counter)which) : 7;

    if (!token_integer(open + 1, 0, most, &count))
        return fail(parser->error, "%s takes a number from 0 to %d", name, most);
    if (which < COUNTERS)
        parser->in->at_most[which] = count;
    return true;
}

static bool read_waitcnt(struct parser *parser)
{
    int *at_most = parser->in->at_most, bits;
    char counts[sizeof parser->tokens.word] = ""; /* without blanks */

    if (!more(parser))
        return fail(parser->error, "s_waitcnt takes vmcnt(n), lgkmcnt(n) or both");
    if (token_integer(parser->tokens.word[parser->next], 0, UINT16_MAX, &bits)) {
        parser->next++;
        at_most[VMCNT] = (bits & 15) | bits >> 14 << 4;
        at_most[LGKMCNT] = bits >> 8 & 15;
        return true;
    }
    at_most[VMCNT] = counter_limit(VMCNT);
    at_most[LGKMCNT] = counter_limit(LGKMCNT);
    for (char *end = counts; more(parser);)
        end = stpcpy(end, parser->tokens.word[parser->next++]);
    for (char *rest = counts; *rest;) {
        if (!read_count(parser, &rest))
            return false;
    }
    return true;
}

static bool read_offset(struct parser *parser, int least, int most)
{
    const size_t length = strlen("offset:");

    if (!more(parser) || strncmp(parser->tokens.word[parser->next], "offset:", length) != 0)
        return true;
    return token_integer(parser->tokens.word[parser->next++] + length, least, most,
                         &parser->in->offset) ||
           fail(parser->error, "offset takes a number from %d to %d here", least, most);
}

static bool read_data(struct parser *parser, const char *name, struct range *range)
{
    return read_vectors(parser, name, parser->in->opcode->dwords, parser->isa->arch->one_file,
                        range);
}

static bool read_global(struct parser *parser, bool stores)
{
    enum { BASE_TOKEN = 3 };
    struct cu_instruction *in = parser->in;
    const char *base = parser->tokens.word[BASE_TOKEN];
    const bool off = strcmp(base, "off") == 0;

    if (!off && !is_scalars(base, 2, &in->base))
        return fail(parser->error, "the third operand is 'off' or an even pair such as s[2:3]");
    return (stores || read_data(parser, "the target", &in->op.d)) &&
           read_vectors(parser, "the address", off ? 2 : 1, false, &in->op.a) &&
           (!stores || read_data(parser, "the data", &in->op.b)) && next_word(parser, "the base") &&
           read_offset(parser, -4096, 4095);
}

static bool read_lds(struct parser *parser, enum cu_form form)
{
    struct operation *op = &parser->in->op;

    return (form == FORM_LDS_WRITE || read_data(parser, "the target", &op->d)) &&
           read_vectors(parser, "the address", 1, false, &op->a) &&
           (form == FORM_LDS_READ || read_data(parser, "the data", &op->b)) &&
           read_offset(parser, 0, UINT16_MAX);
}

static bool read_operands(struct parser *parser)
{
    struct cu_instruction *in = parser->in;

    switch (in->opcode->form) {
    case FORM_VECTOR:
        in->op.kind = OP_MOVE;
        return read_vectors(parser, "the target", 1, false, &in->op.d) && read_sources(parser) &&
               check_vector_sources(parser) && read_dpp(parser);
    case FORM_SCALAR:
        return read_scalar_target(parser) && read_scalar_sources(parser);
    case FORM_MOVK:
        return read_movk(parser);
    case FORM_COMPARE:
        return read_scalar_sources(parser);
    case FORM_BRANCH:
        return next_word(parser, "the label") != NULL;
    case FORM_WAITCNT:
        return read_waitcnt(parser);
    case FORM_SETPRIO:
        return read_number(parser, 0, 3, &in->priority);
    case FORM_GLOBAL_LOAD:
    case FORM_GLOBAL_STORE:
        return read_global(parser, in->opcode->form == FORM_GLOBAL_STORE);
    case FORM_LDS_READ:
    case FORM_LDS_WRITE:
    case FORM_BPERMUTE:
        return read_lds(parser, in->opcode->form);
    default:
        return true;
    }
}

bool cu_parse(const struct mfmasim_isa *isa, const char *text, struct cu_instruction *instruction,
              struct message *message)
{
    struct parser parser = {.isa = isa, .next = 1, .in = instruction, .error = message};

    *instruction = (struct cu_instruction){.op = {.kind = OP_NOP, .waits = 1}};
    message->text[0] = '\0';
    if (!tokens_split(text, &parser.tokens, message))
        return false;
    instruction->opcode = cu_opcode_named(parser.tokens.word[0], message);
    if (!instruction->opcode)
        return false;
    if (instruction->opcode->form == FORM_CORE)
        return assemble(isa, text, &instruction->code, message) &&
               encoding_decode(isa, instruction->code, &instruction->op, message);
    return read_operands(&parser) &&
           (!more(&parser) ||
            fail(message, "unexpected '%s' after the operands", parser.tokens.word[parser.next]));
}
