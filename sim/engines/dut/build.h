/* From the user's files to a loaded model. */
#ifndef DUT_BUILD_H
#define DUT_BUILD_H

#include "engines/dut/dut.h"
#include "engines/dut/model.h"
#include "engines/verilator/builder.h"

/* Preprocesses the design into the builder's one source. That text is what is digested and built,
 * so an edit to an included file cannot leave a stale build in use. */
bool dut_builder_open(struct builder *builder, const struct dut_options *options,
                      struct message *error);

model_constructor *dut_load(const struct builder *builder, const struct dut_options *options,
                            enum wave_kind wave, struct message *error);

#endif
