// Values that last one frame, and are no edits.
#include "project/project.h"

#include "base/array.h"
#include "base/text.h"

void instance_bang(const instance *instance, size_t input, size_t slice) {
    graph_input *banged = instance_input(instance, input);
    spread values = spread_of(&value_type);
    if (!banged || banged->value.view.type != &value_type || slice >= banged->value.view.count ||
        !spread_assign(&values, banged->value.view))
        return;
    ((double *)values.view.slices)[slice] = 1;
    graph_set(banged, values);
    arrput(instance->project->banged, text_copy(instance->id));
}

void project_end_bangs(project *project) {
    EACH (id, project->banged) {
        instance *banged = shget(project->instances, *id);
        if (banged)
            instance_ask_refill(banged);
        free(*id);
    }
    arrfree(project->banged);
}
