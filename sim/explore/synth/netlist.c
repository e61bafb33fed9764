#include "explore/synth/netlist.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "explore/synth/stages.h"

static const double MM2_PER_UM2 = 1e-6;

static const struct {
    const char *type;
    int luts, flip_flops, dsps;
} fpga_cells[] = {
    {"LUT[1-6]", .luts = 1},         {"INV", .luts = 1},        {"SRL*", .luts = 1},
    {"FD[RSCP]E", .flip_flops = 1},  {"DSP48*", .dsps = 1},     {"CCU2C", .luts = 2},
    {"TRELLIS_FF", .flip_flops = 1}, {"MULT18X18D", .dsps = 1}, {"SB_LUT4", .luts = 1},
    {"SB_DFF*", .flip_flops = 1},
};

static const char *type_of(const json_t *cell)
{
    return json_string_value(json_object_get(cell, "type"));
}

void netlist_measure_fpga(json_t *module, struct synthesis *synthesis)
{
    const char *name;
    json_t *cell;

    json_object_foreach (json_object_get(module, "cells"), name, cell) {
        synthesis->cells++;
        for (size_t i = 0; i < sizeof fpga_cells / sizeof *fpga_cells; i++) {
            if (fnmatch(fpga_cells[i].type, type_of(cell), 0) == 0) {
                synthesis->luts += fpga_cells[i].luts;
                synthesis->flip_flops += fpga_cells[i].flip_flops;
                synthesis->dsps += fpga_cells[i].dsps;
            }
        }
    }
    synthesis->cost.area = synthesis->luts;
    synthesis->cost.delay = NAN;
}

static bool mark_flip_flops(json_t *cells, const struct liberty *liberty, struct message *error)
{
    const char *name;
    json_t *cell;

    json_object_foreach (cells, name, cell) {
        const struct liberty_cell *kind = liberty_find(liberty, type_of(cell));

        if (!kind)
            return fail(error, "the library %s has no cell for %s", liberty->name, type_of(cell));
        json_object_set_new(cell, "flip_flop", json_boolean(kind->flip_flop));
    }
    return true;
}

int netlist_place_cells(json_t *module, const struct liberty *liberty, struct message *error)
{
    return mark_flip_flops(json_object_get(module, "cells"), liberty, error) ? stages_assign(module)
                                                                             : 0;
}

static struct share *share_of(const json_t *cell, struct synthesis *synthesis)
{
    return &synthesis->share[json_integer_value(json_object_get(cell, "stage"))];
}

static void add_areas(json_t *cells, const struct liberty *liberty, struct synthesis *synthesis)
{
    const char *name;
    json_t *cell;

    json_object_foreach (cells, name, cell) {
        const struct liberty_cell *kind = liberty_find(liberty, type_of(cell));
        struct share *share = share_of(cell, synthesis);

        share->area += kind->area;
        share->cells++;
        share->flip_flops += kind->flip_flop;
    }
    for (int i = 0; i < synthesis->shares; i++) {
        synthesis->cost.area += synthesis->share[i].area;
        synthesis->cells += synthesis->share[i].cells;
        synthesis->flip_flops += synthesis->share[i].flip_flops;
        synthesis->share[i].area *= MM2_PER_UM2;
    }
    synthesis->cost.area *= MM2_PER_UM2;
}

/* An endpoint's line is "CELL/PIN (TYPE) required arrival slack (MET)", or "PORT (output) ...". */
static void add_arrival(const json_t *cells, char *line, struct synthesis *synthesis)
{
    char *type = strstr(line, " ("), *times = type ? strchr(type, ')') : NULL;

    if (!times || !(strstr(times, "(MET)") || strstr(times, "(VIOLATED)")))
        return;
    (void)strtod(times + 1, &times);
    line[strcspn(line, "/[ ")] = '\0';

    const double arrival = strtod(times, NULL);
    const json_t *cell = json_object_get(cells, line);
    struct share *handshake = &synthesis->share[synthesis->shares - 1];
    struct share *share = cell                       ? share_of(cell, synthesis)
                          : strcmp(line, "d_o") == 0 ? handshake - 1
                                                     : handshake;

    share->delay = fmax(share->delay, arrival);
    synthesis->cost.delay = fmax(synthesis->cost.delay, arrival);
}

bool netlist_measure_asic(json_t *module, const struct liberty *liberty, char *timing,
                          struct synthesis *synthesis, struct message *error)
{
    json_t *cells = json_object_get(module, "cells");
    const int stages = netlist_place_cells(module, liberty, error);

    if (!stages)
        return false;
    synthesis->shares = stages + 1;
    add_areas(cells, liberty, synthesis);
    while (timing)
        add_arrival(cells, strsep(&timing, "\n"), synthesis);
    return (synthesis->cost.area > 0 && synthesis->cost.delay > 0) ||
           fail(error, "the library %s gives its cells no %s", liberty->name,
                synthesis->cost.area > 0 ? "delay" : "area");
}
