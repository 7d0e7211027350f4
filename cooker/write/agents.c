// Writes the agents that play a level, and the keys, springs, links and lifts that its platformers meet.
#include "cooker/write/stage.h"

#include "cooker/base/text.h"
#include "cooker/source/solid/markings.h"

#include <string.h>

typedef struct agent_writer {
    cook_context *cook;
    const cook_stage *stage;
    COOK_ARRAY(blob_agent) agents;
    cook_names names; // of those
    COOK_ARRAY(blob_ability) abilities;
    COOK_ARRAY(blob_string) keys;
    COOK_ARRAY(blob_trigger) triggers;
    uint64_t platformers; // a bit for each
} agent_writer;

static cubby_mask mask_of(const source_level *source, const cook_names *names)
{
    cubby_mask mask = 0;
    for (size_t i = 0; i < names->count; i++) {
        const uint32_t material = cook_find_material(source, names->items[i]);
        mask |= material != CUBBY_NONE ? (cubby_mask)1 << material : 0;
    }
    return mask;
}

static uint32_t find_key(const agent_writer *writer, const char *name)
{
    const blob_string string = cook_add_string(writer->cook, writer->stage->sections, name);
    for (uint32_t i = 0; i < writer->keys.count; i++) {
        if (writer->keys.items[i] == string) {
            return i;
        }
    }
    return CUBBY_NONE;
}

static uint32_t add_key(agent_writer *writer, const char *name, const cubby_place *place)
{
    if (find_key(writer, name) == CUBBY_NONE) {
        if (writer->keys.count == BLOB_MOST_JUMP_KEYS) {
            cook_fail(writer->cook, CODE_PLATFORMER_LIMIT, place, "Let gates share keys, or split the level.",
                      "the key \"%s\" is one more than the %d that a platformer can hold", name, BLOB_MOST_JUMP_KEYS);
        }
        COOK_PUSH(writer->cook, writer->keys, cook_add_string(writer->cook, writer->stage->sections, name));
    }
    return find_key(writer, name);
}

static void fill_platformer(agent_writer *writer, const settings_agent *declared, blob_agent *agent)
{
    const source_level *source = writer->stage->source;
    if (writer->agents.count >= BLOB_MOST_AGENTS) {
        cook_fail(writer->cook, CODE_PLATFORMER_LIMIT, &declared->place,
                  "Declare it earlier, or limit agents with \"map\".",
                  "the platformer \"%s\" is not among the level's first %d agents", declared->name, BLOB_MOST_AGENTS);
    }
    const char *ladder = "ladder";
    agent->kind = BLOB_AGENT_PLATFORMER;
    agent->climbs = mask_of(source, declared->has_climbs ? &declared->climbs : &(cook_names){&ladder, 1, 1});
    agent->deadly = mask_of(source, &declared->deadly);
    agent->abilities = (blob_range){(uint32_t)writer->abilities.count, (uint32_t)declared->abilities.count};
    for (size_t i = 0; i < declared->abilities.count; i++) {
        const settings_ability *ability = &declared->abilities.items[i];
        const uint32_t key = add_key(writer, ability->key, &declared->place);
        COOK_PUSH(writer->cook, writer->abilities, (blob_ability){key, ability->powers});
    }
    writer->platformers |= (uint64_t)1 << writer->agents.count;
}

static void add_agent(agent_writer *writer, const settings_agent *declared)
{
    const cook_stage *stage = writer->stage;
    blob_agent agent = declared->physics;
    agent.name = cook_add_string(writer->cook, stage->sections, declared->name);
    agent.mask = declared->has_mask ? mask_of(stage->source, &declared->mask) : stage->sections->facts.solid_materials;
    agent.flags |= declared->drop ? BLOB_AGENT_DROPS : 0;
    agent.radius = (float)declared->radius;
    agent.step = (float)declared->step;
    if (declared->platformer) {
        fill_platformer(writer, declared, &agent);
    } else if (declared->ground) {
        const cook_vec2 slope = cook_direction(declared->slope > 0 ? declared->slope : 45);
        agent.kind = BLOB_AGENT_GROUND;
        agent.size[1] = (float)declared->height;
        agent.max_fall = (float)declared->drop_height;
        agent.slope = (float)(slope.y / slope.x);
    }
    COOK_PUSH(writer->cook, writer->agents, agent);
    COOK_PUSH(writer->cook, writer->names, declared->name);
}

static void bound_object(const source_object *object, float low[2], float high[2])
{
    low[0] = high[0] = (float)object->center.x;
    low[1] = high[1] = (float)object->center.y;
    for (size_t i = 0; i < object->outline.count; i++) {
        const float point[2] = {(float)object->outline.items[i].x, (float)object->outline.items[i].y};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fminf(low[axis], point[axis]);
            high[axis] = fmaxf(high[axis], point[axis]);
        }
    }
}

static void add_trigger(agent_writer *writer, uint32_t index, blob_trigger trigger)
{
    const source_object *object = &writer->stage->source->objects.items[index];
    const char *list = cook_marking_text(writer->cook, cook_find_property(object->properties, "agent"));
    const cook_names names = cook_split_names(writer->cook, list != NULL ? list : "");
    trigger.agents = names.count == 0 ? UINT64_MAX : 0;
    for (uint32_t i = 0; i < writer->names.count && i < BLOB_MOST_AGENTS; i++) {
        for (size_t j = 0; j < names.count; j++) {
            trigger.agents |= (uint64_t)(strcmp(names.items[j], writer->names.items[i]) == 0) << i;
        }
    }
    trigger.object = index;
    bound_object(object, trigger.low, trigger.high);
    COOK_PUSH(writer->cook, writer->triggers, trigger);
}

// 0 for what is no spring.
static float read_launch(cook_context *cook, source_properties properties, const cubby_place *place)
{
    const source_property *property = cook_find_property(properties, "launch");
    const double speed = property != NULL ? cook_marking_number(property) : 0;
    if (!(speed >= 0 && speed <= JUMP_MOST_NUMBER)) {
        cook_fail(cook, CODE_BAD_SPRING, place, "Give `launch` a number of pixels a second, up to a million.",
                  "the spring's `launch` is not a speed");
    }
    return (float)speed;
}

static void add_spring_materials(agent_writer *writer)
{
    const source_level *source = writer->stage->source;
    for (uint32_t i = 0; i < source->materials.count; i++) {
        const cubby_place place = {.file = writer->stage->settings->path, .item = source->materials.items[i].name};
        const float launch = read_launch(writer->cook, source->materials.items[i].properties, &place);
        if (launch > 0) {
            COOK_PUSH(writer->cook, writer->triggers,
                      (blob_trigger){UINT64_MAX, .kind = BLOB_TRIGGER_SPRING_MATERIAL, .index = i, .launch = launch,
                                     .object = BLOB_NONE});
        }
        for (size_t agent = 0; launch > 0 && agent < writer->agents.count; agent++) {
            writer->agents.items[agent].springs |= (uint64_t)1 << i;
        }
    }
}

static void add_triggers(agent_writer *writer)
{
    const source_level *source = writer->stage->source;
    for (size_t i = 0; i < source->gates.count; i++) {
        const source_gate *gate = &source->gates.items[i];
        if (gate->needs != NULL && gate->needs[0] != '\0') {
            add_key(writer, gate->needs, &gate->place);
        }
    }
    for (uint32_t i = 0; i < source->objects.count; i++) {
        const source_object *object = &source->objects.items[i];
        const float launch = read_launch(writer->cook, object->properties, &object->place);
        if (object->key != NULL && find_key(writer, object->key) != CUBBY_NONE) {
            add_trigger(writer, i, (blob_trigger){.kind = BLOB_TRIGGER_KEY, .index = find_key(writer, object->key)});
        }
        if (launch > 0) {
            add_trigger(writer, i, (blob_trigger){.kind = BLOB_TRIGGER_SPRING, .launch = launch});
        }
    }
    for (uint32_t i = 0; i < source->links.count; i++) {
        const source_link *link = &source->links.items[i];
        const uint32_t ends[2] = {link->from_object, link->to_object};
        for (int end = 0; end < (link->two_way ? 2 : 1); end++) {
            const triple to = source->objects.items[ends[1 - end]].center;
            add_trigger(writer, ends[end],
                        (blob_trigger){.kind = BLOB_TRIGGER_LINK, .index = i, .to = {(float)to.x, (float)to.y}});
        }
    }
    add_spring_materials(writer);
}

static void write_lifts(cook_context *cook, const cook_stage *stage)
{
    const source_level *source = stage->source;
    blob_lift *lifts = COOK_NEW(cook, blob_lift, source->lifts.count);
    COOK_ARRAY(blob_lift_point) points = {0};
    for (size_t i = 0; i < source->lifts.count; i++) {
        const source_lift *lift = &source->lifts.items[i];
        float low[2];
        float high[2];
        bound_object(&source->objects.items[lift->object], low, high);
        lifts[i] = (blob_lift){lift->object,
                               {(uint32_t)points.count, (uint32_t)lift->path.count},
                               {(high[0] - low[0]) / 2, (high[1] - low[1]) / 2},
                               (float)lift->speed,
                               {INFINITY, INFINITY},
                               {-INFINITY, -INFINITY}};
        double distance = 0;
        for (size_t j = 0; j < lift->path.count; j++) {
            const cook_vec2 *path = lift->path.items;
            const cook_vec2 before = path[j > 0 ? j - 1 : 0];
            distance += triple_length((triple){path[j].x - before.x, path[j].y - before.y, 0});
            const blob_lift_point point = {
                {(float)((low[0] + high[0]) / 2 + path[j].x), (float)((low[1] + high[1]) / 2 + path[j].y)},
                (float)distance};
            for (int axis = 0; axis < 2; axis++) {
                lifts[i].low[axis] = fminf(lifts[i].low[axis], point.center[axis] - lifts[i].half[axis]);
                lifts[i].high[axis] = fmaxf(lifts[i].high[axis], point.center[axis] + lifts[i].half[axis]);
            }
            COOK_PUSH(cook, points, point);
        }
    }
    cook_set_lifts(cook, stage->sections, lifts, source->lifts.count);
    cook_set_lift_points(cook, stage->sections, points.items, points.count);
}

void cook_write_agents(cook_context *cook, const cook_stage *stage)
{
    agent_writer writer = {.cook = cook, .stage = stage};
    for (size_t i = 0; i < stage->settings->agents.count; i++) {
        const settings_agent *declared = &stage->settings->agents.items[i];
        const bool fits_level = !declared->platformer || stage->source->dimensions == 2;
        if (fits_level && cook_setting_concerns(declared->map, stage->source->path)) {
            add_agent(&writer, declared);
        }
    }
    if (writer.platformers != 0) {
        add_triggers(&writer);
    }
    write_lifts(cook, stage);
    cook_set_agents(cook, stage->sections, writer.agents.items, writer.agents.count);
    cook_set_abilities(cook, stage->sections, writer.abilities.items, writer.abilities.count);
    cook_set_jump_keys(cook, stage->sections, writer.keys.items, writer.keys.count);
    cook_set_triggers(cook, stage->sections, writer.triggers.items, writer.triggers.count);
}
