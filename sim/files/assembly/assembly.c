/* Chooses how a file is read. */
#include "files/assembly/assembly.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "files/assembly/listing.h"
#include "files/assembly/llvm.h"
#include "files/assembly/object.h"
#include "isa/assemble.h"

static bool refuse_target(const char *name, struct message *error)
{
    fail(error, "there are no rules for %.40s, only for", name);
    for (size_t i = 0; architecture_at(i); i++)
        append_text(error->text, sizeof error->text, "%s %s (%s)", i ? "," : "",
                    architecture_at(i)->target, architecture_at(i)->name);
    return false;
}

/* Of the request alone; NULL if it names none. */
static const struct architecture *asked_of(const struct assembly_request *request)
{
    return request->isa ? request->isa->arch : request->arch ? request->found->arch : NULL;
}

static bool choose_isa(const struct scan *scan, struct message *error)
{
    const struct assembly_request *request = scan->request;
    const struct architecture *asked = asked_of(request);
    const struct architecture *named =
        scan->target[0] ? architecture_find(scan->target, error) : asked;

    if (!named && !scan->target[0])
        return fail(error,
                    "%s names no target in an .amdgcn_target line; give --arch, such as gfx942",
                    scan->assembly->files.item[0]);
    if (!named)
        refuse_target(scan->target, error);
    else if (asked && named != asked)
        fail(error, "the file is for %s, not %.40s; leave out or change --arch", scan->target,
             request->arch ? request->arch : asked->name);
    else
        return request->isa || isa_init(request->found, named->name, error);
    return scan->target_at.line ? position_blame(&scan->target_at, error)
                                : fail_at(error, "%s: ", scan->target_at.file);
}

static const struct mfmasim_isa *isa_of(const struct scan *scan)
{
    return scan->request->isa ? scan->request->isa : scan->request->found;
}

/* In a plain file we judge labels and the core's instructions ourselves: LLVM refuses some that
 * `run` takes, and a fragment's branch to the outside. It also refuses capitals. */
static bool is_excused(const struct scan *scan, const struct statement_origin *origin,
                       const char *complaint)
{
    const char *text = origin->line == NOWHERE ? "" : scan->assembly->line[origin->line].text;
    struct message unused;

    return !scan->obstacle.text[0] &&
           (strstr(complaint, "label") || strstr(complaint, "already defined") ||
            strstr(text, "mfma") || assemble(isa_of(scan), text, &(struct encoding){0}, &unused) ||
            (isupper((unsigned char)*text) && strchr(text, '_')));
}

/* A complaint is "<stdin>:12:3: error: ...". Within a macro, a note with that place follows it. */
static bool weigh_complaints(const struct scan *scan, char *complaints, struct message *error)
{
    static const char place[] = "<stdin>:", mark[] = "error: ";
    const char *pending = NULL;
    bool any_excused = false;

    fail(error, "%s: LLVM cannot assemble it: %s", scan->assembly->files.item[0], complaints);
    while (complaints) {
        const char *line = strsep(&complaints, "\n"), *cause = strstr(line, mark);
        uint64_t number = 0;

        pending = cause && !pending ? cause + strlen(mark) : pending;
        if (!pending || strncmp(line, place, strlen(place)) != 0 ||
            !integer_take(&(const char *){line + strlen(place)}, 10, &number) ||
            (number - 1) / 2 >= scan->origins)
            continue;

        const struct statement_origin *origin = &scan->origin[(number - 1) / 2];

        if (!is_excused(scan, origin, pending)) {
            fail(error, "LLVM says: %s", pending);
            return position_blame(&origin->at, error);
        }
        any_excused = true;
        pending = NULL;
    }
    return any_excused;
}

static bool consult_llvm(const struct scan *scan, struct message *error)
{
    const struct assembly *assembly = scan->assembly;
    const char *target = isa_of(scan)->arch->target;
    const bool is_plain = !scan->obstacle.text[0];
    char *text;

    if (is_plain &&
        (scan->request->isa || scan->astray.file || !assembly->lines || assembly->line[0].listed))
        return true;
    if (scan->astray.file) {
        fail(error, "this instruction is in a section that holds no code; put .text before it");
        return position_blame(&scan->astray, error);
    }

    const enum llvm_outcome outcome =
        llvm_assemble(scan->copy.text, target, scan->request->symbols, &text);
    bool ok = true;

    *error = scan->obstacle;
    if (outcome == LLVM_DONE)
        listing_adopt(scan, text);
    else if (outcome == LLVM_REFUSED)
        ok = weigh_complaints(scan, text, error);
    else
        ok = is_plain || llvm_is_needed(target, error);
    free(text);
    return ok;
}

static bool read_object(struct scan *scan, struct object object, struct message *error)
{
    const struct architecture *asked = asked_of(scan->request);
    const char *name = scan->assembly->files.item[0];
    char *text;

    scan->assembly->is_object = true;
    if (!object_find(&object, asked ? asked->name : NULL, error))
        return fail_at(error, "%s: ", name);
    copy_lower(scan->target, sizeof scan->target, object.target.text);
    scan->target_at.file = name;
    if (!choose_isa(scan, error))
        return false;

    const char *target = isa_of(scan)->arch->target;
    const enum llvm_outcome outcome = llvm_disassemble(object.bytes, object.size, target, &text);

    fail(error, "%s: a code object", name);
    if (outcome == LLVM_DONE)
        listing_adopt(scan, text);
    else if (outcome == LLVM_REFUSED)
        fail(error, "%s: LLVM cannot disassemble it: %s", name, text);
    else
        llvm_is_needed(target, error);
    free(text);
    return outcome == LLVM_DONE;
}

static bool read_file(struct scan *scan, struct lines *lines, struct message *error)
{
    struct object object = {0};

    if (!lines_peek(lines, false, &object.bytes, &object.size, error))
        return false;
    if (is_object(object.bytes, object.size))
        return lines_peek(lines, true, &object.bytes, &object.size, error) &&
               read_object(scan, object, error);
    return scan_text(scan, lines, error) &&
           (scan->assembly->lines || scan->obstacle.text[0]
                ? choose_isa(scan, error) && consult_llvm(scan, error)
                : true);
}

bool assembly_read(struct assembly *assembly, const struct assembly_request *request,
                   struct message *error)
{
    struct scan scan = {assembly, request, .target = ""};
    struct lines lines;

    if (request->arch && !isa_init(request->found, request->arch, error))
        return strncasecmp(request->arch, "gfx", 3) == 0 && refuse_target(request->arch, error);
    if (!lines_open(&lines, request->path, error))
        return false;
    strings_add(&assembly->files, "%s", lines.name);
    lines.name = assembly->files.item[0];

    const bool ok = read_file(&scan, &lines, error);

    lines_close(&lines);
    scan_free(&scan);
    return ok;
}
