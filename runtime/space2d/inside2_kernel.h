// A point against all the edges of a cell at once. This is a kernel for eight lanes: see runtime/core/vector/lanes.h.

LANES_FUNCTION lanes2 load_vertices2(const blob_cell2 *cell)
{
    return (lanes2){lanes_load(cell->x), lanes_load(cell->y)};
}

// As measure_depth2(), for each edge.
LANES_FUNCTION lanes measure_depths2(lanes2 vertices, lanes2 point, lanes *error)
{
    return measure_depth2(point, vertices, (lanes2){lanes_rotate(vertices.x), lanes_rotate(vertices.y)}, error);
}

LANES_FUNCTION edge_sides2 test_edges2(const blob_cell2 *cell, lanes2 point)
{
    const lanes2 vertices = load_vertices2(cell);
    lanes error;
    const lanes depths = measure_depths2(vertices, point, &error);
    const lanes is_unused =
        lanes_and(lanes_equal(lanes_rotate(vertices.x), vertices.x), lanes_equal(lanes_rotate(vertices.y), vertices.y));
    const uint32_t within = lanes_signs(lanes_less_or_equal(error, depths));
    const uint32_t off = lanes_signs(lanes_or(lanes_less(error, lanes_absolute(depths)), is_unused));
    return (edge_sides2){within, within & off, ~within & off};
}

// Whether floats alone show a point to be in a cell or on its border.
LANES_FUNCTION bool surely_holds2(const blob_cell2 *cell, lanes2 point)
{
    return test_edges2(cell, point).within == EVERY_EDGE2;
}
