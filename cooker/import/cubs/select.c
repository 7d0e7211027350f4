// Selections: NAME or #NUMBER, then optionally [x,y,z] or [n], then optionally :SIDE.
#include "cooker/import/cubs/select.h"
#include "cooker/import/cubs/blocks.h"

#include <string.h>

typedef struct selector {
    const cubs_document *document;
    cook_json json;
    const char *text;
    const char *next;
} selector;

_Noreturn static void fail_syntax(const selector *parser)
{
    cook_cubs_fail(parser->document, CODE_BAD_VALUE, parser->json,
                   "Write it as in \"hall\", \"hall:+x\", \"shaft[-1]\" or \"hall[0..2,0,*]:+y-z\".",
                   "\"%s\" is not a selection: it goes wrong at \"%s\"", parser->text, parser->next);
}

_Noreturn static void fail_unknown(const selector *parser, const char *name)
{
    const cubs_document *document = parser->document;
    const char **names = COOK_NEW(document->cook, const char *, document->named_blocks.count);
    for (size_t i = 0; i < document->named_blocks.count; i++) {
        names[i] = document->volume->blocks.items[document->named_blocks.items[i]].name;
    }
    const char *closest = cook_closest_word(name, names, document->named_blocks.count);
    cook_cubs_fail(document, CODE_UNKNOWN_NAME, parser->json,
                   closest != NULL ? cook_format(document->cook, "Did you mean \"%s\"?", closest)
                                   : "Name a cub or an earlier step. A side follows a colon, as in \"hall:+x\".",
                   "nothing built so far is named \"%s\"", name);
}

static bool accept(selector *parser, const char *symbol)
{
    parser->next += strspn(parser->next, " ");
    const bool is_next = strncmp(parser->next, symbol, strlen(symbol)) == 0;
    parser->next += is_next ? strlen(symbol) : 0;
    return is_next;
}

// A negative index counts from the end.
static uint32_t parse_index(selector *parser, uint32_t count)
{
    const bool from_end = accept(parser, "-");
    const size_t digits = strspn(parser->next, "0123456789");
    if (digits == 0 || digits > 9) {
        fail_syntax(parser);
    }
    int64_t number = 0;
    for (size_t i = 0; i < digits; i++) {
        number = number * 10 + (*parser->next++ - '0');
    }
    const int64_t index = from_end ? count - number : number;
    if (index < 0 || index >= count) {
        cook_cubs_fail(parser->document, CODE_UNKNOWN_NAME, parser->json, "Count from 0, or from -1 at the far end.",
                       "\"%s\" asks for number %s%d of %u", parser->text, from_end ? "-" : "", (int)number, count);
    }
    return (uint32_t)index;
}

// A name may itself hold a bracket or a colon, so the longest one that fits is taken.
static cubs_block parse_name(selector *parser)
{
    const cubs_document *document = parser->document;
    size_t tries = 0;
    for (size_t length = strlen(parser->text); length > 0 && tries < 3; length--) {
        if (strchr("[:", parser->text[length]) == NULL) {
            continue;
        }
        tries++;
        const uint32_t number = cook_find_interned(&document->block_names, parser->text, length);
        if (number == CUBBY_NONE) {
            continue;
        }
        const cubs_block *block = &document->volume->blocks.items[document->named_blocks.items[number]];
        if (block->is_ambiguous) {
            cook_cubs_fail(document, CODE_AMBIGUOUS_NAME, parser->json, "Give each a name of its own.",
                           "several cubs or steps are named \"%s\"", block->name);
        }
        parser->next = parser->text + length;
        return *block;
    }
    parser->next = parser->text;
    if (document->volume->cubs.count > 0 && accept(parser, "#")) {
        const uint32_t cub = parse_index(parser, (uint32_t)document->volume->cubs.count);
        return (cubs_block){.name = parser->text, .first_cub = cub, .size = {1, 1, 1}};
    }
    fail_unknown(parser, cook_copy_text(document->cook, parser->text, strcspn(parser->text, "[:")));
}

static void parse_range(selector *parser, cubs_selection *selection, uint32_t axis)
{
    if (accept(parser, "*")) {
        return;
    }
    const uint32_t first = parse_index(parser, selection->block.size[axis]);
    const uint32_t last = accept(parser, "..") ? parse_index(parser, selection->block.size[axis]) : first;
    selection->first[axis] = first < last ? first : last;
    selection->end[axis] = (first < last ? last : first) + 1;
}

static void parse_ranges(selector *parser, cubs_selection *selection)
{
    const bool has_three = strchr(parser->next, ',') != NULL;
    parse_range(parser, selection, has_three ? 0 : selection->block.length_axis);
    for (uint32_t axis = 1; has_three && axis < 3; axis++) {
        if (!accept(parser, ",")) {
            fail_syntax(parser);
        }
        parse_range(parser, selection, axis);
    }
    if (!accept(parser, "]")) {
        fail_syntax(parser);
    }
}

static bool parse_side(selector *parser, cubs_selection *selection)
{
    for (uint32_t side = 0; side < 6; side++) {
        const uint32_t axis = side / 2;
        if (selection->sign[axis] == 0 && accept(parser, cook_cubs_side_names[side])) {
            selection->sign[axis] = side % 2 == 0 ? -1 : 1;
            selection->sign_count++;
            if (side % 2 == 0) {
                selection->end[axis] = selection->first[axis] + 1;
            } else {
                selection->first[axis] = selection->end[axis] - 1;
            }
            return true;
        }
    }
    return false;
}

static bool is_one_cub(const cubs_selection *selection)
{
    return selection->end[0] - selection->first[0] == 1 && selection->end[1] - selection->first[1] == 1 &&
           selection->end[2] - selection->first[2] == 1;
}

// One cub of a list, or of a flight of stairs, is a grid of its own.
static void narrow_to_one_cub(const cubs_document *document, cubs_selection *selection)
{
    cubs_block *block = &selection->block;
    block->first_cub += selection->first[2];
    block->size[2] = 1;
    block->is_stepped = false;
    selection->first[2] = 0;
    selection->end[2] = 1;
    if (cook_is_hexahedron(document->volume, block->first_cub)) {
        block->lattice = COOK_NEW(document->cook, uint32_t, 8);
        cook_hexahedron_corners(document->volume, block->first_cub, block->lattice);
    }
}

// A face by its number, and after a full stop, one of its corners.
static void parse_face(selector *parser, cubs_selection *selection)
{
    const source_volume *volume = parser->document->volume;
    const source_cub *cub = &volume->cubs.items[selection->block.first_cub + selection->first[2]];
    selection->face = parse_index(parser, cub->face_count);
    if (is_one_cub(selection) && accept(parser, ".")) {
        selection->corner = parse_index(parser, volume->faces.items[cub->first_face + selection->face].corner_count);
    }
}

static void parse_sides(selector *parser, cubs_selection *selection)
{
    if (accept(parser, "*")) {
        selection->all_sides = true;
        return;
    }
    const bool is_list = selection->block.lattice == NULL && !selection->block.is_stepped;
    if (is_list && *parser->next >= '0' && *parser->next <= '9') {
        parse_face(parser, selection);
        return;
    }
    if (is_list && is_one_cub(selection)) {
        narrow_to_one_cub(parser->document, selection);
    }
    if (is_list && selection->block.lattice == NULL) {
        cook_cubs_fail(parser->document, CODE_UNKNOWN_NAME, parser->json, "Give the number of a face, from 0.",
                       "\"%s\" is not a grid of six-sided cubs, so its sides have no names", selection->block.name);
    }
    if (!parse_side(parser, selection)) {
        fail_syntax(parser);
    }
    while (parse_side(parser, selection)) {
    }
}

cubs_selection cook_cubs_select(const cubs_document *document, cook_json text)
{
    selector parser = {.document = document, .json = text, .text = cook_json_string(text)};
    cubs_selection selection = {.block = parse_name(&parser), .face = CUBBY_NONE, .corner = CUBBY_NONE};
    memcpy(selection.end, selection.block.size, sizeof selection.end);
    if (accept(&parser, "[")) {
        parse_ranges(&parser, &selection);
    }
    if (accept(&parser, ":")) {
        parse_sides(&parser, &selection);
    }
    if (*parser.next != '\0') {
        fail_syntax(&parser);
    }
    if (selection.block.is_stepped && is_one_cub(&selection)) {
        narrow_to_one_cub(document, &selection);
    } else if (selection.block.is_stepped && selection.sign_count > 1) {
        cook_cubs_fail(document, CODE_BAD_STEP, text, "Pick one step, as in \"stairs[2]:+x+y\".",
                       "the steps of \"%s\" share no edge", selection.block.name);
    }
    return selection;
}

static uint32_t cub_at(const cubs_block *block, const uint32_t at[3])
{
    return block->first_cub + at[0] + block->size[0] * (at[1] + block->size[1] * at[2]);
}

cook_indices cook_cubs_selected_cubs(const cubs_document *document, const cubs_selection *selection)
{
    cook_indices cubs = {0};
    uint32_t at[3] = {selection->first[0], selection->first[1], selection->first[2]};
    do {
        COOK_PUSH(document->cook, cubs, cub_at(&selection->block, at));
    } while (cook_cubs_advance(at, selection->first, selection->end));
    return cubs;
}

cook_indices cook_cubs_whole_cubs(const cubs_document *document, cook_json text, const cubs_selection *selection,
                                  const char *fate)
{
    if (selection->sign_count > 0 || selection->all_sides || selection->face != CUBBY_NONE) {
        cook_cubs_fail(document, CODE_BAD_STEP, text, "Leave out the colon and what follows it.",
                       "only whole cubs can be %s", fate);
    }
    return cook_cubs_selected_cubs(document, selection);
}

static bool has_face(const cubs_selection *selection, const uint32_t at[3], uint32_t face)
{
    if (selection->face != CUBBY_NONE || (selection->block.lattice == NULL && !selection->block.is_stepped)) {
        return selection->face == CUBBY_NONE || face == selection->face;
    }
    const uint32_t axis = face / 2;
    if (!selection->all_sides) {
        return selection->sign_count == 0 || selection->sign[axis] == (face % 2 == 0 ? -1 : 1);
    }
    if (selection->block.is_loop && axis == 2 && selection->end[2] - selection->first[2] == selection->block.size[2]) {
        return false;
    }
    return at[axis] == (face % 2 == 0 ? selection->first[axis] : selection->end[axis] - 1);
}

cook_indices cook_cubs_selected_faces(const cubs_document *document, const cubs_selection *selection)
{
    cook_indices faces = {0};
    uint32_t at[3] = {selection->first[0], selection->first[1], selection->first[2]};
    do {
        const source_cub *cub = &document->volume->cubs.items[cub_at(&selection->block, at)];
        for (uint32_t face = 0; face < cub->face_count; face++) {
            if (has_face(selection, at, face)) {
                COOK_PUSH(document->cook, faces, cub->first_face + face);
            }
        }
    } while (cook_cubs_advance(at, selection->first, selection->end));
    return faces;
}

// In the order of the lattice, x fastest. Without one, they are the corners of the faces, with repeats.
cook_indices cook_cubs_selected_vertices(const cubs_document *document, const cubs_selection *selection)
{
    cook_indices vertices = {0};
    if (selection->block.lattice == NULL) {
        const cook_indices faces = cook_cubs_selected_faces(document, selection);
        for (size_t i = 0; i < faces.count; i++) {
            const source_face *face = &document->volume->faces.items[faces.items[i]];
            for (uint32_t corner = 0; corner < face->corner_count; corner++) {
                if (selection->corner == CUBBY_NONE || corner == selection->corner) {
                    COOK_PUSH(document->cook, vertices, document->volume->corners.items[face->first_corner + corner]);
                }
            }
        }
        cook_free(document->cook, faces.items);
        return vertices;
    }
    uint32_t first[3];
    uint32_t end[3];
    for (size_t axis = 0; axis < 3; axis++) {
        first[axis] = selection->first[axis] + (selection->sign[axis] > 0);
        end[axis] = selection->end[axis] + (selection->sign[axis] >= 0);
    }
    end[2] -= selection->block.is_loop && end[2] - first[2] > selection->block.size[2];
    uint32_t at[3] = {first[0], first[1], first[2]};
    do {
        COOK_PUSH(document->cook, vertices, *cook_cubs_lattice_point(&selection->block, at));
    } while (cook_cubs_advance(at, first, end));
    return vertices;
}

triple cook_cubs_selected_center(const cubs_document *document, const cubs_selection *selection)
{
    const cook_indices vertices = cook_cubs_selected_vertices(document, selection);
    const triple center = cook_mean_position(document->volume, vertices.items, vertices.count);
    cook_free(document->cook, vertices.items);
    return center;
}
