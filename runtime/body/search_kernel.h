// Eight bodies against a corridor at once. This is a kernel: see runtime/vector/lanes.h.

// A bit for each slot whose bounding sphere the shape's may touch. The test asks "apart?", so that an overflow errs
// towards touching.
LANES_ENTRY uint32_t LANES_NAME(slots_in_corridor)(const bucket_tray *tray, const flood_corridor *corridor)
{
    const float *motion = corridor->half_motion;
    const float squared_length = motion[0] * motion[0] + motion[1] * motion[1] + motion[2] * motion[2];
    const float inverse = 1 / (squared_length + FLT_MIN);
    lanes offset[3];
    lanes progress = lanes_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = lanes_subtract(lanes_load(tray->centers[axis]), lanes_splat(corridor->middle[axis]));
        progress = lanes_add(progress, lanes_multiply(offset[axis], lanes_splat(motion[axis] * inverse)));
    }
    progress = lanes_maximum(lanes_minimum(progress, lanes_splat(1)), lanes_splat(-1));
    lanes square = lanes_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        const lanes past = lanes_subtract(offset[axis], lanes_multiply(progress, lanes_splat(motion[axis])));
        square = lanes_add(square, lanes_multiply(past, past));
    }
    const lanes reach = lanes_add(lanes_load(tray->reaches), lanes_splat(corridor->ball_radius));
    return lanes_signs(lanes_less(lanes_multiply(reach, reach), square)) ^ 0xFFU;
}
