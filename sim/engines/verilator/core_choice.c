#include "engines/verilator/core_choice.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static bool has_format(const struct architecture *arch, const char *name)
{
    for (int i = 0; i < MAX_FORMATS && arch->formats[i]; i++) {
        if (strcmp(arch->formats[i], name) == 0)
            return true;
    }
    return false;
}

/* mfma_instructions.sv numbers the formats of all architectures in alphabetical order. */
static uint32_t rtl_bit(const char *name)
{
    uint32_t bit = 1;
    const struct architecture *arch;

    for (size_t a = 0; (arch = architecture_at(a)); a++) {
        for (int i = 0; i < MAX_FORMATS && arch->formats[i]; i++) {
            size_t first = 0;

            while (!has_format(architecture_at(first), arch->formats[i]))
                first++;
            if (first == a && strcmp(arch->formats[i], name) < 0)
                bit <<= 1;
        }
    }
    return bit;
}

bool names_a_core(const char *name)
{
    struct message unused;

    return architecture_find(name, &unused);
}

bool core_choose(struct core_choice *core, const char *name, const char *formats,
                 struct message *error)
{
    if (!isa_init(&core->isa, name, error))
        return false;

    const char *const *names = core->isa.arch->formats;
    char *list = formats ? text_of("%s", formats) : NULL;
    bool ok = true;

    core->formats = formats ? 0 : (UINT32_C(1) << core->isa.formats) - 1;
    for (char *rest = list; ok && rest;) {
        int format = 0;

        ok = choose("format", strsep(&rest, ","), names, core->isa.formats, &format, error);
        core->formats |= UINT32_C(1) << format;
    }
    free(list);
    core->rtl_formats = 0;
    for (int format = 0; format < core->isa.formats; format++)
        core->rtl_formats |= core->formats >> format & 1 ? rtl_bit(names[format]) : 0;
    return ok;
}

json_t *core_format_names(const struct core_choice *core, uint32_t rtl_formats)
{
    json_t *names = json_array();

    for (int format = 0; format < core->isa.formats; format++) {
        const char *name = core->isa.arch->formats[format];

        if (rtl_formats & core->rtl_formats & rtl_bit(name))
            json_array_append_new(names, json_string(name));
    }
    return names;
}
