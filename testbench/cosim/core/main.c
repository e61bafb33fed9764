/* test_core_rtl ARCH [RTL_FOLDER]
 *
 * MFMASIM_TEST_SEED and MFMASIM_TEST_SCALE choose the random programs and their number. With "-" as
 * the folder, the C model runs alone. */
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engines/verilator/core_rtl.h"

static struct trial trial;

static int share_trial(void **state)
{
    *state = &trial;
    return 0;
}

static uint64_t setting(const char *name)
{
    const char *text = getenv(name);

    return text ? strtoull(text, NULL, 0) : 1;
}

static bool open_device(const char *folder, struct message *error)
{
    struct builder builder = {0};
    core_device_constructor *construct = NULL;

    if (core_builder_open(&builder, folder, error))
        construct = core_rtl_load(&builder, trial.isa.arch, WAVE_NONE, error);
    builder_close(&builder);
    trial.device = construct ? construct(NULL, 0) : NULL;
    return construct != NULL;
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_modifier_of_each_instruction_matches_plain_execution),
        cmocka_unit_test(programs_that_keep_the_waits_get_sequential_results),
        cmocka_unit_test(programs_that_do_not_see_the_same_stale_data_in_c_and_rtl),
        cmocka_unit_test(resets_in_flight_and_host_writes_while_busy_change_nothing_else),
        cmocka_unit_test(damaged_words_decode_alike),
        cmocka_unit_test(each_hazard_is_safe_at_its_minimum_distance),
        cmocka_unit_test(hardware_vectors_pass_at_any_lane),
    };
    const char *folder = argc > 2 ? argv[2] : NULL;
    struct message error = {"usage: test_core_rtl ARCH [RTL_FOLDER]"};

    trial.seed = setting("MFMASIM_TEST_SEED");
    trial.scale = (int)setting("MFMASIM_TEST_SCALE");
    if (argc < 2 || !isa_init(&trial.isa, argv[1], &error) ||
        !((folder && strcmp(folder, "-") == 0) || open_device(folder, &error))) {
        fprintf(stderr, "%s\n", error.text);
        return 2;
    }

    const int failed = cmocka_run_group_tests(tests, share_trial, NULL);

    rig_close(&trial.rig);
    if (trial.device)
        trial.device->destroy(trial.device);
    return failed != 0;
}
