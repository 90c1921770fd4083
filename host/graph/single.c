#include "graph/single.h"

#include "base/array.h"
#include "graph/internal.h"

static bool is_eligible(const graph_node *node) {
    const weft_node_type *type = node->type;
    if (node->problem || !type->kernel || type->update || type->draw || (type->flags & WEFT_ANIMATED) ||
        node->public.output_count != 1 || node->public.input_count > SINGLE_MAX_INPUTS)
        return false;
    for (size_t i = 0; i < node->public.input_count; i++) {
        const graph_input *input = &node->inputs[i];
        bool takes_one = input->pin->flags & WEFT_WHOLE ? !input->source
                                                        : input->spread->view.count == pin_width(input->pin);
        if (!takes_one || input->spread == &input->staged || (input->pin->flags & WEFT_LAZY))
            return false;
    }
    return node->outputs->spread.view.count == 1 && node->outputs->spread.view.type == &value_type;
}

void single_bind(graph_node *node) {
    single_unbind(node);
    if (!is_eligible(node))
        return;
    single *bound = &node->graph->singles[node->rank];
    graph_output *output = node->outputs;
    const graph_input *link = arrlenu(output->links) == 1 ? output->links[0] : NULL;
    *bound = (single){
        node->type->kernel,
        {1, bound->inputs, &bound->result, 0, 1, (void *)node->slice_states.view.slices, &node->public},
        (void *)output->spread.view.slices,
        output,
        link && is_strict(link) && link->node->eager ? link->node->turn : 0};
    for (size_t i = 0; i < node->public.input_count; i++) {
        const graph_input *input = &node->inputs[i];
        const weft_spread *view = &input->spread->view;
        bound->inputs[i] = input->pin->flags & WEFT_WHOLE ? view : view->slices;
        if (!input->source && bound->inputs[i] == view->slices && view->type == &value_type &&
            view->count == 1) {
            bound->constants[i] = WEFT_AT(double, *view, 0);
            bound->inputs[i] = &bound->constants[i];
        }
    }
}
