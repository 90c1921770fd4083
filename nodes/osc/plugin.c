#include "osc/osc.h"

#include <errno.h>
#include <unistd.h>

uint16_t port_number(weft_node *node, size_t pin) {
    int64_t number = to_integer(first_value(node, pin));
    if (number >= 0 && number <= UINT16_MAX)
        return (uint16_t)number;
    weft->fail(node, WEFT_BAD_VALUE, "Port: it must lie between 1 and %d", UINT16_MAX);
    return 0;
}

int open_socket(uint16_t port, bool on_all_interfaces) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(port),
                                  .sin_addr = {htonl(on_all_interfaces ? INADDR_ANY : INADDR_LOOPBACK)}};
    int opened = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0 || bind(opened, (struct sockaddr *)&address, sizeof address) == 0)
        return opened;
    int error = errno;
    close(opened);
    errno = error;
    return -1;
}

WEFT_PLUGIN(&receive_type, &send_type);
