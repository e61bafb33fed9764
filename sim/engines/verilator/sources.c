#include "engines/verilator/sources.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/pattern.h"

static bool open_source(struct lines *lines, const char *path, bool built_in, struct message *error)
{
    for (const struct embedded_file *file = embedded_rtl; built_in && file->name; file++) {
        if (strcmp(file->name, path) == 0)
            return lines_open_embedded(lines, file, error);
    }
    return lines_open(lines, path, error);
}

char *source_read(const char *folder, const char *name, struct message *error)
{
    char *path = folder ? text_of("%s/%s", folder, name) : text_of("%s", name);
    struct lines lines;
    char *text = open_source(&lines, path, !folder, error) ? lines_rest(&lines, error) : NULL;

    lines_close(&lines);
    free(path);
    return text;
}

void sources_add_text(struct sources *sources, const char *name, const char *text)
{
    strings_add(&sources->names, "%s", name);
    strings_add(&sources->texts, "%s", text);
    digest_add_text(&sources->digest, name);
    digest_add_text(&sources->digest, text);
}

/* A name becomes an argument of Verilator's, which must not take it for an option. */
static bool add_source(struct sources *sources, const char *folder, const char *list_name,
                       const char *name, struct message *error)
{
    if (!isalnum((unsigned char)*basename(name)))
        return fail(error, "%s/%s: '%s' is not a source file; list one path a line", folder,
                    list_name, name);

    char *text = source_read(folder, name, error);

    if (!text)
        return false;
    sources_add_text(sources, basename(name), text);
    free(text);
    return true;
}

bool sources_add(struct sources *sources, const char *folder, const char *list_name,
                 struct message *error)
{
    char *list = source_read(folder, list_name, error), *rest = list;
    bool ok = list;

    while (ok && rest) {
        const char *name = trim(strsep(&rest, "\n"));

        if (*name && *name != '#' && strncmp(name, "//", 2) != 0)
            ok = add_source(sources, folder, list_name, name, error);
    }
    free(list);
    return ok;
}

/* Whether a line starts with the module, as an instance does, or any names it as a package. */
static bool uses(const char *text, const char *file)
{
    const int length = (int)strcspn(file, ".");

    return matches(phrase_of("\n\\s*%.*s\\s+[#a-z]|\\b%.*s::", length, file, length, file).text,
                   text, 0, NULL);
}

static void mark_used(const struct sources *sources, size_t user, bool *used)
{
    used[user] = true;
    for (size_t i = 0; i < sources->names.count; i++) {
        if (!used[i] && uses(sources->texts.item[user], sources->names.item[i]))
            mark_used(sources, i, used);
    }
}

void sources_prune(struct sources *sources, const char *top)
{
    bool *used = allocate(sources->names.count + 1, sizeof *used);
    struct sources kept = {0};

    for (size_t i = 0; i < sources->names.count; i++)
        used[i] = !matches("^mfma_[a-z0-9_]+\\.sv$", sources->names.item[i], 0, NULL);
    for (size_t i = 0; i < sources->names.count; i++) {
        if (used[i] || strcmp(sources->names.item[i], phrase_of("%s.sv", top).text) == 0)
            mark_used(sources, i, used);
    }
    for (size_t i = 0; i < sources->names.count; i++) {
        if (used[i])
            sources_add_text(&kept, sources->names.item[i], sources->texts.item[i]);
    }
    sources_free(sources);
    *sources = kept;
    free(used);
}

bool sources_write(const struct sources *sources, const char *folder, struct message *error)
{
    bool ok = true;

    for (size_t i = 0; ok && i < sources->names.count; i++)
        ok = write_text_file(folder, sources->names.item[i], sources->texts.item[i], error);
    return ok && write_embedded_files(folder, embedded_harness, error);
}

void sources_free(struct sources *sources)
{
    strings_free(&sources->names);
    strings_free(&sources->texts);
}
