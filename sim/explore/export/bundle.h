/* Files gathered in memory, then written side by side into a folder that may be in use. */
#ifndef EXPORT_BUNDLE_H
#define EXPORT_BUNDLE_H

#include "base/memory.h"
#include "base/process.h"

/* Start from all zeros. A name has no folder. */
struct bundle {
    struct strings names, texts;
};

/* Copies the text. */
void bundle_add(struct bundle *bundle, const char *name, const char *text);

/* Ends the stream, and adds its text. */
void bundle_add_stream(struct bundle *bundle, const char *name, struct text_stream *stream);

/* NULL if the bundle has no such file. */
const char *bundle_text(const struct bundle *bundle, const char *name);

/* Creates the folder if need be, and replaces the bundle last written there. Other files stay. If
 * that would lose a file that the user made or edited, it fails and changes nothing. */
bool bundle_write(const struct bundle *bundle, const char *folder, struct message *error);

void bundle_free(struct bundle *bundle);

#endif
