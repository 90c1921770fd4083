// Surviving a crash in a plugin's code: a bad pointer, a division by zero, a stack overflow or an abort.
#pragma once

#include <stdbool.h>

// Calls a function, on any thread. If that crashes, gives false, and guard_describe_crash tells how.
bool guard_call(void (*function)(void *argument), void *argument);
// Describes this thread's last crash, for the caller to free: "SIGSEGV (a bad pointer) in wave()".
char *guard_describe_crash(void);
// Passes that crash on to the enclosing guard_call. If there is none, ends the program with the crash's signal.
_Noreturn void guard_rethrow(void);

// Registers `owner` as the owner of the code between two addresses; NULL unregisters it. For the engine's
// thread.
void guard_claim(const void *start, const void *end, void *owner);
// NULL if nobody has claimed it. Any thread.
void *guard_owner_of(const void *code);
// If a thread crashes in claimed code outside any guard_call, as a plugin's own thread may, only that thread
// ends. This then returns the owner of that code, once, and guard_describe_crash describes the crash. Otherwise
// NULL.
void *guard_take_unguarded_crash(void);
