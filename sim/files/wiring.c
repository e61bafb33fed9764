#include "files/wiring.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arith/term.h"
#include "base/lines.h"
#include "base/memory.h"
#include "base/pattern.h"

typedef bool pair_taker(struct wiring *wiring, const char *left, const char *right,
                        struct message *error);

static bool assign(struct wiring *wiring, const char *name, const char *source,
                   struct message *error)
{
    const char *names[ROLES];
    int role;

    for (int i = 0; i < ROLES; i++)
        names[i] = roles[i].name;
    if (!choose("role", name, names, ROLES, &role, error))
        return false;
    if (wiring->signal[role].source)
        return fail(error, "role %s is given twice; join a bus's parts as high+low", name);
    wiring->signal[role].source = text_of("%s", source);
    return true;
}

static bool tie(struct wiring *wiring, const char *source, const char *value, struct message *error)
{
    (void)error;
    wiring->tie =
        reserve(wiring->tie, &wiring->tie_capacity, wiring->ties + 1, sizeof *wiring->tie);
    wiring->tie[wiring->ties++] = (struct tie){{text_of("%s", source)}, text_of("%s", value)};
    return true;
}

/* A pair ends at a comma, or at the blank before the next pair; a column's name may hold blanks. */
static char *next_pair(char **rest)
{
    char *pair = *rest, *end = strchrnul(pair, ','),
         *equals = memchr(pair, '=', (size_t)(end - pair));
    char *next = equals ? memchr(equals + 1, '=', (size_t)(end - equals - 1)) : NULL;
    char *blank = next ? memrchr(equals, ' ', (size_t)(next - equals)) : NULL;

    end = blank ? blank : end;
    *rest = *end ? end + 1 : NULL;
    *end = '\0';
    return trim(pair);
}

static bool take_pairs(struct wiring *wiring, const char *option, char *const *lists,
                       pair_taker *take, struct message *error)
{
    bool ok = true;

    for (; ok && lists && *lists; lists++) {
        char *copy = text_of("%s", *lists);

        for (char *rest = copy; ok && rest;) {
            char *right = next_pair(&rest), *left = trim(strsep(&right, "="));

            ok = right ? take(wiring, left, trim(right), error)
                       : !*left || fail(error, "'%.40s' has no =", left);
        }
        free(copy);
    }
    return ok || fail_at(error, "%s: ", option);
}

bool wiring_read(struct wiring *wiring, char *const *assignments, char *const *ties,
                 struct message *error)
{
    return take_pairs(wiring, wiring->option, assignments, assign, error) &&
           take_pairs(wiring, "--tie", ties, tie, error);
}

bool wiring_wants(const struct wiring *wiring, const char *terminal)
{
    for (int role = ROLE_A; role <= ROLE_D; role++) {
        if (signal_names(wiring->signal[role].source, terminal) ||
            signal_names(roles[role].port, terminal) || signal_names(roles[role].name, terminal))
            return true;
    }
    return false;
}

/* The roles' signals, and then the ties. */
static const struct signal *signal_at(const struct wiring *wiring, size_t index)
{
    return index < ROLES ? &wiring->signal[index] : &wiring->tie[index - ROLES].signal;
}

bool wiring_uses(const struct wiring *wiring, size_t terminal)
{
    for (size_t i = 0; i < ROLES + wiring->ties; i++) {
        for (size_t at = 0; at < signal_at(wiring, i)->count; at++) {
            if (signal_at(wiring, i)->piece[at].terminal == terminal)
                return true;
        }
    }
    return false;
}

/* Ends the message with the terminals that have no use yet. */
static bool list_spare_terminals(const struct wiring *wiring, struct message *error)
{
    const char *last = NULL;

    for (size_t i = 0; i < wiring->terminals.count && strlen(error->text) < 900; i++) {
        const char *name = wiring->terminals.item[i].name;
        const int length = path_length(name);

        if (wiring_uses(wiring, i) ||
            (last && path_length(last) == length && strncmp(last, name, (size_t)length) == 0))
            continue;
        if (!last)
            append_text(error->text, sizeof error->text,
                        "\n%ss without a role: ", wiring->terminals.noun);
        append_text(error->text, sizeof error->text, "%s%.*s", last ? ", " : "", length, name);
        last = name;
    }
    return false;
}

static bool find(struct wiring *wiring, enum role role, struct message *error)
{
    const struct shape *shape = &wiring->shape;

    return signal_find(&wiring->signal[role], &wiring->terminals,
                       role_elements(shape, role) * role_element_bits(shape, role), error) ||
           fail_at(error, "%s: ", wiring->option) || list_spare_terminals(wiring, error);
}

static const char *first_terminal(const struct wiring *wiring, enum role role)
{
    return wiring->terminals.item[wiring->signal[role].piece->terminal].name;
}

/* A waveform holds every module's signals, so those of one design are sought beside its a. */
static bool is_beside_a(const struct wiring *wiring, const char *name)
{
    const char *a =
        wiring->guesses && wiring_has(wiring, ROLE_A) ? first_terminal(wiring, ROLE_A) : name;

    return scope_length(a) == scope_length(name) && strncmp(a, name, (size_t)scope_length(a)) == 0;
}

/* The name of a spare terminal that suits the role and matches, for the caller to free; or NULL. */
static char *spare_terminal(const struct wiring *wiring, enum role role, const char *pattern,
                            bool any_case)
{
    char *whole = text_of("^(%s)$", pattern), *found = NULL;
    struct pattern *compiled = pattern_open(whole, any_case);

    for (size_t i = 0; i < wiring->terminals.count && !found; i++) {
        const struct terminal *terminal = &wiring->terminals.item[i];
        const int scope = scope_length(terminal->name), length = path_length(terminal->name);
        const int from = wiring->guesses && wiring_has(wiring, ROLE_A) ? 0 : scope;
        const struct phrase leaf = phrase_of("%.*s", length - scope, terminal->name + scope);

        if (pattern_match(compiled, leaf.text, 0, NULL) && !wiring_uses(wiring, i) &&
            (!terminal->direction || terminal->direction == roles[role].direction) &&
            is_beside_a(wiring, terminal->name))
            found = text_of("%.*s", length - from, terminal->name + from);
    }
    pattern_close(compiled);
    free(whole);
    return found;
}

static bool has_terminal(const struct wiring *wiring, const char *source)
{
    for (size_t i = 0; i < wiring->terminals.count; i++) {
        if (signal_names(source, wiring->terminals.item[i].name) && !wiring_uses(wiring, i))
            return true;
    }
    return false;
}

/* AXI4-Stream: the tvalid or tready beside the tdata of each stream, as "x_tvalid+y_tvalid". */
static char *stream_signals(const struct wiring *wiring, enum role role)
{
    const bool of_result = role >= ROLE_OUT_VALID;
    const char *word = role == ROLE_IN_VALID || role == ROLE_OUT_VALID ? "tvalid" : "tready";
    char source[512] = "";

    for (enum role data = of_result ? ROLE_D : ROLE_A; data <= (of_result ? ROLE_D : ROLE_C);
         data++) {
        const char *name = wiring_has(wiring, data) ? first_terminal(wiring, data) : "";
        const int stem = path_length(name) - (int)strlen("tdata");
        const struct phrase own = phrase_of("%.*s%s", max_int(stem, 0), name, word);

        if (stem >= 0 && strncasecmp(name + stem, "tdata", strlen("tdata")) == 0 &&
            has_terminal(wiring, own.text) && !signal_names(source, own.text))
            append_text(source, sizeof source, "%s%s", *source ? "+" : "", own.text);
    }
    return *source ? text_of("%s", source) : NULL;
}

/* A port that has a role's name may mean something else: `last` is often a tag that rides along. */
static bool may_be_found(const struct wiring *wiring, enum role role)
{
    if (role >= ROLE_CLEAR && role <= ROLE_LAST)
        return !wiring_has(wiring, ROLE_C) || unit_has_inner(wiring->shape.unit);
    if (role == ROLE_RANDOM)
        return unit_is_stochastic(wiring->shape.unit);
    if (role_is_scale(role))
        return unit_is_scaled(wiring->shape.unit) || has_terminal(wiring, roles[role].port);
    return role != ROLE_CLK || wiring->guesses;
}

static char *guess(const struct wiring *wiring, enum role role)
{
    const bool is_handshake = role >= ROLE_IN_VALID && role <= ROLE_OUT_READY;

    if (role == ROLE_OUT_VALID && (!wiring_has(wiring, ROLE_IN_VALID) || wiring->has_latency))
        return NULL;

    char *source = is_handshake ? stream_signals(wiring, role) : NULL;

    return source ? source : spare_terminal(wiring, role, roles[role].usual, true);
}

static bool find_by_name(struct wiring *wiring, enum role role, struct message *error)
{
    char **source = &wiring->signal[role].source;

    if (*source || !may_be_found(wiring, role))
        return true;
    if (!(*source = spare_terminal(wiring, role, roles[role].port, true)) &&
        !(*source = spare_terminal(wiring, role, roles[role].name, false)) &&
        !(*source = spare_terminal(wiring, role, roles[role].name, true)) && wiring->guesses &&
        (*source = guess(wiring, role)))
        append_text(wiring->guessed, sizeof wiring->guessed, "%s%s=%s", *wiring->guessed ? "," : "",
                    roles[role].name, *source);
    return !*source || find(wiring, role, error);
}

static bool check_directions(const struct wiring *wiring, size_t index, struct message *error)
{
    const struct signal *signal = signal_at(wiring, index);
    const enum direction wanted = index < ROLES ? roles[index].direction : INPUT;
    static const char *const words[] = {[INPUT] = "input", [OUTPUT] = "output"};

    for (const struct piece *piece = signal->piece;
         signal->count && piece < signal->piece + signal->count; piece++) {
        const struct terminal *terminal = &wiring->terminals.item[piece->terminal];

        if (terminal->direction && terminal->direction != wanted)
            return fail(error, "%s is an %s, but %s must be an %s", terminal->name,
                        words[terminal->direction],
                        index < ROLES ? roles[index].name : "a tied port", words[wanted]);
        if (piece->inverted && !(index < ROLES && role_is_bit((enum role)index)))
            return fail(error, "'%s': only a role of one bit can be inverted", signal->source);
    }
    return true;
}

static bool overlap(const struct signal *x, const struct signal *y, size_t *terminal)
{
    for (size_t i = 0; i < x->count; i++) {
        for (size_t j = 0; j < y->count; j++) {
            const struct piece *p = &x->piece[i], *q = &y->piece[j];

            *terminal = p->terminal;
            if (p != q && p->terminal == q->terminal && p->from < q->from + q->width &&
                q->from < p->from + p->width)
                return true;
        }
    }
    return false;
}

/* An output may serve twice, but an input cannot be driven twice. */
static bool check_overlaps(const struct wiring *wiring, size_t index, struct message *error)
{
    size_t terminal;

    for (size_t other = 0; other <= index; other++) {
        if (overlap(signal_at(wiring, index), signal_at(wiring, other), &terminal) &&
            wiring->terminals.item[terminal].direction == INPUT)
            return fail(error, "port %s is named twice", wiring->terminals.item[terminal].name);
    }
    return true;
}

/* A role of one bit may have several pieces, such as the valids of several streams. */
static bool check_width(const struct wiring *wiring, enum role role, struct message *error)
{
    const struct signal *signal = &wiring->signal[role];
    const struct format *format = role_format(&wiring->shape, role);
    const int count = role_elements(&wiring->shape, role);
    const int width = count * role_element_bits(&wiring->shape, role);

    if (!signal->count || signal->width == (role_is_bit(role) ? (int)signal->count : width))
        return true;
    return fail(error, "'%s' has %d bits, but %s must have %d%s", signal->source, signal->width,
                roles[role].name, width,
                format ? phrase_of(", for %d x %s", count, format->name).text : "");
}

bool wiring_ask(const struct wiring *wiring, enum role role, struct message *error)
{
    fail(error, "which %s is %s? %sName it with %s %s=NAME", wiring->terminals.noun,
         roles[role].name,
         role == ROLE_C ? "A design that keeps its own sum has clear, first or last instead. " : "",
         wiring->option, roles[role].name);
    return list_spare_terminals(wiring, error);
}

/* A unit with one stochastic rounding may have a port for its bits alone. */
static bool check_random(struct wiring *wiring, struct message *error)
{
    struct shape *shape = &wiring->shape;
    const struct mfmasim_unit *unit = shape->unit;

    if (!unit_is_stochastic(unit))
        return !wiring_has(wiring, ROLE_RANDOM) ||
               fail(error,
                    "the role random is for checking a unit with round=sr or promote_round=sr; "
                    "otherwise hold that port with --tie");
    shape->half_random =
        unit->round != unit->promote_round &&
        wiring->signal[ROLE_RANDOM].width == shape->rows * shape->cols * unit->random_bits;
    return wiring_has(wiring, ROLE_RANDOM) || wiring_ask(wiring, ROLE_RANDOM, error);
}

static bool check_scales(const struct wiring *wiring, struct message *error)
{
    const int block = wiring->shape.block, span = wiring->shape.unit->scale_block;

    for (enum role role = ROLE_SCALE_A; role <= ROLE_SCALE_B; role++) {
        if (unit_is_scaled(wiring->shape.unit) && !wiring_has(wiring, role))
            return wiring_ask(wiring, role, error);
    }
    return !unit_is_scaled(wiring->shape.unit) || block % span == 0 || span % block == 0 ||
           fail(error, "%d products at once do not go with a scale for every %d", block, span);
}

bool wiring_connect(struct wiring *wiring, struct message *error)
{
    struct shape *shape = &wiring->shape;
    bool ok = true;

    for (enum role role = 0; ok && role < ROLES; role++) {
        const char *source = wiring->signal[role].source;

        ok = !source || !*source || find(wiring, role, error);
    }
    for (size_t i = 0; ok && i < wiring->ties; i++)
        ok = signal_find(&wiring->tie[i].signal, &wiring->terminals, 0, error) ||
             fail_at(error, "--tie: ") || list_spare_terminals(wiring, error);
    for (enum role role = 0; ok && role < ROLES; role++)
        ok = find_by_name(wiring, role, error);
    for (size_t i = 0; ok && i < ROLES + wiring->ties; i++)
        ok = check_directions(wiring, i, error) && check_overlaps(wiring, i, error);
    for (enum role role = ROLE_A; ok && role <= ROLE_D; role++)
        ok = wiring_has(wiring, role) || (role == ROLE_C && wiring_keeps_sum(wiring)) ||
             wiring_ask(wiring, role, error);
    ok = ok && check_random(wiring, error);
    if (!shape->block)
        shape->block = min_int(
            max_int(wiring->signal[ROLE_A].width / format_width(&shape->unit->a), 1), MAX_BLOCK);
    ok = ok && check_scales(wiring, error);
    for (enum role role = 0; ok && role < ROLES; role++)
        ok = check_width(wiring, role, error);
    return ok;
}

void wiring_free(struct wiring *wiring)
{
    for (int role = 0; role < ROLES; role++)
        signal_free(&wiring->signal[role]);
    for (size_t i = 0; i < wiring->ties; i++) {
        signal_free(&wiring->tie[i].signal);
        free(wiring->tie[i].value);
    }
    free(wiring->tie);
}
