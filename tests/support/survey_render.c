// The part of the survey that builds the mesh and looks through portals.
#include "tests/support/survey.h"

static void survey_mesh(survey *state)
{
    const size_t size = cubby_mesher_size(state->level);
    cubby_mesher *mesher = cubby_mesher_init(state->level, survey_take(state, size), size);
    cubby_mesh mesh = cubby_measure_mesh(mesher);
    mesh.vertices = survey_take(state, mesh.vertex_count * sizeof *mesh.vertices);
    mesh.indices = survey_take(state, mesh.index_count * sizeof *mesh.indices);
    mesh.parts = survey_take(state, mesh.part_count * sizeof *mesh.parts);
    if (cubby_write_mesh(mesher, &mesh) != CUBBY_OK) {
        return;
    }
    for (uint32_t i = 0; i < mesh.index_count; i++) {
        survey_note3(state, mesh.vertices[mesh.indices[i]].position);
        survey_note3(state, mesh.vertices[mesh.indices[i]].normal);
        survey_note2(state, mesh.vertices[mesh.indices[i]].uv);
    }
    survey_note(state, cubby_find_mesh_parts(&mesh, survey_below(state, state->info.cell_count)).count);
}

void survey_render(survey *state)
{
    const cubby_level *level = state->level;
    state->family = SURVEY_RENDER;
    state->random = 0;
    survey_mesh(state);
    cubby_gates *gates = cubby_gates_init(level, survey_take(state, cubby_gates_size(level)), cubby_gates_size(level));
    cubby_viewer *viewer =
        cubby_viewer_init(level, survey_take(state, cubby_viewer_size(level)), cubby_viewer_size(level));
    for (uint32_t round = 0; round < state->rounds; round += 8) {
        const cubby_filter filter = survey_filter(state, gates);
        cubby_camera camera = {.position = survey_point(state), .cell = CUBBY_NONE};
        camera.forward = round % 32 == 0 ? camera.forward : survey_point(state);
        uint32_t cells[SURVEY_LIST_SIZE];
        const cubby_visible_cells seen =
            cubby_find_visible_cells(level, &camera, &filter, viewer, cells, SURVEY_LIST_SIZE);
        survey_note(state, seen.cell_count);
        for (uint32_t i = 0; i < seen.cell_count && i < SURVEY_LIST_SIZE; i++) {
            survey_note(state, cells[i]);
        }
    }
}
