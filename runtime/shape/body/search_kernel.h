// Eight bodies against a corridor at once. This is a kernel: see runtime/core/vector/lanes.h.

// Goes down a stack from the tray `*index`, in which the slots `used` count, to the first with a bounding sphere that
// the shape's may touch, and gives a bit for each such slot. The test asks "apart?", so that an overflow errs towards
// touching.
LANES_ENTRY uint32_t LANES_NAME(find_near_slots)(const bucket_tray *trays, uint32_t *index, uint32_t used,
                                                 const flood_corridor *corridor)
{
    const float *motion = corridor->half_motion;
    const lanes inverse =
        lanes_splat(1 / (motion[0] * motion[0] + motion[1] * motion[1] + motion[2] * motion[2] + FLT_MIN));
    const lanes motion_x = lanes_splat(motion[0]);
    const lanes motion_y = lanes_splat(motion[1]);
    const lanes motion_z = lanes_splat(motion[2]);
    for (uint32_t next = *index; next != CUBBY_NONE; next = trays[next].below) {
        const bucket_tray *tray = &trays[next];
        lanes x = lanes_subtract(lanes_load(tray->centers[0]), lanes_splat(corridor->middle[0]));
        lanes y = lanes_subtract(lanes_load(tray->centers[1]), lanes_splat(corridor->middle[1]));
        lanes z = lanes_subtract(lanes_load(tray->centers[2]), lanes_splat(corridor->middle[2]));
        const lanes along =
            lanes_add(lanes_add(lanes_multiply(x, motion_x), lanes_multiply(y, motion_y)), lanes_multiply(z, motion_z));
        const lanes progress =
            lanes_maximum(lanes_minimum(lanes_multiply(along, inverse), lanes_splat(1)), lanes_splat(-1));
        x = lanes_subtract(x, lanes_multiply(progress, motion_x));
        y = lanes_subtract(y, lanes_multiply(progress, motion_y));
        z = lanes_subtract(z, lanes_multiply(progress, motion_z));
        const lanes square = lanes_add(lanes_add(lanes_multiply(x, x), lanes_multiply(y, y)), lanes_multiply(z, z));
        const lanes reach = lanes_add(lanes_load(tray->reaches), lanes_splat(corridor->ball_radius));
        const uint32_t slots = ~lanes_signs(lanes_less(lanes_multiply(reach, reach), square)) & used;
        if (slots != 0) {
            *index = next;
            return slots;
        }
        used = 0xFFU;
    }
    return 0;
}
