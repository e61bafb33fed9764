/* NumPy's .npy, versions 1 to 3. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "files/tensor/binary.h"

static const char magic[] = "\x93NUMPY";

enum { MAGIC_BYTES = 6, START_BYTES = 10, ALIGNMENT = 64 };

/* ml_dtypes saves its types as V1 and V2, except for e5m2, which comes out as f1. */
static const struct {
    const char *code, *format;
} types[] = {
    {"f2", "f16"}, {"f4", "f32"}, {"f8", "f64"}, {"i1", "i8"}, {"i4", "i32"}, {"b1", "i8"},
    {"i2", NULL},  {"i8", NULL},  {"u1", NULL},  {"u2", NULL}, {"u4", NULL},  {"u8", NULL},
    {"V1", NULL},  {"V2", NULL},  {"V4", NULL},  {"V8", NULL}, {"f1", NULL},
};

enum { TYPES = sizeof types / sizeof *types };

/* The header is a Python dictionary. Each of these passes over what it matches. */
static bool match(const char **text, const char *word)
{
    *text += strspn(*text, " \t\n");
    if (strncmp(*text, word, strlen(word)) != 0)
        return false;
    *text += strlen(word);
    return true;
}

static bool match_string(const char **text, char *string, size_t size)
{
    if (!match(text, "'") && !match(text, "\""))
        return false;

    const char *end = strchr(*text, (*text)[-1]);

    if (!end)
        return false;
    snprintf(string, size, "%.*s", (int)(end - *text), *text);
    *text = end + 1;
    return true;
}

static bool match_shape(const char **text, struct packing *packing)
{
    if (!match(text, "("))
        return false;
    for (packing->shape.rank = 0; !match(text, ")");) {
        if (!isdigit((unsigned char)**text) || packing->shape.rank == MOST_DIMENSIONS)
            return false;
        integer_take(text, 10, &packing->shape.size[packing->shape.rank++]);
        *text += **text == 'L'; /* Python 2's long */
        if (!match(text, ",") && **text != ')')
            return false;
    }
    return true;
}

static bool match_header(const char *text, struct packing *packing)
{
    bool type = false, order = false, shape = false;
    char key[16];

    if (!match(&text, "{"))
        return false;
    while (!match(&text, "}")) {
        bool ok = false;

        if (!match_string(&text, key, sizeof key) || !match(&text, ":"))
            return false;
        if (strcmp(key, "descr") == 0) {
            ok = type = match_string(&text, packing->type, sizeof packing->type);
        } else if (strcmp(key, "fortran_order") == 0) {
            packing->column_major = match(&text, "True");
            ok = order = packing->column_major || match(&text, "False");
        } else if (strcmp(key, "shape") == 0) {
            ok = shape = match_shape(&text, packing);
        }
        if (!ok)
            return false;
        match(&text, ",");
    }
    return type && order && shape;
}

static bool find_type(struct packing *packing, struct message *error)
{
    const char *code = packing->type + strspn(packing->type, "<>|=");
    static const char *const letters[][2] = {{"e", "f2"}, {"f", "f4"}, {"d", "f8"}, {"b", "i1"},
                                             {"h", "i2"}, {"i", "i4"}, {"q", "i8"}, {"B", "u1"},
                                             {"H", "u2"}, {"I", "u4"}, {"Q", "u8"}, {"?", "b1"}};

    for (size_t i = 0; i < sizeof letters / sizeof *letters; i++)
        code = strcmp(code, letters[i][0]) == 0 ? letters[i][1] : code;
    for (size_t i = 0; i < TYPES; i++) {
        if (strcmp(code, types[i].code) == 0) {
            packing->kind = (char)(strcmp(code, "f1") == 0 ? 'V' : code[0]);
            packing->bytes = code[1] - '0';
            packing->format = types[i].format;
            packing->big_endian = packing->type[0] == '>';
            return true;
        }
    }
    return fail(error, "the type %s is not supported; save real numbers of up to 64 bits",
                packing->type);
}

static bool read_header(struct binary *binary, struct packing *packing, struct message *error)
{
    uint8_t start[MAGIC_BYTES + 2];
    size_t length;

    if (binary->left < sizeof start || fread(start, sizeof start, 1, binary->file) != 1 ||
        memcmp(start, magic, MAGIC_BYTES) != 0)
        return fail(error, "this is not a .npy file, as numpy.save writes them");
    binary->left -= sizeof start;

    const int version = start[MAGIC_BYTES];

    if (version < 1 || version > 3)
        return fail(error, "this is version %d of .npy; 1 to 3 are supported", version);

    char *header = binary_header(binary, version == 1 ? 2 : 4, &length, error);

    if (!header)
        return false;

    const bool understood = match_header(header, packing);

    free(header);
    packing->size = binary->left;
    if (!understood)
        return fail(error, "the header is damaged, or describes records rather than numbers");
    return find_type(packing, error);
}

bool npy_read(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
              struct message *error)
{
    struct binary binary;
    struct packing packing = {0};

    if (!binary_open(&binary, path, error))
        return false;

    const bool ok = read_header(&binary, &packing, error) &&
                    binary_elements(&binary, &packing, hints, tensor, error);

    fclose(binary.file);
    return ok || fail_at(error, "%s: ", path);
}

/* NULL if numpy and ml_dtypes have no such type. */
static const char *code_of(const struct format *format)
{
    const struct format storage = format_storage(format);

    for (size_t i = 0; types[i].format; i++) {
        const struct format known = format_named(types[i].format);

        if (format_same(&storage, &known))
            return types[i].code;
    }
    for (size_t i = 0; format_at(i); i++)
        if (format_same(&storage, format_at(i)))
            return element_bytes(format) == 1 ? "V1" : "V2";
    return NULL;
}

void npy_write(const struct tensor *tensor, const struct tensor_shape *shape, FILE *file)
{
    const char *code = code_of(&tensor->format);

    if (!code) {
        mfmasim_changes none;
        struct tensor values;

        tensor_convert(&values, tensor, &f64_format, ROUND_RNE, &none);
        npy_write(&values, shape, file);
        tensor_free(&values);
        return;
    }

    char header[8 * MOST_DIMENSIONS] = "";

    append_text(header, sizeof header, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<', code);
    for (int i = 0; i < shape->rank; i++)
        append_text(header, sizeof header, "%s%zu", i ? ", " : "", (size_t)shape->size[i]);
    append_text(header, sizeof header, "), }");

    const int length =
        ((int)strlen(header) + START_BYTES) / ALIGNMENT * ALIGNMENT + ALIGNMENT - START_BYTES;

    fprintf(file, "%s%c%c%c%c%-*s\n", magic, 1, 0, length % 256, length / 256, length - 1, header);
    fwrite(tensor->data, (size_t)element_bytes(&tensor->format), tensor->rows * tensor->cols, file);
}
