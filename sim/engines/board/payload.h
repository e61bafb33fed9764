/* What frames carry: an identity, a block and a result. Pure functions, which accept any frame. */
#ifndef BOARD_PAYLOAD_H
#define BOARD_PAYLOAD_H

#include "engines/board/frame.h"
#include "engines/subject.h"

struct identity {
    struct format a, b, out;
    int block;
    size_t queue_bytes; /* of requests that the board can hold */
};

bool payload_get_identity(const struct frame *frame, struct identity *identity,
                          struct message *error);

/* Fills in all of the frame but its sequence number. */
void payload_put_block(struct frame *frame, const struct identity *identity,
                       const struct query *query);

/* False if the frame is not a result of this board's width. */
bool payload_get_result(const struct frame *frame, const struct identity *identity, uint64_t *d);

#endif
