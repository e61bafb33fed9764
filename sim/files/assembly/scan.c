#include "files/assembly/scan.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "files/assembly/comments.h"
#include "files/assembly/listing.h"

/* Directives, between blanks. Those that only describe the code are kept from LLVM, whose versions
 * disagree about them. */
static const char descriptions[] =
    " addrsig addrsig_sym amd_amdgpu_isa amdgcn_target amdgpu_hsa_kernel amdgpu_lds"
    " amdhsa_code_object_version file global globl hidden hsa_code_object_isa"
    " hsa_code_object_version hsatext ident loc local protected size type weak ";
static const char alignments[] = " align balign balignl p2align p2alignl ";
static const char sections[] = " bss data rodata section text ";
static const char assignments[] = " equ equiv set ";
static const char structures[] = " irp irpc macro popsection previous pushsection rep rept ";

/* One open file. */
struct reader {
    struct scan *scan;
    struct lines *lines;
    const struct reader *includer;
    int depth;
};

static struct position position_of(const struct reader *reader)
{
    const struct reader *outermost = reader;

    while (outermost->includer)
        outermost = outermost->includer;
    return (struct position){reader->lines->name, reader->lines->number, outermost->lines->number};
}

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool is_among(const char *directive, const char *names)
{
    return *directive == '.' &&
           strcasestr(names,
                      phrase_of(" %.*s ", (int)symbol_length(directive) - 1, directive + 1).text);
}

static void meet_obstacle(const struct reader *reader, const char *kind, const char *word)
{
    struct message *obstacle = &reader->scan->obstacle;
    const struct position at = position_of(reader);

    if (!obstacle->text[0]) {
        fail(obstacle, "the %s %.*s", kind,
             (int)symbol_length(word + (*word == '-')) + (*word == '-'), word);
        position_blame(&at, obstacle);
    }
}

/* A macro's body gets no marks, so that its code counts as the line that calls it. */
static void copy_statement(const struct reader *reader, const char *text, bool may_emit,
                           size_t line)
{
    struct scan *scan = reader->scan;

    scan->origin =
        reserve(scan->origin, &scan->origin_capacity, scan->origins + 1, sizeof *scan->origin);
    scan->origin[scan->origins++] = (struct statement_origin){position_of(reader), line};
    if (may_emit && !scan->macros && !scan->in_data)
        fprintf(scan->copy.file, ".reloc ., R_AMDGPU_NONE, %zu", scan->origins);
    fprintf(scan->copy.file, "\n%s\n", text);
}

/* Returns what follows them. */
static char *take_labels(const struct reader *reader, char *text)
{
    struct assembly *assembly = reader->scan->assembly;

    for (;;) {
        const char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
        const int length = (int)(quote ? (size_t)(quote + 1 - text) : symbol_length(text));
        char *colon = text + length + strspn(text + length, " \t");

        if (length == 0 || *colon != ':')
            return text;

        char *definition = text_of("%.*s:", length, text);

        copy_statement(reader, definition, false, NOWHERE);
        definition[length] = '\0';
        assembly->label = reserve(assembly->label, &assembly->label_capacity, assembly->labels + 1,
                                  sizeof *assembly->label);
        assembly->label[assembly->labels++] =
            (struct label){position_of(reader), definition, assembly->lines};
        text = colon + 1 + strspn(colon + 1, " \t");
    }
}

static void define(struct scan *scan, const char *name)
{
    json_object_setn_new_nocheck(scan->symbols, name, symbol_length(name), json_null());
}

static void look_for_obstacles(const struct reader *reader, const char *text)
{
    const char *operands = operands_of(text);
    const size_t digits = strspn(operands, "-0123456789");

    if (is_branch(text) && digits && strcmp(operands + digits, "b") != 0 &&
        strcmp(operands + digits, "f") != 0)
        meet_obstacle(reader, "branch by", operands);
    for (size_t length; *operands; operands += length ? length : 1) {
        length = symbol_length(operands);
        if (json_object_getn(reader->scan->symbols, operands, length))
            meet_obstacle(reader, "symbol", operands);
    }
}

static void take_instruction(const struct reader *reader, const char *text, const char *comment)
{
    struct scan *scan = reader->scan;
    struct assembly *assembly = scan->assembly;
    struct assembly_line line = {.at = position_of(reader), .text = text_of("%s", text)};

    listing_read_comment(&line, comment);
    if (!line.listed)
        look_for_obstacles(reader, text);
    if (scan->in_data && !scan->macros && !scan->conditions && strcasestr(text, "mfma"))
        scan->astray = line.at;
    copy_statement(reader, text, true, assembly->lines);
    assembly->line =
        reserve(assembly->line, &assembly->line_capacity, assembly->lines + 1, sizeof line);
    assembly->line[assembly->lines++] = line;
    scan->has_ended =
        scan->request->is_straight && !scan->obstacle.text[0] && starts_with(text, "s_endpgm");
}

/* From "amdgcn-amd-amdhsa--gfx90a:xnack-", with its quotes. */
static bool take_target(const struct reader *reader, const char *text, struct message *error)
{
    struct scan *scan = reader->scan;
    const char *name = strcasestr(text, "gfx");
    const struct position at = position_of(reader);
    char target[sizeof scan->target];

    if (!name || scan->macros || scan->conditions || !scan->request->found)
        return true;
    copy_lower(target, sizeof target, name);
    target[strcspn(target, ":+\"")] = '\0';
    if (scan->target[0] && strcmp(scan->target, target) != 0)
        return fail(error, "the target is %s here and %s on %s; compile for one at a time", target,
                    scan->target, position_text(&scan->target_at, &at).text);
    memcpy(scan->target, target, sizeof target);
    scan->target_at = at;
    return true;
}

/* A compiler ends its code with words of s_nop 0, which nothing reaches. */
static bool is_final_padding(const struct assembly *assembly, const char *text)
{
    const char *last = assembly->lines ? assembly->line[assembly->lines - 1].text : "";

    return starts_with(text, ".fill") && strstr(text, ", 4, 3212836864") &&
           (starts_with(last, "s_endpgm") || starts_with(last, "s_setpc") ||
            starts_with(last, "s_branch"));
}

static bool take_directive(const struct reader *reader, const char *text, struct message *error)
{
    struct scan *scan = reader->scan;
    const bool is_condition = starts_with(text, ".if");

    if (is_among(text, descriptions) || starts_with(text, ".cfi_"))
        return !is_among(text, " amdgcn_target amd_amdgpu_isa ") ||
               take_target(reader, text, error);

    const bool is_inert = is_among(text, alignments) || is_among(text, sections) ||
                          is_among(text, assignments) || is_final_padding(scan->assembly, text);

    if (is_among(text, assignments))
        define(scan, operands_of(text));
    if (is_among(text, sections) && !scan->macros)
        scan->in_data =
            !strcasestr(text, ".text") && !strstr(text, "x\"") && !strstr(text, "#exec");
    if (is_among(text, " popsection previous "))
        scan->in_data = false;
    if (is_condition || is_among(text, structures) || (!is_inert && !scan->in_data))
        meet_obstacle(reader, "directive", text);
    copy_statement(reader, text, !is_inert, NOWHERE);
    scan->conditions += is_condition - is_among(text, " endif ");
    scan->macros += is_among(text, " macro ") - is_among(text, " endm endmacro ");
    return true;
}

/* A relative name starts from the folder of the file that has the directive. Failing that, it
 * starts from one of the given folders, or from the current one. */
static char *find_included(const struct reader *reader, int length, const char *name)
{
    const char *from = reader->lines->name, *slash = strrchr(from, '/');
    char *const *folder = reader->scan->request->folders;
    char *beside = text_of("%.*s%.*s", slash && *name != '/' ? (int)(slash + 1 - from) : 0, from,
                           length, name);

    for (bool more = access(beside, F_OK) != 0; more;) {
        more = folder && *folder;

        char *path = text_of("%s/%.*s", more ? *folder++ : ".", length, name);

        if (access(path, F_OK) == 0) {
            free(beside);
            return path;
        }
        free(path);
    }
    return beside;
}

static bool read_file(const struct reader *reader, struct message *error);

static bool open_included(const struct reader *reader, const char *text, struct lines *lines,
                          struct message *error)
{
    const char *quoted = operands_of(text);
    struct scan *scan = reader->scan;
    struct strings *files = &scan->assembly->files;
    const int length = (int)strlen(quoted) - 2;

    if (length < 1 || *quoted != '"' || strchr(quoted + 1, '"') != quoted + length + 1)
        return fail(error, "expected .include \"FILE\"");
    if (reader->depth == DEEPEST_INCLUDE)
        return fail(error, "includes go more than %d deep; does a file include itself?",
                    DEEPEST_INCLUDE);
    if (files->count > MOST_INCLUDES)
        return fail(error, "more than the limit of %d includes", MOST_INCLUDES);

    char *path = find_included(reader, length, quoted + 1);

    strings_add(files, "%s", strcmp(path, "-") == 0 ? "./-" : path);
    free(path);
    return lines_open(lines, files->item[files->count - 1], error);
}

static bool include(const struct reader *reader, const char *text, struct message *error)
{
    struct scan *scan = reader->scan;
    struct lines lines;

    if (open_included(reader, text, &lines, error))
        return read_file(&(struct reader){scan, &lines, reader, reader->depth + 1}, error);
    if (!scan->conditions && !scan->macros)
        return lines_blame(reader->lines, error);

    /* Only LLVM knows whether the directive counts. */
    copy_statement(reader, ".error \"cannot read this file; give its folder with -I\"", false,
                   NOWHERE);
    return true;
}

static bool read_line(const struct reader *reader, char *line, const char *comment,
                      struct message *error)
{
    struct assembly_line listed = {0};

    if (listing_is_remark(line))
        return true;

    const char *text = take_labels(reader, line);

    listing_read_comment(&listed, comment);
    if (is_among(text, " include "))
        return include(reader, text, error);
    if (*operands_of(text) == '=') {
        define(reader->scan, text);
        copy_statement(reader, text, false, NOWHERE);
    } else if (*text == '.' && !listed.listed) {
        return take_directive(reader, text, error) || lines_blame(reader->lines, error);
    } else if (*text) {
        take_instruction(reader, text, comment);
    }
    return true;
}

static bool read_file(const struct reader *reader, struct message *error)
{
    struct lines *lines = reader->lines;
    const bool *has_ended = &reader->scan->has_ended;
    struct comments comments = {0};
    bool ok = true;

    for (char *line; ok && !*has_ended && (line = lines_next(lines, error));) {
        const char *comment = comments_cut(&comments, line, lines->number);

        ok = read_line(reader, trim(line), comment, error);
    }
    ok = ok && !lines->failed && (*has_ended || comments_are_closed(&comments, lines->name, error));
    lines_close(lines);
    return ok;
}

bool scan_text(struct scan *scan, struct lines *lines, struct message *error)
{
    scan->symbols = json_object();
    for (char *const *symbol = scan->request->symbols; symbol && *symbol; symbol++)
        define(scan, *symbol);
    text_begin(&scan->copy);

    const bool ok = read_file(&(struct reader){scan, lines, NULL, 0}, error);

    text_end(&scan->copy);
    return ok;
}

void scan_free(struct scan *scan)
{
    free(scan->copy.text);
    free(scan->origin);
    json_decref(scan->symbols);
}
