/* GHDL's end of the conversation with vhdl.c. It is compiled at run time, as a VPI module.
 *
 * Standard input is a socket. Each request has a character for every bit of every input, and is
 * answered 5 ns later with one for every bit of every output. With no request at all, the module
 * prints "mfmasim-port NAME DIRECTION WIDTH" for each port, in the order of those bits. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <vpi_user.h>

enum { MOST_PORTS = 4096, STEP_FS = 5000000, LOOP_SECONDS = 10, BEAT = 1024 };

static struct {
    vpiHandle handle;
    int is_input, width;
} ports[MOST_PORTS];
static size_t port_count, bits[2], steps;
static char *text;

static void call_back(int reason, PLI_INT32 (*routine)(p_cb_data))
{
    static s_vpi_time delay = {.type = vpiSimTime, .low = STEP_FS};

    vpi_register_cb(&(s_cb_data){.reason = reason, .cb_rtn = routine, .time = &delay});
}

static PLI_INT32 answer(p_cb_data unused);

static int take_request(void)
{
    char *next = text;

    if (recv(0, text, bits[1] + 1, MSG_WAITALL) != (ssize_t)bits[1] + 1) {
        vpi_control(vpiFinish, 0);
        return 0;
    }
    if (steps++ % BEAT == 0) /* a design that loops without end is killed */
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = LOOP_SECONDS}, NULL);
    for (size_t i = 0; i < port_count; i++) {
        if (ports[i].is_input) {
            char *end = next + ports[i].width, kept = *end;

            *end = '\0';
            vpi_put_value(ports[i].handle, &(s_vpi_value){vpiBinStrVal, {next}}, NULL, vpiNoDelay);
            *(next = end) = kept;
        }
    }
    call_back(cbAfterDelay, answer);
    return 1;
}

static PLI_INT32 answer(p_cb_data unused)
{
    char *next = text;

    (void)unused;
    for (size_t i = 0; i < port_count; i++) {
        s_vpi_value value = {.format = vpiBinStrVal};

        if (!ports[i].is_input) {
            vpi_get_value(ports[i].handle, &value);
            next = (char *)memcpy(next, value.value.str, (size_t)ports[i].width) + ports[i].width;
        }
    }
    send(0, text, bits[0] + 1, MSG_NOSIGNAL);
    take_request();
    return 0;
}

static PLI_INT32 begin(p_cb_data unused)
{
    vpiHandle nets = vpi_iterate(vpiNet, vpi_scan(vpi_iterate(vpiModule, NULL)));

    (void)unused;
    for (vpiHandle net; nets && port_count < MOST_PORTS && (net = vpi_scan(nets));) {
        const int direction = vpi_get(vpiDirection, net), width = vpi_get(vpiSize, net);

        if ((direction == vpiInput || direction == vpiOutput) && width > 0) {
            ports[port_count].handle = net;
            ports[port_count].is_input = direction == vpiInput;
            ports[port_count++].width = width;
            bits[direction == vpiInput] += (size_t)width;
        }
    }
    text = calloc(bits[0] + bits[1] + 1, 1);
    if (!text || take_request())
        return 0;
    for (size_t i = 0; i < port_count; i++)
        printf("mfmasim-port %s %c %d\n", vpi_get_str(vpiName, ports[i].handle),
               ports[i].is_input ? 'i' : 'o', ports[i].width);
    return 0;
}

static void start_up(void)
{
    call_back(cbStartOfSimulation, begin);
}

void (*vlog_startup_routines[])(void) = {start_up, NULL};
