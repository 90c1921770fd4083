#include "patch/schema.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// How deeply each part of a patch is nested in the file's JSON.
enum { DOCUMENT_KEY_DEPTH = 1, NODE_DEPTH, NODE_KEY_DEPTH, PIN_DEPTH };

const char *schema_section(patch_part part) {
    switch (part) {
    case PATCH_PIN: return "pins";
    case PATCH_LINK: return "links";
    default: return NULL;
    }
}

bool schema_reserves(patch_place place) {
    if (place.part != PATCH_KEY)
        return false;
    if (place.id)
        return text_equal(place.key, "pins") || text_equal(place.key, "links");
    return text_equal(place.key, "weft") || text_equal(place.key, "nodes");
}

static bool check_node(const char *id, const cJSON *node, json_error *error) {
    if (!id[0])
        return json_fail(error, node, "a node's id cannot be empty");
    if (strchr(id, '.'))
        return json_fail(error, node, "the id \"%s\" has a dot, which no id may have", id);
    if (!cJSON_IsObject(node))
        return json_fail(error, node, "the node \"%s\" must be an object with a \"type\"", id);
    const cJSON *type = patch_member(node, "type"), *pins = patch_member(node, "pins"),
                *links = patch_member(node, "links"), *link;
    if (!type)
        return json_fail(error, node, "the node \"%s\" has no \"type\"", id);
    if (!cJSON_IsString(type))
        return json_fail(error, type, "the \"type\" of \"%s\" must be a string", id);
    if (pins && !cJSON_IsObject(pins))
        return json_fail(error, pins, "the \"pins\" of \"%s\" must be an object, like { \"Input\": 1 }", id);
    if (links && !cJSON_IsObject(links))
        return json_fail(error, links,
                         "the \"links\" of \"%s\" must be an object, like { \"Input\": \"id.Output\" }", id);
    cJSON_ArrayForEach (link, links)
        if (!cJSON_IsString(link))
            return json_fail(error, link, "the link to \"%s.%s\" must be one string, like \"id.Output\"", id,
                             link->string);
    return json_check(node, NODE_DEPTH, error);
}

static bool check_version(const cJSON *root, json_error *error) {
    const cJSON *version = patch_member(root, "weft");
    if (!version)
        return json_fail(error, root, "this is no patch: it lacks the format version, \"weft\": %d",
                         PATCH_FORMAT);
    double number = cJSON_GetNumberValue(version); // NaN for all else
    if (!(number >= 1 && isfinite(number) && number == floor(number)))
        return json_fail(error, version, "\"weft\" is the format version, a whole number such as %d",
                         PATCH_FORMAT);
    return number <= PATCH_FORMAT ||
           json_fail(error, version,
                     "this patch has the newer format version %g; this weft reads up to version %d", number,
                     PATCH_FORMAT);
}

static bool check_nodes(const cJSON *nodes, json_error *error) {
    if (!cJSON_IsObject(nodes))
        return json_fail(error, nodes, "\"nodes\" must be an object that maps ids to nodes");
    size_t count = 0;
    const cJSON *node;
    cJSON_ArrayForEach (node, nodes) {
        if (++count > PATCH_MAX_NODES) // the syntax pass misses a "nodes" that is spelt with escapes
            return json_fail(error, node, "too many nodes: the limit is %d", PATCH_MAX_NODES);
        if (!check_node(node->string, node, error))
            return false;
    }
    return json_check_keys(nodes, "id", error);
}

bool schema_check_document(const cJSON *root, json_error *error) {
    if (!cJSON_IsObject(root))
        return json_fail(error, root, "this is no patch: expected an object with \"weft\" and \"nodes\"");
    // The version comes first, since a newer format may have other rules.
    if (!check_version(root, error) || !json_check_keys(root, "key", error))
        return false;
    const cJSON *member;
    cJSON_ArrayForEach (member, root) {
        bool nodes = text_equal(member->string, "nodes");
        if (!(nodes ? check_nodes(member, error) : json_check(member, DOCUMENT_KEY_DEPTH, error)))
            return false;
    }
    return true;
}

static bool check_value(patch_place place, const cJSON *value, json_error *error) {
    switch (place.part) {
    case PATCH_NODE: return !value || check_node(place.id, value, error);
    case PATCH_KEY:
        if (place.id && text_equal(place.key, "type") && !cJSON_IsString(value))
            return false;
        return !value || json_check(value, place.id ? NODE_KEY_DEPTH : DOCUMENT_KEY_DEPTH, error);
    case PATCH_PIN: return !value || json_check(value, PIN_DEPTH, error);
    case PATCH_LINK: return !value || (cJSON_IsString(value) && json_check(value, PIN_DEPTH, error));
    }
    return false;
}

bool schema_allows(patch_place place, const cJSON *value) {
    const char *name = place.part == PATCH_NODE ? place.id : place.key;
    if (!name || !text_is_utf8(name) || (!place.id && place.part != PATCH_KEY) || schema_reserves(place))
        return false;
    json_error error = {0};
    bool allowed = check_value(place, value, &error);
    free(error.cause);
    return allowed;
}
