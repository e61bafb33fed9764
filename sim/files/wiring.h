/* Which signal plays each role: as --ports or --map says, or else by its name. */
#ifndef FILES_WIRING_H
#define FILES_WIRING_H

#include "files/signal.h"

/* The caller sets the members down to `terminals`, and leaves the rest 0. */
struct wiring {
    const char *option; /* "--ports" or "--map" */
    struct shape shape; /* a block of 0 is found from the width of a */
    bool guesses;       /* the usual names count too, and not only our own */
    bool has_latency;   /* so out_valid is not guessed */
    struct terminals terminals;

    struct signal signal[ROLES];
    struct tie {
        struct signal signal;
        char *value;
    } * tie; /* inputs without a role */
    size_t ties, tie_capacity;
    char guessed[256]; /* "clk=clock,...", for the user to see */
};

/* Takes lists of "ROLE=SIGNAL,..." and "SIGNAL=VALUE,...". Each ends in NULL, and may be NULL. */
bool wiring_read(struct wiring *wiring, char *const *assignments, char *const *ties,
                 struct message *error);

/* Whether a terminal of this name would feed a, b, c or d. */
bool wiring_wants(const struct wiring *wiring, const char *terminal);

/* Finds every role's pieces, and checks their widths and directions. */
bool wiring_connect(struct wiring *wiring, struct message *error);

/* Asks the user for a role, and lists the terminals that have none. Returns false. */
bool wiring_ask(const struct wiring *wiring, enum role role, struct message *error);

bool wiring_uses(const struct wiring *wiring, size_t terminal);

void wiring_free(struct wiring *wiring);

static inline bool wiring_has(const struct wiring *wiring, enum role role)
{
    return wiring->signal[role].count;
}

/* Whether the design keeps its own sum over the blocks of a row. */
static inline bool wiring_keeps_sum(const struct wiring *wiring)
{
    return wiring_has(wiring, ROLE_CLEAR) || wiring_has(wiring, ROLE_FIRST) ||
           wiring_has(wiring, ROLE_LAST);
}

#endif
