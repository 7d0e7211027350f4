// Gives each cell the hull that steers rays through it, or finds that it is rough.
#include "cooker/space3d/hulls.h"
#include "cooker/space3d/panes.h"

// Between planes that are closer to parallel than this cosine, rounding moves the border too far along the surface.
#define SHALLOW_ANGLE 0.99

// A flat side, or one of the triangles that stand for a warped side.
typedef struct hull_sheet {
    blob_range points; // three for each triangle
    triple cross;
    uint32_t side;
    uint32_t lane;
    bool is_whole; // it is all of its side
} hull_sheet;

typedef struct steering_builder {
    cook_context *cook;
    const cubby_level *level;
    hull_writer hulls;
    facet_writer facets;
    pane_writer panes;
    // For the cell in hand.
    uint32_t cell;
    double tolerance;
    volume_points points;
    volume_points scratch;
    COOK_ARRAY(hull_sheet) sheets;
    COOK_ARRAY(hull_lane) planes;
    COOK_ARRAY(hull_lane) folds;
} steering_builder;

static volume_points sheet_points(const steering_builder *builder, const hull_sheet *sheet)
{
    return (volume_points){&builder->points.items[sheet->points.first], sheet->points.count, 0};
}

// The plane that runs midway through some points, and in `thickness` how far they spread about it.
static volume_plane fit_plane(triple cross, const volume_points *points, double *thickness)
{
    const volume_plane direction = {triple_unit_quick(cross), 0};
    const cook_vec2 heights = cook_height_range(direction, points);
    *thickness = heights.y - heights.x;
    return (volume_plane){direction.normal, (heights.x + heights.y) / 2};
}

static bool is_clear_of(volume_plane plane, const volume_points *points, double tolerance)
{
    const cook_vec2 heights = cook_height_range(plane, points);
    return heights.x >= -tolerance || heights.y <= tolerance;
}

// Whether the tetrahedron between the two ways of folding a portal lies wholly in the cell beyond.
static bool fold_is_empty(const steering_builder *builder, const blob_side3 *side, triple corners[4])
{
    const cubby_level *level = builder->level;
    const blob_range twin = level_sides3(level)[side->twin].triangles;
    const blob_range triangles = cell3_triangles(level, side->neighbour);
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        triple triangle[3] = {cooked_corner(level, i, 0), cooked_corner(level, i, 1), cooked_corner(level, i, 2)};
        bool is_apart =
            i - twin.first < twin.count || is_clear_of(volume_triangle_plane(triangle[0], triangle[1], triangle[2]),
                                                       &(volume_points){corners, 4, 4}, builder->tolerance / 4);
        for (uint32_t face = 0; face < 4 && !is_apart; face++) {
            volume_plane plane = volume_triangle_plane(corners[face], corners[(face + 1) % 4], corners[(face + 2) % 4]);
            plane = volume_height(plane, corners[(face + 3) % 4]) > 0 ? plane : volume_flip_plane(plane);
            is_apart = cook_height_range(plane, &(volume_points){triangle, 3, 3}).y <= builder->tolerance / 4;
        }
        if (!is_apart) {
            return false;
        }
    }
    return level_cells3(level)[side->neighbour].flags == 0;
}

// Lists the corners of a side of two triangles, with its diagonal from the first to the third.
static bool read_quad(const cubby_level *level, blob_range triangles, triple corners[4])
{
    const blob_triangle3 *pair = &level_triangles3(level)[triangles.first];
    for (uint32_t i = 0; i < 9 && triangles.count == 2; i++) {
        const uint32_t first = i / 3;
        const uint32_t second = i % 3;
        if (pair[0].vertices[first] == pair[1].vertices[second] &&
            pair[0].vertices[(first + 2) % 3] == pair[1].vertices[(second + 1) % 3]) {
            for (uint32_t corner = 0; corner < 3; corner++) {
                corners[corner] = cooked_corner(level, triangles.first, (first + corner) % 3);
            }
            corners[3] = cooked_corner(level, triangles.first + 1, (second + 2) % 3);
            return true;
        }
    }
    return false;
}

// If a portal folds into the cell and the hull may reach across it, replaces its six points by the other diagonal's.
static void flip_fold(steering_builder *builder, uint32_t index, triple points[6])
{
    const blob_cell3 *cells = level_cells3(builder->level);
    const blob_side3 *side = &level_sides3(builder->level)[index];
    triple corners[4];
    if (side->kind != BLOB_SIDE_PORTAL || side->contents != BLOB_CONTENTS_EMPTY ||
        cells[side->neighbour].contents != cells[builder->cell].contents ||
        !read_quad(builder->level, side->triangles, corners)) {
        return;
    }
    const volume_plane first = volume_triangle_plane(corners[0], corners[1], corners[2]);
    if (volume_height(first, corners[3]) >= 0 || !fold_is_empty(builder, side, corners)) {
        return;
    }
    COOK_PUSH(builder->cook, builder->folds, (hull_lane){first, side->neighbour});
    COOK_PUSH(builder->cook, builder->folds,
              (hull_lane){volume_triangle_plane(corners[0], corners[2], corners[3]), side->neighbour});
    static const int order[6] = {1, 2, 3, 1, 3, 0};
    for (int i = 0; i < 6; i++) {
        points[i] = corners[order[i]];
    }
}

static void add_side_sheets(steering_builder *builder, uint32_t side, uint32_t first_point)
{
    const blob_range triangles = level_sides3(builder->level)[side].triangles;
    hull_sheet sheet = {
        .points = {first_point, 3 * triangles.count}, .side = side, .lane = CUBBY_NONE, .is_whole = true};
    for (uint32_t i = 0; i < triangles.count; i++) {
        sheet.cross = triple_add(sheet.cross, cooked_triangle_cross(builder->level, triangles.first + i));
    }
    const volume_points points = sheet_points(builder, &sheet);
    double thickness = 0;
    fit_plane(sheet.cross, &points, &thickness);
    if (thickness <= builder->tolerance / 3) {
        COOK_PUSH(builder->cook, builder->sheets, sheet);
        return;
    }
    sheet.is_whole = false;
    flip_fold(builder, side, points.items);
    for (uint32_t i = 0; i < points.count; i += 3) {
        sheet.points = (blob_range){first_point + i, 3};
        sheet.cross = volume_triangle_cross(points.items[i], points.items[i + 1], points.items[i + 2]);
        COOK_PUSH(builder->cook, builder->sheets, sheet);
    }
}

static int compare_areas(const void *left, const void *right, const void *user)
{
    (void)user;
    const triple a = ((const hull_sheet *)left)->cross;
    const triple b = ((const hull_sheet *)right)->cross;
    return (triple_dot(a, a) < triple_dot(b, b)) - (triple_dot(a, a) > triple_dot(b, b));
}

// Makes a plane of one sheet and the smaller ones that lie within `reach` of it. Fails if together they are not flat.
static bool add_plane(steering_builder *builder, size_t first, double reach)
{
    hull_sheet *sheets = builder->sheets.items;
    const volume_plane seed = volume_plane_at(sheets[first].cross, builder->points.items[sheets[first].points.first]);
    const uint32_t lane = (uint32_t)builder->planes.count;
    uint32_t exit = cook_side_exit(builder->level, builder->cell, sheets[first].side);
    triple cross = {0, 0, 0};
    builder->scratch.count = 0;
    for (size_t i = first; i < builder->sheets.count; i++) {
        if (i > first && (sheets[i].lane < lane ||
                          triple_dot(seed.normal, sheets[i].cross) < 0.9 * triple_length(sheets[i].cross))) {
            continue;
        }
        const volume_points points = sheet_points(builder, &sheets[i]);
        const cook_vec2 heights = cook_height_range(seed, &points);
        const bool joins = i == first || (sheets[first].is_whole && sheets[i].is_whole &&
                                          larger_double(-heights.x, heights.y) < reach);
        sheets[i].lane = joins ? lane : CUBBY_NONE;
        for (size_t j = 0; j < points.count && joins; j++) {
            COOK_PUSH(builder->cook, builder->scratch, points.items[j]);
        }
        cross = joins ? triple_add(cross, sheets[i].cross) : cross;
        exit = joins && cook_side_exit(builder->level, builder->cell, sheets[i].side) != exit ? CUBBY_NONE : exit;
    }
    double thickness = 0;
    const volume_plane plane = fit_plane(cross, &builder->scratch, &thickness);
    if (reach > 0 && thickness > builder->tolerance / 2) {
        return false;
    }
    COOK_PUSH(builder->cook, builder->planes, (hull_lane){plane, exit});
    return true;
}

// Returns false if the cell is not convex.
static bool find_planes(steering_builder *builder)
{
    const blob_range sides = level_cells3(builder->level)[builder->cell].sides;
    const uint32_t first_triangle = cell3_triangles(builder->level, builder->cell).first;
    cook_read_cell3(builder->cook, builder->level, builder->cell, &builder->points, NULL);
    for (uint32_t side = sides.first; side < sides.first + sides.count; side++) {
        add_side_sheets(builder, side, 3 * (level_sides3(builder->level)[side].triangles.first - first_triangle));
    }
    cook_sort(builder->cook, builder->sheets.items, builder->sheets.count, sizeof(hull_sheet), compare_areas, NULL);
    for (size_t i = 0; i < builder->sheets.count; i++) {
        if (builder->sheets.items[i].lane != CUBBY_NONE) {
            continue;
        }
        if (!add_plane(builder, i, 4 * builder->tolerance)) {
            add_plane(builder, i, 0);
        }
        if (cook_height_range(builder->planes.items[builder->planes.count - 1].plane, &builder->points).x <
            -builder->tolerance / 2) {
            return false;
        }
    }
    return builder->folds.count <= BLOB_LANES3;
}

static bool are_shallow(const steering_builder *builder, uint32_t lane, uint32_t other)
{
    return triple_dot(builder->planes.items[lane].plane.normal, builder->planes.items[other].plane.normal) >
           SHALLOW_ANGLE;
}

static bool needs_panes(const steering_builder *builder, uint32_t lane)
{
    const hull_lane *planes = builder->planes.items;
    for (uint32_t other = 0; other < builder->planes.count; other++) {
        if (planes[other].exit != planes[lane].exit && are_shallow(builder, lane, other)) {
            return true;
        }
    }
    return planes[lane].exit == CUBBY_NONE;
}

// Rounding may take a ray out by this plane wherever it is within a few tolerances of the cell's surface. So the panes
// cover that much of the sheets at a shallow angle to it, too.
static uint32_t write_panes(steering_builder *builder, uint32_t lane)
{
    const volume_plane plane = builder->planes.items[lane].plane;
    const volume_plane ceiling = volume_flip_plane((volume_plane){plane.normal, plane.offset + 3 * builder->tolerance});
    cook_begin_panes(&builder->panes, plane.normal, builder->tolerance / 2);
    for (size_t i = 0; i < builder->sheets.count; i++) {
        const hull_sheet *sheet = &builder->sheets.items[i];
        for (uint32_t corner = 0; corner < sheet->points.count && are_shallow(builder, lane, sheet->lane);
             corner += 3) {
            const volume_points triangle = {&builder->points.items[sheet->points.first + corner], 3, 3};
            cook_clip_polygon3(builder->cook, &triangle, ceiling, 0, &builder->scratch);
            cook_add_pane_piece(&builder->panes, &builder->scratch,
                                cook_side_exit(builder->level, builder->cell, sheet->side));
        }
    }
    return cook_end_panes(&builder->panes);
}

static void write_convex_hull(steering_builder *builder)
{
    const hull_lane *planes = builder->planes.items;
    const uint32_t count = (uint32_t)builder->planes.count;
    hull_place place = {builder->cell, 0};
    builder->hulls.records.items[place.hull] = cook_empty_hull(BLOB_EXIT_WALL);
    for (uint32_t i = 0; i < count; i++, place.lane++) {
        if (place.lane == BLOB_LANES3) {
            // Each hull of a chain must come after the one before, which a shared one is sure to do only as the second.
            const hull_place next = count < 2 * BLOB_LANES3
                                        ? cook_share_hull(&builder->hulls, &planes[i], count - i, builder->cell)
                                        : (hull_place){cook_append_hull(&builder->hulls), 0};
            builder->hulls.records.items[place.hull].more = next.hull;
            place = next;
        }
        cook_set_hull_lane(
            &builder->hulls, builder->cell, place,
            (hull_lane){planes[i].plane, needs_panes(builder, i) ? write_panes(builder, i) : planes[i].exit});
    }
}

static void write_folds(steering_builder *builder)
{
    const uint32_t count = (uint32_t)builder->folds.count;
    if (count == 0) {
        return;
    }
    const hull_place first = cook_share_hull(&builder->hulls, builder->folds.items, count, CUBBY_NONE);
    for (uint32_t i = 0; i < count; i++) {
        cook_set_hull_lane(&builder->hulls, builder->cell, (hull_place){first.hull, first.lane + i},
                           builder->folds.items[i]);
    }
    builder->hulls.records.items[builder->cell].folds = first.hull;
    builder->hulls.records.items[builder->cell].other_folds = ((1U << count) - 1) << first.lane ^ 0xFFU;
}

// Facets can only take a ray through a flat cell, so they are of no use in one that has a single way in.
static bool is_flat_dead_end(const cubby_level *level, const blob_cell3 *cell)
{
    uint32_t openings = 0;
    for (uint32_t i = 0; i < cell->sides.count; i++) {
        openings += level_sides3(level)[cell->sides.first + i].kind != BLOB_SIDE_WALL;
    }
    return (cell->flags & BLOB_CELL3_FLAT) != 0 && openings <= 1;
}

// Two further planes serve as flags. One is just too low to start from, in a tangled cell, whose facets cannot prove
// that a point is in it; locating allows for that much. The other is far too low for both, in a flat cell.
static void write_rough_hull(steering_builder *builder)
{
    const blob_cell3 *cell = &level_cells3(builder->level)[builder->cell];
    const bool has_facets = !is_flat_dead_end(builder->level, cell);
    blob_hull3 hull = cook_empty_hull(has_facets ? cook_begin_facets(&builder->facets) : BLOB_EXIT_UNSURE);
    for (uint32_t i = 0; i < cell->sides.count && has_facets; i++) {
        cook_add_side_facets(&builder->facets, builder->cell, cell->sides.first + i);
    }
    float *const normals[3] = {hull.planes.x, hull.planes.y, hull.planes.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        normals[axis][2 * axis] = 1;
        normals[axis][2 * axis + 1] = -1;
        hull.planes.offset[2 * axis] = cell->minimum[axis];
        hull.planes.offset[2 * axis + 1] = -cell->maximum[axis];
    }
    hull.planes.offset[6] = (cell->flags & BLOB_CELL3_TANGLED) != 0 ? (float)builder->tolerance : -STEERING_FAR;
    hull.planes.offset[7] = (cell->flags & BLOB_CELL3_FLAT) != 0 ? STEERING_FAR : -STEERING_FAR;
    hull.shape = (cell->flags & BLOB_CELL3_FLAT) != 0 ? BLOB_HULL_FLAT : BLOB_HULL_ROUGH;
    builder->hulls.records.items[builder->cell] = hull;
}

void cook_write_steering3(cook_context *cook, cook_sections *sections)
{
    const cubby_level *level = &sections->level;
    const uint32_t cell_count = level_cells3_count(level);
    steering_builder builder = {.cook = cook,
                                .level = level,
                                .hulls = {.cook = cook, .level = level},
                                .facets = {.cook = cook, .level = level},
                                .panes = {.cook = cook}};
    COOK_RESERVE(cook, builder.hulls.records, cell_count);
    builder.hulls.records.count = cell_count;
    for (uint32_t i = 0; i < cell_count; i++) {
        if (i % 16384 == 0) {
            cook_progress(cook, "hulls", (double)i / cell_count);
        }
        const blob_cell3 *cell = &level_cells3(builder.level)[i];
        builder.cell = i;
        builder.tolerance = blob_cell3_tolerance(cell);
        builder.sheets.count = 0;
        builder.planes.count = 0;
        builder.folds.count = 0;
        if (cell->flags == 0 && find_planes(&builder)) {
            write_convex_hull(&builder);
            write_folds(&builder);
        } else {
            write_rough_hull(&builder);
        }
        builder.hulls.records.items[i].contents = cook_blocking_contents(level, cell->contents);
        builder.hulls.records.items[i].tolerance = (float)builder.tolerance;
    }
    cook_set_panes3(cook, sections, builder.panes.records.items, builder.panes.records.count);
    cook_set_hulls3(cook, sections, builder.hulls.records.items, builder.hulls.records.count);
    cook_set_facets3(cook, sections, builder.facets.records.items, builder.facets.records.count);
}
