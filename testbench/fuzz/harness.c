#include "harness.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "files/tensor/file.h"

void harness_insist(bool holds, const char *condition)
{
    if (!holds) {
        fprintf(stderr, "does not hold: %s\n", condition);
        abort();
    }
}

bool harness_run(const uint8_t *data, size_t size, size_t variant, struct message *error)
{
    const int file = memfd_create("input", MFD_CLOEXEC);
    char *path = text_of("/proc/self/fd/%d", file), *text = allocate(size + 1, 1);

    INSIST(write(file, data, size) == (ssize_t)size);
    memcpy(text, data, size);
    error->text[0] = '\0';

    const bool accepted = harness_parse(&(struct input){data, size, path, text, variant}, error);

    INSIST(accepted || strlen(error->text) > 0);
    free(text);
    free(path);
    close(file);
    return accepted;
}

/* The length chooses the variant, so that inputs are files as a user would have them. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct message error;

    harness_run(data, size, size % VARIANTS, &error);
    return 0;
}

/* Each is made once: that takes longer than any parse, and libFuzzer passes no context. */
const struct mfmasim_isa *harness_isa(const struct input *input)
{
    static const char *const names[] = {"cdna1", "cdna2", "cdna3", "cdna4"};
    static struct mfmasim_isa made[4];
    struct mfmasim_isa *isa = &made[input->variant % 4];
    struct message error;

    unsetenv("PATH"); /* our readers are on trial, and not LLVM */
    INSIST(isa->instructions || isa_init(isa, names[input->variant % 4], &error));
    return isa;
}

bool harness_take_row(void *context, const struct row *row, struct message *error)
{
    const struct mfmasim_unit *unit = row->unit;

    (void)context;
    (void)error;
    INSIST(row->in.k >= 1 && row->in.k <= LONGEST_ROW);
    for (size_t i = 0; i < row->in.k; i++)
        INSIST(row->in.a[i] <= format_mask(&unit->a) && row->in.b[i] <= format_mask(&unit->b));
    INSIST(row->in.c <= format_mask(&unit->out) && row->d.bits <= format_mask(&unit->out));
    return true;
}

bool harness_tensor(tensor_reader *reader, const struct input *input, struct message *error)
{
    static const char *const names[VARIANTS] = {NULL, "bf16", "e4m3", "f32", "f64", "f16"};
    const char *name = names[input->variant];
    const struct format format = name ? format_named(name) : f32_format;
    const size_t side = input->variant == VARIANTS - 1 ? 2 : 0;
    struct tensor_shape shape;
    const struct tensor_hints hints = {name ? &format : NULL,
                                       "--format",
                                       side,
                                       side,
                                       "--shape",
                                       .shape = input->variant % 2 ? NULL : &shape};
    struct tensor tensor = {0}, converted = {0};
    mfmasim_changes changes = {0};
    const bool ok = reader(&tensor, input->path, &hints, error);

    if (ok) {
        INSIST(tensor.rows <= MOST_ELEMENTS && tensor.cols <= MOST_ELEMENTS);
        tensor_convert(&converted, &tensor, &f16_format, ROUND_RNE, &changes);
    }
    tensor_free(&converted);
    tensor_free(&tensor);
    return ok;
}
