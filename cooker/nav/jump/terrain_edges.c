// Reads a terrain's edges and zones from a level's cells and triggers.
#include "cooker/nav/jump/terrain.h"

#include "runtime/internal.h"

static void add_edge(jump_terrain *terrain, const blob_cell2 *cell, uint32_t edge, terrain_edge_kind kind)
{
    const cubby_vec2 first = cell2_vertex(cell, edge);
    const cubby_vec2 second = cell2_vertex(cell, edge + 1);
    const cook_vec2 from = {first.x, first.y};
    const cook_vec2 to = {second.x, second.y};
    const cook_vec2 normal = {from.y - to.y, to.x - from.x};
    COOK_PUSH(terrain->cook, terrain->edges,
              from.y <= to.y ? (terrain_edge){from, to, normal, kind} : (terrain_edge){to, from, normal, kind});
}

static terrain_edge_kind one_way_kind(const blob_cell2 *cell, uint32_t edge, bool drops)
{
    const cubby_vec2 from = cell2_vertex(cell, edge);
    const cubby_vec2 to = cell2_vertex(cell, edge + 1);
    if (drops || to.x > from.x) {
        return EDGE_DOUBTFUL;
    }
    return to.x == from.x ? EDGE_VALVE : EDGE_PLATFORM;
}

static cubby_mask contents_materials(const terrain_request *request, uint32_t contents)
{
    return cubbyi_present_materials(request->level, contents, request->gates);
}

static bool is_deadly_edge(const terrain_request *request, uint32_t cell, uint32_t edge)
{
    const cubby_level *level = request->level;
    const uint32_t beyond = blob_exit2_cell(level_cells2(level)[cell].exits[edge]);
    const uint32_t wall = cell2_style(level, cell)->walls[edge];
    const cubby_mask met = contents_materials(request, cell2_style(level, beyond)->contents) |
                           contents_materials(request, wall) | level_contents(level)[wall].one_way_materials;
    const cubby_mask here = contents_materials(request, cell2_style(level, cell)->contents);
    return (met & request->platformer->deadly) != 0 && (here & request->platformer->deadly) == 0;
}

static void add_cell_edges(jump_terrain *terrain, const terrain_request *request, uint32_t cell,
                           const query_filter filters[2])
{
    const blob_cell2 *record = &level_cells2(request->level)[cell];
    for (uint32_t edge = 0; edge < cell2_style(request->level, cell)->vertex_count; edge++) {
        if (record->exits[edge] == BLOB_NONE) {
            continue;
        }
        const query_blocker blocker = cubbyi_find_edge_blocker2(request->level, cell, edge, &filters[0]);
        if (blocker.blocks) {
            add_edge(terrain, record, edge,
                     blocker.one_way ? one_way_kind(record, edge, request->platformer->drop) : EDGE_SOLID);
        } else if (is_deadly_edge(request, cell, edge)) {
            add_edge(terrain, record, edge, EDGE_DEADLY);
        } else if (request->doubtful_gates != NULL && cell2_edge_blocks(request->level, cell, edge, &filters[1])) {
            add_edge(terrain, record, edge, EDGE_DOUBTFUL);
        }
    }
}

static void add_zone(jump_terrain *terrain, terrain_zone zone, double margin)
{
    zone.box.x = range_grown(zone.box.x, terrain->half.x + terrain->slack + margin);
    zone.box.y = range_grown(zone.box.y, terrain->half.y + terrain->slack + margin);
    COOK_PUSH(terrain->cook, terrain->zones, zone);
}

static jump_box box_of_vertices(const blob_cell2 *cell, uint32_t first, uint32_t count)
{
    jump_box box = {JUMP_NO_RANGE, JUMP_NO_RANGE};
    for (uint32_t i = first; i < first + count; i++) {
        box.x = range_around(box.x, range_at(cell2_vertex(cell, i).x));
        box.y = range_around(box.y, range_at(cell2_vertex(cell, i).y));
    }
    return box;
}

// A gate's material counts here whether it is open or not.
static cubby_mask possible_materials(const terrain_request *request, uint32_t contents)
{
    const cubby_level *level = request->level;
    return contents_materials(request, contents) | cubbyi_present_materials(level, contents, request->doubtful_gates) |
           level_contents(level)[contents].one_way_materials;
}

// A spring of a material works from above and from inside, and not on a body that only brushes its side.
static void add_spring_zones(jump_terrain *terrain, const terrain_request *request, cubby_mask materials, jump_box box)
{
    const cubby_level *level = request->level;
    const blob_agent *agent = platformer_record(level, platformer_agent(request->platformer));
    box.x = range_grown(box.x, -3 * terrain->slack);
    box.y.low -= PLATFORMER_SKIN;
    for (uint32_t i = 0; agent != NULL && (materials & agent->springs) != 0 && i < level_triggers_count(level); i++) {
        const blob_trigger *trigger = &level_triggers(level)[i];
        if (trigger->kind == BLOB_TRIGGER_SPRING_MATERIAL &&
            ((materials >> (trigger->index % BLOB_MOST_MATERIALS)) & 1U) != 0) {
            add_zone(terrain, (terrain_zone){box, ZONE_SPRING, i, trigger->launch}, 0);
        }
    }
}

static void add_material_zones(jump_terrain *terrain, const terrain_request *request, uint32_t contents, jump_box box)
{
    const cubby_mask materials = possible_materials(request, contents);
    if ((materials & request->platformer->climbs) != 0) {
        add_zone(terrain, (terrain_zone){.box = box, .kind = ZONE_LADDER}, 0);
    }
    add_spring_zones(terrain, request, materials, box);
}

// For a cell that the body can be in: what fills it, what stands on its edges, and what it can stand on.
static void add_cell_zones(jump_terrain *terrain, const terrain_request *request, uint32_t cell)
{
    const blob_cell2 *record = &level_cells2(request->level)[cell];
    const blob_cell2_style *style = cell2_style(request->level, cell);
    add_material_zones(terrain, request, style->contents, box_of_vertices(record, 0, BLOB_CELL2_EDGES));
    for (uint32_t edge = 0; edge < style->vertex_count; edge++) {
        const jump_box box = box_of_vertices(record, edge, 2);
        add_material_zones(terrain, request, style->walls[edge], box);
        if (record->exits[edge] != BLOB_NONE && cell2_vertex(record, edge + 1).x < cell2_vertex(record, edge).x) {
            const uint32_t beneath = cell2_style(request->level, blob_exit2_cell(record->exits[edge]))->contents;
            add_spring_zones(terrain, request, possible_materials(request, beneath),
                             (jump_box){box.x, {box.y.low, box.y.high - 2 * terrain->half.y}});
        }
    }
}

static void add_trigger_zones(jump_terrain *terrain, const terrain_request *request)
{
    for (uint32_t i = 0; i < level_triggers_count(request->level); i++) {
        const blob_trigger *trigger = &level_triggers(request->level)[i];
        terrain_zone zone = {{{trigger->low[0], trigger->high[0]}, {trigger->low[1], trigger->high[1]}},
                             trigger->kind == BLOB_TRIGGER_LINK ? ZONE_LINK : ZONE_SPRING,
                             i,
                             trigger->launch};
        if (trigger->kind == BLOB_TRIGGER_KEY) {
            zone.kind = ZONE_KEY;
            zone.index = trigger->index % BLOB_MOST_JUMP_KEYS;
        }
        if (trigger->kind != BLOB_TRIGGER_SPRING_MATERIAL &&
            trigger_concerns(trigger, platformer_agent(request->platformer))) {
            add_zone(terrain, zone, PLATFORMER_SKIN);
        }
    }
}

void cook_read_terrain(jump_terrain *terrain, const terrain_request *request)
{
    const cubby_level *level = request->level;
    const cubby_filter sure = platformer_filter(level, request->platformer, request->gates);
    const cubby_filter doubtful = platformer_filter(level, request->platformer, request->doubtful_gates);
    const query_filter filters[2] = {resolve_filter(level, &sure), resolve_filter(level, &doubtful)};
    for (uint32_t cell = 0; cell < level_cells2_count(level); cell++) {
        if (!cell2_blocks(level, cell, &filters[0])) {
            add_cell_edges(terrain, request, cell, filters);
            add_cell_zones(terrain, request, cell);
        }
    }
    add_trigger_zones(terrain, request);
    for (uint32_t i = 0; i < request->target_count; i++) {
        add_zone(terrain, (terrain_zone){.box = request->targets[i], .kind = ZONE_TARGET, .index = i}, 0);
    }
}
