/* GHDL simulates VHDL in a process of its own, and vpi/ghdl_bridge.c passes the ports back and
 * forth. Nothing is converted to Verilog: GHDL 2.0 has been seen to get that wrong. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/bits.h"
#include "base/lines.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/pattern.h"
#include "engines/dut/simulator.h"

extern const struct embedded_file embedded_bridge[];

struct ghdl {
    struct model model;
    struct strings command;
    int socket; /* 0 until the first step */
    pid_t child;
    char *text; /* a character for each bit, and one more so that a message is never empty */
};

static size_t write_inputs(const struct ghdl *ghdl, size_t *outputs)
{
    size_t length = 0;

    for (size_t i = 0; i < ghdl->model.port_count; i++) {
        const struct port *port = &ghdl->model.ports[i];

        *outputs += port->direction == 'o' ? (size_t)port->msb + 1 : 0;
        for (int bit = port->msb; bit >= 0 && port->direction == 'i'; bit--)
            ghdl->text[length++] = get_bits(port->bits, (size_t)bit, 1) ? '1' : '0';
    }
    return length;
}

static void read_outputs(const struct ghdl *ghdl)
{
    const char *letter = ghdl->text;

    for (size_t i = 0; i < ghdl->model.port_count; i++) {
        const struct port *port = &ghdl->model.ports[i];

        for (int bit = port->msb; bit >= 0 && port->direction == 'o'; bit--, letter++) {
            put_bits(port->bits, (size_t)bit, 1, *letter == '1' || *letter == 'H');
            put_bits(port->unknown, (size_t)bit, 1, !strchr("01LH", *letter));
        }
    }
}

/* Returns GHDL's status. */
static int hang_up(struct ghdl *ghdl)
{
    int status = 0;

    if (ghdl->socket > 0) {
        close(ghdl->socket);
        TEMP_FAILURE_RETRY(waitpid(ghdl->child, &status, 0));
    }
    ghdl->socket = -1;
    return status;
}

static const char *settle(struct model *model)
{
    struct ghdl *ghdl = (struct ghdl *)model;
    size_t outputs = 1;
    const size_t inputs = write_inputs(ghdl, &outputs) + 1;

    if (!ghdl->socket)
        ghdl->socket = process_converse(&ghdl->command, &ghdl->child);
    if (send(ghdl->socket, ghdl->text, inputs, MSG_NOSIGNAL) == (ssize_t)inputs &&
        recv(ghdl->socket, ghdl->text, outputs, MSG_WAITALL) == (ssize_t)outputs) {
        read_outputs(ghdl);
        return NULL;
    }

    const int status = hang_up(ghdl);

    return WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM
               ? "began to loop without end"
               : "stopped, by an assertion, an error or a call of finish,";
}

static void destroy(struct model *model)
{
    struct ghdl *ghdl = (struct ghdl *)model;

    hang_up(ghdl);
    for (size_t i = 0; i < model->port_count; i++) {
        free((void *)model->ports[i].name);
        free(model->ports[i].bits);
        free(model->ports[i].unknown);
    }
    free((void *)model->ports);
    strings_free(&ghdl->command);
    free(ghdl->text);
    free(ghdl);
}

/* Each of simulator->ports is "NAME DIRECTION WIDTH". */
static struct model *start(const struct simulator *simulator, enum fill fill, const char *wave_path)
{
    struct ghdl *ghdl = allocate(1, sizeof *ghdl);
    struct port *ports = allocate(simulator->ports.count + 1, sizeof *ports);
    size_t bits = 1;

    (void)fill;
    for (size_t i = 0; i < simulator->ports.count; i++) {
        const char *line = simulator->ports.item[i], *number = strrchr(line, ' ') + 1;
        const int length = (int)(number - line) - 3;
        uint64_t width;

        integer_take(&number, 10, &width);
        ports[i] = (struct port){text_of("%.*s", length, line),
                                 line[length + 1],
                                 (int)width - 1,
                                 .bits = allocate(width / 8 + 1, 1),
                                 .size = width / 8 + 1,
                                 .unknown = allocate(width / 8 + 1, 1)};
        bits += width;
    }
    strings_add_all(&ghdl->command, "", simulator->command.item);
    if (wave_path)
        strings_add(&ghdl->command, "--%s=%s", simulator->wave == WAVE_FST ? "fst" : "vcd",
                    wave_path);
    ghdl->text = allocate(bits, 1);
    ghdl->model = (struct model){ports, simulator->ports.count, settle, .destroy = destroy};
    return &ghdl->model;
}

static bool make_bridge(void *context, const char *folder, struct message *error)
{
    struct strings command = {0};
    char *printed = NULL;

    strings_add_words(&command, "cc -O2 -shared -fPIC -o product ghdl_bridge.c");
    strings_add(&command, "-I%s", trim(context));

    const bool ok = write_embedded_files(folder, embedded_bridge, error) &&
                    process_try(&command, folder, "gcc", &printed, error);

    free(printed);
    strings_free(&command);
    return ok;
}

/* The module's path, for the caller to free; or NULL. */
static char *find_bridge(struct message *error)
{
    char *include = process_run_words("ghdl --vpi-include-dir", NULL, "ghdl", error);
    char *cache = include ? cache_open(error) : NULL, *path = NULL;
    struct digest digest = {0};

    if (cache) {
        digest_add_text(&digest, include);
        digest_add_text(&digest, embedded_bridge->text);
        path = cache_get(cache, digest, ".vpi", make_bridge, include, error);
    }
    free(include);
    free(cache);
    return path;
}

/* Notes whether the file waits for a clock's edge, and the last entity that it declares. */
static bool skim(struct simulator *simulator, const char *path, char **entity,
                 struct message *error)
{
    struct pattern *edge = pattern_open("(rising|falling)_edge|'event", true);
    struct pattern *declaration = pattern_open("^\\s*entity\\s+(" IDENTIFIER ")", true);
    struct lines lines;
    regmatch_t at[2];
    const bool ok = lines_open(&lines, path, error);

    for (char *line; ok && (line = lines_next(&lines, error));) {
        if (strstr(line, "--"))
            *strstr(line, "--") = '\0';
        simulator->has_registers |= pattern_match(edge, line, 0, NULL);
        if (pattern_match(declaration, line, 2, at) && line[at[1].rm_eo] != '.') {
            free(*entity);
            *entity = text_of("%.*s", at[1].rm_eo - at[1].rm_so, line + at[1].rm_so);
        }
    }

    const bool failed = !ok || lines.failed;

    lines_close(&lines);
    pattern_close(edge);
    pattern_close(declaration);
    return !failed;
}

static bool read_ports(struct simulator *simulator, struct message *error)
{
    static const char mark[] = "mfmasim-port ";
    char *printed;
    bool ok = process_try(&simulator->command, NULL, "ghdl", &printed, error);

    for (const char *at = printed; ok && (at = strstr(at, mark));) {
        at += strlen(mark);
        strings_add(&simulator->ports, "%.*s", (int)strcspn(at, "\n"), at);
    }
    if (printed && !simulator->ports.count)
        ok = ok ? fail(error, "%s has no ports; is it the top entity? See --top", simulator->top)
                : show_complaints("GHDL", printed, error);
    free(printed);
    return ok;
}

bool vhdl_open(struct simulator *simulator, const struct dut_options *options, enum wave_kind wave,
               struct message *error)
{
    struct strings *command = &simulator->command;
    char *bridge = NULL, *entity = NULL;
    bool ok = true;

    *simulator = (struct simulator){
        .usual_count = 100000, .wave = wave, .ticks_per_ns = 1000000, .start = start};
    strings_add_words(command, "ghdl -c --std=08 -fsynopsys -frelaxed -Wno-hide -Wno-shared");
    strings_add_all(command, "", options->flags);
    for (char *const *path = options->files; ok && *path; path++) {
        ok = skim(simulator, *path, &entity, error);
        strings_add(command, "%s%s", **path == '-' ? "./" : "", *path);
    }
    ok = ok && (options->top || entity || fail(error, "the files have no entity")) &&
         (bridge = find_bridge(error));
    if (ok) {
        simulator->top = text_of("%s", options->top ? options->top : entity);
        simulator->wave_scope = text_of("%s", simulator->top);
        copy_lower(simulator->wave_scope, strlen(simulator->top) + 1, simulator->top);
        strings_add(command, "-r");
        strings_add(command, "%s", simulator->top);
        strings_add_all(command, "-g", options->parameters);
        strings_add_words(command, "--ieee-asserts=disable --assert-level=error");
        strings_add(command, "--vpi=%s", bridge);
    }
    free(entity);
    free(bridge);
    return ok && read_ports(simulator, error);
}
