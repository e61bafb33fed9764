#include "files/capture_folder.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "arith/convert.h"
#include "base/memory.h"
#include "files/vectors.h"

enum { A, B, C, D, FILES };

/* One result file of a capture, with the files of its operands. */
struct capture {
    char *path[FILES];
    struct lines lines[FILES];
    struct mfmasim_unit unit;
    bool zero_c;
    struct patterns a, b;
};

bool is_capture_file(const char *name)
{
    return fnmatch("a_?*_?*.txt", name, 0) == 0;
}

bool capture_check_sibling(const char *path, struct message *error)
{
    const char *name = basename(path);

    if (fnmatch("b_?*_?*.txt", name, 0) != 0)
        return true;

    char *a_path = text_of("%.*sa%s", (int)(name - path), path, name + 1);
    const bool ok = access(a_path, F_OK) == 0 || fail(error, "the capture lacks %s", a_path);

    free(a_path);
    return ok;
}

/* A capture stores every value as an f32. */
static bool narrow(const struct format *format, uint64_t *bits, struct message *error)
{
    const struct format storage = format_storage(format);
    const double value = decode(&f32_format, *bits);
    unsigned events = 0;

    if (!format_same(&storage, &f32_format))
        *bits = encode(format, value, ROUND_RNE, &events);
    return !(events & (EVENT_INEXACT | EVENT_OVERFLOW)) ||
           fail(error, "%.9g is not a value of %s", value, format->name);
}

static bool read_operands(char *line, const struct format *format, struct patterns *patterns,
                          struct message *error)
{
    bool ok = patterns_parse(patterns, &f32_format, line, error);

    for (size_t i = 0; ok && i < patterns->count; i++)
        ok = narrow(format, &patterns->bits[i], error);
    return ok;
}

static bool read_binary(const char *line, uint64_t *bits, struct message *error)
{
    if (strspn(line, "01") != 32 || line[32])
        return fail(error, "expected 32 binary digits, not '%.40s'", line);
    return integer_take(&line, 2, bits);
}

static bool read_case(struct capture *capture, char *line[FILES], struct row *row,
                      struct message *error)
{
    const struct mfmasim_unit *unit = &capture->unit;
    struct message rounded;

    if (!read_operands(line[A], &unit->a, &capture->a, error))
        return lines_blame(&capture->lines[A], error);
    if (!read_operands(line[B], &unit->b, &capture->b, error))
        return lines_blame(&capture->lines[B], error);
    if (capture->a.count != capture->b.count) {
        fail(error, "the line is cut short: a has %zu values and b has %zu", capture->a.count,
             capture->b.count);
        return lines_blame(&capture->lines[capture->a.count < capture->b.count ? A : B], error);
    }
    if (!read_binary(line[C], &row->in.c, error))
        return lines_blame(&capture->lines[C], error);
    if (!read_binary(line[D], &row->d.bits, error) || !narrow(&unit->out, &row->d.bits, error))
        return lines_blame(&capture->lines[D], error);

    narrow(&unit->out, &row->in.c, &rounded); /* the capture rounded c in the same way */
    if (capture->zero_c)
        row->in.c = 0;
    row->in.a = capture->a.bits;
    row->in.b = capture->b.bits;
    row->in.k = capture->a.count;
    row->line = capture->lines[D].number;
    return true;
}

static char *next_filled_line(struct lines *lines, struct message *error)
{
    char *line;

    while ((line = lines_next(lines, error)) && !*(line = trim(line)))
        continue;
    return line;
}

static bool read_cases(struct capture *capture, const struct row_sink *sink, struct message *error)
{
    struct row row = {
        .unit = &capture->unit, .evidence = EVIDENCE_SILICON, .file = capture->path[D]};

    for (;;) {
        char *line[FILES];
        int ended = 0, short_file = 0;

        for (int i = 0; i < FILES; i++) {
            line[i] = next_filled_line(&capture->lines[i], error);
            if (capture->lines[i].failed)
                return false;
            if (!line[i]) {
                ended++;
                short_file = i;
            }
        }
        if (ended == FILES)
            return row.line > 0 || fail(error, "%s holds no case", capture->path[D]);
        if (ended) {
            fail(error, "the file is cut short: it has fewer cases than the others in its folder");
            return lines_blame(&capture->lines[short_file], error);
        }
        if (!read_case(capture, line, &row, error) || !sink->take(sink->context, &row, error))
            return false;
    }
}

/* fp8 was captured through mma.sync on a B200, and on Hopper where the results are f16. */
static bool was_captured_by_sync(const char *gpu, const char *format, bool half)
{
    char lower[16];
    const char *architecture = architecture_of(copy_lower(lower, sizeof lower, gpu));

    return (strcasecmp(format, "E4M3") == 0 || strcasecmp(format, "E5M2") == 0) &&
           (strcmp(architecture, "blackwell") == 0 ||
            (half && strcmp(architecture, "hopper") == 0));
}

static bool find_unit(const char *gpu, const char *format, bool half, struct mfmasim_unit *unit)
{
    char *name = text_of("%s%s.%s%s", strcasecmp(gpu, "A2") == 0 ? "ampere" : gpu,
                         was_captured_by_sync(gpu, format, half) ? "_sync" : "",
                         strcasecmp(format, "fp16") == 0 ? "f16" : format, half ? ".f16" : "");
    struct message error;
    const bool found = unit_parse(name, unit, &error);

    free(name);
    return found;
}

/* Reads d_GPU_fp32.txt or, if `half` and it is there, d_GPU_fp16.txt. `folder` ends in '/'. */
static bool read_results(const char *folder, const char *gpu, const char *format, bool half,
                         const struct row_sink *sink, struct message *error)
{
    struct capture capture = {.path = {
                                  [A] = text_of("%sa_%s_%s.txt", folder, gpu, format),
                                  [B] = text_of("%sb_%s_%s.txt", folder, gpu, format),
                                  [C] = text_of("%sc_%s_fp32.txt", folder, gpu),
                                  [D] = text_of("%sd_%s_fp%d.txt", folder, gpu, half ? 16 : 32),
                              }};
    const bool present = !half || access(capture.path[D], F_OK) == 0;
    const bool known = find_unit(gpu, format, half, &capture.unit);
    const bool wanted =
        present && (!sink->wants || (known && sink->wants(sink->context, &capture.unit)));
    bool ok = true;

    if (wanted && (known || sink->unit)) {
        /* Hopper's fp8 results were captured with c = 0, whatever the c file holds. */
        capture.zero_c = known && strncmp(capture.unit.name, "hopper.e", strlen("hopper.e")) == 0;
        if (sink->unit)
            capture.unit = *sink->unit;
        for (int i = 0; ok && i < FILES; i++)
            ok = lines_open(&capture.lines[i], capture.path[i], error);
        ok = ok && read_cases(&capture, sink, error);
    } else if (present && !known) {
        ok = fail(error,
                  "%s is named like a capture, but no unit has the GPU '%s' and the format '%s'; "
                  "--unit can give one",
                  capture.path[A], gpu, format);
    }
    for (int i = 0; i < FILES; i++) {
        lines_close(&capture.lines[i]);
        free(capture.path[i]);
    }
    free(capture.a.bits);
    free(capture.b.bits);
    return ok;
}

bool capture_folder_read(const char *a_path, const struct row_sink *sink, struct message *error)
{
    const char *name = basename(a_path), *gpu_start = name + strlen("a_");
    const char *format_start = strrchr(name, '_') + 1;
    char *folder = text_of("%.*s", (int)(name - a_path), a_path);
    char *gpu = text_of("%.*s", (int)(format_start - 1 - gpu_start), gpu_start);
    char *format = text_of("%.*s", (int)(strlen(format_start) - strlen(".txt")), format_start);
    const bool ok = read_results(folder, gpu, format, false, sink, error) &&
                    read_results(folder, gpu, format, true, sink, error);

    free(folder);
    free(gpu);
    free(format);
    return ok;
}
