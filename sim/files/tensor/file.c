#include "files/tensor/file.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/output.h"

static bool is_hex(const char *path)
{
    return path_ends_in(path, ".hex") || path_ends_in(path, ".memh") || path_ends_in(path, ".mem");
}

/* Containers that hold more than numbers, which are better converted where they were made. */
static bool is_foreign(const char *path)
{
    static const char *const endings[] = {".npz", ".pt", ".pth", ".mat", ".h5", ".xlsx", ".bin"};

    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (path_ends_in(path, endings[i]))
            return true;
    return false;
}

static bool read_any(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
                     struct message *error)
{
    static const char named[] = ".safetensors:";
    const char *ending = strcasestr(path, named);

    if (ending) {
        const char *name = ending + strlen(named);
        char *file = text_of("%.*s", (int)(name - 1 - path), path);
        const bool ok = safetensors_read(tensor, file, name, hints, error);

        free(file);
        return ok;
    }
    if (path_ends_in(path, ".safetensors"))
        return safetensors_read(tensor, path, NULL, hints, error);
    if (path_ends_in(path, ".npy"))
        return npy_read(tensor, path, hints, error);
    if (is_hex(path))
        return hex_read(tensor, path, hints, error);
    if (strcasestr(path, ".safetensors.index.json"))
        return fail(error,
                    "%s is the index of a sharded checkpoint; find the tensor's file in its "
                    "weight_map, and give FILE.safetensors:NAME",
                    path);
    if (is_foreign(path))
        return fail(error, "cannot read %s: save the matrix as .npy, .safetensors or .csv", path);
    if (hints->format && strcmp(hints->format->name, "f64") != 0)
        return fail(error,
                    "%s: text holds values, which convert without %s; for bit patterns, end the "
                    "file's name in .hex",
                    path, hints->format_option);
    return text_read(tensor, path, hints, error);
}

bool tensor_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
                 struct message *error)
{
    *tensor = (struct tensor){0};
    if (hints->shape)
        hints->shape->rank = 0;
    if (!read_any(tensor, path, hints, error)) {
        tensor_free(tensor);
        return false;
    }
    if (hints->shape && !shape_is_batch(hints->shape))
        *hints->shape = (struct tensor_shape){2, {tensor->rows, tensor->cols}};
    return true;
}

bool tensor_can_write(const char *path, struct message *error)
{
    return strcmp(path, "-") == 0 || path_ends_in(path, ".npy") || path_ends_in(path, ".csv") ||
           is_hex(path) || fail(error, "cannot write %s: end its name in .npy, .csv or .hex", path);
}

bool tensor_write(const struct tensor *tensor, const struct tensor_shape *shape, const char *path,
                  struct message *error)
{
    struct output output;

    if (!tensor_can_write(path, error) || !output_open(&output, path, error))
        return false;
    if (path_ends_in(path, ".npy"))
        npy_write(tensor, shape, output.file);
    else if (is_hex(path))
        hex_write(tensor, output.file);
    else
        text_write(tensor, output.file);
    return output_commit(&output, error);
}
