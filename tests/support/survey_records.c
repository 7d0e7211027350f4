// The part of the survey that reads what a level stores.
#include "tests/support/survey.h"

enum {
    MOST_RECORDS = 2000,
};

static void note_properties(survey *state, cubby_properties properties, uint32_t depth)
{
    cubby_property property;
    for (uint32_t index = 0; index < 8 && cubby_get_property(state->level, properties, index, &property); index++) {
        survey_note_text(state, property.name);
        survey_note_text(state, property.custom_type);
        survey_note_text(state, cubby_property_text(state->level, properties, property.name, ""));
        survey_note(state, property.number);
        if (depth > 0) {
            note_properties(state, property.members, depth - 1);
        }
    }
}

static void note_points(survey *state, const cubby_vec2 *points, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        survey_note2(state, points[index]);
    }
}

static void note_corners(survey *state, const uint32_t *corners, size_t count)
{
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(state->level, &vertex_count);
    for (size_t index = 0; index < count; index++) {
        survey_note3(state, vertices[corners[index]]);
    }
}

static void note_core(survey *state, uint32_t index)
{
    const cubby_level *level = state->level;
    cubby_material material;
    cubby_gate gate;
    cubby_sensor sensor;
    cubby_object object;
    if (cubby_get_material(level, index, &material)) {
        survey_note(state, cubby_find_material(level, material.name) + (double)material.cost);
    }
    if (cubby_get_gate(level, index, &gate)) {
        survey_note_text(state, gate.needs);
        survey_note(state, cubby_find_gate(level, gate.name));
    }
    if (cubby_get_sensor(level, index, &sensor)) {
        survey_note_text(state, sensor.name);
    }
    if (cubby_get_object(level, index, &object)) {
        survey_note_text(state, object.key);
        survey_note_text(state, object.text);
        survey_note3(state, object.center);
        survey_note(state, cubby_find_object(level, object.name));
        survey_note(state, cubby_find_object_by_id(level, object.id));
        survey_note(state, cubby_find_objects_by_class(level, object.class_name).count);
        note_points(state, object.points, object.point_count);
    }
    for (int owner = CUBBY_OWNER_LEVEL; owner <= CUBBY_OWNER_TILE; owner++) {
        note_properties(state, cubby_get_properties(level, (cubby_owner)owner, index), 2);
    }
}

static void note_plane(survey *state, uint32_t index)
{
    const cubby_level *level = state->level;
    cubby_cell2 cell;
    cubby_box_collider box;
    cubby_polygon_collider polygon;
    cubby_chain_collider chain;
    cubby_round_collider round;
    if (cubby_get_cell2(level, index, NULL, &cell)) {
        note_points(state, cell.vertices, cell.vertex_count);
    }
    if (cubby_get_box_collider(level, index, &box)) {
        survey_note2(state, box.maximum);
    }
    if (cubby_get_polygon_collider(level, index, &polygon)) {
        note_points(state, polygon.points, polygon.point_count);
    }
    if (cubby_get_chain_collider(level, index, &chain)) {
        note_points(state, chain.points, chain.point_count);
    }
    if (cubby_get_round_collider(level, index, &round)) {
        survey_note(state, round.radius);
    }
}

static void note_volume(survey *state, uint32_t index)
{
    const cubby_level *level = state->level;
    cubby_cub cub;
    cubby_side3 side;
    cubby_wall_side wall;
    cubby_cub_hull hull;
    if (cubby_get_cub(level, index, &cub)) {
        survey_note_text(state, cub.trigger);
        survey_note(state, cubby_find_cub(level, cub.name));
        survey_note(state, cubby_locate_in_cub(level, cub.center, index));
    }
    if (cubby_get_side3(level, index, NULL, &side)) {
        note_corners(state, side.triangles, 3 * (size_t)side.triangle_count);
    }
    if (cubby_get_wall_side(level, index, &wall)) {
        note_corners(state, wall.corners, wall.corner_count);
    }
    if (cubby_get_cub_hull(level, index, &hull)) {
        note_corners(state, hull.triangles, 3 * (size_t)hull.triangle_count);
    }
}

static void note_navigation(survey *state, uint32_t index)
{
    cubby_waypoint waypoint;
    cubby_link link;
    uint32_t waypoints[4];
    if (cubby_get_waypoint(state->level, index, NULL, &waypoint)) {
        survey_note3(state, waypoint.position);
    }
    if (cubby_get_link(state->level, index, &link)) {
        survey_note_text(state, link.kind);
    }
    survey_note(state, (double)cubby_get_cell_waypoints(state->level, index, waypoints, 4));
}

static void note_layer(survey *state, uint32_t index, const cubby_layer *layer)
{
    const cubby_level *level = state->level;
    survey_note(state, cubby_find_layer(level, layer->name));
    survey_note_text(state, layer->image.path);
    const cubby_vec3 point = survey_point(state);
    const cubby_coord coord = cubby_world_to_coord(level, index, (cubby_vec2){point.x, point.y});
    survey_note2(state, cubby_coord_to_world(level, index, coord));
    survey_note(state, cubby_animate_tile(level, cubby_get_tile(level, index, coord), 750));
    cubby_vec2 corners[6];
    note_points(state, corners, cubby_coord_outline(level, index, coord, corners));

    const cubby_view view = {.minimum = {point.x - 80, point.y - 60}, .maximum = {point.x + 80, point.y + 60}};
    cubby_tile_cursor cursor = cubby_visit_tiles(level, index, &view);
    cubby_placed_tile tile;
    for (uint32_t count = 0; count < MOST_RECORDS && cubby_next_tile(&cursor, &tile); count++) {
        survey_note_text(state, tile.info.image.path);
        note_points(state, tile.corners, 4);
    }
    const cubby_region region = {coord, 5, 4};
    const size_t size = cubby_tiles_size(level, index, &region);
    const cubby_tiles *copy = cubby_tiles_init(level, index, &region, survey_take(state, size), size);
    survey_note(state, copy != NULL ? cubby_tiles_get(copy, coord) : 0);
}

static void note_map(survey *state, uint32_t index)
{
    cubby_map map;
    cubby_layer layer;
    cubby_tileset tileset;
    cubby_tile_info tile;
    if (cubby_get_map(state->level, index, &map)) {
        survey_note_text(state, map.name);
    }
    if (cubby_get_layer(state->level, index, &layer)) {
        note_layer(state, index, &layer);
    }
    if (cubby_get_tileset(state->level, index, &tileset)) {
        survey_note_text(state, tileset.name);
    }
    if (cubby_get_tile_info(state->level, index, &tile)) {
        survey_note_text(state, tile.class_name);
        survey_note(state, tile.frame_count > 0 ? tile.frames[tile.frame_count - 1].tile : tile.x);
    }
}

void survey_records(survey *state)
{
    for (uint32_t index = 0; index < 16 * state->rounds && index < MOST_RECORDS; index++) {
        state->family = SURVEY_FACTS;
        note_core(state, index);
        note_plane(state, index);
        note_volume(state, index);
        note_navigation(state, index);
        state->family = SURVEY_MAP;
        note_map(state, index);
    }
    state->family = SURVEY_FACTS;
    uint32_t indices[SURVEY_LIST_SIZE];
    const size_t count = cubby_get_wall_mesh(state->level, UINT64_MAX, indices, 63);
    note_corners(state, indices, count < 63 ? count : 63);
    survey_note(state, cubby_get_space_info2(state->level).solid_area + cubby_get_space_info3(state->level).volume);
}
