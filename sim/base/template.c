#include "base/template.h"

#include <stdlib.h>
#include <string.h>

#include "base/xml.h"
#include "tables/message.h"

struct scope {
    json_t *value, *key;
    const struct scope *outer;
};

static json_t *part_of(json_t *value, const char *name, const struct scope *scope)
{
    while (scope->outer && json_is_integer(scope->key) != json_is_array(value))
        scope = scope->outer;

    int64_t index = json_integer_value(scope->key);

    if (!json_is_array(value))
        return json_object_get(value, *name == '@' ? json_string_value(scope->key) : name);
    return *name == '@' || integer_parse(name, 10, 0, INT32_MAX, &index)
               ? json_array_get(value, (size_t)index)
               : NULL;
}

static json_t *find(const struct scope *scope, char *path)
{
    if (*path == '.' || *path == '@')
        return *path == '.' ? scope->value : scope->key;

    const char *name = strsep(&path, ".");
    json_t *value = NULL;

    for (const struct scope *around = scope; around && !value; around = around->outer)
        value = json_object_get(around->value, name);
    while ((name = strsep(&path, ".")))
        value = part_of(value, name, scope);
    return value;
}

static void write_value(FILE *file, json_t *value, const char *spec)
{
    const char *text =
        json_string_value(json_is_object(value) ? json_object_get(value, TEXT_ONLY) : value);
    const bool percent = strchr(spec, '%');
    char format[32];

    if (!text && !json_is_number(value) && !json_is_boolean(value))
        abort(); /* the template names what its report does not have */
    if (text && strcmp(spec, "xml") == 0) {
        xml_write_text(file, text);
    } else if (strpbrk(spec, "efg%")) {
        snprintf(format, sizeof format, "%%%.*s%s", (int)strcspn(spec, "%"), spec,
                 percent ? "f%%" : "");
        fprintf(file, format,
                (percent ? 100 : 1) * (text ? real_take(&text) : json_number_value(value)));
    } else if (text) {
        snprintf(format, sizeof format, "%%%ss", spec);
        fprintf(file, format, text);
    } else {
        snprintf(format, sizeof format, "%%%s" JSON_INTEGER_FORMAT, spec);
        fprintf(file, format, json_integer_value(value) + json_is_true(value));
    }
}

/* What follows the {:} or {/} that ends this part. */
static const char *skip_part(const char *part)
{
    for (int depth = 0; (part = strchr(part, '{')); part++) {
        if (depth == 0 && strchr(":/", part[1]))
            return part + 3;
        depth += (strchr("?#*", part[1]) != NULL) - (part[1] == '/');
    }
    abort(); /* a part is never closed */
}

static bool is_there(const json_t *value)
{
    if (json_is_number(value))
        return json_number_value(value) != 0;
    return json_is_array(value) ? json_array_size(value)
                                : value && !json_is_null(value) && !json_is_false(value);
}

static void write_part(FILE *file, const char *part, const struct scope *scope);

/* Takes `key`. */
static void write_within(FILE *file, const char *part, json_t *value, json_t *key,
                         const struct scope *outer)
{
    write_part(file, part, &(struct scope){value, key, outer});
    json_decref(key);
}

/* Returns what follows the section's {/}. */
static const char *write_section(FILE *file, char kind, json_t *value, const char *part,
                                 const struct scope *scope)
{
    const char *rest = skip_part(part), *key;
    const bool has_other = rest[-2] == ':';
    json_t *item;
    size_t i;

    if (!is_there(value))
        write_part(file, has_other ? rest : "", scope);
    else if (kind == '?')
        write_part(file, part, scope);
    else if (kind == '*')
        json_object_foreach (value, key, item)
            write_within(file, part, item, json_string(key), scope);
    else if (json_is_array(value))
        json_array_foreach (value, i, item)
            write_within(file, part, item, json_integer((json_int_t)i), scope);
    else
        write_within(file, part, value, json_incref(scope->key), scope);
    return has_other ? skip_part(rest) : rest;
}

static void write_part(FILE *file, const char *part, const struct scope *scope)
{
    for (;;) {
        const char *open = strchrnul(part, '{'), *close = strchrnul(open, '}');
        char tag[64], *after = tag;

        fwrite(part, 1, (size_t)(open - part), file);
        if (!*open || strchr(":/", open[1]))
            return;
        snprintf(tag, sizeof tag, "%.*s", (int)(close - open - 1), open + 1);
        part = close + 1;

        const bool is_plural = strchr(tag, '|');

        strsep(&after, ":|");
        if (strchr("?#*", *tag))
            part = write_section(file, *tag, find(scope, tag + 1), part, scope);
        else if (is_plural)
            fputs(json_integer_value(find(scope, tag)) == 1 ? "" : after, file);
        else
            write_value(file, find(scope, tag), after ? after : "");
    }
}

void template_write(FILE *file, const char *template, json_t *value)
{
    write_part(file, template, &(struct scope){.value = value});
}
