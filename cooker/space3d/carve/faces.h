// The bodies of a level, made ready for carving: each face has an exact plane, and knows how far it may be from it.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_FACES_H
#define CUBBY_COOKER_SPACE3D_CARVE_FACES_H

#include "cooker/source/level.h"
#include "cooker/space3d/carve/exact.h"

// In slacks: how far a face may be moved by taking a neighbour's plane, and then by lying on a cut.
#define FACE_REACH 4.0

enum {
    FACE_MOST_NEIGHBOURS = 1 << 10, // that one face is compared with, so that a heap of faces costs no more than a row
};

// One for each polygon of the carving.
typedef struct carve_face {
    uint32_t plane; // facing as the polygon does; CUBBY_NONE if that is too narrow to matter
    double slack;   // the noise in its corners: a plane this near to it is its plane
} carve_face;

typedef struct carve_faces {
    cook_context *cook;
    const source_level *level;
    const source_carving *carving; // all that is carved, with the cubs and the box of sky
    exact_planes planes;
    carve_face *items;
    volume_tree boxes; // of the faces, widened by their reach
    uint64_t looks;    // counts the faces that cook_face_at() has weighed
} carve_faces;

// Neighbouring faces that are nearly in one plane all take that of the largest. Ends the job at a tangle.
carve_faces cook_prepare_faces(cook_context *cook, const source_level *level, const source_carving *carving);

void cook_free_faces(carve_faces *faces);

// Whether a point is inside a volume. Within the slack of its surface, either answer may come.
bool cook_body_holds(const carve_faces *faces, uint32_t body, triple point);

// The nearest of the faces that are within reach of a point and that `accepts`, or CUBBY_NONE.
typedef bool carve_face_test(const carve_faces *faces, uint32_t face);
uint32_t cook_face_at(carve_faces *faces, triple point, carve_face_test *accepts);

// The face at the middle of a polygon, if all its edges too are within reach of faces that `accepts`. If not, it gives
// CUBBY_NONE, and in `open` a point of the polygon that is within reach of none.
uint32_t cook_face_under(carve_faces *faces, const volume_points *polygon, carve_face_test *accepts, triple *open);

// Whether a face runs along a plane, all but parallel to it, and comes within reach of it. Leaves that part of the face
// in the first of two scratch polygons.
bool cook_find_grazing_part(const carve_faces *faces, uint32_t face, uint32_t plane, volume_points scratch[2]);

static inline const source_body *face_body(const carve_faces *faces, uint32_t face)
{
    return &faces->carving->bodies.items[faces->carving->polygons.items[face].body];
}

static inline const source_skin *face_skin(const carve_faces *faces, uint32_t face)
{
    return &faces->carving->polygons.items[face].skin;
}

static inline volume_points face_points(const carve_faces *faces, uint32_t face)
{
    const source_polygon *polygon = &faces->carving->polygons.items[face];
    return (volume_points){&faces->carving->points.items[polygon->first_point], polygon->point_count, 0};
}

// Whether it is air, rock or sky, which replace what was there.
static inline bool body_replaces(const source_body *body)
{
    return body->effect <= SOURCE_BODY_SKY;
}

static inline bool body_is_volume(const source_body *body)
{
    return body->effect <= SOURCE_BODY_SENSOR;
}

// Whether a face stands in the way where it has air on both sides.
static inline bool face_is_barrier(const carve_faces *faces, uint32_t face)
{
    return face != CUBBY_NONE && (!body_is_volume(face_body(faces, face)) || face_skin(faces, face)->wall ||
                                  face_skin(faces, face)->gate != CUBBY_NONE);
}

// Whether it is a face of a mesh or a patch, of a solid material and no gate.
static inline bool face_is_sheet(const carve_faces *faces, uint32_t face)
{
    if (face == CUBBY_NONE || body_is_volume(face_body(faces, face))) {
        return false;
    }
    const source_skin *skin = face_skin(faces, face);
    return skin->gate == CUBBY_NONE &&
           (skin->material == CUBBY_NONE || faces->level->materials.items[skin->material].solid);
}

// Whether air can end at it, as it does at rock.
static inline bool face_seals(const carve_faces *faces, uint32_t face)
{
    return face_is_sheet(faces, face) && face_body(faces, face)->effect == SOURCE_BODY_WALLS;
}

#endif
