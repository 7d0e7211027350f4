// From the public options of a picture to the drawing's, and from the drawing to the file.
#ifndef CUBBY_COOKER_INSPECT_VIEW_REQUEST_H
#define CUBBY_COOKER_INSPECT_VIEW_REQUEST_H

#include "cooker/inspect/inspection.h"
#include "cooker/inspect/view/plan.h"

enum {
    VIEW_MOST_PIXELS_A_SIDE = 8192
};

#define VIEW_MOST_COORDINATE 1e9

// Fills in the defaults, and refuses what is out of range.
view_options cook_view_read_options(inspection *job, const cubby_picture_options *asked, const char *title);

cubby_bytes cook_view_keep_picture(inspection *job, const view_picture *picture, cubby_picture_format format);

#endif
