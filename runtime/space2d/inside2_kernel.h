// A point against all the edges of a cell at once. This is a kernel: see runtime/core/vector/lanes.h.

// The error is relative to each product, so a point exactly on an upright or level edge is surely within it.
LANES_FUNCTION edge_sides2 test_edges2(const blob_cell2 *cell, cubby_vec2 point)
{
    const lanes x = lanes_load(cell->x);
    const lanes y = lanes_load(cell->y);
    const lanes run_x = lanes_subtract(lanes_rotate(x), x);
    const lanes run_y = lanes_subtract(lanes_rotate(y), y);
    const lanes left = lanes_multiply(run_x, lanes_subtract(lanes_splat(point.y), y));
    const lanes right = lanes_multiply(run_y, lanes_subtract(lanes_splat(point.x), x));
    const lanes error = lanes_multiply(lanes_absolute(lanes_add(left, right)), lanes_splat(0x1p-21F));
    const lanes is_unused = lanes_equal(lanes_or(run_x, run_y), lanes_splat(0));
    return (edge_sides2){
        .within = lanes_signs(lanes_less_or_equal(error, lanes_subtract(left, right))),
        .clear = lanes_signs(lanes_or(lanes_less(error, lanes_subtract(left, right)), is_unused)),
        .beyond = lanes_signs(lanes_less(error, lanes_subtract(right, left))),
    };
}

// Whether floats alone show a point to be in a cell or on its border.
LANES_FUNCTION bool surely_holds2(const blob_cell2 *cell, cubby_vec2 point)
{
    return test_edges2(cell, point).within == EVERY_EDGE2;
}
