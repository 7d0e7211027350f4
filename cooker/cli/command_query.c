// `cubby query`: one query a line in, one JSON object a line out.
#include "cooker/cli/levels.h"
#include "cooker/cli/query.h"

#include <string.h>

static const query_verb *const verb_tables[] = {query_ray_verbs,   query_frame_verbs, query_crowd_verbs,
                                                query_path_verbs,  query_jump_verbs,  query_map_verbs,
                                                query_pixel_verbs, query_render_verbs};

// Returns false at the end of the input.
static bool read_line(cook_context *cook, cook_text *line)
{
    line->count = 0;
    int byte = getchar();
    const bool has_line = byte != EOF;
    for (; byte != EOF && byte != '\n'; byte = getchar()) {
        // A zero would hide the rest of the line.
        COOK_PUSH(cook, *line, (char)(byte == 0 ? '?' : byte));
    }
    COOK_PUSH(cook, *line, '\0');
    return has_line;
}

static void refuse_verb(query_line *query, const char *name)
{
    cook_names names = {0};
    for (size_t table = 0; table < COOK_LENGTH(verb_tables); table++) {
        for (const query_verb *verb = verb_tables[table]; verb->name != NULL; verb++) {
            COOK_PUSH(query->cook, names, verb->name);
        }
    }
    query_refuse(query, "unknown query '%s'.%s", name, cli_suggest(query->cook, name, names.items, names.count));
}

static void run_verb(query_line *query, const query_verb *verb, char *rest)
{
    if (verb->dimensions != 0 && verb->dimensions != query->dimensions) {
        query_refuse(query, "%s serves only %uD levels.", verb->name, (unsigned)verb->dimensions);
    }
    query_read_arguments(query, verb, rest);
    if (query->error == NULL) {
        verb->answer(query);
    }
}

static void dispatch(query_line *query, void **states, const char *name, char *rest)
{
    for (size_t table = 0; table < COOK_LENGTH(verb_tables); table++) {
        for (const query_verb *verb = verb_tables[table]; verb->name != NULL; verb++) {
            if (strcmp(verb->name, name) == 0) {
                query->state = &states[table];
                run_verb(query, verb, rest);
                return;
            }
        }
    }
    refuse_verb(query, name);
}

static void begin_answer(json_writer *json)
{
    *json = (json_writer){.cook = json->cook, .text = {json->text.items, 0, json->text.capacity}};
    cook_begin_object(json, NULL);
}

static void answer_line(query_line *query, void **states, const char *name, char *rest)
{
    query->error = NULL;
    query->words.count = 0;
    query->settings.count = 0;
    begin_answer(query->json);
    dispatch(query, states, name, rest);
    if (query->error != NULL) {
        begin_answer(query->json);
        cook_put_string(query->json, "error", query->error);
    }
    cook_end_object(query->json);
    fputs(query->json->text.items, stdout);
}

static cli_status run_query(cli_call *call)
{
    cook_context *cook = call->cook;
    json_writer json = {.cook = cook};
    query_line query = {.cook = cook, .level = cli_load_level(call, call->operands.items[0]), .json = &json};
    query.dimensions = cubby_get_level_info(query.level).dimensions;
    const size_t gates_size = cubby_gates_size(query.level);
    query.gates = cubby_gates_init(query.level, cook_allocate(cook, gates_size, 1), gates_size);

    void *states[COOK_LENGTH(verb_tables)] = {0};
    cli_status status = CLI_FINE;
    cook_text line = {0};
    // Each answer is flushed, for a program that waits for it before it asks again.
    for (size_t number = 1; fflush(stdout) == 0 && read_line(cook, &line); number++) {
        char *rest = line.items;
        const char *name = query_next_word(&rest);
        if (name == NULL || name[0] == '#') {
            continue;
        }
        answer_line(&query, states, name, rest);
        if (query.error != NULL) {
            cli_say(cook, "cubby query: line %zu: %s", number, query.error);
            status = CLI_BAD_USAGE;
        }
    }
    return status;
}

static void describe_verbs(cook_context *cook, cook_text *text)
{
    for (size_t table = 0; table < COOK_LENGTH(verb_tables); table++) {
        for (const query_verb *verb = verb_tables[table]; verb->name != NULL; verb++) {
            cook_append(cook, text, "\n  %s %s\n      %s", verb->name, verb->usage, verb->summary);
        }
    }
}

const cli_command cli_command_query = {
    .name = "query",
    .operands = "LEVEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Ask a level about points, rays, sweeps and paths",
    .description =
        "Reads one query a line from standard input, and prints one JSON object a line. A point is 2 or 3 numbers, and "
        "options follow as KEY=VALUE: mask=a,b names the materials that block (by default, all solid ones), drop=true "
        "ignores one-way platforms, and cub=N picks the starting cub where cubs share space. Double quotes hold a name "
        "together. Blank lines, and those that start with #, are skipped. A malformed line is answered with "
        "{\"error\": ...}, and makes the exit status 2.\n\nThe queries, and the keys of their answers:",
    .cooks = true,
    .run = run_query,
    .describe = describe_verbs,
};
