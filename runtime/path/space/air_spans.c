#include "runtime/path/space/air_spans.h"

#include "runtime/path/space/air.h"

static air_span spans_of_node(const air_node *node)
{
    if (node->window == NULL) {
        return (air_span){node->cost, node->cost};
    }
    const cubby_vec3 low = air_offset(node->root.point, node->window->box[0]);
    const cubby_vec3 high = air_offset(node->root.point, node->window->box[1]);
    const cubby_vec3 farthest = {path_most(-low.x, high.x), path_most(-low.y, high.y), path_most(-low.z, high.z)};
    return (air_span){node->cost, path_most(node->root.cost + sqrtf(air_dot(farthest, farthest)), node->cost)};
}

static void spans_widen(air_span *span, air_span other)
{
    *span = (air_span){path_least(span->least, other.least), path_most(span->greatest, other.greatest)};
}

uint32_t cubbyi_measure_air(const cubby_level *level, cubby_planner *planner, const cubby_path_options *options,
                            uint32_t start, uint32_t *cells, air_span *spans)
{
    path_agent agent;
    space_query query;
    air_search search;
    cubbyi_resolve_agent(level, options, &agent);
    cubbyi_begin_space_query(&query, level, planner, &agent);
    cubbyi_begin_air_search(&search, &query);
    query.is_rough = true;
    search.is_careful = false;
    search.takes_all_links = true;
    cubbyi_run_air_search(&search,
                          air_place(&query, triple_to3(triple_from_floats(level_cells3(level)[start].center)), start));
    uint32_t count = 0;
    for (uint32_t i = 0; i < search.node_count; i++) {
        const air_node *node = &search.nodes[i];
        if (node->state == AIR_EXPANDED && node->sibling == CUBBY_NONE) {
            cells[count++] = node->place.cell;
            spans[node->place.cell] = (air_span){FLT_MAX, 0};
        }
    }
    for (uint32_t i = 0; i < search.node_count && !query.is_full; i++) {
        const air_node *node = &search.nodes[i];
        spans_widen(&spans[node->place.cell], spans_of_node(node));
        if (node->window != NULL) {
            spans_widen(&spans[search.nodes[node->parent].place.cell], spans_of_node(node));
        }
    }
    return query.is_full ? 0 : count;
}
