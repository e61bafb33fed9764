#include "engines/board/payload.h"

#include <string.h>

#include "base/bits.h"

enum { PROTOCOL_VERSION = 1, MAX_QUEUE_LOG2 = 16 };

/* The bytes of an identity, and of a format in it. */
enum { VERSION, A_FORMAT, B_FORMAT = 5, OUT_FORMAT = 9, BLOCK = 13, QUEUE_LOG2, IDENTITY_SIZE };
enum { FRAC_BITS, EXP_BITS, PAD_BITS, KIND };

static bool get_format(const uint8_t *code, struct format *format)
{
    for (size_t i = 0; format_at(i); i++) {
        *format = *format_at(i);
        if (format->kind == code[KIND] && format->pad_bits == code[PAD_BITS] &&
            format->exp_bits == code[EXP_BITS] && format->frac_bits == code[FRAC_BITS])
            return true;
    }
    return code[KIND] == FORMAT_IEEE && code[PAD_BITS] == 0 &&
           format_parse(phrase_of("ieee-e%dm%d", code[EXP_BITS], code[FRAC_BITS]).text, format);
}

bool payload_get_identity(const struct frame *frame, struct identity *identity,
                          struct message *error)
{
    const uint8_t *bytes = frame->payload;

    if (frame->kind == FRAME_IDENTITY && frame->size > VERSION &&
        bytes[VERSION] != PROTOCOL_VERSION)
        return fail(error,
                    "the board speaks version %d of the protocol, and this program version %d; "
                    "export the harness again",
                    bytes[VERSION], PROTOCOL_VERSION);
    if (frame->kind != FRAME_IDENTITY || frame->size != IDENTITY_SIZE ||
        !get_format(bytes + A_FORMAT, &identity->a) ||
        !get_format(bytes + B_FORMAT, &identity->b) ||
        !get_format(bytes + OUT_FORMAT, &identity->out) || bytes[BLOCK] < 1 ||
        bytes[BLOCK] > MAX_BLOCK || bytes[QUEUE_LOG2] > MAX_QUEUE_LOG2)
        return fail(error, "the board's identity describes no unit; check mfma_uart's parameters");
    identity->block = bytes[BLOCK];
    identity->queue_bytes = (size_t)1 << bytes[QUEUE_LOG2];
    return true;
}

static size_t bytes_for(int count, const struct format *format)
{
    return (size_t)(count * format_width(format) + 7) / 8;
}

/* Each port starts on a byte. */
static void put_port(struct frame *frame, const uint64_t *values, int count,
                     const struct format *format)
{
    const int width = format_width(format);
    uint8_t *port = memset(frame->payload + frame->size, 0, bytes_for(count, format));

    for (int k = 0; k < count; k++)
        put_bits(port, (size_t)k * (size_t)width, width, values[k]);
    frame->size += bytes_for(count, format);
}

void payload_put_block(struct frame *frame, const struct identity *identity,
                       const struct query *query)
{
    frame->kind = FRAME_BLOCK;
    frame->size = 0;
    put_port(frame, query->in.a, identity->block, &identity->a);
    put_port(frame, query->in.b, identity->block, &identity->b);
    put_port(frame, &query->in.c, 1, &identity->out);
}

bool payload_get_result(const struct frame *frame, const struct identity *identity, uint64_t *d)
{
    if (frame->kind != FRAME_RESULT || frame->size != bytes_for(1, &identity->out))
        return false;
    *d = get_bits(frame->payload, 0, format_width(&identity->out));
    return true;
}
