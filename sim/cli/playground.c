#include "base/embedded.h"
#include "base/output.h"
#include "cli/command.h"

extern const struct embedded_file embedded_playground[]; /* empty if the build lacked the tools */

static bool write_page(const char *path, struct message *error)
{
    const struct embedded_file *page = embedded_playground;
    struct output output;

    if (!path)
        return fail(error, "name the page to write, with -o FILE");
    if (!page->name)
        return fail(error,
                    "this build has no playground; install the Debian packages clang, lld, "
                    "wasi-libc and libclang-rt-14-dev-wasm32, then configure and build again");
    if (!output_open(&output, path, error))
        return false;
    fwrite(page->text, 1, page->size, output.file);
    return output_commit(&output, error);
}

static int run(struct call *call, struct message *error)
{
    char *path = NULL;
    struct poptOption options[] = {
        OUTPUT_OPTION(&path, "FILE", "the HTML file; open it in any browser"), POPT_TABLEEND};

    command_parse(call, options, 0, 0);
    return write_page(path, error) ? STATUS_OK : STATUS_ERROR;
}

const struct command playground_command = {
    "playground", "write a web page, for offline use, that shows every bit of a dot product",
    "-o FILE", "-o playground.html", run};
