// In each frame of a race, the rival draws another eighth of the quads and the leader the rest. So nothing is
// drawn twice, a slow rival costs little, and in the end both have been timed on the same quads.
#include "gfx/race.h"

#include "base/array.h"
#include "base/text.h"
#include "gfx/internal.h"

#include <math.h>

enum { LAPS = 8, FRAMES_BETWEEN_RACES = 120 };
// The stretches of a lap. Tiles take a while to start, however few the quads, which a race would count many
// times over; so they first draw just one, to measure that.
enum { ONE_QUAD, BEFORE, RIVAL, AFTER, STRETCHES, STAMPS_IN_LAP };
// Fewer take the rasteriser no longer than it takes to start a compute shader.
enum { FEWEST_QUADS = 8192 };
// The rival has to be this much faster, so that a tie does not swap the two for ever.
#define WINNING_SHARE 0.9

typedef struct race {
    const void *owner;
    uint64_t drawn_frame, next_race;
    size_t count; // of quads when the last race began
    bool tiles_lead;
    size_t laps; // that have been run; 0 between races
    GLuint stamps[LAPS][STAMPS_IN_LAP];
} race;

static _Thread_local race *races;

typedef enum choice { UNREAD, AUTOMATIC, ALWAYS_RACE, ALWAYS_RASTER, ALWAYS_TILES } choice;

static choice users_choice(void) {
    static choice chosen;
    if (chosen == UNREAD) {
        const char *word = getenv("WEFT_SPRITES");
        chosen = text_equal(word, "raster")  ? ALWAYS_RASTER
                 : text_equal(word, "tiles") ? ALWAYS_TILES
                 : text_equal(word, "race")  ? ALWAYS_RACE
                                             : AUTOMATIC;
    }
    return chosen;
}

bool race_is_wanted(const draw_call *call, bool may_time) {
    if (users_choice() == ALWAYS_RASTER || users_choice() == ALWAYS_TILES)
        return users_choice() == ALWAYS_TILES;
    // A software driver's compute shaders are so slow that even an eighth would show.
    return call->count >= FEWEST_QUADS && (users_choice() == ALWAYS_RACE || (may_time && !gfx.is_software));
}

static race *race_of(const void *owner) {
    EACH (known, races)
        if (known->owner == owner && known->drawn_frame != gfx.frame)
            return known;
    // The first frames pay for the driver's setting up.
    arrput(races, ((race){.owner = owner, .next_race = gfx.frame + 2}));
    glCreateQueries(GL_TIMESTAMP, LAPS * STAMPS_IN_LAP, arrlast(races).stamps[0]);
    return &arrlast(races);
}

// Never waits for the GPU.
static void judge(race *race) {
    GLint is_over = false;
    glGetQueryObjectiv(race->stamps[LAPS - 1][STAMPS_IN_LAP - 1], GL_QUERY_RESULT_AVAILABLE, &is_over);
    if (!is_over)
        return;
    double times[STRETCHES] = {0}, start_up = INFINITY;
    for (size_t lap = 0; lap < LAPS; lap++) {
        GLint64 at[STAMPS_IN_LAP];
        for (size_t i = 0; i < STAMPS_IN_LAP; i++)
            glGetQueryObjecti64v(race->stamps[lap][i], GL_QUERY_RESULT, &at[i]);
        for (size_t i = 0; i < STRETCHES; i++)
            times[i] += (double)(at[i + 1] - at[i]);
        start_up = fmin(start_up, (double)(at[ONE_QUAD + 1] - at[ONE_QUAD]));
    }
    // What each would take for all the quads at once. The leader has had two starts for each time through.
    double leader = (times[BEFORE] + times[AFTER]) / (LAPS - 1) - (race->tiles_lead ? start_up : 0);
    double rival = times[RIVAL] - (race->tiles_lead ? 0 : (LAPS - 1) * start_up);
    race->tiles_lead ^= rival < WINNING_SHARE * leader;
    race->laps = 0;
    race->next_race = gfx.frame + FRAMES_BETWEEN_RACES;
}

static bool draw_by(bool tiles, const draw_call *call, const tile_program *program) {
    return call->count == 0 || (tiles ? tiles_draw(call, program) : draw(call));
}

static bool run_lap(race *race, const draw_call *call, const tile_program *program) {
    size_t lap = race->laps++, count = call->count;
    size_t marks[STAMPS_IN_LAP] = {0, 1, MAX(count * lap / LAPS, 1), count * (lap + 1) / LAPS, count};
    // Sends the records to the GPU, which is the work of neither.
    bool drawn = draw_bind(call, 1, 4);
    glQueryCounter(race->stamps[lap][0], GL_TIMESTAMP);
    for (size_t i = 0; i < STRETCHES; i++) {
        draw_call stretch = draw_share(call, marks[i], marks[i + 1], count);
        drawn = drawn && draw_by(i == ONE_QUAD || race->tiles_lead != (i == RIVAL), &stretch, program);
        glQueryCounter(race->stamps[lap][i + 1], GL_TIMESTAMP);
    }
    return drawn;
}

bool race_draw(const void *owner, const draw_call *call, const tile_program *program) {
    deferred_flush(); // only the rasteriser's draw calls can be recorded
    if (users_choice() == ALWAYS_TILES)
        return tiles_draw(call, program);
    race *race = race_of(owner);
    race->drawn_frame = gfx.frame;
    if (race->laps == LAPS)
        judge(race);
    bool is_outdated = race->count && (call->count > 2 * race->count || race->count > 2 * call->count);
    bool starts = race->laps == 0 && (is_outdated || gfx.frame >= race->next_race);
    if (starts)
        race->count = call->count;
    if (starts || (race->laps > 0 && race->laps < LAPS))
        return run_lap(race, call, program);
    return draw_by(race->tiles_lead, call, program);
}

void races_trim(bool all) {
    for (size_t i = arrlenu(races); i-- > 0;) {
        if (all || gfx.frame - races[i].drawn_frame > (uint64_t)LAPS * FRAMES_BETWEEN_RACES) {
            glDeleteQueries(LAPS * STAMPS_IN_LAP, races[i].stamps[0]);
            arrdel(races, i); // the others keep their turns
        }
    }
    if (all)
        arrfree(races);
}
