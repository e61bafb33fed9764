#include <errno.h>
#include <string.h>

#include <mfmasim.h>

#include "base/console.h"
#include "cli/command.h"

static const struct command *const commands[] = {
    &units_command,
    &dot_command,
    &explain_command,
    &playground_command,
    &replay_command,
    &cosim_command,
    &gen_command,
    &layout_command,
    &run_command,
    &hazards_command,
    &gemm_command,
    &diff_command,
    &study_command,
    &export_command,
    &synth_command,
    &sweep_command,
    &check_command,
    &probe_command,
    NULL,
};

static void print_overview(FILE *file)
{
    fputs("Usage: mfmasim COMMAND [ARGUMENT...]\n\n"
          "Bit- and cycle-accurate models of GPU matrix units, in C and in Verilog.\n\n",
          file);
    for (size_t i = 0; commands[i]; i++)
        fprintf(file, "  %-10s  %s\n", commands[i]->name, commands[i]->summary);
    fprintf(file, "\n'mfmasim COMMAND --help' tells more. Example:\n  mfmasim dot %s\n",
            dot_command.example);
}

static int dispatch(int argc, const char **argv)
{
    const char *name = argv[1];
    struct suggestion nearest = {.typed = name};

    if (strcmp(name, "help") == 0 && argc > 2) {
        name = nearest.typed = argv[2];
        argv[2] = "--help";
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_overview(stdout);
        return STATUS_OK;
    }
    if (strcmp(name, "--version") == 0) {
        puts("mfmasim " MFMASIM_VERSION);
        return STATUS_OK;
    }
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(name, commands[i]->name) == 0)
            return command_run(commands[i], argc - 2, argv + 2);
        suggest(&nearest, commands[i]->name);
    }
    console_say("mfmasim: unknown command '%s'%s", name,
                nearest.text[0] ? nearest.text : "; 'mfmasim --help' lists them");
    return STATUS_ERROR;
}

int main(int argc, const char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_ERROR;
    }

    const int status = dispatch(argc, argv);

    if (status != STATUS_ERROR && (fflush(stdout) != 0 || ferror(stdout))) {
        console_say("mfmasim: cannot write standard output: %s", strerror(errno));
        return STATUS_ERROR;
    }
    return status;
}
