#include "engines/board/frame.h"

#include <string.h>

#include "base/bits.h"

enum { FLAG = 0x7e, ESCAPE = 0x7d, ESCAPE_FLIP = 0x20 };

/* The CRC-32 of Ethernet and zlib. */
static uint32_t crc_of(const uint8_t *bytes, size_t size)
{
    const uint32_t polynomial = 0xedb88320;
    uint32_t crc = UINT32_MAX;

    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? polynomial : 0);
    }
    return ~crc;
}

size_t frame_encode(const struct frame *frame, uint8_t wire[FRAME_MAX_WIRE])
{
    const size_t checked = FRAME_HEADER + frame->size;
    uint8_t body[FRAME_MAX_BODY] = {frame->kind};
    size_t size = 0;

    put_bits(body + 1, 0, 32, frame->sequence);
    memcpy(body + FRAME_HEADER, frame->payload, frame->size);
    put_bits(body + checked, 0, 32, crc_of(body, checked));

    wire[size++] = FLAG;
    for (size_t i = 0; i < checked + FRAME_CRC; i++) {
        const bool special = body[i] == FLAG || body[i] == ESCAPE;

        if (special)
            wire[size++] = ESCAPE;
        wire[size++] = special ? body[i] ^ ESCAPE_FLIP : body[i];
    }
    wire[size++] = FLAG;
    return size;
}

static bool read_body(const uint8_t *body, size_t size, struct frame *frame)
{
    if (size < FRAME_HEADER + FRAME_CRC)
        return false;

    const size_t checked = size - FRAME_CRC;

    if (get_bits(body + checked, 0, 32) != crc_of(body, checked))
        return false;
    frame->kind = body[0];
    frame->sequence = (uint32_t)get_bits(body + 1, 0, 32);
    frame->size = checked - FRAME_HEADER;
    memcpy(frame->payload, body + FRAME_HEADER, frame->size);
    return true;
}

bool frame_decode(struct frame_decoder *decoder, uint8_t byte, struct frame *frame)
{
    const bool escaped = decoder->escaped;
    bool complete = false;

    decoder->escaped = byte == ESCAPE;
    if (byte == FLAG) {
        complete = !decoder->overlong && read_body(decoder->body, decoder->size, frame);
        decoder->size = 0;
        decoder->overlong = false;
    } else if (decoder->size == FRAME_MAX_BODY) {
        decoder->overlong = true;
    } else if (byte != ESCAPE) {
        decoder->body[decoder->size++] = escaped ? byte ^ ESCAPE_FLIP : byte;
    }
    return complete;
}
