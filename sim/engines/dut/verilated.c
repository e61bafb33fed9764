#include "engines/dut/verilated.h"

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/claims.h"
#include "base/embedded.h"
#include "base/memory.h"
#include "base/pattern.h"

extern const struct embedded_file embedded_adapter[];

/* Verilator writes __SYM__ before a word of C++, and __0 and a code for an awkward character. */
static void write_verilog_name(FILE *file, const char *member)
{
    if (strncmp(member, "__SYM__", 7) == 0)
        member += 7;
    while (*member) {
        const bool coded = strncmp(member, "__0", 3) == 0 && isxdigit((unsigned char)member[3]) &&
                           isxdigit((unsigned char)member[4]);

        if (coded)
            fprintf(file, "\\x%.2s\"\"", member + 3);
        else
            putc(*member, file);
        member += coded ? 5 : 1;
    }
}

/* The text of a group. Overwrites the character after it. */
static const char *cut(char *line, regmatch_t group)
{
    line[group.rm_eo] = '\0';
    return line + group.rm_so;
}

static void write_port(FILE *file, const char *member, char direction, const char *msb,
                       const char *lsb, bool is_array)
{
    fprintf(file, "PORT(%s, \"", member);
    write_verilog_name(file, member);
    fprintf(file, "\", '%c', %s, %s, %d)\n", direction, msb, lsb, is_array);
}

/* Verilator declares a port as VL_IN8(&clk,0,0), and in 5.006 an array as VL_IN16((&a)[8],15,0).
 * In 5.052 an array is a VlUnpacked, and has no direction. */
static void read_port(FILE *file, char *line)
{
    regmatch_t at[6];

    if (!strstr(line, "&"))
        return;
    if (matches("VL_(IN|OUT)[0-9W]*\\(+&(" IDENTIFIER ")([][)0-9]*),([0-9]+),([0-9]+)", line, 6,
                at))
        write_port(file, cut(line, at[2]), line[at[1].rm_so] == 'I' ? 'i' : 'o', cut(line, at[4]),
                   cut(line, at[5]), at[3].rm_eo > at[3].rm_so);
    else if (matches("^ *VlUnpacked<.*/\\*([0-9]+):([0-9]+)\\*/.*> &(" IDENTIFIER ");", line, 4,
                     at))
        write_port(file, cut(line, at[3]), '?', cut(line, at[1]), cut(line, at[2]), true);
}

static void add_ports(struct sources *sources, char *header)
{
    struct text_stream text;

    for (text_begin(&text); header;)
        read_port(text.file, strsep(&header, "\n"));

    char *ports = text_end(&text);

    sources_add_text(sources, "ports.inc", ports);
    free(ports);
}

/* A line for each source is 'S', some figures, and its quoted path. */
static bool claim_sources(char *list, struct message *error)
{
    for (bool ok = true; list;) {
        char *line = strsep(&list, "\n"), *end = strrchr(line, '"');

        if (*line == 'S' && end) {
            *end = '\0';
            ok = !strrchr(line, '"') || claim_input(strrchr(line, '"') + 1, error);
        }
        if (!ok)
            return false;
    }
    return true;
}

static bool add_file(struct sources *sources, const char *folder, const char *name,
                     struct message *error)
{
    const bool is_code = fnmatch("Vmodel*.cpp", name, 0) == 0 || fnmatch("Vmodel*.h", name, 0) == 0;

    if (!is_code && strcmp(name, "Vmodel__verFiles.dat") != 0)
        return true;

    char *text = source_read(folder, name, error);
    const bool ok = text && (is_code || claim_sources(text, error));

    if (ok && is_code)
        sources_add_text(sources, name, text);
    if (ok && strcmp(name, "Vmodel.h") == 0)
        add_ports(sources, text);
    free(text);
    return ok;
}

bool verilated_read(struct sources *sources, const char *folder, struct message *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    bool ok = true;

    for (int i = 0; i < count; i++) {
        ok = ok && add_file(sources, folder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free((void *)entries);
    if (ok && !sources->names.count)
        return fail(error, "Verilator wrote no model; do the flags make it do something else?");
    for (const struct embedded_file *file = embedded_adapter; file->name; file++)
        sources_add_text(sources, file->name, file->text);
    return ok;
}
