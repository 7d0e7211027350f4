// Lines and planes in any number of lanes, which is what the AVX-512 walk shares with the others so as to give their
// bits. This is a kernel: see runtime/core/vector/lanes.h.

typedef struct lanes3 {
    lanes x;
    lanes y;
    lanes z;
} lanes3;

typedef struct lines3 {
    lanes3 from;
    lanes3 path;
} lines3;

LANES_FUNCTION lanes dot_points3(lanes3 a, lanes3 b)
{
    return lanes_add(lanes_add(lanes_multiply(a.x, b.x), lanes_multiply(a.y, b.y)), lanes_multiply(a.z, b.z));
}

LANES_FUNCTION lanes measure_plane_heights3(lanes3 normals, lanes offsets, lanes3 point)
{
    return lanes_add(lanes_add(lanes_multiply(normals.x, point.x), lanes_multiply(normals.y, point.y)),
                     lanes_subtract(lanes_multiply(normals.z, point.z), offsets));
}

// What a rate is divided by.
LANES_FUNCTION lanes raise_heights3(lanes heights)
{
    return lanes_maximum(heights, lanes_splat(STEP3_LEAST_HEIGHT));
}
