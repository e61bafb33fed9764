#include "engines/dut/pins.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"

static size_t element_size(const struct port *port)
{
    const int width = port->msb - port->lsb + 1;

    if (!port->is_array)
        return port->size;
    return width > 32 ? (size_t)(width + 31) / 32 * 4 : width > 16 ? 4 : width > 8 ? 2 : 1;
}

struct terminals terminals_of(const struct model *model)
{
    struct terminal *item = NULL;
    size_t count = 0, capacity = 0;

    for (const struct port *port = model->ports; port < model->ports + model->port_count; port++) {
        for (size_t k = 0; k < port->size / element_size(port); k++) {
            item = reserve(item, &capacity, count + 1, sizeof *item);
            item[count++] = (struct terminal){
                port->is_array ? text_of("%s[%zu]", port->name, k)
                : port->msb    ? text_of("%s[%d:%d]", port->name, port->msb, port->lsb)
                               : text_of("%s", port->name),
                port->msb - port->lsb + 1,
                port->direction == 'i'   ? INPUT
                : port->direction == 'o' ? OUTPUT
                                         : UNDIRECTED};
        }
    }
    return (struct terminals){item, count, "port"};
}

void terminals_free(struct terminals *terminals)
{
    for (size_t i = 0; i < terminals->count; i++)
        free((void *)terminals->item[i].name);
    free((void *)terminals->item);
}

static bool tie_value(const struct tie *tie, uint64_t *value)
{
    const char *end = tie->value + (*tie->value == '+');

    return integer_take(&end, strpbrk(end, "xX") ? 16 : 10, value) && !*end &&
           (tie->signal.width >= 64 || !(*value >> tie->signal.width));
}

bool ties_check(const struct wiring *wiring, struct message *error)
{
    uint64_t value;

    for (size_t i = 0; i < wiring->ties; i++) {
        const struct tie *tie = &wiring->tie[i];

        if (!tie_value(tie, &value))
            return fail(error, "--tie: %s takes a whole number that fits %d bits, not '%s'",
                        tie->signal.source, tie->signal.width, tie->value);
    }
    return true;
}

/* The first piece that reaches past bit `at`. */
static const struct piece *piece_at(const struct signal *signal, int at)
{
    size_t low = 0, high = signal->count;

    while (high - low > 1)
        *(signal->piece[(low + high) / 2].to <= at ? &low : &high) = (low + high) / 2;
    return &signal->piece[low];
}

static void write_field(const struct pins *pins, const struct signal *signal, int at, int width,
                        uint64_t value)
{
    for (int done = 0, step; done < width; done += step) {
        const struct piece *piece = piece_at(signal, at + done);
        const int skipped = at + done - piece->to;

        step = min_int(piece->width - skipped, width - done);
        put_bits(pins->pin[piece->terminal].bits, (size_t)piece->from + (size_t)skipped, step,
                 value >> done ^ piece->inverted);
    }
}

void pins_write(const struct pins *pins, enum role role, int element, uint64_t value)
{
    const int width = pins->element_bits[role];

    if (wiring_has(pins->wiring, role))
        write_field(pins, &pins->wiring->signal[role], element * width, width, value);
}

uint64_t pins_read(const struct pins *pins, enum role role, int element, uint64_t *unknown)
{
    const int width = pins->element_bits[role], at = element * width;
    uint64_t value = 0;

    *unknown = 0;
    for (int done = 0, step; done < width; done += step) {
        const struct piece *piece = piece_at(&pins->wiring->signal[role], at + done);
        const struct pin *pin = &pins->pin[piece->terminal];
        const int skipped = at + done - piece->to;
        const size_t from = (size_t)piece->from + (size_t)skipped;

        step = min_int(piece->width - skipped, width - done);
        value |= (get_bits(pin->bits, from, step) ^ piece->inverted) << done;
        *unknown |= pin->unknown ? get_bits(pin->unknown, from, step) << done : 0;
    }
    return value;
}

void pins_open(struct pins *pins, struct model *model, const struct wiring *wiring)
{
    struct pin *pin = allocate(wiring->terminals.count + 1, sizeof *pin);
    uint64_t value;

    *pins = (struct pins){model, wiring, pin};
    for (enum role role = 0; role < ROLES; role++)
        pins->element_bits[role] = role_element_bits(&wiring->shape, role);
    for (const struct port *port = model->ports; port < model->ports + model->port_count; port++) {
        if (port->direction != 'o')
            memset(port->bits, 0, port->size);
        for (size_t at = 0; at < port->size; at += element_size(port))
            *pin++ = (struct pin){(uint8_t *)port->bits + at, port->unknown};
    }
    for (size_t i = 0; i < wiring->ties; i++) {
        const struct tie *tie = &wiring->tie[i];

        if (tie_value(tie, &value))
            write_field(pins, &tie->signal, 0, min_int(tie->signal.width, 64), value);
    }
}

void pins_close(struct pins *pins)
{
    pins->model->destroy(pins->model);
    free(pins->pin);
}
