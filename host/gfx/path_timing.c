// A timing lasts eight frames. In each, the path that is not in use draws a different eighth of the quads, and
// the current path draws the rest. So nothing is drawn twice, trying a slow path costs little, and in the end
// both have been timed on the same quads.
#include "gfx/path_timing.h"

#include "base/array.h"
#include "base/text.h"
#include "gfx/internal.h"

#include <math.h>

enum { STEPS = 8, FRAMES_BETWEEN_TIMINGS = 120 };
// The ranges of quads that one step draws and times. Tiles have a fixed cost to start, which a timing would
// count many times over; so they first draw a single quad, to measure that cost.
enum { ONE_QUAD, BEFORE, OTHER_PATH, AFTER, RANGES, QUERIES_IN_STEP };
// With fewer quads, the rasteriser is done in the time that it takes to start a compute shader.
enum { MIN_QUADS = 8192 };
// The other path has to be this much faster, so that a tie does not switch back and forth.
#define SWITCH_RATIO 0.9

typedef struct path_timing {
    const void *owner;
    uint64_t drawn_frame, next_start;
    size_t count; // of quads when the last timing began
    bool uses_tiles;
    size_t steps_done; // 0 between timings
    GLuint queries[STEPS][QUERIES_IN_STEP];
} path_timing;

static _Thread_local path_timing *timings;

typedef enum choice { UNREAD, AUTOMATIC, ALWAYS_TIME, ALWAYS_RASTER, ALWAYS_TILES } choice;

static choice users_choice(void) {
    static choice chosen;
    if (chosen == UNREAD) {
        const char *word = getenv("WEFT_SPRITES");
        chosen = text_equal(word, "raster")  ? ALWAYS_RASTER
                 : text_equal(word, "tiles") ? ALWAYS_TILES
                 : text_equal(word, "race")  ? ALWAYS_TIME
                                             : AUTOMATIC;
    }
    return chosen;
}

bool path_timing_applies(const draw_call *call, bool may_time) {
    if (users_choice() == ALWAYS_RASTER || users_choice() == ALWAYS_TILES)
        return users_choice() == ALWAYS_TILES;
    // A software driver's compute shaders are so slow that even an eighth would show.
    return call->count >= MIN_QUADS && (users_choice() == ALWAYS_TIME || (may_time && !gfx.is_software));
}

static path_timing *timing_of(const void *owner) {
    EACH (known, timings)
        if (known->owner == owner && known->drawn_frame != gfx.frame)
            return known;
    // The first frames pay for the driver's setting up.
    arrput(timings, ((path_timing){.owner = owner, .next_start = gfx.frame + 2}));
    glCreateQueries(GL_TIMESTAMP, STEPS * QUERIES_IN_STEP, arrlast(timings).queries[0]);
    return &arrlast(timings);
}

// Never waits for the GPU.
static void choose_path(path_timing *timing) {
    GLint is_available = false;
    glGetQueryObjectiv(timing->queries[STEPS - 1][QUERIES_IN_STEP - 1], GL_QUERY_RESULT_AVAILABLE,
                       &is_available);
    if (!is_available)
        return;
    double times[RANGES] = {0}, start_up = INFINITY;
    for (size_t step = 0; step < STEPS; step++) {
        GLint64 at[QUERIES_IN_STEP];
        for (size_t i = 0; i < QUERIES_IN_STEP; i++)
            glGetQueryObjecti64v(timing->queries[step][i], GL_QUERY_RESULT, &at[i]);
        for (size_t i = 0; i < RANGES; i++)
            times[i] += (double)(at[i + 1] - at[i]);
        start_up = fmin(start_up, (double)(at[ONE_QUAD + 1] - at[ONE_QUAD]));
    }
    // What each would take for all the quads at once. The current path has drawn all of them seven times, and
    // started twice in each step.
    double current = (times[BEFORE] + times[AFTER]) / (STEPS - 1) - (timing->uses_tiles ? start_up : 0);
    double other = times[OTHER_PATH] - (timing->uses_tiles ? 0 : (STEPS - 1) * start_up);
    timing->uses_tiles ^= other < SWITCH_RATIO * current;
    timing->steps_done = 0;
    timing->next_start = gfx.frame + FRAMES_BETWEEN_TIMINGS;
}

static bool draw_by(bool tiles, const draw_call *call, const tile_program *program) {
    return call->count == 0 || (tiles ? tiles_draw(call, program) : draw(call));
}

static bool run_step(path_timing *timing, const draw_call *call, const tile_program *program) {
    size_t step = timing->steps_done++, count = call->count;
    size_t bounds[QUERIES_IN_STEP] = {0, 1, MAX(count * step / STEPS, 1), count * (step + 1) / STEPS, count};
    // Sends the records to the GPU first, so that neither path is charged for that.
    bool drawn = draw_bind(call, 1, 4);
    glQueryCounter(timing->queries[step][0], GL_TIMESTAMP);
    for (size_t i = 0; i < RANGES; i++) {
        draw_call range = draw_range(call, bounds[i], bounds[i + 1], count);
        drawn = drawn && draw_by(i == ONE_QUAD || timing->uses_tiles != (i == OTHER_PATH), &range, program);
        glQueryCounter(timing->queries[step][i + 1], GL_TIMESTAMP);
    }
    return drawn;
}

bool path_timing_draw(const void *owner, const draw_call *call, const tile_program *program) {
    deferred_flush(); // only the rasteriser's draw calls can be recorded
    if (users_choice() == ALWAYS_TILES)
        return tiles_draw(call, program);
    path_timing *timing = timing_of(owner);
    timing->drawn_frame = gfx.frame;
    if (timing->steps_done == STEPS)
        choose_path(timing);
    bool is_outdated = timing->count && (call->count > 2 * timing->count || timing->count > 2 * call->count);
    bool starts = timing->steps_done == 0 && (is_outdated || gfx.frame >= timing->next_start);
    if (starts)
        timing->count = call->count;
    if (starts || (timing->steps_done > 0 && timing->steps_done < STEPS))
        return run_step(timing, call, program);
    return draw_by(timing->uses_tiles, call, program);
}

void path_timings_trim(bool all) {
    for (size_t i = arrlenu(timings); i-- > 0;) {
        if (all || gfx.frame - timings[i].drawn_frame > (uint64_t)STEPS * FRAMES_BETWEEN_TIMINGS) {
            glDeleteQueries(STEPS * QUERIES_IN_STEP, timings[i].queries[0]);
            arrdel(timings, i); // keeps the order, which tells one owner's calls apart
        }
    }
    if (all)
        arrfree(timings);
}
