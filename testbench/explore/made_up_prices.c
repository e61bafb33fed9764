/* Reports on sweeps whose prices are made up, since real ones would take minutes.
 *
 *   made_up_prices plot            draws 50 points as SVG
 *   made_up_prices study AREA...   prints the accumulator study, with these areas for each
 *                                  multiply-add, and all other costs equal */
#include <stdlib.h>
#include <string.h>

#include "explore/study/accumulators.h"
#include "explore/sweep/figure.h"

static const struct cluster alone = {.size = 1, .neighbours = 1};

static void set_price(struct sweep *sweep, size_t point, double area)
{
    sweep->outcome[point].priced = true;
    sweep->outcome[point].cost = (struct cost){
        .area = area * sweep->space.point[point].unit.block, .delay = 5, .energy = 90};
}

static bool plot(struct sweep *sweep, struct message *error)
{
    struct strings units = {0};

    strings_add(&units, "cdna3.f16");
    sweep->workloads = sweep->ks = 1;

    const bool ok = space_vary(&sweep->space, "align_bits=17..26", error) &&
                    space_vary(&sweep->space, "round=rne,rna,rz,rd,ro", error) &&
                    space_cross(&sweep->space, &units, error) &&
                    workload_generate(sweep->workload, WORKLOAD_NORMAL, 256, 64, 1, error) &&
                    sweep_run(sweep, &alone, error);

    strings_free(&units);
    if (!ok)
        return false;
    for (size_t i = 0; i < sweep->space.points; i++)
        set_price(sweep, i,
                  0.04 + 0.001 * sweep->space.point[i].unit.align_bits +
                      0.0001 * (double)(i * 7 % 5));
    sweep_mark_fronts(sweep);
    return figure_draw_main(sweep, stdout, error);
}

static bool study(struct sweep *sweep, char **areas, struct message *error)
{
    if (!accumulators_prepare(sweep, false, error))
        return false;
    for (size_t i = 0; i < sweep->workloads; i++) /* the errors do not matter here */
        sweep->workload[i].m = 1;
    if (!sweep_run(sweep, &alone, error))
        return false;
    for (size_t i = 0; i < UNPRICED; i++)
        set_price(sweep, i, strtod(areas[i], NULL));
    report_print(accumulators_json(sweep), false, accumulators_text);
    return true;
}

int main(int argc, char **argv)
{
    struct sweep sweep = {.threads = 1};
    struct message error = {"expected 'plot', or 'study' and an area for each priced design"};
    const bool ok = (argc == 2 && strcmp(argv[1], "plot") == 0 && plot(&sweep, &error)) ||
                    (argc == 2 + UNPRICED && study(&sweep, argv + 2, &error));

    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    sweep_free(&sweep);
    return ok ? 0 : 2;
}
