// One line of `cubby query`, as a verb sees it: NAME WORD... NUMBER... KEY=VALUE...
#ifndef CUBBY_COOKER_CLI_QUERY_H
#define CUBBY_COOKER_CLI_QUERY_H

#include "cooker/cli/command.h"
#include "cooker/text/json_writer.h"
#include "cubby/cubby.h"

enum {
    QUERY_MOST_POINTS = 4
};

typedef struct query_setting {
    const char *key;
    const char *value;
} query_setting;

typedef struct query_line {
    cook_context *cook; // lasts for the whole command
    const cubby_level *level;
    uint32_t dimensions;
    cubby_gates *gates;  // as the lines so far have left them
    cubby_filter filter; // from mask=, drop= and the gates
    uint32_t cell;       // from cub=, or CUBBY_NONE
    cubby_vec3 points[QUERY_MOST_POINTS];
    cook_names words; // these and the settings last only for the line
    COOK_ARRAY(query_setting) settings;
    void **state;      // one pointer for each table of verbs, NULL at first, for scratch that is worth keeping
    json_writer *json; // inside the answer's object
    const char *error;
} query_line;

typedef struct query_verb {
    const char *name;    // NULL ends a table
    const char *usage;   // what follows the name
    const char *summary; // the keys of the answer, or what it does
    uint32_t word_count; // taken as they are, before the points
    uint32_t point_count;
    const char *keys;    // the settings that it takes, separated by spaces, besides mask, drop and cub; may be NULL
    uint32_t dimensions; // 2 or 3 if it serves only those
    void (*answer)(query_line *query);
} query_verb;

// Replaces the answer with {"error": ...}. It returns, and the first error of a line stands.
void query_refuse(query_line *query, const char *format, ...) COOK_PRINTF(2);

// Refuses a status other than CUBBY_OK. Returns whether the line is still free of errors.
bool query_accept(query_line *query, cubby_status status);

// These give a setting, or the fallback if it is absent. A malformed one refuses the line, and gives the fallback.
const char *query_text(const query_line *query, const char *key, const char *fallback);
float query_number(query_line *query, const char *key, float fallback);
bool query_flag(query_line *query, const char *key);

// Reads exactly `count` numbers, at most 3, as in half=4,6. Returns whether they were there.
bool query_numbers(query_line *query, const char *key, float *numbers, uint32_t count);

static inline cubby_vec2 query_point2(const query_line *query, uint32_t index)
{
    return (cubby_vec2){query->points[index].x, query->points[index].y};
}

// Write the keys that `ray` and `sweep` share.
void query_write_hit2(query_line *query, const cubby_hit2 *hit);
void query_write_hit3(query_line *query, const cubby_hit3 *hit);

// Writes the names of a mask's materials, as an array.
void query_write_materials(query_line *query, const char *key, cubby_mask materials);

// Reads the rest of a line into `query`, which it may refuse. The words are changed in place.
void query_read_arguments(query_line *query, const query_verb *verb, char *rest);

// Cuts the next word off a line, or returns NULL. Double quotes hold a word together.
char *query_next_word(char **rest);

extern const query_verb query_ray_verbs[];
extern const query_verb query_frame_verbs[];
extern const query_verb query_crowd_verbs[];
extern const query_verb query_path_verbs[];
extern const query_verb query_jump_verbs[];
extern const query_verb query_map_verbs[];
extern const query_verb query_pixel_verbs[];
extern const query_verb query_render_verbs[];

#endif
