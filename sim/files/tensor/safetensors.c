/* safetensors: a length, a JSON object of tensors, and their bytes. */
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "files/tensor/binary.h"

enum { NAMES_LISTED = 8 };

static const struct {
    const char *dtype;
    char kind;
    int bytes;
    const char *format;
    int packed_bits;
} types[] = {
    {"F64", 'f', 8, "f64", 0},         {"F32", 'f', 4, "f32", 0},
    {"F16", 'f', 2, "f16", 0},         {"BF16", 'f', 2, "bf16", 0},
    {"F8_E4M3", 'f', 1, "e4m3", 0},    {"F8_E5M2", 'f', 1, "e5m2", 0},
    {"F8_E4M3FNUZ", 'f', 1, "fp8", 0}, {"F8_E5M2FNUZ", 'f', 1, "bf8", 0},
    {"BOOL", 'b', 1, "i8", 0},         {"I8", 'i', 1, "i8", 0},
    {"I16", 'i', 2, NULL, 0},          {"I32", 'i', 4, "i32", 0},
    {"I64", 'i', 8, NULL, 0},          {"U8", 'u', 1, NULL, 0},
    {"U16", 'u', 2, NULL, 0},          {"U32", 'u', 4, NULL, 0},
    {"U64", 'u', 8, NULL, 0},          {"F8_E8M0", 'V', 1, NULL, 0},
    {"F4", 'f', 1, "e2m1", 4},         {"F6_E2M3", 'f', 1, "e2m3", 6},
    {"F6_E3M2", 'f', 1, "e3m2", 6},
};

static json_t *read_index(struct binary *binary, struct message *error)
{
    size_t length;
    char *header = binary_header(binary, 8, &length, error);
    json_error_t problem;

    if (!header)
        return NULL;

    json_t *index = json_loadb(header, length, JSON_REJECT_DUPLICATES, &problem);

    free(header);
    if (!index)
        fail(error, "the header is damaged: %s", problem.text);
    json_object_del(index, "__metadata__");
    return index;
}

static const json_t *find_entry(json_t *index, const char *name, struct message *error)
{
    const size_t count = json_object_size(index);
    struct suggestion nearest = {.typed = name ? name : ""};
    char list[640] = "";
    size_t seen = 0;

    if (count == 0) {
        fail(error, "it holds no tensors");
        return NULL;
    }
    for (void *at = json_object_iter(index); at; at = json_object_iter_next(index, at), seen++) {
        const char *key = json_object_iter_key(at);

        if (name ? strcmp(key, name) == 0 : count == 1)
            return json_object_iter_value(at);
        suggest(&nearest, key);
        if (seen <= NAMES_LISTED)
            append_text(list, sizeof list, "%s%s", seen ? ", " : "",
                        seen < NAMES_LISTED ? key : "...");
    }
    if (name)
        fail(error, "no tensor is named '%.100s'; it holds %s%s", name, list, nearest.text);
    else
        fail(error, "it holds %zu tensors, so add :NAME to the file's name: %s", count, list);
    return NULL;
}

static bool read_shape(const json_t *shape, struct packing *packing)
{
    if (!json_is_array(shape) || json_array_size(shape) > MOST_DIMENSIONS)
        return false;
    for (size_t i = 0; i < json_array_size(shape); i++) {
        const json_t *size = json_array_get(shape, i);

        if (!json_is_integer(size) || json_integer_value(size) < 0)
            return false;
        packing->shape.size[packing->shape.rank++] = (uint64_t)json_integer_value(size);
    }
    return true;
}

/* Leaves the file at the tensor's first byte. */
static bool locate(struct binary *binary, const json_t *entry, struct packing *packing,
                   struct message *error)
{
    const char *dtype;
    json_t *shape;
    json_int_t begin, end;

    if (json_unpack((json_t *)entry, "{s:s, s:o, s:[II!]}", "dtype", &dtype, "shape", &shape,
                    "data_offsets", &begin, &end) != 0 ||
        !read_shape(shape, packing) || begin < 0 || end < begin)
        return fail(error, "the header is damaged: a tensor needs dtype, shape and data_offsets");
    if ((uint64_t)end > binary->left || fseeko(binary->file, (off_t)begin, SEEK_CUR) != 0)
        return fail(error, "the file is cut short: the tensor ends at byte %" PRIu64 " of %" PRIu64,
                    (uint64_t)end, binary->left);
    binary->left -= (uint64_t)begin;
    packing->size = (uint64_t)(end - begin);
    snprintf(packing->type, sizeof packing->type, "%s", dtype);
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (strcmp(dtype, types[i].dtype) == 0) {
            packing->kind = types[i].kind;
            packing->bytes = types[i].bytes;
            packing->format = types[i].format;
            packing->packed_bits = types[i].packed_bits;
            return true;
        }
    }
    return fail(error, "the type %s is not supported", packing->type);
}

/* Cuts "[N]" off a name that the file does not have. */
static bool take_slice(const json_t *index, char *name, uint64_t *slice)
{
    char *bracket = name && !json_object_get(index, name) ? strrchr(name, '[') : NULL;
    const char *rest = bracket ? bracket + 1 : "";

    if (!bracket || !integer_take(&rest, 10, slice) || strcmp(rest, "]") != 0)
        return false;
    *bracket = '\0';
    return true;
}

/* Moves on to one place of the first dimension, such as one expert's weights. */
static bool enter_slice(struct binary *binary, struct packing *packing, uint64_t slice,
                        struct message *error)
{
    const uint64_t count = packing->shape.rank ? packing->shape.size[0] : 0;

    if (slice >= count)
        return fail(error, "there is no slice %" PRIu64 ": the first dimension has %" PRIu64, slice,
                    count);
    if (packing->size % count)
        return fail(error, "the tensor's bytes do not divide into its %" PRIu64 " slices", count);
    packing->size /= count;
    binary->left -= slice * packing->size;
    memmove(packing->shape.size, packing->shape.size + 1,
            (size_t)--packing->shape.rank * sizeof *packing->shape.size);
    return fseeko(binary->file, (off_t)(slice * packing->size), SEEK_CUR) == 0 ||
           fail(error, "the file is cut short");
}

bool safetensors_read(struct tensor *tensor, const char *path, const char *name,
                      const struct tensor_hints *hints, struct message *error)
{
    struct binary binary;
    struct packing packing = {0};

    if (!binary_open(&binary, path, error))
        return false;

    json_t *index = read_index(&binary, error);
    char *key = name ? text_of("%s", name) : NULL;
    uint64_t slice = 0;
    const bool sliced = take_slice(index, key, &slice);
    const json_t *entry = index ? find_entry(index, key, error) : NULL;
    const bool ok = entry && locate(&binary, entry, &packing, error) &&
                    (!sliced || enter_slice(&binary, &packing, slice, error)) &&
                    binary_elements(&binary, &packing, hints, tensor, error);

    free(key);
    json_decref(index);
    fclose(binary.file);
    return ok || fail_at(error, "%s: ", path);
}
