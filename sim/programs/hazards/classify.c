#include "programs/hazards/classify.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "files/assembly/assembly.h"
#include "isa/assemble.h"
#include "isa/tokens.h"

enum { LONGEST_TEXT = 512, MOST_REGISTERS = MOST_READ + 1 };

static const char memory_stems[] = " buffer ds flat global image scratch tbuffer ";

/* An instruction in lower case, with its vector registers in the order written. */
struct parts {
    char mnemonic[MNEMONIC_SIZE + 1];
    const char *operands;
    struct range reg[MOST_REGISTERS];
    int registers;
    bool starts_with_register;
};

static bool has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Whether `text`, up to its first underscore, is in a list of words between blanks. */
static bool has_stem(const char *text, const char *stems)
{
    return strstr(stems, phrase_of(" %.*s ", (int)strcspn(text, "_"), text).text) != NULL;
}

static bool has_word(const char *text, const char *word)
{
    for (size_t length; *text; text += length ? length : 1) {
        length = symbol_length(text);
        if (length == strlen(word) && has_prefix(text, word))
            return true;
    }
    return false;
}

/* The length of the vector register that `text` seems to start with, or 0. */
static size_t register_length(const char *text)
{
    const size_t name = has_prefix(text, "acc") ? 3 : *text == 'v' || *text == 'a';
    const size_t digits = strspn(text + name, "0123456789");

    if (!name || symbol_length(text) != name + digits)
        return 0;
    if (digits)
        return name + digits;
    if (text[name + strspn(text + name, " \t")] != '[')
        return 0;

    const char *end = strchr(text, ']');

    return end ? (size_t)(end + 1 - text) : strlen(text);
}

static bool add_register(struct parts *parts, const char *text, size_t length)
{
    char word[LONGEST_TEXT] = "";

    for (size_t i = 0, kept = 0; i < length; i++) {
        if (!isspace((unsigned char)text[i]))
            word[kept++] = text[i];
    }
    return parts->registers < MOST_REGISTERS && token_range(word, &parts->reg[parts->registers++]);
}

/* Finds registers inside modifiers such as -|v1| and sext(v2) too, but not in a list, [v0, v1]. */
static bool find_registers(struct parts *parts)
{
    for (const char *at = parts->operands; *at;) {
        const size_t length = register_length(at), symbol = symbol_length(at);

        if (*at == '[' && register_length(at + 1 + strspn(at + 1, " \t")))
            return false;
        if (length && !add_register(parts, at, length))
            return false;
        at += length ? length : symbol ? symbol : 1;
    }
    parts->starts_with_register = register_length(parts->operands) != 0;
    return true;
}

/* The first `written` registers are results, and those from `first_read` on are sources. */
static bool assign(const struct parts *parts, int written, int first_read,
                   struct footprint *footprint)
{
    if (written > parts->registers || parts->registers - first_read > MOST_READ)
        return false;
    for (int i = 0; i < written; i++)
        footprint->writes[i] = parts->reg[i];
    for (int i = first_read; i < parts->registers; i++)
        footprint->reads[i - first_read] = parts->reg[i];
    return true;
}

/* No rule asks about the modifiers, so `text` is cut before them. */
static bool read_matrix(const struct mfmasim_isa *isa, char *text, struct footprint *footprint,
                        struct message *error)
{
    static const char *const modifiers[] = {"cbsz", "abid", "blgp", "neg"};
    struct operation op;
    struct encoding code;

    /* Those of an f8f6f4 form set its passes and the sizes of A and B. */
    for (size_t i = 0; !strstr(text, "f8f6f4") && i < sizeof modifiers / sizeof *modifiers; i++) {
        char *modifier = strstr(text, modifiers[i]);

        if (modifier)
            *modifier = '\0';
    }
    if (!assemble(isa, text, &code, error) || !encoding_decode(isa, code, &op, error))
        return false;
    *footprint = footprint_of(&op);
    return true;
}

static unsigned vector_party(const char *mnemonic)
{
    if (has_prefix(mnemonic, "v_accvgpr_read"))
        return BY_ACC_READ;
    if (has_prefix(mnemonic, "v_accvgpr_write"))
        return BY_ACC_WRITE;
    if (has_prefix(mnemonic, "v_fma_f64") || has_prefix(mnemonic, "v_fmac_f64"))
        return BY_VALU | BY_FMA_F64;
    return has_prefix(mnemonic, "v_dot") ? BY_DOT : BY_VALU;
}

/* Tells one v_dot from another, and moves its addend, the fourth operand, to its own place. */
static void read_dot(const struct parts *parts, struct footprint *footprint)
{
    const char *addend = parts->operands;

    for (const char *letter = parts->mnemonic; *letter && !has_prefix(letter, "_e"); letter++)
        footprint->dot = (footprint->dot * 31 + *letter) % 1000003 + 1;
    for (int commas = 0; addend && commas < 3; commas++)
        addend = strchr(addend + 1, ',');
    if (addend && register_length(addend + strspn(addend, ", \t")) && parts->registers > 1) {
        footprint->reads[parts->registers - 2] = (struct range){0};
        footprint->reads[DOT_ADDEND] = parts->reg[parts->registers - 1];
    }
}

/* That v_fmac and its like also read their result is left out: no rule asks more of a vector
 * instruction's read than of its write. */
static bool read_vector(const struct parts *parts, struct footprint *footprint)
{
    const char *mnemonic = parts->mnemonic, *second = strchr(parts->operands, ',');
    const bool swaps = strstr(mnemonic, "_swap") != NULL;
    const bool has_carry = strstr(mnemonic, "_co_") || strstr(mnemonic, "64_u32") ||
                           strstr(mnemonic, "64_i32") || strstr(mnemonic, "div_scale");
    const int written = swaps ? 2 : parts->starts_with_register;

    footprint->party = vector_party(mnemonic);
    footprint->writes_exec =
        has_prefix(mnemonic, "v_cmpx") || has_prefix(parts->operands, "exec") ||
        (has_carry && second && has_prefix(second + strspn(second, ", \t"), "exec"));
    if (!assign(parts, written, swaps ? 0 : written, footprint))
        return false;
    if (footprint->party == BY_DOT)
        read_dot(parts, footprint);
    return written || has_stem(mnemonic + 2, " clrexcp cmp cmpx nop readfirstlane readlane ");
}

static bool returns_data(const struct parts *parts)
{
    const char *mnemonic = parts->mnemonic, *action = strchr(mnemonic, '_') + 1;

    if (strstr(mnemonic, "_lds") || has_word(parts->operands, "lds"))
        return false;
    if (has_stem(action, " atomic "))
        return has_word(parts->operands, "glc") || has_word(parts->operands, "sc0");
    return strstr(mnemonic, "_rtn") ||
           has_stem(action,
                    " append bpermute consume gather4 gather4h get load ordered permute read read2"
                    " read2st64 sample swizzle ");
}

/* A buffer's store is safe if its last operand, the offset, is a register. */
static struct range wide_data_of(const struct parts *parts, bool returns)
{
    const char *mnemonic = parts->mnemonic;
    const bool is_buffer = has_stem(mnemonic, " buffer tbuffer ");
    const char *resource = strstr(parts->operands, "s["),
               *offset = resource ? strchr(resource, ',') : NULL;

    if (has_stem(mnemonic, " ds image ") ||
        !(strstr(mnemonic, "_store") || strstr(mnemonic, "_atomic")) ||
        (is_buffer && offset && isalpha((unsigned char)offset[strspn(offset, ", \t")])))
        return (struct range){0};
    for (int i = returns && !is_buffer; i < parts->registers; i++) {
        if (parts->reg[i].count > 2)
            return parts->reg[i];
    }
    return (struct range){0};
}

static bool read_memory(const struct parts *parts, struct footprint *footprint)
{
    const bool returns = returns_data(parts);
    const bool in_place =
        has_prefix(parts->mnemonic, "buffer_atomic") || has_prefix(parts->mnemonic, "image_atomic");

    footprint->party = BY_MEMORY;
    footprint->wide_data = wide_data_of(parts, returns);
    return assign(parts, returns, returns && !in_place, footprint) &&
           (!returns || parts->starts_with_register);
}

static void read_scalar(const struct parts *parts, struct meaning *meaning)
{
    const char *action = parts->mnemonic + 2;
    int count;

    meaning->stops = has_stem(action, " branch endpgm rfe setpc ");
    if (has_stem(action, " call rfe setpc swappc "))
        meaning->unknown = "calls, returns and jumps through a register are not followed";
    else if (has_prefix(action, "set_gpr_idx_on"))
        meaning->unknown = "registers are taken as written, without the index";
    else if (strcmp(action, "nop") != 0)
        return;
    else if (token_integer(parts->operands, 0, UINT16_MAX, &count))
        meaning->footprint.waits = (count & LONGEST_NOP) + 1; /* the field has four bits */
    else
        meaning->unknown = "the count is no plain number, and is taken as 0";
    meaning->doubt = meaning->unknown ? DOUBT_BEYOND : DOUBT_NONE;
}

bool classify_line(const struct mfmasim_isa *isa, const char *text, struct meaning *meaning,
                   struct message *error)
{
    char lower[LONGEST_TEXT];
    const size_t length = symbol_length(copy_lower(lower, sizeof lower, text));
    struct parts parts = {.operands = lower + length + strspn(lower + length, " \t")};
    struct footprint footprint = {.waits = 1};
    bool understood = strlen(text) < sizeof lower && find_registers(&parts);

    snprintf(parts.mnemonic, sizeof parts.mnemonic, "%.*s", (int)length, lower);
    *meaning = (struct meaning){.footprint = footprint};
    if (has_prefix(lower, "s_")) {
        read_scalar(&parts, meaning);
        return true;
    }
    if (has_prefix(lower, "v_mfma") || has_prefix(lower, "v_smfmac"))
        return read_matrix(isa, lower, &meaning->footprint, error);
    if (has_prefix(lower, "v_")) {
        understood = understood && read_vector(&parts, &footprint);
    } else if (has_stem(parts.mnemonic, memory_stems) && strchr(parts.mnemonic, '_')) {
        understood = understood && read_memory(&parts, &footprint);
    } else {
        meaning->unknown = "it is no known instruction";
        meaning->doubt = DOUBT_ALL;
        return true;
    }
    if (understood) {
        meaning->footprint = footprint;
    } else {
        meaning->unknown = "its registers are not plain ranges, such as v[4:7]";
        meaning->doubt = DOUBT_REGISTERS;
    }
    return true;
}
