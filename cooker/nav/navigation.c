// The general planner's stage of a cook, and the designer's links.
#include "cooker/nav/navigation.h"

#include "cooker/base/report.h"
#include "cooker/base/text.h"
#include "runtime/internal.h"

#include "cubby/gate.h"
#include "cubby/ray.h"

#include <string.h>

cubby_gates *cook_make_gates(const nav_build *build, bool are_open)
{
    const size_t size = cubby_gates_size(build->level);
    cubby_gates *gates = cubby_gates_init(build->level, cook_allocate(build->cook, size, 1), size);
    for (uint32_t gate = 0; gate < level_gates_count(build->level); gate++) {
        cubby_gates_set(build->level, gates, gate, are_open);
    }
    return gates;
}

// The cell of a link's end. One that is inside a solid has none, but one in a closed gate has.
static uint32_t locate_link_end(const nav_build *build, const source_object *object, cubby_vec3 point)
{
    const cubby_level *level = build->level;
    if (level->dimensions == 2) {
        const uint32_t cell = cubby_test_point2(level, (cubby_vec2){point.x, point.y}, CUBBY_NONE, NULL).cell;
        return cell == CUBBY_NONE || nav_is_solid(level, cell2_style(level, cell)->contents) ? BLOB_NONE : cell;
    }
    const blob_range hints =
        object->cub < level_cubs_count(level) ? level_cubs(level)[object->cub].cells : (blob_range){0};
    uint32_t cell = cubby_test_point3(level, point, CUBBY_NONE, NULL).cell;
    for (uint32_t hint = hints.first; hint < hints.first + hints.count; hint++) {
        cell = cubby_locate3(level, point, hint) == hint ? hint : cell;
    }
    return cell == CUBBY_NONE || nav_is_solid(level, level_cells3(level)[cell].contents) ? BLOB_NONE : cell;
}

static blob_nav_link make_link(const nav_build *build, const source_level *source, const source_link *link,
                               cook_interner *kinds)
{
    const char *kind = link->kind != NULL ? link->kind : "";
    const source_object *objects[2] = {&source->objects.items[link->from_object],
                                       &source->objects.items[link->to_object]};
    const uint32_t kind_index = cook_intern(build->cook, kinds, kind, strlen(kind) + 1);
    if (kind_index >= BLOB_LINK_KINDS) {
        cook_fail(build->cook, CODE_TOO_MANY_LINK_KINDS, &objects[0]->place,
                  "Use one `link_kind` for links that agents treat alike.",
                  "The link kind \"%s\" is one more than the %d that a level may have.", kind, BLOB_LINK_KINDS);
    }
    blob_nav_link record = {
        .kind = cook_add_string(build->cook, build->sections, kind),
        .objects = {link->from_object, link->to_object},
        .kind_index = (uint8_t)kind_index,
        .two_way = link->two_way,
    };
    const triple centers[2] = {objects[0]->center, objects[1]->center};
    const triple *ends = link->has_ends ? link->ends : centers;
    if (!cook_equal_ignoring_case(kind, "teleport")) {
        record.length = (float)triple_length(triple_subtract(ends[0], ends[1]));
    }
    for (int end = 0; end < 2; end++) {
        const triple center = ends[end];
        const cubby_vec3 point = {(float)center.x, (float)center.y, (float)center.z};
        memcpy(record.ends[end], &point, sizeof point);
        record.cells[end] = locate_link_end(build, objects[end], point);
        if (record.cells[end] == BLOB_NONE) {
            cook_report(
                build->cook, CODE_LINK_IN_SOLID, &objects[end]->place,
                "Move the object so that its centre is in the open.",
                "No path can use the link that %s at object %u, since that is inside a solid or outside the level.",
                end == 0 ? "starts" : "ends", objects[end]->id);
        }
    }
    return record;
}

static int compare_link_ends(const void *left, const void *right, const void *user)
{
    (void)user;
    const uint32_t first = ((const blob_link_end *)left)->cell;
    const uint32_t second = ((const blob_link_end *)right)->cell;
    return (first > second) - (first < second);
}

void cook_place_links(nav_build *build, const source_level *source)
{
    blob_nav_link *links = COOK_NEW(build->cook, blob_nav_link, source->links.count);
    blob_link_end *ends = COOK_NEW(build->cook, blob_link_end, 2 * source->links.count);
    cook_interner kinds = {0};
    size_t end_count = 0;
    for (uint32_t i = 0; i < source->links.count; i++) {
        links[i] = make_link(build, source, &source->links.items[i], &kinds);
        const uint32_t *cells = links[i].cells;
        if (cells[0] == BLOB_NONE || cells[1] == BLOB_NONE) {
            continue;
        }
        for (uint32_t end = 0; end < 2; end++) {
            ends[end_count++] = (blob_link_end){cells[end], i, end};
            build->cells[cells[end]].has_links = 1;
        }
        const bool is_free = build->cells[cells[0]].region != BLOB_NONE && build->cells[cells[1]].region != BLOB_NONE;
        COOK_PUSH(build->cook, build->passages,
                  (nav_passage){{cells[0], cells[1]}, {is_free, is_free && links[i].two_way != 0}});
    }
    cook_sort(build->cook, ends, end_count, sizeof *ends, compare_link_ends, NULL);
    cook_set_nav_links(build->cook, build->sections, links, source->links.count);
    cook_set_link_ends(build->cook, build->sections, ends, end_count);
}

static void build_navigation2(nav_build *build, const source_level *source)
{
    cook_find_waypoints2(build);
    cook_place_links(build, source);
    cook_find_regions(build);
    blob_nav_cell2 *cells = COOK_NEW(build->cook, blob_nav_cell2, build->cell_count);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        cells[cell].region = build->cells[cell].region;
        count = nav_is_solid(build->level, cell2_style(build->level, cell)->contents) ? count : cell + 1;
    }
    cook_find_dead_ends2(build, cells);
    cook_place_landmarks2(build, cells);
    cook_set_nav_cells2(build->cook, build->sections, cells, count);
    cook_free(build->cook, build->cells);
}

static void build_navigation3(nav_build *build, const source_level *source)
{
    cook_set_nav_cells(build->cook, build->sections, build->cells, build->cell_count);
    cook_find_waypoints3(build);
    cook_measure_clearances3(build);
    cook_place_links(build, source);
    cook_find_regions(build);
    cook_find_floors(build);
    cook_place_landmarks3(build);
}

void cook_build_navigation(cook_context *cook, const cook_stage *stage)
{
    const cubby_level *level = &stage->sections->level;
    const bool is_flat = stage->source->dimensions == 2;
    const uint32_t cell_count = is_flat ? level_cells2_count(level) : level_cells3_count(level);
    if (cell_count == 0) {
        return;
    }
    cook_progress(cook, "navigation", 0);
    nav_build build = {
        .cook = cook,
        .sections = stage->sections,
        .level = level,
        .facts = COOK_NEW(cook, blob_navigation, 1),
        .cells = COOK_NEW(cook, blob_nav_cell, cell_count),
        .cell_count = cell_count,
    };
    cook_set_navigation(cook, stage->sections, build.facts, 1);
    (is_flat ? build_navigation2 : build_navigation3)(&build, stage->source);
    cook_free(cook, build.passages.items);
}
