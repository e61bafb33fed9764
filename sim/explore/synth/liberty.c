#include "explore/synth/liberty.h"

#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"

static const char blanks[] = " \t\n\\", marks[] = "(){}:;,";
static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

struct token {
    const char *text;
    int length;
};

struct scanner {
    const char *next;
    int depth; /* 1 within the library, 2 within a cell, 3 within a pin */

    /* Of the cell being read. */
    bool in_cell, copies_a_pin, special;
    int pins;
};

static const char *skip_blanks_and_comments(const char *text)
{
    for (;;) {
        text += strspn(text, blanks);
        if (strncmp(text, "//", 2) == 0) {
            text = strchrnul(text, '\n');
        } else if (strncmp(text, "/*", 2) == 0) {
            const char *end = strstr(text + 2, "*/");

            text = end ? end + 2 : strchr(text, '\0');
        } else {
            return text;
        }
    }
}

/* A mark, a word, or a string with its quotes; empty at the end. */
static struct token next_token(struct scanner *scanner)
{
    const char *start = skip_blanks_and_comments(scanner->next), *end = start;

    if (*start == '"') {
        end = strchrnul(start + 1, '"');
        end += *end != '\0';
    } else if (*start && strchr(marks, *start)) {
        end++;
    } else {
        while (!strchr(blanks, *end) && !strchr(marks, *end))
            end++;
    }
    scanner->next = end;
    return (struct token){start, (int)(end - start)};
}

static bool is(struct token token, const char *word)
{
    return strlen(word) == (size_t)token.length && strncmp(token.text, word, strlen(word)) == 0;
}

static struct token unquoted(struct token value)
{
    const bool quoted = value.length >= 2 && *value.text == '"';

    return quoted ? (struct token){value.text + 1, value.length - 2} : value;
}

/* What follows a keyword and its colon or bracket, without quotes. */
static struct token next_value(struct scanner *scanner)
{
    next_token(scanner);
    return unquoted(next_token(scanner));
}

/* True of "A" and "(A)". */
static bool names_one_pin(struct token function)
{
    const char *name = function.text + strspn(function.text, "( ");
    const char *end = name + strspn(name, name_letters);

    return end > name && end + strspn(end, ") ") >= function.text + function.length;
}

static void read_in_cell(struct scanner *scanner, struct token word, struct liberty_cell *cell)
{
    if (scanner->depth == 2 && is(word, "area"))
        cell->area = strtod(next_value(scanner).text, NULL);
    else if (scanner->depth == 2 && is(word, "ff"))
        cell->flip_flop = true;
    else if (scanner->depth == 2 && is(word, "pin"))
        scanner->pins++;
    else if (is(word, "function"))
        scanner->copies_a_pin = names_one_pin(next_value(scanner));
    else if (is(word, "dont_use") || is(word, "pad_cell") || is(word, "is_level_shifter"))
        scanner->special |= is(next_value(scanner), "true");
    cell->buffer = scanner->pins == 2 && scanner->copies_a_pin && !scanner->special;
}

static void start_cell(struct scanner *scanner, struct liberty *liberty)
{
    const struct token name = next_value(scanner);

    liberty->cell =
        reserve(liberty->cell, &liberty->capacity, liberty->cells + 1, sizeof *liberty->cell);
    liberty->cell[liberty->cells++] =
        (struct liberty_cell){.name = text_of("%.*s", name.length, name.text)};
    *scanner = (struct scanner){.next = scanner->next, .depth = 1, .in_cell = true};
}

static bool scan(struct liberty *liberty, struct message *error)
{
    struct scanner scanner = {.next = liberty->text};

    if (!is(next_token(&scanner), "library"))
        return fail(error, "not a liberty file, which starts with 'library (NAME) {'");

    const struct token name = next_value(&scanner);

    liberty->name = text_of("%.*s", name.length, name.text);
    for (struct token word; (word = next_token(&scanner)).length;) {
        if (is(word, "{"))
            scanner.depth++;
        else if (is(word, "}"))
            scanner.in_cell &= --scanner.depth > 1;
        else if (scanner.depth == 1 && is(word, "cell"))
            start_cell(&scanner, liberty);
        else if (scanner.in_cell)
            read_in_cell(&scanner, word, &liberty->cell[liberty->cells - 1]);
    }
    return scanner.depth == 0 || fail(error, "its braces do not balance; is the file cut short?");
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct liberty_cell *)left)->name,
                  ((const struct liberty_cell *)right)->name);
}

/* The driver's name goes into a file of ABC's, so it must be a plain word. */
static bool choose_driver(struct liberty *liberty, struct message *error)
{
    const struct liberty_cell *smallest = NULL;
    bool has_flip_flop = false;

    for (size_t i = 0; i < liberty->cells; i++) {
        const struct liberty_cell *cell = &liberty->cell[i];

        has_flip_flop |= cell->flip_flop;
        if (cell->buffer && !cell->name[strspn(cell->name, name_letters)] &&
            (!smallest || cell->area < smallest->area))
            smallest = cell;
    }
    if (!smallest || !has_flip_flop)
        return fail(error, "the library has no %s; if its cells come in several files, merge them",
                    smallest ? "flip-flop" : "buffer");
    liberty->driver = liberty_find(liberty, "BUFX2") ? "BUFX2" : smallest->name;
    return true;
}

bool liberty_read(struct liberty *liberty, const char *path, struct message *error)
{
    struct lines lines;

    liberty->text = lines_open(&lines, path, error) ? lines_rest(&lines, error) : NULL;
    lines_close(&lines);
    if (!liberty->text)
        return false;
    if (!scan(liberty, error))
        return fail_at(error, "%s: ", path);
    if (!liberty->cell)
        return fail(error, "%s: the library has no cells", path);
    qsort(liberty->cell, liberty->cells, sizeof *liberty->cell, by_name);
    return choose_driver(liberty, error) || fail_at(error, "%s: ", path);
}

const struct liberty_cell *liberty_find(const struct liberty *liberty, const char *name)
{
    const struct liberty_cell key = {.name = (char *)name};

    return bsearch(&key, liberty->cell, liberty->cells, sizeof key, by_name);
}

static json_t *string_of(struct token token)
{
    return json_stringn_nocheck(token.text, (size_t)token.length);
}

/* The scanner is past the opening bracket. */
static json_t *add_group(struct scanner *scanner, json_t *parent, const char *kind)
{
    json_t *arguments = json_array(), *group = json_pack("{so}", "", arguments);

    for (struct token word; (word = next_token(scanner)).length && !is(word, ")");) {
        if (!is(word, ","))
            json_array_append_new(arguments, string_of(unquoted(word)));
    }
    if (!json_is_array(json_object_get(parent, kind)))
        json_object_set_new_nocheck(parent, kind, json_array());
    json_array_append(json_object_get(parent, kind), group);
    return group;
}

json_t *liberty_tree(const struct liberty *liberty)
{
    enum { DEEPEST = 8 }; /* groups below that are dropped */
    struct scanner scanner = {.next = liberty->text};
    json_t *open[DEEPEST] = {json_object()}, *group = NULL;
    struct token before = {"", 0};

    for (struct token word; (word = next_token(&scanner)).length; before = word) {
        json_t *parent = scanner.depth >= 0 && scanner.depth < DEEPEST ? open[scanner.depth] : NULL;
        char *key = text_of("%.*s", before.length, before.text);

        if (is(word, ":")) {
            json_object_set_new_nocheck(parent, key, string_of(unquoted(next_token(&scanner))));
        } else if (is(word, "(")) {
            json_decref(group);
            group = add_group(&scanner, parent, key);
        } else if (is(word, "{") && ++scanner.depth > 0 && scanner.depth < DEEPEST) {
            json_decref(open[scanner.depth]);
            open[scanner.depth] = json_incref(group);
        }
        scanner.depth -= is(word, "}");
        free(key);
    }

    json_t *library = json_incref(json_array_get(json_object_get(open[0], "library"), 0));

    for (int i = 0; i < DEEPEST; i++)
        json_decref(open[i]);
    json_decref(group);
    return library;
}

void liberty_free(struct liberty *liberty)
{
    for (size_t i = 0; i < liberty->cells; i++)
        free(liberty->cell[i].name);
    free(liberty->cell);
    free(liberty->name);
    free(liberty->text);
}
