#include "base/guard.h"

#include "base/memory.h"
#include "base/symbol.h"
#include "base/text.h"

#include <execinfo.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_FRAMES = 48, MAX_CLAIMS = 1024, SIGNAL_STACK_SIZE = 1 << 17, STACK_SLACK = 1 << 20 };

typedef struct crash {
    int signal;
    const char *address;
    const char *code; // the innermost place in claimed code, or NULL
} crash;

static const struct {
    int number;
    const char *name;
} signals[] = {
    {SIGSEGV, "SIGSEGV (a bad pointer)"},    {SIGBUS, "SIGBUS (a bad pointer)"},
    {SIGFPE, "SIGFPE (a division by zero)"}, {SIGILL, "SIGILL (a trap or bad code)"},
    {SIGTRAP, "SIGTRAP (a trap)"},           {SIGABRT, "SIGABRT (an abort)"},
};

static struct claim {
    const char *_Atomic start, *_Atomic end;
    void *_Atomic owner;
} claims[MAX_CLAIMS];
static atomic_size_t claim_count;

static struct sigaction previous_actions[COUNT_OF(signals)];
static _Thread_local sigjmp_buf *recovery_point;
static _Thread_local crash last_crash;
static crash unguarded_crash;
static void *_Atomic unguarded_owner;

// A new claim takes a free slot, and ending a claim takes the slot that holds it.
static bool is_slot_for(const struct claim *slot, const void *start, const void *owner) {
    return owner ? !slot->owner : slot->start == start && slot->owner;
}

void guard_claim(const void *start, const void *end, void *owner) {
    size_t slot = 0;
    while (slot < claim_count && !is_slot_for(&claims[slot], start, owner))
        slot++;
    if (slot == MAX_CLAIMS)
        return;
    claims[slot].start = start;
    claims[slot].end = end;
    claims[slot].owner = owner;
    claim_count = MAX(claim_count, slot + 1);
}

void *guard_owner_of(const void *code) {
    for (size_t i = 0; i < claim_count; i++)
        if (claims[i].owner && (const char *)code >= claims[i].start && (const char *)code < claims[i].end)
            return claims[i].owner;
    return NULL;
}

static void restore_handlers(void) {
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i].number, &previous_actions[i], NULL);
}

static void on_signal(int signal, siginfo_t *info, void *context) {
    (void)context;
    void *frames[MAX_FRAMES];
    crash crash = {signal, info->si_addr, NULL};
    for (int i = backtrace(frames, MAX_FRAMES); i-- > 0;)
        if (guard_owner_of(frames[i]))
            crash.code = frames[i];
    // A signal that another process has sent is meant for the whole program, and is not a crash.
    bool is_own = info->si_code > 0 || info->si_pid == getpid();
    if (is_own && recovery_point) {
        last_crash = crash;
        siglongjmp(*recovery_point, 1);
    }
    if (is_own && crash.code && gettid() != getpid()) {
        unguarded_crash = crash;
        unguarded_owner = guard_owner_of(crash.code);
        syscall(SYS_exit, 0);
    }
    restore_handlers();
    if (info->si_code <= 0) // otherwise the instruction runs again, and crashes where a debugger can show it
        raise(signal);
}

static void install_handlers(void) {
    void *frame;
    backtrace(&frame, 1); // its first call loads a library, which a handler must not
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i].number, &action, &previous_actions[i]);
}

// The handler needs a stack of its own, for when the thread's is what has overflowed.
static void prepare_thread(void) {
    static _Thread_local bool is_prepared;
    static _Thread_local void *signal_stack;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (is_prepared)
        return;
    is_prepared = true;
    pthread_once(&once, install_handlers);
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE)) {
        signal_stack = memory_resize(NULL, SIGNAL_STACK_SIZE);
        sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    }
}

bool guard_call(void (*function)(void *argument), void *argument) {
    prepare_thread();
    sigjmp_buf here, *volatile outer = recovery_point;
    // With SA_NODEFER there is no signal mask to save, which would take a system call.
    if (sigsetjmp(here, 0)) {
        recovery_point = outer;
        return false;
    }
    recovery_point = &here;
    function(argument);
    recovery_point = outer;
    return true;
}

static bool is_at_end_of_stack(const char *address) {
    pthread_attr_t attributes;
    void *lowest = NULL;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &lowest, &(size_t){0});
        pthread_attr_destroy(&attributes);
    }
    return lowest && address > (char *)lowest - STACK_SLACK && address < (char *)lowest + STACK_SLACK;
}

char *guard_describe_crash(void) {
    const char *cause = "";
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signals[i].number == last_crash.signal)
            cause = signals[i].name;
    if (last_crash.signal == SIGSEGV && is_at_end_of_stack(last_crash.address))
        cause = "SIGSEGV (a stack overflow)";
    // abort does not return, so the address after the call may be another function's.
    size_t step_back = last_crash.signal == SIGABRT ? 1 : 0;
    char *function = last_crash.code ? symbol_at(last_crash.code - step_back) : NULL;
    char *text = function ? text_format("%s in %s()", cause, function) : text_copy(cause);
    free(function);
    return text;
}

void guard_rethrow(void) {
    if (recovery_point)
        siglongjmp(*recovery_point, 1);
    restore_handlers();
    raise(last_crash.signal);
    _Exit(128 + last_crash.signal);
}

void *guard_take_unguarded_crash(void) {
    void *owner = atomic_load_explicit(&unguarded_owner, memory_order_relaxed)
                      ? atomic_exchange(&unguarded_owner, NULL)
                      : NULL;
    if (owner)
        last_crash = unguarded_crash;
    return owner;
}
