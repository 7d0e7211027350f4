// Maps cooked levels, looks around from the spawn of each, and finds the way to its goal: demo LEVEL.cubby...
#include <cubby/cubby.h>

#include <stdio.h>
#include <stdlib.h>

static bool find_by_class(const cubby_level *level, const char *class_name, cubby_vec3 *center)
{
    const cubby_object_list list = cubby_find_objects_by_class(level, class_name);
    cubby_object object;
    if (list.count == 0 || !cubby_get_object(level, list.indices[0], &object)) {
        return false;
    }
    *center = object.center;
    return true;
}

static void look_along_x(const cubby_level *level, cubby_vec3 eye, float distance)
{
    const cubby_ray2 flat = {{eye.x, eye.y}, {eye.x + distance, eye.y}, CUBBY_NONE};
    const cubby_ray3 deep = {eye, {eye.x + distance, eye.y, eye.z}, CUBBY_NONE};
    const bool is_flat = cubby_get_level_info(level).dimensions == 2;
    const cubby_hit2 hit2 = is_flat ? cubby_raycast2(level, &flat, NULL) : (cubby_hit2){0};
    const cubby_hit3 hit3 = is_flat ? (cubby_hit3){0} : cubby_raycast3(level, &deep, NULL);
    cubby_material material = {.name = "nothing"};
    if (hit2.hit || hit3.hit) {
        cubby_get_material(level, is_flat ? hit2.material : hit3.material, &material);
    }
    const float fraction = is_flat ? hit2.fraction : hit3.fraction;
    printf("  a ray from the spawn meets %s at x = %.1f\n", material.name, eye.x + fraction * distance);
}

static void find_way(const cubby_level *level, cubby_planner *planner, cubby_vec3 from, cubby_vec3 to,
                     const cubby_gates *gates)
{
    const cubby_path_options options = {.filter = {.gates = gates}};
    const cubby_trip2 flat = {{from.x, from.y}, {to.x, to.y}, CUBBY_NONE, CUBBY_NONE};
    const cubby_trip3 deep = {from, to, CUBBY_NONE, CUBBY_NONE};
    const cubby_path path = cubby_get_level_info(level).dimensions == 2
                                ? cubby_find_path2(level, planner, &flat, &options, NULL, 0)
                                : cubby_find_path3(level, planner, &deep, &options, NULL, 0);
    printf("  with the gates %s, ", gates == NULL ? "as cooked" : "open");
    if (path.found) {
        printf("the goal is %.1f away, by %u points\n", path.length, (unsigned)path.point_count);
    } else {
        puts("there is no way to the goal");
    }
}

static void explore(const cubby_level *level, cubby_vec3 spawn, cubby_vec3 goal)
{
    look_along_x(level, spawn, 1000);
    look_along_x(level, spawn, -1000);

    // The runtime allocates nothing: what changes lives in our memory.
    void *planner_memory = malloc(cubby_planner_size(level));
    void *gate_memory = malloc(cubby_gates_size(level));
    cubby_planner *planner = cubby_planner_init(level, planner_memory, cubby_planner_size(level));
    cubby_gates *gates = cubby_gates_init(level, gate_memory, cubby_gates_size(level));
    for (uint32_t gate = 0; gate < cubby_get_level_info(level).gate_count; gate++) {
        cubby_gates_set(level, gates, gate, true);
    }
    find_way(level, planner, spawn, goal, NULL);
    find_way(level, planner, spawn, goal, gates);
    free(gate_memory);
    free(planner_memory);
}

int main(int count, char **arguments)
{
    for (int index = 1; index < count; index++) {
        cubby_level level;
        const cubby_status status = cubby_open_file(&level, arguments[index], NULL);
        if (status != CUBBY_OK) {
            fprintf(stderr, "%s: %s\n", arguments[index], cubby_status_text(status));
            return EXIT_FAILURE;
        }
        const cubby_level_info info = cubby_get_level_info(&level);
        printf("%s: %uD, %u cells\n", arguments[index], (unsigned)info.dimensions, (unsigned)info.cell_count);
        cubby_vec3 spawn;
        cubby_vec3 goal;
        if (find_by_class(&level, "spawn", &spawn) && find_by_class(&level, "goal", &goal)) {
            explore(&level, spawn, goal);
        }
        cubby_close(&level);
    }
    return EXIT_SUCCESS;
}
