#include "base/workers.h"

#include "base/memory.h"
#include "base/number.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <uv.h>

enum { MAX_WORKERS = 16 };
// How long a thread spins before it sleeps. Waking it takes about as long, and a frame's jobs tend to follow
// each other more closely than that.
enum { SPIN_NANOSECONDS = 50000 };

// `gate` packs three things into one atomic. The bits in INSIDE count the workers in the current job, OPEN says
// whether more may join, and the bits from NEXT_JOB up are the job's serial number.
enum { OPEN = 1 << 8, INSIDE = OPEN - 1, NEXT_JOB = OPEN << 1 };

static struct {
    size_t count;
    uv_mutex_t mutex;
    uv_cond_t wake;
    atomic_uint gate;
    void (*task)(void *context, size_t worker);
    void *context;
} pool;

static unsigned wait_for_job(unsigned last_job) {
    unsigned gate;
    for (uint64_t start = uv_hrtime(); uv_hrtime() - start < SPIN_NANOSECONDS;)
        if ((gate = atomic_load(&pool.gate)) / NEXT_JOB != last_job)
            return gate;
    uv_mutex_lock(&pool.mutex);
    while ((gate = atomic_load(&pool.gate)) / NEXT_JOB == last_job)
        uv_cond_wait(&pool.wake, &pool.mutex);
    uv_mutex_unlock(&pool.mutex);
    return gate;
}

static void work(void *index) {
    number_use_c_locale();
    for (unsigned gate = 0;;) {
        gate = wait_for_job(gate / NEXT_JOB);
        while ((gate & OPEN) && !atomic_compare_exchange_weak(&pool.gate, &gate, gate + 1))
            continue;
        if (gate & OPEN) {
            pool.task(pool.context, *(size_t *)index);
            atomic_fetch_sub(&pool.gate, 1);
        }
    }
}

size_t workers_count(void) {
    if (pool.count)
        return pool.count;
    uv_mutex_init(&pool.mutex);
    uv_cond_init(&pool.wake);
    static size_t indices[MAX_WORKERS];
    size_t wanted = MIN(uv_available_parallelism(), MAX_WORKERS);
    for (pool.count = 1; pool.count < wanted; pool.count++) {
        uv_thread_t thread;
        indices[pool.count] = pool.count;
        if (uv_thread_create(&thread, work, &indices[pool.count]) != 0)
            break;
    }
    return pool.count;
}

void workers_run(void (*task)(void *context, size_t worker), void *context) {
    workers_count();
    pool.task = task;
    pool.context = context;
    uv_mutex_lock(&pool.mutex);
    atomic_fetch_add(&pool.gate, NEXT_JOB | OPEN);
    uv_mutex_unlock(&pool.mutex);
    uv_cond_broadcast(&pool.wake);

    task(context, 0);

    atomic_fetch_and(&pool.gate, ~(unsigned)OPEN);
    // Spins before it yields, because on a busy machine a thread that yields may not run again for
    // milliseconds.
    for (uint64_t start = uv_hrtime(); atomic_load(&pool.gate) & INSIDE;)
        if (uv_hrtime() - start > SPIN_NANOSECONDS)
            sched_yield();
}

typedef struct indexed_job {
    void (*task)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} indexed_job;

static void run_indices(void *context, size_t worker) {
    (void)worker;
    indexed_job *indexed_job = context;
    for (size_t index; (index = atomic_fetch_add(&indexed_job->next, 1)) < indexed_job->count;)
        indexed_job->task(indexed_job->context, index);
}

void workers_for_each(size_t count, void (*task)(void *context, size_t index), void *context) {
    indexed_job indexed_job = {task, context, count, 0};
    if (count > 1)
        workers_run(run_indices, &indexed_job);
    else
        run_indices(&indexed_job, 0);
}
