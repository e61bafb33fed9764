#include "files/capture/readers.h"

#include <stdlib.h>
#include <string.h>

#include "base/output.h"
#include "base/process.h"

static bool read_fst(struct samples *samples, const char *path, struct message *error)
{
    struct strings command = {0};
    struct exchange exchange = {.input = ""};
    struct lines lines = {0};

    strings_add_words(&command, "fst2vcd -f");
    strings_add(&command, "%s", path);

    const bool ok =
        (process_exists("fst2vcd") ||
         fail(error, "%s: FST is read by fst2vcd; install the package gtkwave", path)) &&
        (process_exchange(&command, &exchange, error) ||
         fail(error, "%s: fst2vcd cannot read it; is it a whole FST file?", path)) &&
        lines_open_embedded(
            &lines, &(struct embedded_file){path, exchange.output, exchange.output_size}, error) &&
        samples_read_vcd(samples, &lines, error);

    lines_close(&lines);
    free(exchange.output);
    free(exchange.complaints);
    strings_free(&command);
    return ok;
}

/* A VCD file starts with a keyword such as $date. */
static bool is_vcd(const char *bytes, size_t size)
{
    while (size && *bytes && strchr(" \t\r\n\xef\xbb\xbf", *bytes))
        bytes++, size--;
    return size && *bytes == '$';
}

bool samples_read(struct samples *samples, const char *path, struct message *error)
{
    struct lines lines;
    const char *bytes;
    size_t size;
    bool ok = lines_open(&lines, path, error) && lines_peek(&lines, false, &bytes, &size, error);

    samples->name = lines.name;
    if (ok && path_ends_in(path, ".fst"))
        ok = read_fst(samples, path, error);
    else if (ok)
        ok = (is_vcd(bytes, size) ? samples_read_vcd : samples_read_csv)(samples, &lines, error);
    lines_close(&lines);
    return ok;
}
