/* A core in lockstep, beside registers on which the same instructions run one at a time. */
#ifndef CORE_TRIAL_H
#define CORE_TRIAL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the project has its own */

#include "base/random.h"
#include "cosim/rig.h"
#include "isa/hazard.h"

enum { POOL = 72 }; /* the registers of each file that tests use, so that they often meet */

struct trial {
    struct mfmasim_isa isa;
    struct core_device *device; /* NULL when the C model runs alone */
    struct rig rig;
    struct hazard_window window;
    mfmasim_registers expected;
    struct random random;
    uint64_t seed;
    int scale;

    char log[8192]; /* the words since the last trial_refill, for a failure to show */
};

/* Starts a test with an idle core. */
struct trial *trial_start(void **state, int test);

/* Fails the test with the message and the log, unless `ok`. */
void trial_require(const struct trial *trial, bool ok, const struct message *message);

/* Fills the pool with numbers that are moderate in every format or, if `wild`, with any bits. */
void trial_refill(struct trial *trial, bool wild);

/* Issues an operation as it is, and returns the clock of its issue. */
uint64_t trial_issue(struct trial *trial, const struct operation *wanted, uint32_t mode);

void trial_wait(struct trial *trial, int waits);

/* Issues an operation after the fewest wait states that AMD allows. */
uint64_t trial_play(struct trial *trial, const struct operation *op, uint32_t mode);

/* Drains the core, and tells whether the pool holds what `expected` does. */
bool trial_as_expected(struct trial *trial, struct message *difference);

/* The same, and fails the test if not. */
void trial_check(struct trial *trial);

/* Legal operations with random registers of the pool, and no modifiers. */
struct operation random_matrix(struct trial *trial, const struct instruction *in);
struct operation random_vector(struct trial *trial, enum operation_kind kind);

/* The path of a file of other people's data. Skips the test if there is none; in CI, fails it. */
const char *shared_path(const char *name);

void each_modifier_of_each_instruction_matches_plain_execution(void **state);
void programs_that_keep_the_waits_get_sequential_results(void **state);
void programs_that_do_not_see_the_same_stale_data_in_c_and_rtl(void **state);
void resets_in_flight_and_host_writes_while_busy_change_nothing_else(void **state);
void damaged_words_decode_alike(void **state);
void each_hazard_is_safe_at_its_minimum_distance(void **state);
void hardware_vectors_pass_at_any_lane(void **state);

#endif
