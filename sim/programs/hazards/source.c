#include "programs/hazards/source.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/lines.h"
#include "base/memory.h"

static const char hex_digits[] = "0123456789abcdefABCDEF";

/* Text that is no assembly, from a line that starts with the first to one with the second. */
static const char *const blocks[][2] = {
    {".amdgpu_metadata", ".end_amdgpu_metadata"},
    {".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"},
    {".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata"},
    {".amd_kernel_code_t", ".end_amd_kernel_code_t"},
    {"# __CLANG_OFFLOAD_BUNDLE____START__ host", "# __CLANG_OFFLOAD_BUNDLE____END__ host"},
};

struct reader {
    struct source *source;
    struct lines lines;
    const char *awaited; /* the end of the block or comment that is being skipped */
    uint64_t awaited_since;
    bool in_comment, in_data;
    struct message *error;
};

size_t symbol_length(const char *text)
{
    size_t length = 0;

    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_.$", text[length])))
        length++;
    return length;
}

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* Whether the first word of `text` is in the list, which ends with NULL. */
static bool is_among(const char *text, const char *const *words)
{
    while (*words && !(starts_with(text, *words) && symbol_length(text) == strlen(*words)))
        words++;
    return *words != NULL;
}

static bool in_block(struct reader *reader, const char *line)
{
    if (reader->awaited) {
        if (starts_with(line, reader->awaited))
            reader->awaited = NULL;
        return true;
    }
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks && !reader->in_comment; i++) {
        if (starts_with(line, blocks[i][0])) {
            reader->awaited = blocks[i][1];
            reader->awaited_since = reader->lines.number;
        }
    }
    return reader->awaited != NULL;
}

/* Blanks out block comments and cuts off the line's own, which it returns without its mark. */
static const char *cut_comments(struct reader *reader, char *line)
{
    bool quoted = false;

    for (char *at = line; *at; at++) {
        if (reader->in_comment) {
            reader->in_comment = !starts_with(at, "*/");
            if (!reader->in_comment)
                *at++ = ' ';
            *at = ' ';
        } else if (quoted && at[0] == '\\' && at[1]) {
            at++;
        } else if (quoted || *at == '"') {
            quoted ^= *at == '"';
        } else if (starts_with(at, "/*")) {
            reader->in_comment = true;
            reader->awaited_since = reader->lines.number;
            *at++ = ' ';
            *at = ' ';
        } else if (*at == ';' || *at == '#' || starts_with(at, "//")) {
            const char *comment = at + (*at == '/' ? 2 : 1);

            *at = '\0';
            return comment;
        }
    }
    return "";
}

/* Returns what follows them. */
static char *take_labels(struct reader *reader, char *text)
{
    struct source *source = reader->source;

    for (;;) {
        const char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
        const size_t length = quote ? (size_t)(quote + 1 - text) : symbol_length(text);
        char *colon = text + length + strspn(text + length, " \t");

        if (length == 0 || *colon != ':')
            return text;
        source->label = reserve(source->label, &source->label_capacity, source->labels + 1,
                                sizeof *source->label);
        text[length] = '\0';
        source->label[source->labels++] =
            (struct source_label){reader->lines.number, text_of("%s", text), source->lines};
        text = colon + 1 + strspn(colon + 1, " \t");
    }
}

/* A listing's comment is " 000000001A04: BF85FFFC <kernel+0x30>". */
static void take_line(struct reader *reader, const char *text, const char *comment)
{
    struct source *source = reader->source;
    struct source_line line = {.number = reader->lines.number, .text = text_of("%s", text)};
    const char *address = comment + strspn(comment, " ");
    const size_t digits = strspn(address, hex_digits);

    if (digits == 12 && starts_with(address + digits, ": ") &&
        strspn(address + digits + 2, hex_digits) == 8) {
        const char *encoding = address + digits + 2;
        uint64_t word = 0;

        line.listed =
            integer_take(&address, 16, &line.address) && integer_take(&encoding, 16, &word);
        line.first_word = (uint32_t)word;
    }
    source->line =
        reserve(source->line, &source->line_capacity, source->lines + 1, sizeof *source->line);
    source->line[source->lines++] = line;
}

/* From "amdgcn-amd-amdhsa--gfx90a:xnack-", with its quotes. */
static bool take_target(struct reader *reader, const char *text)
{
    struct source *source = reader->source;
    const char *name = strcasestr(text, "gfx");
    char target[sizeof source->target];

    if (!name)
        return true;
    copy_lower(target, sizeof target, name);
    target[strcspn(target, ":+\"")] = '\0';
    if (source->target[0] && strcmp(source->target, target) != 0)
        return fail(reader->error,
                    "the target is %s here and %s on line %" PRIu64 "; compile for one at a time",
                    target, source->target, source->target_line);
    memcpy(source->target, target, sizeof target);
    source->target_line = reader->lines.number;
    return true;
}

static bool take_directive(struct reader *reader, const char *text)
{
    static const char *const targets[] = {".amdgcn_target", ".amd_amdgpu_isa", NULL};
    static const char *const expanded[] = {".macro", ".rept",    ".rep", ".irp",
                                           ".irpc",  ".include", NULL};
    static const char *const sections[] = {".section", ".text", ".data", ".rodata", ".bss", NULL};
    static const char *const data[] = {".byte",  ".short", ".long", ".int",
                                       ".4byte", ".quad",  ".inst", NULL};

    if (is_among(text, expanded) || starts_with(text, ".if"))
        return fail(reader->error,
                    "%.*s hides which instructions run; expand the file first, with "
                    "llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=TARGET",
                    (int)symbol_length(text), text);
    if (is_among(text, sections))
        reader->in_data = !strcasestr(text, ".text");
    if (is_among(text, data) && !reader->in_data)
        take_line(reader, text, "");
    return !is_among(text, targets) || take_target(reader, text);
}

/* What llvm-objdump prints between instructions: headings, symbols and relocations. */
static bool is_listing_remark(const char *text)
{
    const size_t length = strlen(text);

    return strstr(text, "file format elf") || starts_with(text, "Disassembly of section") ||
           strstr(text, " R_AMDGPU_") || (length > 2 && strcmp(text + length - 2, ">:") == 0);
}

static bool is_assignment(const char *text)
{
    text += symbol_length(text);
    return text[strspn(text, " \t")] == '=';
}

static bool read_line(struct reader *reader, char *line)
{
    if (in_block(reader, line))
        return true;

    const char *comment = cut_comments(reader, line);

    if (is_listing_remark(trim(line)))
        return true;

    const char *text = take_labels(reader, trim(line));

    if (!*text || is_assignment(text))
        return true;
    if (*text == '.')
        return take_directive(reader, text);
    take_line(reader, text, comment);
    return true;
}

bool source_read(struct source *source, const char *path, struct message *error)
{
    struct reader reader = {.source = source, .error = error};
    bool good = lines_open(&reader.lines, path, error);

    *source = (struct source){.name = reader.lines.name};
    for (char *line; good && (line = lines_next(&reader.lines, error));)
        good = read_line(&reader, trim(line)) || lines_blame(&reader.lines, error);
    good = good && !reader.lines.failed;
    if (good && (reader.awaited || reader.in_comment)) {
        fail(error, "no %s closes this; is the file cut short?",
             reader.awaited ? reader.awaited : "*/");
        good = source_blame(source, reader.awaited_since, error);
    }
    lines_close(&reader.lines);
    return good;
}

bool source_blame(const struct source *source, uint64_t number, struct message *error)
{
    return fail_at(error, "%s:%" PRIu64 ": ", source->name, number);
}

void source_free(struct source *source)
{
    for (size_t i = 0; i < source->lines; i++)
        free(source->line[i].text);
    for (size_t i = 0; i < source->labels; i++)
        free(source->label[i].name);
    free(source->line);
    free(source->label);
    *source = (struct source){0};
}
