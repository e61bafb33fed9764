#include "engines/dut/wiring.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arith/term.h"
#include "base/console.h"
#include "base/memory.h"
#include "base/number.h"

const enum role port_order[ROLES] = {ROLE_CLK,       ROLE_RST,       ROLE_RST_N, ROLE_IN_VALID,
                                     ROLE_IN_READY,  ROLE_A,         ROLE_B,     ROLE_C,
                                     ROLE_OUT_VALID, ROLE_OUT_READY, ROLE_D};

struct connector {
    struct wiring *wiring;
    const struct dut_options *options;
    bool *taken; /* for each of the model's ports */
};

static int element_width(const struct port *port)
{
    return port->msb - port->lsb + 1;
}

static int port_width(const struct port *port)
{
    return port->elements * element_width(port);
}

void port_write(const struct port *port, const uint64_t *elements, int count)
{
    const int width = port->elements > 1 ? 8 * (int)port->size / count : port_width(port) / count;
    uint8_t *byte = port->bits;
    uint128 pending = 0;
    int bits = 0;

    for (int k = 0; k < count; k++) {
        pending |= (uint128)elements[k] << bits;
        for (bits += min_int(width, 64); bits >= 8; bits -= 8, pending >>= 8)
            *byte++ = (uint8_t)pending;
    }
    if (bits)
        *byte = (uint8_t)pending;
}

uint64_t port_read(const struct port *port)
{
    uint64_t bits = 0;

    memcpy(&bits, port->bits, port->size);
    return bits;
}

/* The port of this name, unless it has a use already. */
static const struct port *take_port(struct connector *connector, const char *name,
                                    int (*compare)(const char *, const char *))
{
    const struct model *model = connector->wiring->model;

    for (size_t i = 0; i < model->port_count; i++) {
        if (!connector->taken[i] && compare(model->ports[i].name, name) == 0) {
            connector->taken[i] = true;
            return &model->ports[i];
        }
    }
    return NULL;
}

/* Ends the message with the ports that have no use yet. */
static bool add_free_ports(const struct connector *connector, struct message *error)
{
    const struct model *model = connector->wiring->model;
    const char *lead = "\nports without a role: ";

    for (size_t i = 0; i < model->port_count; i++) {
        if (!connector->taken[i]) {
            append_text(error->text, sizeof error->text, "%s%s", lead, model->ports[i].name);
            lead = ", ";
        }
    }
    return false;
}

static const struct port *take_named_port(struct connector *connector, const char *name,
                                          struct message *error)
{
    const struct model *model = connector->wiring->model;
    const struct port *port = take_port(connector, name, strcmp);
    struct suggestion nearest = {.typed = name};

    for (size_t i = 0; !port && i < model->port_count; i++) {
        if (strcmp(model->ports[i].name, name) == 0) {
            fail(error, "port %s is named twice", name);
            return NULL;
        }
        suggest(&nearest, model->ports[i].name);
    }
    if (!port) {
        fail(error, "%s has no port '%s'%s", connector->options->top, name, nearest.text);
        add_free_ports(connector, error);
    }
    return port;
}

static bool assign_role(struct connector *connector, const char *role_name, const char *name,
                        struct message *error)
{
    const char *names[ROLES];
    int index;

    for (int i = 0; i < ROLES; i++)
        names[i] = roles[port_order[i]].name;
    if (!choose("role", role_name, names, ROLES, &index, error))
        return false;

    const enum role role = port_order[index];

    if (connector->wiring->port[role])
        return fail(error, "role %s is given twice", role_name);
    connector->wiring->port[role] = take_named_port(connector, name, error);
    return connector->wiring->port[role];
}

static bool tie(struct connector *connector, const char *name, const char *text,
                struct message *error)
{
    const struct port *port = take_named_port(connector, name, error);
    const char *end = text + (*text == '+');
    uint64_t value;

    if (!port)
        return false;
    if (!port->is_input || port->elements > 1)
        return fail(error, "%s is not a plain input", name);
    if (!integer_take(&end, strpbrk(text, "xX") ? 16 : 10, &value) || *end ||
        (port_width(port) < 64 && value >> port_width(port)))
        return fail(error, "%s takes a whole number that fits %d bits, not '%s'", name,
                    port_width(port), text);
    port_write(port, &value, 1);
    return true;
}

typedef bool pair_taker(struct connector *connector, const char *left, const char *right,
                        struct message *error);

static bool take_pairs(struct connector *connector, const char *option, char *const *lists,
                       pair_taker *take, struct message *error)
{
    bool ok = true;

    for (; ok && lists && *lists; lists++) {
        char *copy = text_of("%s", *lists), *rest = copy;

        for (char *right; ok && (right = next_word(&rest));) {
            const char *left = strsep(&right, "=");

            ok = right ? take(connector, left, right, error) : fail(error, "'%s' has no =", left);
        }
        free(copy);
    }
    return ok || fail_at(error, "%s: ", option);
}

static bool take_usual_names(struct connector *connector, struct message *error)
{
    const struct port **port = connector->wiring->port;
    const char *top = connector->options->top;

    for (int role = 0; role < ROLES; role++) {
        if (!port[role])
            port[role] = take_port(connector, roles[role].port, strcasecmp);
        if (!port[role])
            port[role] = take_port(connector, roles[role].name, strcmp);
        if (!port[role])
            port[role] = take_port(connector, roles[role].name, strcasecmp);
    }
    for (int i = 0; i < ROLES; i++) {
        const enum role role = port_order[i];
        const bool needed = role == ROLE_A || role == ROLE_B || role == ROLE_C || role == ROLE_D ||
                            (role == ROLE_IN_VALID && port[ROLE_OUT_VALID]) ||
                            (role == ROLE_CLK && connector->options->latency > 0);

        if (needed && !port[role]) {
            fail(error, "which port of %s is %s? Name it with --ports %s=PORT", top,
                 roles[role].name, roles[role].name);
            return add_free_ports(connector, error);
        }
    }
    if (port[ROLE_OUT_VALID] && connector->options->latency != DETECT_LATENCY)
        return fail(error, "%s marks its results with %s, so leave out --latency", top,
                    port[ROLE_OUT_VALID]->name);
    return true;
}

static bool check_port(const struct wiring *wiring, enum role role, struct message *error)
{
    const struct port *port = wiring->port[role];
    const bool is_input = role != ROLE_IN_READY && role != ROLE_OUT_VALID && role != ROLE_D;
    const struct format *const formats[ROLES] = {[ROLE_A] = &wiring->a,
                                                 [ROLE_B] = &wiring->b,
                                                 [ROLE_C] = &wiring->out,
                                                 [ROLE_D] = &wiring->out};
    const struct format *format = formats[role];
    const int count = role == ROLE_A || role == ROLE_B ? wiring->block : 1;

    if (port->is_input != is_input)
        return fail(error, "port %s is an %s, but %s must be an %s", port->name,
                    port->is_input ? "input" : "output", roles[role].name,
                    is_input ? "input" : "output");
    if (!format && port_width(port) != 1)
        return fail(error, "port %s has %d bits, but %s must have 1", port->name, port_width(port),
                    roles[role].name);
    if (format && port_width(port) != count * format_width(format))
        return fail(error, "port %s has %d bits, but %s must have %d, for %d x %s", port->name,
                    port_width(port), roles[role].name, count * format_width(format), count,
                    format->name);
    if (port->elements > 1 && port->elements != count)
        return fail(error, "port %s is an array of %d, but %s has %d", port->name, port->elements,
                    roles[role].name, count);
    return true;
}

bool wiring_connect(struct wiring *wiring, struct model *model, const struct dut_options *options,
                    struct message *error)
{
    struct connector connector = {wiring, options, allocate(model->port_count + 1, sizeof(bool))};
    const bool is_first = !wiring->model;

    wiring->model = model;
    memset(wiring->port, 0, sizeof wiring->port);
    for (size_t i = 0; i < model->port_count; i++) {
        if (model->ports[i].is_input)
            memset(model->ports[i].bits, 0, model->ports[i].size);
    }

    bool ok = take_pairs(&connector, "--ports", options->ports, assign_role, error) &&
              take_pairs(&connector, "--tie", options->ties, tie, error) &&
              take_usual_names(&connector, error);

    if (ok && !wiring->block)
        wiring->block = min_int(
            max_int(port_width(wiring->port[ROLE_A]) / format_width(&wiring->a), 1), MAX_BLOCK);
    for (int i = 0; ok && i < ROLES; i++)
        ok = !wiring->port[port_order[i]] || check_port(wiring, port_order[i], error);
    for (size_t i = 0; ok && is_first && i < model->port_count; i++) {
        if (!connector.taken[i] && model->ports[i].is_input)
            console_warn(" input %s has no role and stays 0; see --ports and --tie",
                         model->ports[i].name);
    }
    free(connector.taken);
    return ok;
}
