#include "gfx/shared.h"

#include "base/array.h"
#include "base/object.h"
#include "gfx/internal.h"

#include <pthread.h>

// The loan holds the original, so the lender draws its next picture into another texture.
typedef struct loan {
    gpu_texture texture;
    const weft_texture *original;
    const struct gfx_status *lender;
    GLsync drawn, used; // passed once the lender has drawn it, and once the borrower is done with it
    bool is_borrowed;
} loan;

static loan **returned;
static pthread_mutex_t returned_lock = PTHREAD_MUTEX_INITIALIZER;

static GLsync flushed_fence(void) {
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush(); // or another context could wait for it for ever
    return fence;
}

static void give_back(void *object) {
    loan *ended = object;
    loan *copy = NEW(loan);
    *copy = *ended;
    copy->used = ended->is_borrowed ? flushed_fence() : NULL;
    pthread_mutex_lock(&returned_lock);
    arrput(returned, copy);
    pthread_mutex_unlock(&returned_lock);
}

const weft_texture *texture_lend(const weft_texture *texture, bool mipmaps) {
    gpu_texture *original = (gpu_texture *)texture;
    if (!original)
        return NULL;
    mipmaps &= texture->mipmaps;
    if (mipmaps && original->mipmaps_stale) {
        glGenerateTextureMipmap(original->name);
        original->mipmaps_stale = false;
    }
    loan *made = object_new(sizeof *made, give_back);
    *made = (loan){{*texture, original->name}, object_retain(texture), &gfx, flushed_fence()};
    made->texture.public.mipmaps = mipmaps;
    return &made->texture.public;
}

void texture_borrow(const weft_texture *lent) {
    loan *taken = (loan *)lent;
    if (!taken || taken->is_borrowed)
        return;
    glWaitSync(taken->drawn, 0, GL_TIMEOUT_IGNORED);
    taken->is_borrowed = true;
}

static bool is_over(const loan *loan, bool waits) {
    if (loan->lender != &gfx)
        return false;
    return !loan->used || glClientWaitSync(loan->used, 0, waits ? UINT64_MAX : 0) != GL_TIMEOUT_EXPIRED;
}

void shared_textures_collect(bool all) {
    pthread_mutex_lock(&returned_lock);
    for (size_t i = arrlenu(returned); i-- > 0;) {
        loan *loan = returned[i];
        if (!is_over(loan, all))
            continue;
        glDeleteSync(loan->drawn);
        glDeleteSync(loan->used);
        object_release(loan->original);
        free(loan);
        arrdelswap(returned, i);
    }
    pthread_mutex_unlock(&returned_lock);
}
