#include "base/gnuplot.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/cache.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/process.h"

static char *gnuplot(const char *command, const char *folder, struct message *error)
{
    return process_run_words(command, folder, "gnuplot-nox", error);
}

/* On a full disk gnuplot stops writing, and still ends with status 0. */
static bool is_whole(const char *folder, struct message *error)
{
    char *path = text_of("%s/product", folder), tail[16] = "";
    FILE *file = fopen(path, "re");
    const bool whole = file && fseek(file, 1 - (long)sizeof tail, SEEK_END) == 0 &&
                       fread(tail, sizeof tail - 1, 1, file) == 1 && strstr(tail, "</svg>");

    if (file)
        fclose(file);
    free(path);
    return whole || fail(error, "gnuplot's picture in %s is cut short; is the disk full?", folder);
}

static bool make_picture(void *script, const char *folder, struct message *error)
{
    char *said = NULL;
    const bool ok = write_text_file(folder, "plot.gp", script, error) &&
                    (said = gnuplot("gnuplot --default-settings plot.gp", folder, error)) &&
                    is_whole(folder, error);

    free(said);
    return ok;
}

/* Without the XML prologue, which has no place inside a page, and gnuplot's name as a tooltip. */
static bool copy_element(const char *path, FILE *svg, struct message *error)
{
    FILE *file = fopen(path, "r");
    char *line = NULL;
    size_t capacity = 0;
    bool begun = false;

    if (!file)
        return fail(error, "cannot read %s: %s", path, strerror(errno));
    while (getline(&line, &capacity, file) > 0) {
        begun = begun || strstr(line, "<svg");
        if (begun && !strstr(line, "<title>Gnuplot"))
            fputs(line, svg);
    }
    free(line);
    fclose(file);
    return true;
}

bool gnuplot_available(struct message *error)
{
    char *version = gnuplot("gnuplot --version", NULL, error);
    const bool found = version;

    free(version);
    return found;
}

bool gnuplot_draw(script_writer *write_script, const void *context, FILE *svg,
                  struct message *error)
{
    struct text_stream text;

    write_script(context, text_begin(&text));

    char *script = text_end(&text), *path = NULL;
    char *version = gnuplot("gnuplot --version", NULL, error),
         *cache = version ? cache_open(error) : NULL;

    if (cache) {
        struct digest digest = {0};

        digest_add_text(&digest, version);
        digest_add_text(&digest, script);
        path = cache_get(cache, digest, ".svg", make_picture, script, error);
    }

    const bool ok = path && copy_element(path, svg, error);

    free(path);
    free(cache);
    free(version);
    free(script);
    return ok;
}
