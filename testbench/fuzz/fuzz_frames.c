/* Bytes from a serial port. Few mutations keep a CRC right, so the input is also sent as the kind
 * and payload of a sound frame, which must arrive whatever came before it. */
#include <string.h>

#include "engines/board/payload.h"
#include "harness.h"

/* True if the bytes end at least one frame; *frame is the last. */
static bool receive(struct frame_decoder *decoder, const uint8_t *wire, size_t size,
                    struct frame *frame)
{
    bool complete = false;

    for (size_t i = 0; i < size; i++)
        complete |= frame_decode(decoder, wire[i], frame);
    return complete;
}

/* Whatever identity is accepted, its blocks must fit in a frame. */
static bool take(const struct frame *frame, struct message *error)
{
    static const uint64_t zeros[MAX_BLOCK];
    struct identity identity = {.out = f32_format};
    struct frame block;
    uint64_t d;

    if (payload_get_result(frame, &identity, &d))
        return true;
    if (!payload_get_identity(frame, &identity, error))
        return false;
    payload_put_block(&block, &identity, &(struct query){.in.a = zeros, .in.b = zeros});
    INSIST(block.size <= FRAME_MAX_PAYLOAD);
    return true;
}

bool harness_parse(const struct input *input, struct message *error)
{
    struct frame_decoder decoder = {0};
    struct frame sent = {.sequence = (uint32_t)input->size}, got = {0};
    uint8_t wire[FRAME_MAX_WIRE];
    const bool accepted = receive(&decoder, input->data, input->size, &got) && take(&got, error);

    if (input->size >= 1 && input->size <= 1 + FRAME_MAX_PAYLOAD) {
        sent.kind = input->data[0];
        sent.size = input->size - 1;
        memcpy(sent.payload, input->data + 1, sent.size);
    }
    INSIST(receive(&decoder, wire, frame_encode(&sent, wire), &got));
    INSIST(got.kind == sent.kind && got.sequence == sent.sequence && got.size == sent.size);
    INSIST(memcmp(got.payload, sent.payload, sent.size) == 0);
    return take(&got, error) || accepted;
}
