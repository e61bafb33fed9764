/* Frames as they are on the wire (docs/board.md). Pure functions, which accept any bytes. */
#ifndef BOARD_FRAME_H
#define BOARD_FRAME_H

#include "tables/unit.h"

enum frame_kind {
    FRAME_IDENTIFY = 0x01,
    FRAME_BLOCK = 0x02,
    FRAME_IDENTITY = 0x81,
    FRAME_RESULT = 0x82,
    FRAME_HANG = 0x83,
    FRAME_EXTRA = 0x84,
    FRAME_REPLY_BIT = 0x80,
};

enum {
    FRAME_HEADER = 5, /* kind and sequence number */
    FRAME_CRC = 4,
    FRAME_MAX_PAYLOAD = (2 * MAX_BLOCK + 1) * sizeof(uint64_t),
    FRAME_MAX_BODY = FRAME_HEADER + FRAME_MAX_PAYLOAD + FRAME_CRC,
    FRAME_MAX_WIRE = 2 * FRAME_MAX_BODY + 2, /* every byte escaped, between two flags */
};

struct frame {
    uint8_t kind;
    uint32_t sequence;
    size_t size;
    uint8_t payload[FRAME_MAX_PAYLOAD];
};

/* Returns the number of bytes written. */
size_t frame_encode(const struct frame *frame, uint8_t wire[FRAME_MAX_WIRE]);

/* Start from all zeros. */
struct frame_decoder {
    uint8_t body[FRAME_MAX_BODY];
    size_t size;
    bool escaped, overlong;
};

/* True if this byte ends an undamaged frame, which is then in *frame. */
bool frame_decode(struct frame_decoder *decoder, uint8_t byte, struct frame *frame);

#endif
