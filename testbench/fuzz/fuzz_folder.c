/* A capture folder. The input is its files a, b, c and d with "--" lines between them, and is
 * unpacked into the working directory. */
#include <stdlib.h>
#include <string.h>

#include "files/capture_folder.h"
#include "harness.h"

static const char *const folders[][4] = {
    {"a_V100_fp16.txt", "b_V100_fp16.txt", "c_V100_fp32.txt", "d_V100_fp32.txt"},
    {"a_A100_tf32.txt", "b_A100_tf32.txt", "c_A100_fp32.txt", "d_A100_fp32.txt"},
    {"a_H100_E4M3.txt", "b_H100_E4M3.txt", "c_H100_fp32.txt", "d_H100_fp32.txt"},
};

static void unpack(const char *const names[4], const uint8_t *data, const uint8_t *end)
{
    static const char divider[] = "--\n";

    for (int i = 0; i < 4; i++) {
        const uint8_t *stop = memmem(data, (size_t)(end - data), divider, strlen(divider));
        FILE *file = fopen(names[i], "we");

        if (!file)
            abort();
        fwrite(data, 1, (size_t)((stop ? stop : end) - data), file);
        INSIST(fclose(file) == 0);
        data = stop ? stop + strlen(divider) : end;
    }
}

bool harness_parse(const struct input *input, struct message *error)
{
    const char *const *names = folders[input->variant % 3];

    unpack(names, input->data, input->data + input->size);

    const bool ok =
        capture_folder_read(names[0], &(struct row_sink){.take = harness_take_row}, error);

    for (int i = 0; i < 4; i++)
        remove(names[i]);
    return ok;
}
