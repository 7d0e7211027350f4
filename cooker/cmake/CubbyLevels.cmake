# cubby_add_levels(): cooks levels as part of a build.
