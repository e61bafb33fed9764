#include "engines/board/board.h"

#include <stdlib.h>

#include "base/memory.h"
#include "engines/board/link.h"
#include "engines/board/payload.h"

struct board {
    struct subject subject;
    char *device;
    struct link *link;
    struct identity identity;
    struct query *queries; /* those being answered */
};

static void request_identity(void *context, size_t number, struct frame *frame)
{
    (void)context, (void)number;
    frame->kind = FRAME_IDENTIFY;
    frame->size = 0;
}

static bool take_identity(void *context, size_t number, const struct frame *frame,
                          struct message *error)
{
    struct board *board = context;

    (void)number;
    return payload_get_identity(frame, &board->identity, error);
}

static void request_result(void *context, size_t number, struct frame *frame)
{
    const struct board *board = context;

    payload_put_block(frame, &board->identity, &board->queries[number]);
}

static bool take_result(void *context, size_t number, const struct frame *frame,
                        struct message *error)
{
    struct board *board = context;

    board->subject.at_fault = frame->kind == FRAME_HANG || frame->kind == FRAME_EXTRA;
    if (frame->kind == FRAME_HANG)
        return fail(error, "the unit hangs: it did not take a block, or gave no result for it, "
                           "before the harness gave up and reset it");
    if (frame->kind == FRAME_EXTRA)
        return fail(error, "the unit gave an extra result: valid_o rose with no block in flight");
    return payload_get_result(frame, &board->identity, &board->queries[number].d) ||
           fail(error, "the board's reply does not fit its identity; was it reprogrammed?");
}

static bool answer(struct subject *subject, struct query *queries, size_t count,
                   struct message *error)
{
    struct board *board = (struct board *)subject;
    const struct exchange exchange = {count, board->identity.queue_bytes, request_result,
                                      take_result, board};

    board->queries = queries;
    return link_exchange(board->link, &exchange, error) || fail_at(error, "%s: ", board->device);
}

static void close_board(struct subject *subject)
{
    struct board *board = (struct board *)subject;

    if (board->link)
        link_close(board->link);
    free(board->device);
    free(board);
}

static bool check_identity(const struct identity *found, const struct identity *wanted,
                           struct message *error)
{
    const int block = wanted->block ? wanted->block : found->block;

    if (format_same(&found->a, &wanted->a) && format_same(&found->b, &wanted->b) &&
        format_same(&found->out, &wanted->out) && found->block == block)
        return true;
    return fail(error,
                "the board holds a unit with a=%s,b=%s,out=%s,block=%d, not "
                "a=%s,b=%s,out=%s,block=%d; ask for that one, or load another bitstream",
                found->a.name, found->b.name, found->out.name, found->block, wanted->a.name,
                wanted->b.name, wanted->out.name, block);
}

struct subject *board_open(const char *device, int baud, const struct mfmasim_unit *unit,
                           struct message *error)
{
    const struct identity wanted = {unit->a, unit->b, unit->out, unit->block};

    if (unit_is_stochastic(unit)) {
        fail(error,
             "a board's link carries no random bits, so it cannot check stochastic rounding");
        return NULL;
    }
    if (unit_is_scaled(unit)) {
        fail(error, "a board's link carries no scales, so it cannot check %s", unit->name);
        return NULL;
    }

    struct board *board = allocate(1, sizeof *board);
    const struct exchange identify = {1, 0, request_identity, take_identity, board};

    board->device = text_of("%s", device);
    board->link = link_open(device, baud ? baud : BOARD_DEFAULT_BAUD, error);
    if (!board->link || !link_exchange(board->link, &identify, error) ||
        !check_identity(&board->identity, &wanted, error)) {
        fail_at(error, "%s: ", device);
        close_board(&board->subject);
        return NULL;
    }
    board->subject = (struct subject){.block = board->identity.block,
                                      .rows = 1,
                                      .cols = 1,
                                      .usual_count = 20000,
                                      .answer = answer,
                                      .close = close_board};
    return &board->subject;
}
