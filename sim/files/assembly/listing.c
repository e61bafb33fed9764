#include "files/assembly/listing.h"

#include <string.h>

static const char hex_digits[] = "0123456789abcdefABCDEF";

bool listing_is_remark(const char *text)
{
    const size_t length = strlen(text);

    return strstr(text, "file format elf") || strncmp(text, "Disassembly of section", 22) == 0 ||
           strstr(text, ": R_AMDGPU_") || strstr(text, ":  R_AMDGPU_") ||
           strcmp(text, "...") == 0 || (length > 2 && strcmp(text + length - 2, ">:") == 0);
}

/* The comment is " 000000001A04: BF85FFFC <kernel+0x30>". */
void listing_read_comment(struct assembly_line *line, const char *comment)
{
    const char *address = comment + strspn(comment, " ");
    const size_t digits = strspn(address, hex_digits);
    uint64_t word = 0;

    if (digits != 12 || strncmp(address + digits, ": ", 2) != 0)
        return;

    const char *encoding = address + digits + 2;

    line->listed = integer_take(&address, 16, &line->address) && integer_take(&encoding, 16, &word);
    line->first_word = (uint32_t)word;
}

/* "0000000000000004: R_AMDGPU_NONE *ABS*+0x3" follows the instruction that holds that address. */
static const struct statement_origin *origin_in(const struct scan *scan, const char *text,
                                                uint64_t *address)
{
    static const char mark[] = "R_AMDGPU_NONE\t*ABS*+0x";
    const char *value = strstr(text, mark);
    uint64_t number;

    if (!value || !integer_take(&text, 16, address) ||
        !integer_take(&(const char *){value + strlen(mark)}, 16, &number))
        return NULL;
    return number - 1 < scan->origins ? &scan->origin[number - 1] : NULL;
}

void listing_adopt(const struct scan *scan, char *listing)
{
    struct assembly *written = scan->assembly;
    struct assembly listed = {written->files, .is_object = written->is_object};
    struct position at = {written->files.item[0], 1, 1};

    while (listing) {
        char *text = trim(strsep(&listing, "\n")), *comment = strstr(text, "//");
        struct assembly_line line = {.at = at};
        const struct statement_origin *origin = origin_in(scan, text, &line.address);
        struct assembly_line *last = listed.lines ? &listed.line[listed.lines - 1] : NULL;

        at = origin ? origin->at : at;
        if (origin && last && last->address == line.address) {
            last->at = at;
            if (origin->line != NOWHERE && !scan->obstacle.text[0] && !last->typed)
                last->typed = text_of("%s", written->line[origin->line].text);
        }
        if (comment)
            listing_read_comment(&line, comment + 2);
        if (!comment || !line.listed)
            continue;
        *comment = '\0';
        line.text = text_of("%s", trim(text));
        listed.line = reserve(listed.line, &listed.line_capacity, listed.lines + 1, sizeof line);
        listed.line[listed.lines++] = line;
    }
    assembly_empty(written);
    *written = listed;
}
