/* What is checked before a design's options reach a simulator. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/claims.h"
#include "base/output.h"
#include "base/pattern.h"
#include "engines/dut/simulator.h"

bool dut_is_vhdl(const char *path)
{
    return path_ends_in(path, ".vhd") || path_ends_in(path, ".vhdl");
}

static bool check_names(const struct dut_options *options, struct message *error)
{
    if (options->top && !matches("^" IDENTIFIER "$", options->top, 0, NULL))
        return fail(error, "--top takes a module's name, not '%s'", options->top);
    for (char *const *text = options->defines; text && *text; text++) {
        if (!matches("^" IDENTIFIER "(=[[:print:]]*)?$", *text, 0, NULL))
            return fail(error, "--define takes NAME or NAME=TEXT on one line, not '%s'", *text);
    }
    for (char *const *text = options->parameters; text && *text; text++) {
        if (!matches("^" IDENTIFIER "=(-?[0-9'][0-9A-Za-z_'.]*|true|false|\"[-0-9A-Za-z_./ ]*\")$",
                     *text, 0, NULL))
            return fail(error, "--param takes NAME=NUMBER or NAME=\"word\", not '%s'", *text);
    }
    return true;
}

static bool check_folders(const char *option, char *const *paths, struct message *error)
{
    for (; paths && *paths; paths++) {
        if (access(*paths, X_OK) != 0)
            return fail(error, "%s %s: %s", option, *paths, strerror(errno));
    }
    return true;
}

static bool check_files(char *const *files, struct message *error)
{
    for (char *const *path = files; *path; path++) {
        struct stat status;

        if (matches("^\\+[a-z]+\\+", *path, 0, NULL) && access(*path, F_OK) != 0)
            continue;
        if (access(*path, R_OK) != 0 || stat(*path, &status) != 0)
            return fail(error, "%s: %s", *path, strerror(errno));
        if (S_ISDIR(status.st_mode))
            return fail(error, "%s is a folder; name its files or a .f list, or give it to -y",
                        *path);
        if (dut_is_vhdl(*path) != dut_is_vhdl(*files))
            return fail(error, "%s and %s: a design is all Verilog or all VHDL", *files, *path);
        if (!claim_input(*path, error))
            return false;
    }
    return true;
}

bool dut_options_check(const struct dut_options *options, struct message *error)
{
    if (dut_is_vhdl(*options->files) &&
        (options->includes || options->libraries || options->defines || options->warnings))
        return fail(error, "-I, -y, -D and -W are for Verilog; --flags passes options to GHDL");
    return check_names(options, error) && check_folders("--include", options->includes, error) &&
           check_folders("-y", options->libraries, error) && check_files(options->files, error);
}
