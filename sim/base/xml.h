/* Text inside XML, SVG and HTML. */
#ifndef BASE_XML_H
#define BASE_XML_H

#include <stdio.h>

/* Fit for an element or a quoted attribute. XML takes neither control characters nor broken UTF-8,
 * which a file's name may hold, so those become '?'. */
void xml_write_text(FILE *file, const char *text);

#endif
