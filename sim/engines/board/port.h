/* A serial port: raw, 8N1, with no flow control. It uses termios, as libserialport cannot open the
 * pseudo-terminal of a simulated board. */
#ifndef BOARD_PORT_H
#define BOARD_PORT_H

#include <stdint.h>

#include "tables/message.h"

/* Bytes that have yet to be sent, or room for those received. */
struct port_bytes {
    uint8_t *data;
    size_t size;
};

/* A descriptor for the caller to close, or -1. */
int port_open(const char *device, int baud, struct message *error);

/* Waits at most `milliseconds` until bytes can move either way. What it sends leaves the front of
 * `out`, and in->size becomes the number received. False if the port has gone. */
bool port_transfer(int port, struct port_bytes *out, struct port_bytes *in, int milliseconds,
                   struct message *error);

#endif
