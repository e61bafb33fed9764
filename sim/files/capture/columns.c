#include "files/capture/columns.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/lines.h"
#include "base/memory.h"
#include "files/capture/probe_value.h"

/* "top/u0/x", "x[3]" or "x[127:64]". */
struct name {
    const char *path;
    int length;
    enum { WHOLE, INDEXED, RANGED } kind;
    int low, high;
};

static struct name read_name(const char *text, size_t length)
{
    const struct name whole = {.path = text, .length = (int)length};
    const char *bracket = memrchr(text, '[', length);
    const char *end = bracket ? bracket + 1 : "";
    uint64_t left;

    if (!integer_take(&end, 10, &left))
        return whole;

    const bool ranged = *end == ':';
    uint64_t right = left;

    if (ranged) {
        end += 1 + strspn(end + 1, " ");
        integer_take(&end, 10, &right);
    }

    if (*end != ']' || end + 1 != text + length || left >= WIDEST_PROBE || right >= WIDEST_PROBE)
        return whole;
    while (bracket > text && bracket[-1] == ' ')
        bracket--;
    return (struct name){text, (int)(bracket - text), ranged ? RANGED : INDEXED,
                         (int)(left < right ? left : right), (int)(left < right ? right : left)};
}

static struct name read_heading(const char *heading)
{
    return read_name(heading, strlen(heading));
}

/* The next part of "high+low"; *source is NULL after the last. */
static struct name next_part(const char **source)
{
    const char *start = *source + strspn(*source, " "), *end = strchrnul(start, '+');

    *source = *end ? end + 1 : NULL;
    while (end > start && end[-1] == ' ')
        end--;
    return read_name(start, (size_t)(end - start));
}

/* True if the column's path is the wanted one, or ends in it below some hierarchy. */
static bool answers_to(struct name column, struct name wanted)
{
    const int above = column.length - wanted.length;

    return wanted.length > 0 && above >= 0 &&
           strncasecmp(column.path + above, wanted.path, (size_t)wanted.length) == 0 &&
           (above == 0 || strchr("/.|", column.path[above - 1]));
}

static bool heading_is(const char *heading, const char *source)
{
    return source && answers_to(read_heading(heading), next_part(&source));
}

bool column_map_parse(const char *text, struct column_map *map, struct message *error)
{
    const char *names[SAMPLED_ROLES];

    for (int role = 0; role < SAMPLED_ROLES; role++)
        names[role] = roles[role].name;
    *map = (struct column_map){.text = text_of("%s", text ? text : "")};
    for (char *rest = map->text; rest;) {
        char *source = trim(strsep(&rest, ","));
        char *key = trim(strsep(&source, "="));
        int role;

        if (!source && !*key)
            continue;
        if (!source)
            return fail(error, "--map: '%.40s' is not SIGNAL=COLUMN, as in a=x,b=y", key);
        if (!choose("signal", key, names, SAMPLED_ROLES, &role, error))
            return fail_at(error, "--map: ");
        if (map->source[role])
            return fail(error, "--map names %s twice; join a bus's columns as high+low", key);
        map->source[role] = trim(source);
    }
    return true;
}

bool column_map_wants(const struct column_map *map, const char *heading)
{
    for (int role = ROLE_A; role <= ROLE_D; role++)
        if (heading_is(heading, map->source[role]) || heading_is(heading, roles[role].port) ||
            heading_is(heading, roles[role].name))
            return true;
    return false;
}

/* Counts the columns of one part, which must all have the same path. */
static bool count_columns(struct name part, char *const *headings, size_t count, int *found,
                          struct message *error)
{
    struct name first = {0};

    *found = 0;
    for (size_t i = 0; i < count; i++) {
        const struct name column = read_heading(headings[i]);

        if (!answers_to(column, part))
            continue;
        if (!first.path)
            first = column;
        if (column.length != first.length || !answers_to(column, first))
            return fail(error, "'%.*s' may be %s or %s; give more of its path in --map",
                        part.length, part.path, first.path, column.path);
        ++*found;
    }
    if (*found)
        return true;
    fail(error, "no column is named '%.*s'; use --map to choose among", part.length, part.path);
    for (size_t i = 0; i < count && strlen(error->text) < 800; i++)
        append_text(error->text, sizeof error->text, "%s %.100s", i ? "," : "", headings[i]);
    return false;
}

static int by_place(const void *x, const void *y)
{
    return ((const struct piece *)x)->to - ((const struct piece *)y)->to;
}

/* Adds the bits of a column that the part asks for, at their place in the column's bus. A column
 * without a range has `share` bits. */
static void add_piece(struct name part, struct name column, size_t index, int share,
                      struct wiring *wiring)
{
    if (part.kind != WHOLE)
        share = column.kind == WHOLE ? WIDEST_PROBE : 1;
    if (column.kind != RANGED) {
        column.low *= share;
        column.high = column.low + share - 1;
    }

    const int low = part.kind != WHOLE && part.low > column.low ? part.low : column.low;
    const int high = part.kind != WHOLE && part.high < column.high ? part.high : column.high;

    if (low > high)
        return;
    wiring->piece =
        reserve(wiring->piece, &wiring->capacity, wiring->count + 1, sizeof *wiring->piece);
    wiring->piece[wiring->count++] =
        (struct piece){index, column.high - column.low + 1, low - column.low, low, high - low + 1};
}

/* Checks that the pieces cover the part once, and moves them to the top of the signal's *left open
 * bits. */
static bool place_pieces(struct name part, struct piece *piece, size_t count, int *left,
                         struct message *error)
{
    qsort(piece, count, sizeof *piece, by_place);

    const int low = part.kind == WHOLE ? piece[0].to : part.low;
    int next = low;

    for (size_t i = 0; i < count && piece[i].to <= next; i++) {
        if (piece[i].to < next)
            return fail(error, "two columns hold bit %d of '%.*s'; remove one", piece[i].to,
                        part.length, part.path);
        next += piece[i].width;
    }
    if (piece[count - 1].to > next || (part.kind != WHOLE && next <= part.high))
        return fail(error, "no column holds bit %d of '%.*s'", next, part.length, part.path);
    *left -= next - low;
    for (size_t i = 0; i < count; i++)
        piece[i].to += *left - low;
    return true;
}

/* `share` is the part's width where no range says otherwise. */
static bool wire_part(struct name part, int share, char *const *headings, size_t count, int *left,
                      struct wiring *wiring, struct message *error)
{
    const size_t first = wiring->count;
    int found;

    if (!count_columns(part, headings, count, &found, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct name column = read_heading(headings[i]);

        if (answers_to(column, part))
            add_piece(part, column, i, share > found ? share / found : 1, wiring);
    }
    if (wiring->count == first)
        return fail(error, "no column holds bit %d of '%.*s'", part.low, part.length, part.path);
    return place_pieces(part, wiring->piece + first, wiring->count - first, left, error);
}

static int signal_width(const struct mfmasim_unit *unit, enum role role)
{
    if (role == ROLE_A || role == ROLE_B)
        return unit->block * format_width(role == ROLE_A ? &unit->a : &unit->b);
    return role <= ROLE_D ? format_width(&unit->out) : 1;
}

/* What stands for a signal that --map does not name; "" if it is optional and absent. */
static const char *default_source(enum role role, char *const *headings, size_t count)
{
    const char *source = role <= ROLE_D ? roles[role].port : "";

    for (size_t i = 0; i < count; i++) {
        if (heading_is(headings[i], roles[role].port))
            return roles[role].port;
        if (heading_is(headings[i], roles[role].name))
            source = roles[role].name;
    }
    return source;
}

bool columns_wire(const struct column_map *map, const struct mfmasim_unit *unit, enum role role,
                  char *const *headings, size_t count, struct wiring *wiring, struct message *error)
{
    const char *source =
        map->source[role] ? map->source[role] : default_source(role, headings, count);
    const int width = signal_width(unit, role);
    int left = width, parts = 1;

    if (!*source && role > ROLE_D)
        return true;
    for (const char *letter = source; *letter; letter++)
        parts += *letter == '+';
    for (const char *rest = source; rest;)
        if (!wire_part(next_part(&rest), width / parts, headings, count, &left, wiring, error))
            return false;
    return left == 0 ||
           fail(error, "'%s' has %d bits, but %s of %s has %d; check the unit, or --map", source,
                width - left, roles[role].name, unit->name, width);
}
