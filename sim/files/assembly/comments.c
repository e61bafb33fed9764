#include "files/assembly/comments.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "isa/tokens.h"

/* They emit no code, and differ between LLVM's versions. */
static const char *const blocks[][2] = {
    {".amdhsa_kernel ", ".end_amdhsa_kernel"},
    {".amdhsa_kernel\t", ".end_amdhsa_kernel"},
    {".amdgpu_metadata", ".end_amdgpu_metadata"},
    {".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"},
    {".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata"},
    {".amd_kernel_code_t", ".end_amd_kernel_code_t"},
    {"# __CLANG_OFFLOAD_BUNDLE____START__ host", "# __CLANG_OFFLOAD_BUNDLE____END__ host"},
};

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool in_block(struct comments *comments, const char *line, uint64_t number)
{
    if (comments->awaited) {
        if (starts_with(line, comments->awaited))
            comments->awaited = NULL;
        return true;
    }
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks && !comments->is_open; i++) {
        if (starts_with(line, blocks[i][0]))
            *comments = (struct comments){blocks[i][1], false, number};
    }
    return comments->awaited != NULL;
}

const char *comments_cut(struct comments *comments, char *line, uint64_t number)
{
    bool quoted = false;

    if (in_block(comments, line + strspn(line, " \t"), number))
        *line = '\0';
    for (char *at = line; *at; at++) {
        if (comments->is_open) {
            comments->is_open = !starts_with(at, "*/");
            if (!comments->is_open)
                *at++ = ' ';
            *at = ' ';
        } else if (quoted && at[0] == '\\' && at[1]) {
            at++;
        } else if (quoted || *at == '"') {
            quoted ^= *at == '"';
        } else if (at[0] == '/' && at[1] == '*') {
            *comments = (struct comments){NULL, true, number};
            *at++ = ' ';
            *at = ' ';
        } else if (starts_comment(at)) {
            const char *comment = at + (*at == '/' ? 2 : 1);

            *at = '\0';
            return comment;
        }
    }
    return "";
}

bool comments_are_closed(const struct comments *comments, const char *file, struct message *error)
{
    if (comments->is_open)
        return fail(error, "%s ends inside a /* comment, from line %" PRIu64, file,
                    comments->since);
    return !comments->awaited ||
           fail(error, "%s:%" PRIu64 ": no %s closes this; is the file cut short?", file,
                comments->since, comments->awaited);
}
