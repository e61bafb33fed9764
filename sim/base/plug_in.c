#include "base/plug_in.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

/* A plug-in is beside the program in a build tree, and at PLUG_IN_FOLDER from it once installed. */
void *plug_in_symbol(const char *name, const char *symbol, const char *package,
                     struct message *error)
{
    char *folder = realpath("/proc/self/exe", NULL);

    if (!folder) {
        fail(error, "cannot find the program's folder: %s", strerror(errno));
        return NULL;
    }
    *strrchr(folder, '/') = '\0';

    char *beside = text_of("%s/mfmasim-%s.so", folder, name);
    char *installed = text_of("%s/" PLUG_IN_FOLDER "/mfmasim-%s.so", folder, name);

    void *plug_in = dlopen(access(beside, F_OK) == 0 ? beside : installed, RTLD_NOW | RTLD_LOCAL);
    void *found = plug_in ? dlsym(plug_in, symbol) : NULL;

    if (!found)
        fail(error, "cannot load the %s plug-in; install %s and build mfmasim again (%s)", name,
             package, dlerror());
    free(folder);
    free(beside);
    free(installed);
    return found;
}
