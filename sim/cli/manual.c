#include "cli/manual.h"
#include "arith/term.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

/* Text that can be copied from the page into a shell: roff would curl quotes and bend hyphens. */
static void print_roff(const char *text)
{
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\'')
            fputs("\\(aq", stdout);
        else if (*text == '^')
            fputs("\\(ha", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else
            putchar(*text);
    }
}

static void print_man_option(const struct poptOption *option)
{
    fputs(".TP\n\\fB", stdout);
    if (option->shortName)
        printf("\\-%c\\fR, \\fB", option->shortName);
    print_roff("--");
    print_roff(option->longName);
    if (option->argDescrip) {
        fputs(" \\fI", stdout);
        print_roff(option->argDescrip);
    }
    fputs("\\fR\n\\&", stdout);
    print_roff(option->descrip);
    putchar('\n');
}

void print_man_section(const struct command *command, const struct poptOption *options)
{
    printf(".SS %s\n.B mfmasim %s\n", command->name, command->name);
    print_roff(command->usage);
    printf("\n.PP\n%c", toupper((unsigned char)command->summary[0]));
    print_roff(command->summary + 1);
    puts(".");
    for (; options->longName; options++)
        print_man_option(options);
    printf(".PP\nExample:\n.IP\nmfmasim %s ", command->name);
    print_roff(command->example);
    putchar('\n');
}

void print_completion_case(const struct command *command, const struct poptOption *options)
{
    const char *other_form = strstr(command->usage, " |");
    const int before_options = min_int((int)strcspn(command->usage, "-"),
                                       other_form ? (int)(other_form - command->usage) : INT_MAX);

    printf("    %s)\n        read -ra arguments <<<'%.*s'\n        options=([--help]=''",
           command->name, before_options, command->usage);
    for (; options->longName; options++) {
        const char *value = options->argDescrip ? options->argDescrip : "";

        printf(" [--%s]='%s'", options->longName, value);
        if (options->shortName)
            printf(" [-%c]='%s'", options->shortName, value);
    }
    puts(")\n        ;;");
}
