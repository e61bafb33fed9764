#include "files/assembly/llvm.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A tool without a number, such as ROCm's, comes after these. */
enum { NEWEST = 30, OLDEST = 17 };

static struct strings command_of(const char *tool)
{
    struct strings command = {0};
    int version = NEWEST;

    while (version >= OLDEST && !process_exists(phrase_of("%s-%d", tool, version).text))
        version--;
    strings_add(&command, version >= OLDEST ? "%s-%d" : "%s", tool, version);
    return command;
}

/* Frees the command. A version that lacks the target is as good as none. */
static enum llvm_outcome run(struct strings *command, const void *input, size_t size,
                             struct exchange *exchange)
{
    struct message error;
    const bool exists = process_exists(command->item[0]);

    *exchange = (struct exchange){input, size, .output = NULL};

    const bool ok = exists && process_exchange(command, exchange, &error);

    strings_free(command);
    if (!exists || (exchange->complaints && strstr(exchange->complaints, "not a recognized proc")))
        return LLVM_MISSING;
    if (!ok && !(exchange->complaints && *exchange->complaints)) {
        free(exchange->complaints);
        exchange->complaints = text_of("%s", error.text);
    }
    return ok ? LLVM_DONE : LLVM_REFUSED;
}

enum llvm_outcome llvm_disassemble(const void *object, size_t size, const char *target, char **text)
{
    struct strings command = command_of("llvm-objdump");
    struct exchange exchange;

    strings_add_words(&command, "--disassemble --reloc --disassemble-zeroes -");
    strings_add(&command, "--mcpu=%s", target);

    const enum llvm_outcome outcome = run(&command, object, size, &exchange);

    *text = outcome == LLVM_DONE ? exchange.output : exchange.complaints;
    free(outcome == LLVM_DONE ? exchange.complaints : exchange.output);
    return outcome;
}

enum llvm_outcome llvm_assemble(const char *source, const char *target, char *const *symbols,
                                char **text)
{
    struct strings command = command_of("llvm-mc");
    struct exchange exchange;

    strings_add_words(&command, "-triple=amdgcn-amd-amdhsa -filetype=obj -o -");
    strings_add(&command, "-mcpu=%s", target);
    for (; symbols && *symbols; symbols++)
        strings_add(&command, strchr(*symbols, '=') ? "--defsym=%s" : "--defsym=%s=1", *symbols);

    enum llvm_outcome outcome = run(&command, source, strlen(source), &exchange);

    *text = exchange.complaints;
    if (outcome == LLVM_DONE) {
        free(exchange.complaints);
        outcome = llvm_disassemble(exchange.output, exchange.output_size, target, text);
    }
    free(exchange.output);
    return outcome;
}

bool llvm_is_needed(const char *target, struct message *error)
{
    append_text(error->text, sizeof error->text,
                " needs an LLVM that knows %s; install the package llvm-22, or put ROCm's llvm-mc "
                "and llvm-objdump on PATH",
                target);
    return false;
}
