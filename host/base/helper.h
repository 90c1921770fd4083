// Helper programs, for work that may crash, hang or take all memory, such as decoding a stranger's file. A
// helper is started when it is first needed, and then waits for the next request until this program ends. The
// bytes of requests and replies travel through shared memory.
#pragma once

#include <stddef.h>

typedef struct helper_message {
    char *text;
    void *bytes;
    size_t size;
} helper_message;

// ---- In the host -------------------------------------------------------------------------------------------

// The running copies of one program: as many as have been at work at the same time.
typedef struct helper_pool {
    const char *program; // within the installation
    unsigned seconds;    // for one request
    struct helper *idle; // starts as NULL
} helper_pool;

// Waits for the reply, whose text and bytes the caller frees. Gives NULL, or else the cause of the failure, for
// the caller to free. Any thread.
char *helper_request(helper_pool *pool, helper_message request, helper_message *reply);

// ---- In the helper -----------------------------------------------------------------------------------------

// The bytes of the request as a file, for libraries that read nothing else.
#define HELPER_REQUEST_FILE "/proc/self/fd/3"

// On success, gives NULL and sets the reply's text, which helper_serve frees. Otherwise gives the cause.
typedef const char *helper_handler(helper_message request, char **reply_text);
// Handles requests until the host ends. `seconds` is that of the pool.
_Noreturn void helper_serve(helper_handler *handle, size_t memory_limit, unsigned seconds);
// Where the handler is to write the reply's bytes. Once for a request. NULL if there is no room.
void *helper_reply_bytes(size_t size);
