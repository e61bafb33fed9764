#include "bindings/systemc/backend.h"

#include <stdlib.h>

#include "base/memory.h"
#include "engines/verilator/core_rtl.h"

const struct builder *backend_builder(const char *rtl_folder, bool for_core,
                                      void (*announce)(const char *what), struct message *error)
{
    struct builder *builder = allocate(1, sizeof *builder);

    builder->announce = announce;
    if ((for_core ? core_builder_open : builder_open)(builder, rtl_folder, error))
        return builder;
    builder_close(builder);
    free(builder);
    return NULL;
}
