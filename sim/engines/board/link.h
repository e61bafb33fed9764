/* Requests and replies over a port that may lose, damage and invent bytes. */
#ifndef BOARD_LINK_H
#define BOARD_LINK_H

#include "engines/board/frame.h"

/* Requests by number, from 0. Any may be sent more than once, but just one reply to it is taken. */
struct exchange {
    size_t count;
    size_t window; /* the most bytes unanswered, though a lone request may be longer */
    void (*request)(void *context, size_t number, struct frame *frame);
    bool (*reply)(void *context, size_t number, const struct frame *frame, struct message *error);
    void *context;
};

/* NULL on failure. */
struct link *link_open(const char *device, int baud, struct message *error);

/* Gets every reply, or fails within a bounded time. */
bool link_exchange(struct link *link, const struct exchange *exchange, struct message *error);

void link_close(struct link *link);

#endif
