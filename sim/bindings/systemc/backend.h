/* What the SystemC modules ask of the C side. This file is both C and C++. In each `open`, a NULL
 * builder chooses the C model, and a NULL result is a failure. */
#ifndef SYSTEMC_BACKEND_H
#define SYSTEMC_BACKEND_H

#include <mfmasim.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "tables/message.h"

struct builder;

/* An open builder, never to be closed. */
const struct builder *backend_builder(const char *rtl_folder, bool for_core,
                                      void (*announce)(const char *what), struct message *error);

/* ---- A dot unit, with the calls of mfmasim_pipeline ---- */

struct dot_backend;

struct dot_backend *dot_backend_open(const char *unit, const struct builder *builder,
                                     struct message *error);
void dot_backend_close(struct dot_backend *dot);

size_t dot_backend_block(const struct dot_backend *dot);
void dot_backend_settle(struct dot_backend *dot, mfmasim_pins *pins);
void dot_backend_step(struct dot_backend *dot, mfmasim_pins *pins);

/* ---- A core that counts every clock, the host's and the idle ones too ---- */

struct core_backend;

struct core_backend *core_backend_open(const char *arch, const struct builder *builder,
                                       struct message *error);
void core_backend_close(struct core_backend *core);

/* The first clock that has not been run. */
uint64_t core_backend_clock(const struct core_backend *core);
bool core_backend_is_idle(struct core_backend *core);

/* `words` are a scaled form's two, or one and 0. */
bool core_backend_is_legal(const struct core_backend *core, const uint64_t words[2],
                           struct message *error);

/* Offers nothing until `clock`, which may be past. Once the core is idle, this costs no work. */
void core_backend_wait(struct core_backend *core, uint64_t clock);

/* As rig_issue_code and rig_drain: false if the core hangs. */
bool core_backend_issue(struct core_backend *core, const uint64_t words[2], uint32_t mode,
                        struct message *error);
bool core_backend_drain(struct core_backend *core, struct message *error);

/* Copies `size` bytes to or from an idle core, at `offset` into mfmasim_registers. No clock is
 * counted; the result is the number of registers touched. */
uint64_t core_backend_copy(struct core_backend *core, bool write, size_t offset,
                           unsigned char *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
