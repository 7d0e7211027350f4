// The geometry of a 3D level that is carved: bodies of air, rock and walls, which may overlap in any way.
#ifndef CUBBY_COOKER_SOURCE_CARVING_H
#define CUBBY_COOKER_SOURCE_CARVING_H

#include "cooker/source/objects.h"

enum {
    COOK_MOST_BRUSH_FACES = 1024,
    COOK_MOST_CARVED_POLYGONS = 1 << 19, // over all bodies
    COOK_MOST_WALL_POLYGONS = 1 << 18,   // of those, in walls and screens, which cost far more
};

typedef enum source_body_effect {
    // These three replace what earlier bodies made of their space.
    SOURCE_BODY_AIR,  // filled with `material`, if it has one
    SOURCE_BODY_ROCK, // stops every query, whatever its mask
    SOURCE_BODY_SKY,  // as rock, but a ray that meets it is a miss
    // These three add to whatever air is left in their space, wherever they stand in the order.
    SOURCE_BODY_FILL,   // `material`: a liquid, or clip
    SOURCE_BODY_GATE,   // the gate `owner`
    SOURCE_BODY_SENSOR, // the sensor `owner`
    // These have no inside. Their polygons need not close anything, and block from both sides.
    SOURCE_BODY_WALLS,  // air that they close off can be filled, unless their material is passable or they are a gate
    SOURCE_BODY_SCREEN, // they close nothing off, as Quake 3's patches do not
} source_body_effect;

// What covers a polygon. Start from cook_plain_skin().
typedef struct source_skin {
    const char *texture; // the name that a hit reports: a brush face's texture, or a mesh's material
    uint32_t material;   // of the wall that it makes; CUBBY_NONE for `wall`
    uint32_t gate;       // the polygon is this gate where it has air on both sides, or CUBBY_NONE
    uint32_t face;       // its number in its brush or cub; CUBBY_NONE in a mesh
    bool wall;           // it is a thin wall where it has air on both sides, as all those of walls and screens are
    bool sky;            // a ray leaves by it as a miss
} source_skin;

// Convex, and flat to within rounding.
typedef struct source_polygon {
    uint32_t first_point;
    uint32_t point_count;
    uint32_t body;
    triple normal; // of any length but 0; the points run anticlockwise about it
    triple anchor; // a point that the source puts in its plane
    source_skin skin;
} source_polygon;

// Start from cook_plain_body(). The polygons of a volume close it, and may face either way.
typedef struct source_body {
    source_body_effect effect;
    uint32_t material;
    uint32_t owner;
    const char *name; // that a hit reports: of the step, the OBJ object or the glTF node
    uint32_t object;  // that a hit reports: the entity that it belongs to, or CUBBY_NONE
    uint32_t number;  // that a hit reports: of a brush or patch within its entity, from 0; or CUBBY_NONE
    cubby_place place;
    // The functions below set the rest.
    uint32_t first_polygon;
    uint32_t polygon_count;
    bool is_brush; // it is convex, and its normals point outward
    triple minimum;
    triple maximum;
} source_body;

// The level's cubs are carved first, in their order, and then these bodies in theirs.
typedef struct source_carving {
    bool is_on;
    bool is_under_sky;   // space starts as air in a box of sky, and not as rock
    double least_margin; // of that box, which is otherwise a tenth of the level's size
    double weld;         // faces this near to one plane are in it; rounding to floats is always allowed for
    // Under the sky, the objects whose `position` keeps the air about it. Air that none of them is connected to is
    // filled, unless none is in air. The box of sky holds them all.
    cook_indices occupants;
    COOK_ARRAY(source_body) bodies;
    COOK_ARRAY(source_polygon) polygons;
    COOK_ARRAY(triple) points;
    uint32_t wall_polygon_count;
} source_carving;

// One half-space of a brush. Leave the normal as the cross product that it came from: if that is exact, so is the wall.
typedef struct source_brush_face {
    triple normal; // outward. A face whose normal is 0 is ignored.
    triple point;  // any in its plane
    source_skin skin;
} source_brush_face;

source_body cook_plain_body(source_body_effect effect, const cubby_place *place);
source_skin cook_plain_skin(void);

// Adds the intersection of some half-spaces, and returns the body's index. It numbers the skins' faces. A brush that is
// empty, unbounded or thinner than 0.0001 gets the warning `degenerate-brush` at its place, and CUBBY_NONE is returned.
// Past a limit, the job ends.
uint32_t cook_add_brush(cook_context *cook, source_carving *carving, const source_body *body,
                        const source_brush_face *faces, size_t count);

// Adds a body that has no polygons yet, and returns its index.
uint32_t cook_begin_body(cook_context *cook, source_carving *carving, const source_body *body);

// Adds a polygon to the last body. One that is concave or warped is cut into triangles, and one with no area is
// dropped. Past a limit, or at a point that is not finite, the job ends.
void cook_add_body_polygon(cook_context *cook, source_carving *carving, const triple *points, size_t count,
                           const source_skin *skin);

#endif
