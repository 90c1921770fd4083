#include "editor/readings.h"

#include "base/array.h"
#include "base/object.h"
#include "base/text.h"
#include "gfx/shared.h"

typedef struct output_reading {
    sample sample; // all zeros until one has come
    excerpt wanted;
    uint64_t peeked_in; // a count of paintings
} output_reading;

// An instance's `owner`, once anything is known or asked of it.
typedef struct reading {
    node_status status;
    bool is_leaving_fullscreen; // the engine is yet to confirm it
    struct {
        size_t key;
        output_reading value;
    } * outputs;
} reading;

static reading *reading_of(instance *instance) {
    if (!instance->owner)
        instance->owner = NEW(reading);
    return instance->owner;
}

static output_reading *output_reading_of(instance *instance, size_t output) {
    reading *reading = reading_of(instance);
    if (hmgeti(reading->outputs, output) < 0)
        hmput(reading->outputs, output, (output_reading){0});
    return &hmgetp(reading->outputs, output)->value;
}

node_status *status_of(const instance *instance) {
    static node_status plain;
    return instance->owner ? &((reading *)instance->owner)->status : &plain;
}

void readings_leave_fullscreen(instance *instance) {
    reading_of(instance)->status.wants_fullscreen = false;
    reading_of(instance)->is_leaving_fullscreen = true;
}

static bool excerpts_equal(excerpt a, excerpt b) {
    return a.head == b.head && a.page_first == b.page_first && a.page_count == b.page_count &&
           a.has_plot == b.has_plot && a.has_picture == b.has_picture;
}

void readings_take(readings *readings, project *project, snapshot *snapshot) {
    EACH (status, snapshot->statuses) {
        instance *instance = project_find(project, status->id);
        if (!instance)
            continue;
        reading *reading = reading_of(instance);
        node_status_free(&reading->status);
        reading->status = *status;
        if (!status->wants_fullscreen)
            reading->is_leaving_fullscreen = false;
        if (reading->is_leaving_fullscreen)
            reading->status.wants_fullscreen = false;
        set_keep(&readings->failing, instance, status->failure);
        *status = (node_status){0};
    }
    EACH (sample, snapshot->samples) {
        instance *instance = project_find(project, sample->subscription.id);
        if (!instance)
            continue;
        output_reading *output = output_reading_of(instance, sample->subscription.output);
        // It answers an earlier subscription, and the engine may think that the editor has what it wants now.
        if (!excerpts_equal(sample->subscription.excerpt, output->wanted))
            readings->subscriptions_hash = UINT64_MAX;
        sample_free(&output->sample);
        output->sample = *sample;
        if (sample->picture)
            set_keep(&readings->pictured, instance, true);
        *sample = (struct sample){0};
    }
}

void readings_forget(readings *readings, instance *instance) {
    reading *reading = instance->owner;
    if (!reading)
        return;
    set_keep(&readings->failing, instance, false);
    set_keep(&readings->pictured, instance, false);
    node_status_free(&reading->status);
    for (size_t i = 0; i < hmlenu(reading->outputs); i++)
        sample_free(&reading->outputs[i].value.sample);
    hmfree(reading->outputs);
    free(reading);
}

void readings_free(readings *readings) {
    set_free(&readings->failing);
    set_free(&readings->pictured);
    arrfree(readings->peeked);
    *readings = (struct readings){0};
}

// ---- Peeking -----------------------------------------------------------------------------------------------

void peeking_begin(readings *readings) {
    readings->is_peeking = true;
    readings->painting++;
    ARRAY_CLEAR(readings->peeked);
}

static output_reading *reading_for(const graph_output *output) {
    return output_reading_of(output->node->owner, output - output->node->outputs);
}

static uint64_t hash_subscriptions(const readings *readings) {
    uint64_t hash = 0;
    EACH (output, readings->peeked) {
        excerpt wanted = reading_for(*output)->wanted;
        const uint64_t parts[] = {((instance *)(*output)->node->owner)->serial + 1,
                                  *output - (*output)->node->outputs,
                                  wanted.head,
                                  wanted.page_first,
                                  wanted.page_count,
                                  wanted.has_plot,
                                  wanted.has_picture};
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            hash = (hash ^ parts[i]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

// A lent texture keeps the engine from using its memory again.
static void return_unseen_pictures(readings *readings) {
    for (size_t i = set_count(&readings->pictured); i-- > 0;) {
        instance *instance = set_at(&readings->pictured, i);
        reading *reading = instance->owner;
        bool holds_one = false;
        for (size_t k = 0; k < hmlenu(reading->outputs); k++) {
            output_reading *output = &reading->outputs[k].value;
            if (output->peeked_in != readings->painting || !output->wanted.has_picture) {
                object_release(output->sample.picture);
                output->sample.picture = NULL;
                output->sample.subscription.excerpt.has_picture = false;
            }
            holds_one |= output->sample.picture != NULL;
        }
        set_keep(&readings->pictured, instance, holds_one);
    }
}

void peeking_end(readings *readings, engine *engine) {
    readings->is_peeking = false;
    return_unseen_pictures(readings);
    uint64_t hash = hash_subscriptions(readings);
    if (hash == readings->subscriptions_hash)
        return;
    readings->subscriptions_hash = hash;
    subscription *subscriptions = NULL;
    EACH (output, readings->peeked) {
        const output_reading *known = reading_for(*output);
        bool is_answered =
            known->sample.subscription.id && excerpts_equal(known->sample.subscription.excerpt, known->wanted);
        arrput(subscriptions, ((subscription){text_copy(instance_of(&(*output)->node->public)->id),
                                              *output - (*output)->node->outputs, known->wanted,
                                              is_answered ? known->sample.subscription.version : NO_VERSION}));
    }
    engine_subscribe(engine, subscriptions);
}

static void ask_for(graph_output *output, excerpt more) {
    readings *readings = instance_of(&output->node->public)->project->hooks.owner;
    if (!readings->is_peeking)
        return;
    output_reading *known = reading_for(output);
    if (known->peeked_in != readings->painting) {
        known->peeked_in = readings->painting;
        known->wanted = (excerpt){0};
        arrput(readings->peeked, output);
    }
    excerpt *wanted = &known->wanted;
    wanted->head = MAX(wanted->head, more.head);
    wanted->has_plot |= more.has_plot;
    wanted->has_picture |= more.has_picture;
    if (more.page_count) {
        wanted->page_first = more.page_first;
        wanted->page_count = more.page_count;
    }
}

// NULL if there is none, or it is from before an edit changed the pin's type.
static const sample *sample_of(graph_output *output, excerpt wanted) {
    if (!output)
        return NULL;
    ask_for(output, wanted);
    const sample *sample = instance_of(&output->node->public)->owner ? &reading_for(output)->sample : NULL;
    return sample && sample->head.view.type == output->spread.view.type ? sample : NULL;
}

pin_values peek(graph_output *output, excerpt wanted) {
    wanted.head = MAX(wanted.head, 1);
    const sample *sample = sample_of(output, wanted);
    if (sample)
        return (pin_values){sample->count, sample->head.view, sample->page.view,
                            sample->subscription.excerpt.page_first, sample->plot};
    weft_spread nil = spread_of(output ? output->spread.view.type : &value_type).view;
    return (pin_values){0, nil, nil};
}

pin_values peek_input(graph_input *input, excerpt wanted) {
    if (!input || input->source)
        return peek(input ? input->source : NULL, wanted);
    return (pin_values){input->value.view.count, input->value.view, input->value.view};
}

const weft_texture *peek_description(graph_output *output) {
    weft_spread textures = peek(output, (excerpt){0}).head;
    return textures.count ? WEFT_AT(weft_texture *, textures, 0) : NULL;
}

const weft_texture *peek_picture(graph_output *output) {
    const sample *sample = sample_of(output, (excerpt){.head = 1, .has_picture = true});
    if (!sample)
        return NULL;
    texture_borrow(sample->picture);
    return sample->picture;
}
