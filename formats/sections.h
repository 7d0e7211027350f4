// Every section that this release knows. A kind, once released, keeps its number and its record.
#ifndef CUBBY_FORMATS_SECTIONS_H
#define CUBBY_FORMATS_SECTIONS_H

#include "formats/clearances3.h"
#include "formats/colliders.h"
#include "formats/core.h"
#include "formats/floors.h"
#include "formats/jump.h"
#include "formats/landmarks3.h"
#include "formats/map.h"
#include "formats/navigation.h"
#include "formats/origins3.h"
#include "formats/path_tables.h"
#include "formats/pixels.h"
#include "formats/slabs.h"
#include "formats/space2d.h"
#include "formats/space3d.h"

#define BLOB_SECTIONS(X)                                                                                               \
    BLOB_CORE_SECTIONS(X)                                                                                              \
    BLOB_SPACE2D_SECTIONS(X)                                                                                           \
    BLOB_COLLIDERS_SECTIONS(X)                                                                                         \
    BLOB_SPACE3D_SECTIONS(X)                                                                                           \
    BLOB_ORIGINS3_SECTIONS(X)                                                                                          \
    BLOB_MAP_SECTIONS(X)                                                                                               \
    BLOB_NAVIGATION_SECTIONS(X)                                                                                        \
    BLOB_FLOORS_SECTIONS(X)                                                                                            \
    BLOB_LANDMARKS3_SECTIONS(X)                                                                                        \
    BLOB_CLEARANCES3_SECTIONS(X)                                                                                       \
    BLOB_PATH_TABLES_SECTIONS(X)                                                                                       \
    BLOB_JUMP_SECTIONS(X)                                                                                              \
    BLOB_PIXELS_SECTIONS(X)                                                                                            \
    BLOB_SLABS_SECTIONS(X)

#define BLOB_DECLARE_KIND(name, kind, record, tier) BLOB_KIND_##name = (kind),
typedef enum blob_kind {
    BLOB_SECTIONS(BLOB_DECLARE_KIND) BLOB_KIND_LIMIT = 192
} blob_kind;
#undef BLOB_DECLARE_KIND

#endif
