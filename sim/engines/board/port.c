#include "engines/board/port.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/file.h>
#include <termios.h>
#include <unistd.h>

static const struct {
    int baud;
    speed_t speed;
} rates[] = {
    {9600, B9600},       {19200, B19200},     {38400, B38400},     {57600, B57600},
    {115200, B115200},   {230400, B230400},   {460800, B460800},   {500000, B500000},
    {921600, B921600},   {1000000, B1000000}, {1500000, B1500000}, {2000000, B2000000},
    {3000000, B3000000},
};

static bool speed_of(int baud, speed_t *speed, struct message *error)
{
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        *speed = rates[i].speed;
        if (rates[i].baud == baud)
            return true;
    }
    return fail(error, "%d baud is not a standard rate from 9600 to 3000000, such as 115200", baud);
}

static bool configure(int port, speed_t speed, struct message *error)
{
    struct termios settings;

    if (tcgetattr(port, &settings) != 0)
        return fail(error, "not a serial port; a USB adapter's is like /dev/ttyUSB1");
    if (flock(port, LOCK_EX | LOCK_NB) != 0)
        return fail(error, "another program is using the port");
    cfmakeraw(&settings);
    settings.c_iflag &= ~(tcflag_t)(IXOFF | IXANY);
    settings.c_cflag &= ~(tcflag_t)(CSTOPB | CRTSCTS);
    settings.c_cflag |= CLOCAL | CREAD;
    if (cfsetspeed(&settings, speed) != 0 || tcsetattr(port, TCSANOW, &settings) != 0 ||
        tcflush(port, TCIOFLUSH) != 0)
        return fail(error, "cannot set up the port: %s", strerror(errno));
    return true;
}

int port_open(const char *device, int baud, struct message *error)
{
    speed_t speed;

    if (!speed_of(baud, &speed, error))
        return -1;

    const int port = open(device, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);

    if (port < 0) {
        fail(error, "cannot open the port: %s; %s", strerror(errno),
             errno == EACCES ? "join the group that owns it, usually dialout"
                             : "check its name, and that the board is plugged in");
    } else if (!configure(port, speed, error)) {
        close(port);
        return -1;
    }
    return port;
}

/* What a read or a write moved; it was not the port's end if it only had to wait. */
static bool moved(ssize_t result, size_t *count)
{
    *count = result > 0 ? (size_t)result : 0;
    return result > 0 || (result < 0 && (errno == EAGAIN || errno == EINTR));
}

bool port_transfer(int port, struct port_bytes *out, struct port_bytes *in, int milliseconds,
                   struct message *error)
{
    struct pollfd wait = {.fd = port, .events = out->size ? POLLIN | POLLOUT : POLLIN};
    size_t sent = 0;

    if (poll(&wait, 1, milliseconds) < 0 && errno != EINTR)
        return fail(error, "cannot wait for the port: %s", strerror(errno));
    if (wait.revents & (POLLHUP | POLLERR) || !moved(read(port, in->data, in->size), &in->size) ||
        (out->size && !moved(write(port, out->data, out->size), &sent)))
        return fail(error, "the port has gone; was the board unplugged?");
    out->size -= sent;
    memmove(out->data, out->data + sent, out->size);
    return true;
}
