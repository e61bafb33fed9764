/* Parts of the program that link a large, optional library, and so are loaded only when used. */
#ifndef BASE_PLUG_IN_H
#define BASE_PLUG_IN_H

#include "tables/message.h"

/* `symbol` of mfmasim-`name`.so, which stays loaded; or NULL, with a message that names `package`.
 */
void *plug_in_symbol(const char *name, const char *symbol, const char *package,
                     struct message *error);

#endif
