#include "files/assembly/object.h"

#include <elf.h>
#include <string.h>

#include "tables/names.h"

static const char bundle_magic[] = "__CLANG_OFFLOAD_BUNDLE__", packed_magic[] = "CCOB";

/* The low byte of an ELF header's flags, from LLVM's AMDGPUUsage. */
static const struct {
    unsigned machine;
    const char *target;
} machines[] = {{0x30, "gfx908"}, {0x3f, "gfx90a"}, {0x40, "gfx940"},
                {0x4b, "gfx941"}, {0x4c, "gfx942"}, {0x4f, "gfx950"}};

static bool begins(const char *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

bool is_object(const char *bytes, size_t size)
{
    return begins(bytes, size, ELFMAG) || begins(bytes, size, bundle_magic) ||
           begins(bytes, size, packed_magic);
}

static bool read_header(struct object *object, struct message *error)
{
    Elf64_Ehdr header = {0};

    if (object->size >= sizeof header && begins(object->bytes, object->size, ELFMAG))
        memcpy(&header, object->bytes, sizeof header);
    if (header.e_machine != EM_AMDGPU)
        return fail(error, "this binary is no AMD GPU code object; from a host program, take its "
                           "kernels out with llvm-objdump --offloading");
    object->target = phrase_of("the GPU numbered 0x%x", header.e_flags & 0xff);
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        if (machines[i].machine == (header.e_flags & 0xff))
            object->target = phrase_of("%s", machines[i].target);
    }
    return true;
}

/* Moves *at past the number, which reads as too large if the file ends first. */
static uint64_t take_number(const struct object *bundle, size_t *at)
{
    uint64_t number = UINT64_MAX;

    if (*at <= bundle->size - sizeof number)
        memcpy(&number, bundle->bytes + *at, sizeof number);
    *at += sizeof number;
    return number;
}

/* After its count, a bundle lists each entry's offset, size and name. */
static bool unbundle(struct object *object, const char *arch, struct message *error)
{
    const struct object bundle = *object;
    size_t at = strlen(bundle_magic), found = 0;
    char targets[256] = "";

    for (uint64_t left = take_number(&bundle, &at); left; left--) {
        const uint64_t offset = take_number(&bundle, &at), size = take_number(&bundle, &at);
        const uint64_t name_size = take_number(&bundle, &at);

        if (offset > bundle.size || size > bundle.size - offset || name_size > bundle.size)
            return fail(error, "the bundle is cut short");
        at += name_size;

        struct object entry = {bundle.bytes + offset, size, {""}};

        if (!read_header(&entry, error))
            continue;
        append_text(targets, sizeof targets, " %s", entry.target.text);
        if (!arch || strcmp(architecture_of(entry.target.text), arch) == 0) {
            *object = entry;
            found++;
        }
    }
    if (found > 1 && arch)
        return fail(error,
                    "the bundle has %zu code objects for %s; take one out with "
                    "clang-offload-bundler --unbundle",
                    found, arch);
    return found == 1 || fail(error, "the bundle has code for%s; choose one with --arch",
                              *targets ? targets : " no AMD GPU");
}

bool object_find(struct object *object, const char *arch, struct message *error)
{
    if (begins(object->bytes, object->size, packed_magic))
        return fail(error, "the bundle is compressed; take its code object out with "
                           "clang-offload-bundler --unbundle");
    return begins(object->bytes, object->size, bundle_magic) ? unbundle(object, arch, error)
                                                             : read_header(object, error);
}
