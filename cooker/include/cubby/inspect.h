// The tools as a library: check, diff, view and export, from files or memory to memory.
// They follow the rules of cook.h: they never print, write a file or exit, any number of threads may call them at once,
// and zero is the default of every field. The cook options say how sources are read and cooked, and may be NULL.
#ifndef CUBBY_INSPECT_H
#define CUBBY_INSPECT_H

#include "cubby/cook.h"

CUBBY_BEGIN_DECLARATIONS

/// A level to work on.
typedef struct cubby_source {
    const char *path; ///< of a source or a blob. With `blob`, it is only the level's name and where its settings are
    cubby_bytes blob; ///< a cooked level in memory, aligned to 8 bytes; or zero
    uint64_t reserved[4];
} cubby_source;

/// UTF-8, followed by a zero byte that `size` leaves out.
typedef struct cubby_text {
    const char *data;
    size_t size;
} cubby_text;

/// What a tool made. It owns everything that it points to, until cubby_inspection_free(). An output that was not made
/// is zero.
typedef struct cubby_inspection {
    cubby_cook_status status;
    bool differs;        ///< diff: the levels' cooked content is not the same
    cubby_text text;     ///< the report of check or diff, or the file of export
    cubby_bytes picture; ///< of view or diff: an SVG or PNG file
    cubby_text page;     ///< of check: an HTML file
    const cubby_diagnostic *diagnostics;
    size_t diagnostic_count;
    const cubby_cook_input *inputs; ///< if none of these changes, neither does the rest
    size_t input_count;
    void *owner;      ///< private
    void *remembered; ///< private
    uint64_t reserved[8];
} cubby_inspection;

/// Frees a result, failed or not, and zeroes it.
CUBBY_API void cubby_inspection_free(cubby_inspection *result);

/// Finds the levels in a folder, an archive or an LDtk project, and cooks none. The text is JSON: their paths under
/// `levels`, and under `others` the meshes, pictures and worlds, which count as levels only when they are named.
CUBBY_API cubby_inspection cubby_inspect_list(const cubby_source *source, const cubby_cook_options *options);

typedef enum cubby_report_format {
    CUBBY_REPORT_TEXT, ///< as a compiler prints
    CUBBY_REPORT_JSON,
    CUBBY_REPORT_SARIF, ///< this and those that follow are for check alone
    CUBBY_REPORT_JUNIT,
    CUBBY_REPORT_GITHUB,
    CUBBY_REPORT_POINT_FILE, ///< the trail of the first leak, as the .pts file of map editors; empty if there is none
} cubby_report_format;

typedef struct cubby_check_request {
    const cubby_source *levels; ///< a folder or an archive stands for the levels in it
    size_t level_count;
    const char *cooked_from; ///< with one blob: it is stale unless the source at this path cooks to its content
    cubby_report_format format;
    bool page;     ///< also make the HTML report
    bool strict;   ///< warnings fail the check too
    bool notes;    ///< include the cooker's notes
    bool remember; ///< keep what each level gave, so that the result can be the `previous` of a later check
    /// Up to so many levels are checked at once; 0 is 1. With more, the allocator and `read` must be safe on several
    /// threads. `progress` is called by one at a time, and must not call the cooker.
    uint32_t threads;
    /// The result of the same request with the same options, or NULL. Levels whose inputs are unchanged are taken from
    /// it, and not cooked again. It stays valid, and must still be freed.
    cubby_inspection *previous;
    uint64_t reserved[8];
} cubby_check_request;

/// Finds what is broken or unplayable. The findings are the diagnostics, and the JSON report adds their trails.
/// A check that fails has the status CUBBY_COOK_BAD_CONTENT or CUBBY_COOK_BAD_FILE, and still has its report.
CUBBY_API cubby_inspection cubby_inspect_check(const cubby_check_request *request, const cubby_cook_options *options);

typedef enum cubby_picture_format {
    CUBBY_PICTURE_SVG,
    CUBBY_PICTURE_PNG,
} cubby_picture_format;

typedef enum cubby_picture_part {
    CUBBY_PICTURE_PART_PORTALS = 1,
    CUBBY_PICTURE_PART_WAYPOINTS = 2,
    CUBBY_PICTURE_PART_OBJECTS = 4,
    CUBBY_PICTURE_PART_LABELS = 8,
    CUBBY_PICTURE_PART_FINDINGS = 16, ///< hiding them skips the check
    CUBBY_PICTURE_PART_LEGEND = 32,
} cubby_picture_part;

typedef struct cubby_picture_options {
    cubby_picture_format format;
    uint32_t width;           ///< the level is fitted into so many pixels, up to 8192 a side. 0 is 1280
    uint32_t height;          ///< 0 is 3/4 of the width, or 9/16 in the first person
    uint32_t hidden;          ///< cubby_picture_part
    cubby_vec2 region_origin; ///< of the part to show, in the level's units; in 3D, along the two axes besides up
    cubby_vec2 region_size;   ///< zero shows all
    uint64_t reserved[4];
} cubby_picture_options;

typedef struct cubby_diff_request {
    cubby_source before;
    cubby_source after;
    cubby_report_format format;
    float
        tolerance; ///< a cub, gate or object that moves less has not moved. In 3D, 0 is 1e-5 of the largest coordinate
    const cubby_picture_options *picture; ///< NULL for none
    uint64_t reserved[8];
} cubby_diff_request;

/// Says what changed for the player. The diagnostics only explain a failure.
CUBBY_API cubby_inspection cubby_inspect_diff(const cubby_diff_request *request, const cubby_cook_options *options);

/// An object's centre, or coordinates. Zero is no point, which leaves the choice to the tool.
typedef struct cubby_view_point {
    const char *object; ///< a name, or else a class
    cubby_vec3 position;
    uint32_t position_size; ///< without `object`: 2 or 3, as the level has dimensions
} cubby_view_point;

typedef enum cubby_route_kind {
    CUBBY_ROUTE_PATH,
    CUBBY_ROUTE_RAY,
} cubby_route_kind;

/// A query to make, and to draw.
typedef struct cubby_view_route {
    cubby_route_kind kind;
    cubby_view_point from;
    cubby_view_point to;
    float radius;    ///< of a path's agent
    bool open_gates; ///< all of them; otherwise they are as they were cooked
    uint64_t reserved[4];
} cubby_view_route;

typedef struct cubby_view_request {
    cubby_source level;
    cubby_picture_options picture;
    const cubby_view_route *routes; ///< for a plan
    size_t route_count;
    bool first_person;     ///< for a 3D level; otherwise it is a plan, seen from above
    cubby_view_point eye;  ///< by default the first spawn
    cubby_view_point look; ///< by default along the longest level line of sight
    float field_of_view;   ///< from side to side, 1 to 170 degrees. 0 is 90
    uint64_t reserved[8];
} cubby_view_request;

/// Draws a level. The diagnostics are the findings that are drawn, which do not fail it, or else the cook's warnings.
CUBBY_API cubby_inspection cubby_inspect_view(const cubby_view_request *request, const cubby_cook_options *options);

typedef enum cubby_export_format {
    CUBBY_EXPORT_DEFAULT,     ///< colliders in 2D, and cubs in 3D
    CUBBY_EXPORT_COLLIDERS,   ///< 2D: boxes, polygons and chains, as JSON
    CUBBY_EXPORT_CUBS,        ///< 3D: a .cubs.json source
    CUBBY_EXPORT_OBJ,         ///< 3D: the walls, as a triangle mesh
    CUBBY_EXPORT_OBJ_VOLUMES, ///< 3D: an OBJ object for each cub
    CUBBY_EXPORT_GLTF,        ///< 3D: the mesh of cubby/render.h and the objects, as one .gltf file
} cubby_export_format;

typedef struct cubby_export_request {
    cubby_source level;
    cubby_export_format format;
    uint64_t reserved[4];
} cubby_export_request;

/// Writes a level's geometry for other programs.
CUBBY_API cubby_inspection cubby_inspect_export(const cubby_export_request *request, const cubby_cook_options *options);

CUBBY_END_DECLARATIONS

#endif
