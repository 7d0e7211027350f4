#include "cooker/base/report.h"
#include "cooker/nav/stages.h"
#include "cooker/nav/table/tables.h"

#include <string.h>

// Budgets count work and not seconds, so that every machine cooks the same blob. By default the tables may be about as
// large as the cells.
enum {
    SPARE_ENTRIES = 1500,
    ENTRIES_PER_CELL = 12,
    TESTS_PER_ENTRY = 40,
    LEAST_SIGHTS_FOR_ZONES = 12,      // in the average cell
    MOST_ENTRIES = 250 * 1000 * 1000, // so that the bytes of a section can be counted in 32 bits
};

static int64_t choose_budget(const exact_tables *tables, uint64_t given, int64_t usual, int64_t most)
{
    const uint64_t wanted = given != 0 ? given : (uint64_t)usual;
    return wanted < (uint64_t)most && !cook_options(tables->cook)->all_path_tables ? (int64_t)wanted : most;
}

// Links and platforms make the way there differ from the way back, which undirected labels cannot say.
static bool is_directed(const cook_stage *stage)
{
    const cubby_level *level = &stage->sections->level;
    for (uint32_t index = 0; index < level_contents_count(level); index++) {
        if ((level_contents(level)[index].one_way_materials & level->solid_materials) != 0) {
            return true;
        }
    }
    return stage->source->links.count > 0;
}

static void put_entry(uint8_t *bytes, uint64_t entry, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(entry >> (8 * i));
    }
}

static uint64_t narrow_sight(blob_sight sight, blob_path_widths widths)
{
    uint64_t entry = sight >> (3 * BLOB_SIGHT_POINT_BITS);
    entry = entry << widths.sight_point | ((sight >> (2 * BLOB_SIGHT_POINT_BITS)) & BLOB_SIGHT_POINT_MASK);
    entry = entry << widths.sight_point | ((sight >> BLOB_SIGHT_POINT_BITS) & BLOB_SIGHT_POINT_MASK);
    return entry << widths.sight_corner | (sight & BLOB_SIGHT_POINT_MASK);
}

static uint64_t narrow_label(const exact_label *label, blob_path_widths widths)
{
    const float distance = (float)label->distance;
    uint32_t bits = 0;
    memcpy(&bits, &distance, sizeof bits);
    return ((uint64_t)label->next << widths.label_corner | label->hub) << 32 | bits;
}

// Whether the box of a zone, grown by a step against rounding, has a part on the inner side of a ray.
static bool zone_meets_ray(blob_path_point apex, blob_path_point on_ray, double sense, const double middle[2],
                           const double half[2])
{
    const double x = sense * ((double)on_ray.x - apex.x);
    const double y = sense * ((double)on_ray.y - apex.y);
    return x * (middle[1] - apex.y) - y * (middle[0] - apex.x) + fabs(x) * (half[1] + 1) + fabs(y) * (half[0] + 1) >= 0;
}

// Sets a sight's bit in the zones that it may reach.
static void mark_zones(const exact_tables *tables, cook_keyed sight, uint32_t index, uint8_t *zones)
{
    const blob_cell2 *cell = &level_cells2(tables->level)[sight.value];
    const blob_zone_span spans[2] = {blob_find_zone_span(cell->x), blob_find_zone_span(cell->y)};
    const double half[2] = {spans[0].width * BLOB_STEPS_PER_PIXEL / 2, spans[1].width * BLOB_STEPS_PER_PIXEL / 2};
    blob_path_point points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = tables->points.items[(sight.key >> (i * BLOB_SIGHT_POINT_BITS)) & BLOB_SIGHT_POINT_MASK];
    }
    for (uint32_t zone = 0; zone < BLOB_ZONES_ACROSS * BLOB_ZONES_ACROSS; zone++) {
        const uint32_t row = zone / BLOB_ZONES_ACROSS;
        const double middle[2] = {spans[0].start * BLOB_STEPS_PER_PIXEL +
                                      (2 * (zone % BLOB_ZONES_ACROSS) + 1) * half[0],
                                  spans[1].start * BLOB_STEPS_PER_PIXEL + (2 * row + 1) * half[1]};
        if (zone_meets_ray(points[0], points[1], 1, middle, half) &&
            zone_meets_ray(points[0], points[2], -1, middle, half)) {
            zones[zone * blob_zone_size((uint32_t)tables->sights.count) + index / 8] |= (uint8_t)(1U << index % 8);
        }
    }
}

static void write_sights(const exact_tables *tables, blob_path_widths widths, cook_sections *sections)
{
    const cook_keyed *found = tables->sights.items;
    size_t cell_count = 0;
    for (size_t index = 0; index < tables->sights.count; index++) {
        cell_count = found[index].value < cell_count ? cell_count : (size_t)found[index].value + 1;
    }
    blob_range *ranges = COOK_NEW(tables->cook, blob_range, cell_count);
    for (size_t index = 0; index < tables->sights.count; index++) {
        ranges[found[index].value].count++;
    }
    uint32_t total = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        const uint32_t count = ranges[cell].count;
        ranges[cell] = (blob_range){total, 0};
        total += count;
    }
    const size_t size = (size_t)total * widths.sight_size + 8;
    uint8_t *sights = COOK_NEW(tables->cook, uint8_t, size);
    const bool has_zones = total >= LEAST_SIGHTS_FOR_ZONES * cell_count && total > 0;
    const size_t zone_size = has_zones ? blob_zone_size(total) * BLOB_ZONES_ACROSS * BLOB_ZONES_ACROSS : 0;
    uint8_t *zones = COOK_NEW(tables->cook, uint8_t, zone_size);
    for (size_t index = 0; index < tables->sights.count; index++) {
        blob_range *range = &ranges[found[index].value];
        const uint32_t place = range->first + range->count++;
        put_entry(sights + (size_t)place * widths.sight_size, narrow_sight(found[index].key, widths),
                  widths.sight_size);
        if (has_zones) {
            mark_zones(tables, found[index], place, zones);
        }
    }
    cook_set_path_zones(tables->cook, sections, zones, zone_size);
    cook_set_path_cell_sights(tables->cook, sections, ranges, cell_count);
    cook_set_path_narrow_sights(tables->cook, sections, sights, size);
}

static void write_labels(const exact_tables *tables, blob_path_widths widths, cook_sections *sections)
{
    static const uint8_t sides_in_order[3] = {0, EXACT_BOTH_SIDES, 1};
    blob_path_corner *corners = COOK_NEW(tables->cook, blob_path_corner, tables->corners.count);
    const size_t size = tables->label_count * widths.label_size + 8;
    uint8_t *labels = COOK_NEW(tables->cook, uint8_t, size);
    uint32_t count = 0;
    for (size_t corner = 0; corner < tables->corners.count; corner++) {
        const exact_labels *own = &tables->labels[corner];
        const uint32_t row = plane_find_row(tables->level, tables->corners.items[corner].start);
        corners[corner] = (blob_path_corner){.bounds = {count}, .row = row != CUBBY_NONE ? row : 0};
        for (size_t group = 0; group < COOK_LENGTH(sides_in_order); group++) {
            for (size_t index = 0; index < own->count; index++) {
                const exact_label *label = &own->items[index];
                if (label->side == sides_in_order[group]) {
                    put_entry(labels + (size_t)count++ * widths.label_size, narrow_label(label, widths),
                              widths.label_size);
                }
            }
            corners[corner].bounds[group + 1] = count;
        }
        cook_free(tables->cook, own->items);
    }
    cook_set_path_corners(tables->cook, sections, corners, tables->corners.count);
    cook_set_path_narrow_labels(tables->cook, sections, labels, size);
}

// Returns NULL, or why there can be none.
static const char *build_tables(exact_tables *tables)
{
    if (!cook_find_exact_corners(tables)) {
        return "can number only 65,534 corners";
    }
    cook_find_exact_sights(tables);
    if (tables->points.count > BLOB_SIGHT_POINT_MASK) {
        return "can number only two million vertices";
    }
    if (exact_is_within_budget(tables)) {
        cook_find_exact_labels(tables);
    }
    if (exact_is_within_budget(tables)) {
        return NULL;
    }
    return tables->entries_left < 0 ? "would need more entries than their budget"
                                    : "would need more visibility tests than their budget";
}

void cook_build_path_tables(cook_context *cook, const cook_stage *stage)
{
    const cubby_cook_options *options = cook_options(cook);
    if (options->no_path_tables || (is_directed(stage) && !options->all_path_tables)) {
        return;
    }
    const settings_path_tables *budget = &stage->settings->path_tables;
    exact_tables tables = {.cook = cook, .level = &stage->sections->level};
    const int64_t usual = SPARE_ENTRIES + (int64_t)ENTRIES_PER_CELL * level_cells2_count(tables.level);
    tables.entries_left = choose_budget(&tables, budget->entries, usual, MOST_ENTRIES);
    tables.tests_left =
        choose_budget(&tables, budget->visibility_tests, TESTS_PER_ENTRY * tables.entries_left, INT64_MAX);
    const char *excess = is_directed(stage) ? "cannot describe links or one-way edges" : build_tables(&tables);
    if (excess != NULL) {
        cook_report(cook, CODE_PATH_TABLES_LEFT_OUT, &(cubby_place){.file = stage->source->path},
                    options->all_path_tables ? "Paths are as short without them, and take a few times as long to find."
                                             : "Paths are as short without them, and take a few times as long to find. "
                                               "To have the tables at any size, cook with --path-tables.",
                    "the path tables are left out, since they %s", excess);
        return;
    }
    const blob_path_widths widths =
        blob_narrow_path_widths((uint32_t)tables.corners.count, (uint32_t)tables.points.count);
    blob_path_table *table = COOK_NEW(cook, blob_path_table, 1);
    table->mask = tables.level->solid_materials;
    cook_set_path_tables(cook, stage->sections, table, 1);
    cook_set_path_points(cook, stage->sections, tables.points.items, tables.points.count);
    write_sights(&tables, widths, stage->sections);
    write_labels(&tables, widths, stage->sections);
    cook_free(cook, tables.sights.items);
    cook_free(cook, tables.edges.items);
}
