#include "files/signal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arith/term.h"
#include "base/memory.h"

enum { HIGHEST_BIT = 1 << 20 };

static const char separators[] = "/.|";

struct name {
    const char *path;
    int length;
    enum { WHOLE, INDEXED, RANGED } kind;
    int low, high;
    bool inverted;
};

/* Quartus writes a range as [7..0]. */
static struct name read_name(const char *text, size_t length)
{
    const struct name whole = {.path = text, .length = (int)length};
    const char *bracket = memrchr(text, '[', length);
    const char *end = bracket ? bracket + 1 : "";
    uint64_t left;

    if (!integer_take(&end, 10, &left))
        return whole;

    const bool ranged = *end == ':' || *end == '.';
    uint64_t right = left;

    if (ranged) {
        end += strspn(end, ":. ");
        integer_take(&end, 10, &right);
    }
    if (*end != ']' || end + 1 != text + length || left > HIGHEST_BIT || right > HIGHEST_BIT)
        return whole;
    while (bracket > text && bracket[-1] == ' ')
        bracket--;
    return (struct name){text, (int)(bracket - text), ranged ? RANGED : INDEXED,
                         min_int((int)left, (int)right), max_int((int)left, (int)right)};
}

static struct name name_of(const char *text)
{
    return read_name(text, strlen(text));
}

int path_length(const char *name)
{
    return name_of(name).length;
}

int scope_length(const char *name)
{
    int length = path_length(name);

    while (length && !strchr(separators, name[length - 1]))
        length--;
    return length;
}

/* Takes the last part off the first *length characters of "high+low". *length ends below 0. */
static struct name take_part(const char *source, int *length)
{
    const char *plus = memrchr(source, '+', (size_t)*length), *end = source + *length;
    const char *start = plus ? plus + 1 : source;

    *length = (int)(start - source) - 1;
    while (start < end && *start == ' ')
        start++;

    const bool inverted = start < end && (*start == '!' || *start == '~');

    start += inverted;
    while (end > start && end[-1] == ' ')
        end--;

    struct name part = read_name(start, (size_t)(end - start));

    part.inverted = inverted;
    return part;
}

/* A path answers to a part if it is that, or ends in it below some hierarchy. The lowest rank
 * answers best: the shallowest path, and then the one in the same letter case. */
static int rank_of(struct name terminal, struct name part)
{
    const int above = terminal.length - part.length;
    int depth = 0;

    if (part.length <= 0 || above < 0 ||
        strncasecmp(terminal.path + above, part.path, (size_t)part.length) != 0 ||
        (above && !strchr(separators, terminal.path[above - 1])))
        return INT_MAX;
    for (int i = 0; i < above; i++)
        depth += strchr(separators, terminal.path[i]) != NULL;
    return 2 * depth + (strncmp(terminal.path + above, part.path, (size_t)part.length) != 0);
}

bool signal_names(const char *source, const char *terminal)
{
    for (int length = source ? (int)strlen(source) : -1; length >= 0;) {
        if (rank_of(name_of(terminal), take_part(source, &length)) < INT_MAX)
            return true;
    }
    return false;
}

static bool refuse_name(struct name part, const struct terminals *terminals, struct message *error)
{
    const struct phrase typed = phrase_of("%.*s", part.length, part.path);
    struct suggestion nearest = {.typed = typed.text};

    for (size_t i = 0; i < terminals->count; i++) {
        const char *name = terminals->item[i].name;
        const int scope = scope_length(name);

        suggest(&nearest, phrase_of("%.*s", path_length(name) - scope, name + scope).text);
    }
    return fail(error, "no %s is named '%s'%s", terminals->noun, typed.text, nearest.text);
}

static bool same_path(struct name x, struct name y)
{
    return x.length == y.length && strncmp(x.path, y.path, (size_t)x.length) == 0;
}

/* The terminals of one path. Where a bus is there both whole and bit by bit, the bus counts. */
struct bus {
    struct name name; /* of one of them */
    int members;
};

static bool is_member(const struct bus *bus, struct name terminal)
{
    return same_path(terminal, bus->name) &&
           (terminal.kind == INDEXED) == (bus->name.kind == INDEXED);
}

static bool find_bus(struct name part, const struct terminals *terminals, struct bus *bus,
                     struct message *error)
{
    struct name rival = {0};
    int best = INT_MAX;

    for (size_t i = 0; i < terminals->count; i++) {
        const struct name name = name_of(terminals->item[i].name);
        const int rank = rank_of(name, part);

        if (rank < best) {
            *bus = (struct bus){name};
            rival.path = NULL;
            best = rank;
        } else if (rank == best && best < INT_MAX && !same_path(name, bus->name)) {
            rival = name;
        } else if (rank == best && name.kind != INDEXED) {
            bus->name = name;
        }
    }
    if (best == INT_MAX)
        return refuse_name(part, terminals, error);
    for (size_t i = 0; i < terminals->count; i++)
        bus->members += is_member(bus, name_of(terminals->item[i].name));
    return !rival.path ||
           fail(error, "'%.*s' may be %.*s or %.*s; give more of its path", part.length, part.path,
                bus->name.length, bus->name.path, rival.length, rival.path);
}

/* Adds the bits of a terminal that the part asks for, at their place in the bus. A terminal whose
 * width is not known has `share` bits. An index counts elements. Returns the part in bits. */
static struct name add_piece(struct signal *signal, struct name part, size_t index,
                             const struct terminal *terminal, int share)
{
    struct name name = name_of(terminal->name);

    if (terminal->width)
        share = terminal->width;
    else if (part.kind != WHOLE)
        share = name.kind == WHOLE ? WIDEST_COLUMN : 1;
    if (name.kind == INDEXED && max_int(name.low, part.high) <= HIGHEST_BIT / share) {
        name.low *= share;
        part.low *= share;
        part.high = (part.high + 1) * share - 1;
    }
    if (name.kind != RANGED)
        name.high = name.low + share - 1;

    const int low = part.kind == WHOLE ? name.low : max_int(part.low, name.low);
    const int high = part.kind == WHOLE ? name.high : min_int(part.high, name.high);

    if (low <= high) {
        signal->piece =
            reserve(signal->piece, &signal->capacity, signal->count + 1, sizeof *signal->piece);
        signal->piece[signal->count++] = (struct piece){
            index, name.high - name.low + 1, low - name.low, low, high - low + 1, part.inverted};
    }
    return part;
}

static int by_place(const void *x, const void *y)
{
    return ((const struct piece *)x)->to - ((const struct piece *)y)->to;
}

/* Checks that the pieces from `first` on cover the part once, and puts them on top of the others.
 */
static bool place_pieces(struct signal *signal, size_t first, struct name part, const char *noun,
                         struct message *error)
{
    if (first < signal->count)
        qsort(signal->piece + first, signal->count - first, sizeof *signal->piece, by_place);

    int next = part.kind == WHOLE && first < signal->count ? signal->piece[first].to : part.low;
    size_t i = first;

    for (; i < signal->count && signal->piece[i].to <= next && signal->width < HIGHEST_BIT; i++) {
        struct piece *piece = &signal->piece[i];

        if (piece->to < next)
            return fail(error, "two %ss hold bit %d of '%.*s'; remove one", noun, piece->to,
                        part.length, part.path);
        next += piece->width;
        piece->to = signal->width;
        signal->width += piece->width;
    }
    return (i == signal->count && (part.kind == WHOLE || next > part.high)) ||
           fail(error, "no %s holds bit %d of '%.*s'", noun, next, part.length, part.path);
}

static bool add_part(struct signal *signal, struct name part, const struct terminals *terminals,
                     int width, struct message *error)
{
    const size_t first = signal->count;
    struct name in_bits = part;
    struct bus bus = {0};

    if (!find_bus(part, terminals, &bus, error))
        return false;
    for (size_t i = 0; i < terminals->count; i++) {
        if (is_member(&bus, name_of(terminals->item[i].name)))
            in_bits = add_piece(signal, part, i, &terminals->item[i],
                                max_int(width / max_int(bus.members, 1), 1));
    }
    return place_pieces(signal, first, in_bits, terminals->noun, error);
}

bool signal_find(struct signal *signal, const struct terminals *terminals, int width,
                 struct message *error)
{
    int parts = 1;

    for (const char *letter = signal->source; *letter; letter++)
        parts += *letter == '+';
    for (int length = (int)strlen(signal->source); length >= 0;) {
        if (!add_part(signal, take_part(signal->source, &length), terminals, width / parts, error))
            return false;
    }
    return true;
}

void signal_free(struct signal *signal)
{
    free(signal->source);
    free(signal->piece);
    *signal = (struct signal){0};
}
