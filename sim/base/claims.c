#include "base/claims.h"

#include <jansson.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum use { READ = 1, WRITTEN = 2, UPDATED = 4 };

/* NULL unless it is a regular file. An output replaces a name, so other hard links are safe. */
static char *true_name(const char *path)
{
    struct stat status;

    if (path && strcmp(path, "-") == 0)
        path = "/dev/stdin";
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode) ? realpath(path, NULL)
                                                                       : NULL;
}

/* Returns all the file's uses so far. */
static json_int_t add_use(const char *path, enum use use)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static json_t *uses_by_name;
    char *name = true_name(path);

    if (!name)
        return use;
    pthread_mutex_lock(&lock);
    uses_by_name = uses_by_name ? uses_by_name : json_object();

    const json_int_t uses = json_integer_value(json_object_get(uses_by_name, name)) | use;

    json_object_set_new_nocheck(uses_by_name, name, json_integer(uses));
    pthread_mutex_unlock(&lock);
    free(name);
    return uses;
}

static bool claim(const char *path, enum use use, struct message *error)
{
    return add_use(path, use) != (READ | WRITTEN) ||
           fail(error, "%s is an input, and would be overwritten; give the output another name",
                path);
}

bool claim_input(const char *path, struct message *error)
{
    return claim(path, READ, error);
}

bool claim_output(const char *path, struct message *error)
{
    return claim(path, WRITTEN, error);
}

void claim_update(const char *input, const char *output)
{
    char *read = true_name(input), *written = true_name(output);

    if (read && written && strcmp(read, written) == 0)
        add_use(read, UPDATED);
    free(read);
    free(written);
}
