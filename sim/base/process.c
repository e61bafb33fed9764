#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

void strings_add(struct strings *list, const char *format, ...)
{
    va_list arguments;

    list->item = reserve(list->item, &list->capacity, list->count + 2, sizeof *list->item);
    va_start(arguments, format);
    list->item[list->count++] = text_of_list(format, arguments);
    va_end(arguments);
    list->item[list->count] = NULL;
}

void strings_add_words(struct strings *list, const char *words)
{
    while (*(words += strspn(words, " "))) {
        const int length = (int)strcspn(words, " ");

        strings_add(list, "%.*s", length, words);
        words += length;
    }
}

void strings_add_all(struct strings *list, const char *prefix, char *const *items)
{
    for (; items && *items; items++)
        strings_add(list, "%s%s", prefix, *items);
}

void strings_free(struct strings *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->item[i]);
    free(list->item);
    *list = (struct strings){0};
}

static char *read_to_end(int descriptor, size_t *length)
{
    enum { CHUNK = 4096 };
    size_t size = 0, capacity = 0;
    char *text = NULL;

    for (ssize_t got = 1; got > 0; size += got > 0 ? (size_t)got : 0) {
        text = reserve(text, &capacity, size + CHUNK + 1, 1);
        got = TEMP_FAILURE_RETRY(read(descriptor, text + size, CHUNK));
    }
    text[size] = '\0';
    if (length)
        *length = size;
    return text;
}

/* `streams` become its standard input, output and error; a negative input is /dev/null. */
static int spawn(const struct strings *command, const char *folder, const int streams[3],
                 pid_t *child)
{
    posix_spawn_file_actions_t actions;

    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        if (streams[i] < 0)
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDONLY, 0);
        else if (streams[i] != i)
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    if (folder)
        posix_spawn_file_actions_addchdir_np(&actions, folder);

    const int code = posix_spawnp(child, command->item[0], &actions, NULL, command->item, environ);

    posix_spawn_file_actions_destroy(&actions);
    return code;
}

bool process_try(const struct strings *command, const char *folder, const char *package,
                 char **printed, struct message *error)
{
    const char *program = command->item[0];
    int ends[2], status = 0;
    pid_t child;

    *printed = NULL;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(error, "cannot start %s: %s", program, strerror(errno));

    const int code = spawn(command, folder, (int[]){-1, ends[1], ends[1]}, &child);

    close(ends[1]);
    if (!code)
        *printed = read_to_end(ends[0], NULL);
    close(ends[0]);
    if (code == ENOENT)
        return fail(error, "%s is not installed or not on PATH; install the package %s", program,
                    package);
    if (code)
        return fail(error, "cannot start %s: %s", program, strerror(code));
    return (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) >= 0 && status == 0) ||
           fail(error, "%s %s:\n%s", program, WIFSIGNALED(status) ? "was killed" : "failed",
                *printed);
}

char *process_run(const struct strings *command, const char *folder, const char *package,
                  struct message *error)
{
    char *printed;

    if (process_try(command, folder, package, &printed, error))
        return printed;
    free(printed);
    return NULL;
}

int process_converse(const struct strings *command, pid_t *child)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;

    const int code = spawn(command, NULL, (int[]){ends[1], STDERR_FILENO, STDERR_FILENO}, child);

    close(ends[1]);
    if (code)
        close(ends[0]);
    return code ? -1 : ends[0];
}

char *process_run_words(const char *words, const char *folder, const char *package,
                        struct message *error)
{
    struct strings command = {0};

    strings_add_words(&command, words);

    char *output = process_run(&command, folder, package, error);

    strings_free(&command);
    return output;
}

bool process_exists(const char *program)
{
    const char *rest = getenv("PATH");
    bool found = false;

    for (size_t length; rest && *rest && !found; rest += length + (rest[length] == ':')) {
        length = strcspn(rest, ":");

        char *path = text_of("%.*s/%s", (int)length, rest, program);

        found = access(path, X_OK) == 0;
        free(path);
    }
    return found;
}

static bool run_between(const struct strings *command, const int streams[3], struct message *error)
{
    const char *program = command->item[0];
    int status = 0;
    pid_t child;
    const int code = spawn(command, NULL, streams, &child);

    if (code || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return fail(error, "cannot start %s: %s", program, strerror(code ? code : errno));
    if (WIFSIGNALED(status))
        return fail(error, "%s was killed: %s", program, strsignal(WTERMSIG(status)));
    return status == 0 || fail(error, "%s ended with status %d", program, WEXITSTATUS(status));
}

/* Files rather than pipes, so that a command may read all before it writes anything. */
bool process_exchange(const struct strings *command, struct exchange *exchange,
                      struct message *error)
{
    FILE *files[] = {tmpfile(), tmpfile(), tmpfile()};
    bool ok = (files[0] && files[1] && files[2] &&
               fwrite(exchange->input, 1, exchange->input_size, files[0]) == exchange->input_size &&
               fseek(files[0], 0, SEEK_SET) == 0) ||
              fail(error, "cannot write a temporary file: %s", strerror(errno));

    if (ok) {
        const int streams[] = {fileno(files[0]), fileno(files[1]),
                               exchange->speaks ? STDERR_FILENO : fileno(files[2])};

        ok = run_between(command, streams, error);
        lseek(streams[1], 0, SEEK_SET);
        lseek(fileno(files[2]), 0, SEEK_SET);
        exchange->output = read_to_end(streams[1], &exchange->output_size);
        exchange->complaints = read_to_end(fileno(files[2]), NULL);
    }
    for (int i = 0; i < 3; i++) {
        if (files[i])
            fclose(files[i]);
    }
    return ok;
}

void shell_write(FILE *file, const char *option, const char *value)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";

    if (!value)
        return;
    if (option)
        fprintf(file, " %s", option);

    const char *quote = *value && !value[strspn(value, plain)] ? "" : "'";

    fprintf(file, " %s", quote);
    for (; *value; value++) {
        if (*value == '\'')
            fputs("'\\''", file);
        else
            putc(*value, file);
    }
    fputs(quote, file);
}
