// `cubby info`: what a level holds, and what it costs.
#include "cooker/cli/levels.h"
#include "cooker/inspect/measures.h"
#include "cooker/text/json_writer.h"

#include <inttypes.h>

static void write_materials(json_writer *json, const cubby_level *level)
{
    cook_begin_array(json, "materials");
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(level, i, &material); i++) {
        cook_begin_object(json, NULL);
        cook_put_string(json, "name", material.name);
        cook_put_bool(json, "solid", material.solid);
        cook_put_float(json, "friction", material.friction);
        cook_put_float(json, "restitution", material.restitution);
        cook_put_float(json, "cost", material.cost);
        cook_end_object(json);
    }
    cook_end_array(json);
}

static void write_sections(json_writer *json, const cubby_level *level)
{
    cook_begin_array(json, "sections");
    cubby_section_info section;
    for (uint32_t i = 0; cubby_get_section(level, i, &section); i++) {
        cook_begin_object(json, NULL);
        cook_put_string(json, "name", section.name);
        cook_put_integer(json, "kind", section.kind);
        cook_put_bool(json, "compressed", section.compressed);
        cook_put_integer(json, "stored_size", (int64_t)section.stored_size);
        cook_put_integer(json, "size", (int64_t)section.size);
        cook_end_object(json);
    }
    cook_end_array(json);
}

static cook_text describe_as_json(cook_context *cook, const cubby_level *level)
{
    const cubby_level_info info = cubby_get_level_info(level);
    json_writer json = {.cook = cook};
    cook_begin_object(&json, NULL);
    cook_put_string(&json, "content_hash", cook_format(cook, "%016" PRIx64, info.content_hash));
    cook_put_integer(&json, "format_version", info.format_version);
    cook_put_integer(&json, "dimensions", info.dimensions);
    cook_put_point(&json, "minimum", info.minimum, info.dimensions);
    cook_put_point(&json, "maximum", info.maximum, info.dimensions);
    const level_measures measures = cook_measure_level(cook, level);
    for (size_t i = 0; i < measures.count; i++) {
        cook_put_double(&json, measures.items[i].name, measures.items[i].value);
    }
    cook_put_bool(&json, "path_tables", cubby_get_navigation_info(level).has_path_tables);
    write_materials(&json, level);
    write_sections(&json, level);
    cook_end_object(&json);
    return json.text;
}

static void append_sections(cook_context *cook, cook_text *text, const cubby_level *level)
{
    cook_append(cook, text, "\n%-26s %12s %12s\n", "section", "stored", "unpacked");
    cubby_section_info section;
    for (uint32_t i = 0; cubby_get_section(level, i, &section); i++) {
        cook_append(cook, text, "%-26s %12" PRIu64, section.name, section.stored_size);
        if (section.compressed) {
            cook_append(cook, text, " %12" PRIu64, section.size);
        }
        cook_append(cook, text, "\n");
    }
}

static cook_text describe_as_text(cook_context *cook, const cubby_level *level, bool with_sections)
{
    const cubby_level_info info = cubby_get_level_info(level);
    cook_text text = {0};
    cook_append(cook, &text, "%-20s %016" PRIx64 "\n", "content hash", info.content_hash);
    cook_append(cook, &text, "%-20s %" PRIu32 "D, from %s to %s\n", "extent", info.dimensions,
                cook_point_text(cook, info.minimum, info.dimensions),
                cook_point_text(cook, info.maximum, info.dimensions));
    const level_measures measures = cook_measure_level(cook, level);
    for (size_t i = 0; i < measures.count; i++) {
        cook_append(cook, &text, "%-20s %.12g\n", measures.items[i].label, measures.items[i].value);
    }
    cook_append(cook, &text, "%-20s %s\n%-20s", "path tables",
                cubby_get_navigation_info(level).has_path_tables ? "yes" : "no", "materials");
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(level, i, &material); i++) {
        cook_append(cook, &text, "%s %s%s", i == 0 ? "" : ",", cook_escape_terminal(cook, material.name),
                    material.solid ? "" : " (passable)");
    }
    cook_append(cook, &text, "\n");
    if (with_sections) {
        append_sections(cook, &text, level);
    }
    return text;
}

static cli_status run_info(cli_call *call)
{
    const cubby_level *level = cli_load_level(call, call->operands.items[0]);
    const cook_text text = cli_has(call, "json") ? describe_as_json(call->cook, level)
                                                 : describe_as_text(call->cook, level, cli_has(call, "sections"));
    cli_write(call, NULL, text.items, text.count);
    return CLI_FINE;
}

static const cli_option options[] = {
    {.name = "json", .help = "Print one JSON object, sections included."},
    {.name = "sections", .help = "Also list the size of each section, in bytes."},
    {0},
};

const cli_command cli_command_info = {
    .name = "info",
    .operands = "LEVEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print a level's hash, counts and sizes",
    .description = "Verifies a level, and prints its content hash, its extent, how many of each thing it holds, and "
                   "how many portals a long ray can expect to cross.",
    .options = options,
    .cooks = true,
    .run = run_info,
};
