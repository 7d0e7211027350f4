// The corner graph and hub labels of the exact planner.
#ifndef CUBBY_FORMATS_PATH_TABLES_H
#define CUBBY_FORMATS_PATH_TABLES_H

#include "formats/blob.h"

// Kinds 100 to 114.
#define BLOB_PATH_TABLES_SECTIONS(X)

#endif
