// Finds what fills each region of the mesh. One walk goes depth first through all the regions. Crossing an edge takes
// it into or out of each figure that is marked there, which is the even-odd rule; counting the figures that it is in,
// by material, gives their union.
#include "cooker/space2d/regions.h"

// Sorts a sensor after every gate.
#define SENSOR_BIT 0x80000000U

enum {
    FIGURE_INSIDE = 1,
    FIGURE_CROSSED = 2, // scratch: an odd number of its sides lie along the edge in hand
};

typedef struct material_counts {
    uint32_t counts[BLOB_MOST_MATERIALS];
    uint64_t present;
} material_counts;

typedef struct region_walk {
    cook_context *cook;
    const plane_outlines *outlines;
    cook_sections *sections;
    plane_overlay *overlay;
    uint8_t *figure_states;
    material_counts materials;
    material_counts square_materials;
    cook_indices members; // the gate or sensor of each figure that the walk is in
    cook_indices scratch;
    cook_table plain_contents; // by materials
} region_walk;

static void count_material(material_counts *counts, uint32_t material, uint32_t change)
{
    counts->counts[material] += change;
    counts->present &= ~(1ULL << material);
    counts->present |= (uint64_t)(counts->counts[material] != 0) << material;
}

static uint32_t member_of(const plane_figure *figure)
{
    return figure->owner | (figure->role == SOURCE_SHAPE_SENSOR ? SENSOR_BIT : 0);
}

static void remove_member(cook_indices *members, uint32_t member)
{
    size_t place = members->count - 1;
    while (members->items[place] != member) {
        place--;
    }
    members->items[place] = members->items[--members->count];
}

static bool is_pile(const plane_figure *figure)
{
    return figure->depths[0] + figure->depths[1] > 0;
}

// How many areas of a pile begin where a half-edge is left. Snapping bends a stretch, but never turns it back.
static uint32_t count_areas_beyond(const plane_mesh *mesh, uint32_t edge, const plane_figure *pile)
{
    return pile->depths[plane_dot(plane_subtract(mesh_to(mesh, edge), mesh_from(mesh, edge)), pile->heading) > 0];
}

static void cross_edge(region_walk *walk, uint32_t edge)
{
    const plane_mesh *mesh = &walk->overlay->mesh;
    for (uint32_t mark = mesh_first_mark(mesh, edge); mark != 0; mark = mesh->marks.items[mark].next) {
        const uint32_t index = mesh->marks.items[mark].tag;
        const plane_figure *figure = &walk->outlines->figures.items[index];
        walk->figure_states[index] ^= FIGURE_INSIDE;
        const bool entering = walk->figure_states[index] == FIGURE_INSIDE;
        if (index == PLANE_EXTENT_FIGURE || figure->is_line || figure->role == SOURCE_SHAPE_ONE_WAY) {
            continue;
        }
        if (figure->role == SOURCE_SHAPE_MATERIAL) {
            uint32_t change = entering ? 1 : UINT32_MAX;
            if (is_pile(figure)) {
                change = count_areas_beyond(mesh, edge, figure) - count_areas_beyond(mesh, edge ^ 1, figure);
            }
            count_material(&walk->materials, figure->material, change);
            if (!figure->is_slanted) {
                count_material(&walk->square_materials, figure->material, change);
            }
        } else if (entering) {
            COOK_PUSH(walk->cook, walk->members, member_of(figure));
        } else {
            remove_member(&walk->members, member_of(figure));
        }
    }
}

static int compare_members(const void *left, const void *right, const void *user)
{
    (void)user;
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// The members are in `scratch`, in any order and perhaps more than once.
static uint32_t add_contents(region_walk *walk, blob_contents contents)
{
    uint32_t *members = walk->scratch.items;
    if (walk->scratch.count > 1) {
        cook_sort(walk->cook, members, walk->scratch.count, sizeof(*members), compare_members, NULL);
    }
    uint32_t last = CUBBY_NONE;
    for (size_t index = 0; index < walk->scratch.count; index++) {
        if (members[index] == last) {
            continue;
        }
        last = members[index];
        members[contents.gate_count + contents.sensor_count] = last & ~SENSOR_BIT;
        if ((last & SENSOR_BIT) == 0) {
            contents.gate_count++;
            continue;
        }
        const uint32_t material = walk->outlines->source->sensors.items[last & ~SENSOR_BIT].material;
        contents.materials |= (1ULL << material) & ~walk->outlines->solid_materials;
        contents.sensor_count++;
    }
    return cook_add_contents(walk->cook, walk->sections, &contents, members);
}

static void fill_region(region_walk *walk, plane_region *region)
{
    region->materials = walk->materials.present;
    region->square_materials = walk->square_materials.present;
    region->is_outside = walk->figure_states[PLANE_EXTENT_FIGURE] != FIGURE_INSIDE;
    const bool is_plain = walk->members.count == 0;
    region->contents = is_plain ? cook_table_get(&walk->plain_contents, region->materials) : CUBBY_NONE;
    if (region->contents != CUBBY_NONE) {
        return;
    }
    walk->scratch.count = 0;
    for (size_t index = 0; index < walk->members.count; index++) {
        COOK_PUSH(walk->cook, walk->scratch, walk->members.items[index]);
    }
    region->contents = add_contents(walk, (blob_contents){.materials = region->materials});
    if (is_plain) {
        cook_table_set(walk->cook, &walk->plain_contents, region->materials, region->contents);
    }
}

// Whether the inner side of a half-edge faces the way that a one-way figure does. Snapping turns the flanks of a
// rotated box a little, so an edge must face a side that was given by more than that: within 84 degrees.
static bool faces_side(const plane_mesh *mesh, uint32_t edge, cook_vec2 side)
{
    const plane_point along = plane_subtract(mesh_to(mesh, edge), mesh_from(mesh, edge));
    if (!cook_is_side(side)) {
        return along.x < 0;
    }
    const double length = plane_distance(mesh_from(mesh, edge), mesh_to(mesh, edge));
    return (double)along.x * side.y - (double)along.y * side.x > 0.1 * length * sqrt(side.x * side.x + side.y * side.y);
}

// The one-way figures met in leaving by an edge that faces their way: any line, and any area that begins there.
static uint64_t find_platforms(region_walk *walk, uint32_t edge)
{
    const plane_mesh *mesh = &walk->overlay->mesh;
    for (uint32_t mark = mesh_first_mark(mesh, edge); mark != 0; mark = mesh->marks.items[mark].next) {
        walk->figure_states[mesh->marks.items[mark].tag] ^= FIGURE_CROSSED;
    }
    uint64_t platforms = 0;
    for (uint32_t mark = mesh_first_mark(mesh, edge); mark != 0; mark = mesh->marks.items[mark].next) {
        const uint32_t index = mesh->marks.items[mark].tag;
        const plane_figure *figure = &walk->outlines->figures.items[index];
        const bool begins =
            is_pile(figure) ? count_areas_beyond(mesh, edge, figure) > 0 : walk->figure_states[index] == FIGURE_CROSSED;
        if (figure->role == SOURCE_SHAPE_ONE_WAY && faces_side(mesh, edge, figure->side) &&
            (figure->is_line || begins)) {
            platforms |= 1ULL << figure->material;
        }
        walk->figure_states[index] &= FIGURE_INSIDE;
    }
    return platforms;
}

static uint32_t find_wall(region_walk *walk, uint32_t edge)
{
    const plane_mesh *mesh = &walk->overlay->mesh;
    blob_contents wall = {0};
    bool has_platform = false;
    walk->scratch.count = 0;
    for (uint32_t mark = mesh_first_mark(mesh, edge); mark != 0; mark = mesh->marks.items[mark].next) {
        const plane_figure *figure = &walk->outlines->figures.items[mesh->marks.items[mark].tag];
        if (figure->role == SOURCE_SHAPE_ONE_WAY) {
            has_platform = true;
        } else if (figure->is_line && figure->role == SOURCE_SHAPE_MATERIAL) {
            wall.materials |= 1ULL << figure->material;
        } else if (figure->is_line) {
            COOK_PUSH(walk->cook, walk->scratch, member_of(figure));
        }
    }
    if (has_platform) {
        wall.one_way_materials = find_platforms(walk, edge) & ~wall.materials;
    }
    // A line adds nothing inside an area of its own material, or along one.
    const uint64_t beside =
        overlay_region(walk->overlay, edge)->materials | overlay_region(walk->overlay, edge ^ 1)->materials;
    wall.materials &= ~beside;
    wall.one_way_materials &= ~beside;
    const bool is_bare = (wall.materials | wall.one_way_materials) == 0 && walk->scratch.count == 0;
    return is_bare ? BLOB_CONTENTS_EMPTY : add_contents(walk, wall);
}

typedef struct region_visit {
    uint32_t entrance; // a half-edge of the region
    uint32_t borders_tried;
} region_visit;

static void walk_regions(region_walk *walk)
{
    plane_overlay *overlay = walk->overlay;
    COOK_ARRAY(region_visit) path = {0};
    COOK_PUSH(walk->cook, path, (region_visit){0, 0});
    fill_region(walk, &overlay->regions.items[0]);
    while (path.count > 0) {
        region_visit *visit = &path.items[path.count - 1];
        const plane_region *region = overlay_region(overlay, visit->entrance);
        if (visit->borders_tried == region->border_count) {
            cross_edge(walk, visit->entrance);
            path.count--;
            continue;
        }
        const uint32_t edge = overlay->borders.items[region->first_border + visit->borders_tried];
        plane_region *beyond = &overlay->regions.items[overlay->edge_regions[edge ^ 1]];
        if (beyond->contents == CUBBY_NONE) {
            cross_edge(walk, edge);
            fill_region(walk, beyond);
            COOK_PUSH(walk->cook, path, (region_visit){edge ^ 1, 0});
        } else {
            overlay->edge_walls[edge] = find_wall(walk, edge);
            visit->borders_tried++;
        }
    }
    cook_free(walk->cook, path.items);
}

static void number_regions(cook_context *cook, plane_overlay *overlay)
{
    const plane_mesh *mesh = &overlay->mesh;
    overlay->edge_regions = cook_new_labels(cook, mesh);
    cook_indices stack = {0};
    for (uint32_t edge = 0; edge < mesh->half_edge_count; edge++) {
        if (overlay->edge_regions[edge] == CUBBY_NONE && mesh_has_face(mesh, edge)) {
            cook_flood_mesh(cook, mesh, edge, overlay->edge_regions, (uint32_t)overlay->regions.count, &stack);
            COOK_PUSH(cook, overlay->regions, (plane_region){.contents = CUBBY_NONE});
        }
        if (mesh_first_mark(mesh, edge) != 0) {
            overlay->regions.items[overlay->edge_regions[edge]].border_count++;
        }
    }
    cook_free(cook, stack.items);
}

// Within a region they are in the order of the mesh, which keeps every pass over them close in memory.
static void list_borders(cook_context *cook, plane_overlay *overlay)
{
    for (size_t index = 0; index < overlay->regions.count; index++) {
        overlay->borders.count += overlay->regions.items[index].border_count;
        overlay->regions.items[index].first_border = (uint32_t)overlay->borders.count;
    }
    overlay->borders.items = cook_resize(cook, NULL, overlay->borders.count, sizeof(uint32_t));
    for (uint32_t edge = overlay->mesh.half_edge_count; edge-- > 0;) {
        if (mesh_first_mark(&overlay->mesh, edge) != 0) {
            overlay->borders.items[--overlay->regions.items[overlay->edge_regions[edge]].first_border] = edge;
        }
    }
}

plane_overlay cook_overlay_outlines(cook_context *cook, const plane_outlines *outlines, cook_sections *sections)
{
    plane_overlay overlay = {.mesh = cook_triangulate(cook, outlines->segments.items, outlines->segments.count)};
    number_regions(cook, &overlay);
    list_borders(cook, &overlay);
    overlay.edge_walls = COOK_NEW(cook, uint32_t, overlay.mesh.half_edge_count);
    region_walk walk = {.cook = cook, .outlines = outlines, .sections = sections, .overlay = &overlay};
    walk.figure_states = COOK_NEW(cook, uint8_t, outlines->figures.count);
    walk_regions(&walk);
    cook_free(cook, walk.figure_states);
    return overlay;
}

void cook_free_overlay(cook_context *cook, plane_overlay *overlay)
{
    cook_free_mesh(cook, &overlay->mesh);
    cook_free(cook, overlay->regions.items);
    cook_free(cook, overlay->borders.items);
    cook_free(cook, overlay->edge_regions);
    cook_free(cook, overlay->edge_walls);
    *overlay = (plane_overlay){0};
}
