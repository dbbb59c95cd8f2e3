#include "debug/inlet.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool age_inlet_receive(AgeInlet *inlet, int timeout_ms)
{
    if (inlet->has_ended || poll(&(struct pollfd){inlet->descriptor, POLLIN}, 1, timeout_ms) <= 0)
        return false;
    uint8_t chunk[1 << 12];
    ssize_t size = read(inlet->descriptor, chunk, sizeof chunk);
    if (size > 0)
        age_buffer_put(&inlet->pending, chunk, (size_t)size);
    else
        inlet->has_ended = size == 0 || (errno != EINTR && errno != EAGAIN);
    return size > 0;
}

void age_inlet_consume(AgeInlet *inlet, size_t size)
{
    inlet->pending.size -= size;
    if (inlet->pending.size > 0)
        memmove(inlet->pending.data, inlet->pending.data + size, inlet->pending.size);
}
