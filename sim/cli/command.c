#include "cli/command.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "cli/manual.h"
#include "gemm/threads.h"

_Noreturn static void refuse(const struct call *call, const struct message *error)
{
    const struct command *command = call->command;

    if (call->on_error)
        call->on_error(call->context, error);
    console_say("mfmasim: %s\nusage: mfmasim %s %s (--help tells more)", error->text, command->name,
                command->usage);
    exit(STATUS_ERROR);
}

_Noreturn static void refuse_option(const struct call *call, poptContext context,
                                    const struct poptOption *options, int code)
{
    const char *typed = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    char name[64];
    struct suggestion nearest = {.typed = name};
    struct message error;

    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    for (; code == POPT_ERROR_BADOPT && options->longName; options++) {
        char known[64];

        snprintf(known, sizeof known, "--%s", options->longName);
        suggest(&nearest, known);
    }
    fail(&error, "%s: %s%s", typed, poptStrerror(code), nearest.text);
    while (poptGetNextOpt(context) != -1) /* on_error may need a later option */
        continue;
    poptFreeContext(context);
    refuse(call, &error);
}

static void print_help(const struct command *command, poptContext context)
{
    char *usage = text_of("mfmasim %s %s\n\n%c%s.\n", command->name, command->usage,
                          toupper((unsigned char)command->summary[0]), command->summary + 1);

    poptSetOtherOptionHelp(context, usage);
    poptPrintHelp(context, stdout, 0);
    printf("\nExample:\n  mfmasim %s %s\n", command->name, command->example);
    free(usage);
}

static void keep(struct call *call, void *value)
{
    call->values =
        reserve(call->values, &call->value_capacity, call->value_count + 1, sizeof value);
    call->values[call->value_count++] = value;
}

static void keep_values(struct call *call, const struct poptOption *options)
{
    for (; options->arg; options++) {
        char **list = options->argInfo == POPT_ARG_ARGV ? *(char ***)options->arg : NULL;

        for (char **item = list; item && *item; item++)
            keep(call, *item);
        keep(call, options->argInfo == POPT_ARG_STRING ? (void *)*(char **)options->arg : list);
    }
}

char **command_parse(struct call *call, struct poptOption *options, size_t least, size_t most)
{
    const struct command *command = call->command;
    struct strings *arguments = &call->arguments;
    const unsigned hidden = POPT_ARG_NONE | POPT_ARGFLAG_DOC_HIDDEN; /* for the build alone */
    int help = 0, man = 0, completion = 0;
    const struct poptOption table[] = {
        {"help", 'h', POPT_ARG_NONE, &help, 0, "show this help", NULL},
        {"internal-man", '\0', hidden, &man, 0, NULL, NULL},
        {"internal-completion", '\0', hidden, &completion, 0, NULL, NULL},
        {NULL, '\0', POPT_ARG_INCLUDE_TABLE, options, 0, "Options:", NULL},
        POPT_TABLEEND,
    };
    poptContext context = poptGetContext(NULL, call->argc, call->argv, table,
                                         POPT_CONTEXT_KEEP_FIRST | POPT_CONTEXT_NO_EXEC);
    const int code = poptGetNextOpt(context);
    struct message error;

    if (code < -1)
        refuse_option(call, context, options, code);
    if (help)
        print_help(command, context);
    if (man)
        print_man_section(command, options);
    if (completion)
        print_completion_case(command, options);
    if (help || man || completion) {
        poptFreeContext(context);
        exit(STATUS_OK);
    }
    keep_values(call, options);
    for (const char *argument; (argument = poptGetArg(context));)
        strings_add(arguments, "%s", argument);
    poptFreeContext(context);
    if (arguments->count < least)
        fail(&error, "an argument is missing");
    else if (arguments->count > most)
        fail(&error, "unexpected argument '%s'", arguments->item[most]);
    else
        return arguments->item;
    refuse(call, &error);
}

int command_run(const struct command *command, int argc, const char **argv)
{
    struct call call = {.command = command, .argc = argc, .argv = argv};
    struct message error;

    interrupt_watch();

    const int status = command->run(&call, &error);

    if (interrupted())
        interrupt_end();
    while (call.value_count)
        free(call.values[--call.value_count]);
    free(call.values);
    strings_free(&call.arguments);
    if (status == STATUS_ERROR)
        console_say("mfmasim: %s", error.text);
    return status;
}

bool option_number(const char *name, const char *text, uint64_t least, uint64_t most,
                   uint64_t *value, struct message *error)
{
    if (!text)
        return true;

    char *end;
    const long double number = strtold(text, &end); /* holds every 64-bit integer */

    if (end == text || *end || number != floorl(number) || number < least || number > most)
        return fail(error, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    name, least, most, text);
    *value = (uint64_t)number;
    return true;
}

bool option_threads(const char *text, int *threads, struct message *error)
{
    uint64_t count = (uint64_t)*threads;
    const bool ok = option_number("threads", text, 1, MOST_THREADS, &count, error);

    *threads = (int)count;
    return ok;
}
