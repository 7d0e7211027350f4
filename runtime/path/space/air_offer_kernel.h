// Prices eight exits of a cell at once. This is a kernel: see runtime/core/vector/lanes.h.

OFFER_SHARED void offer_splat(lanes *floats, const void *source, size_t count)
{
    LANES_UNROLLED
    for (size_t i = 0; i < count; i++) {
        floats[i] = lanes_load_splat((const float *)source + i);
    }
}

OFFER_SHARED lanes offer_measure(const lanes from[3], const lanes to[3])
{
    const lanes x = lanes_subtract(to[0], from[0]);
    const lanes y = lanes_subtract(to[1], from[1]);
    const lanes z = lanes_subtract(to[2], from[2]);
    return lanes_square_root(lanes_add(lanes_add(lanes_multiply(x, x), lanes_multiply(y, y)), lanes_multiply(z, z)));
}

// A point's coordinates along the axes of a frame.
OFFER_SHARED void offer_enter_frame(const lanes *frame, const lanes point[3], lanes local[3])
{
    LANES_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const lanes x = lanes_multiply(lanes_subtract(point[0], frame[0]), frame[3 + 3 * axis]);
        const lanes y = lanes_multiply(lanes_subtract(point[1], frame[1]), frame[4 + 3 * axis]);
        const lanes z = lanes_multiply(lanes_subtract(point[2], frame[2]), frame[5 + 3 * axis]);
        local[axis] = lanes_add(lanes_add(x, y), z);
    }
}

// The point of a frame's plane that has these first two coordinates.
OFFER_SHARED void offer_leave_frame(const lanes *frame, const lanes local[3], lanes point[3])
{
    LANES_UNROLLED
    for (int i = 0; i < 3; i++) {
        point[i] = lanes_add(lanes_add(frame[i], lanes_multiply(local[0], frame[3 + i])),
                             lanes_multiply(local[1], frame[6 + i]));
    }
}

LANES_FUNCTION lanes offer_clamp(lanes place, lanes half)
{
    return lanes_minimum(lanes_maximum(place, lanes_subtract(lanes_splat(0), half)), half);
}

// The place that divides the way from `first` to `second` as `before` is to `after`, kept within `half` of 0.
OFFER_SHARED lanes offer_divide(lanes first, lanes second, lanes before, lanes after, lanes half)
{
    const lanes place =
        lanes_divide(lanes_add(lanes_multiply(first, after), lanes_multiply(second, before)), lanes_add(before, after));
    return offer_clamp(place, half);
}

// Slides the point where a line meets a frame to about the best for a way between the line's ends, where each unit of
// the first leg costs `ratio` times as much as one of the second.
LANES_FUNCTION void offer_slide(const lanes *frame, lanes ends[2][3], float ratio, lanes places[3])
{
    if (lanes_likely(ratio == 1)) {
        // If it is held at an edge, the way is unfolded about that.
        const lanes held[2] = {places[1], places[0]};
        LANES_UNROLLED
        for (int axis = 0; axis < 2; axis++) {
            const lanes before = lanes_absolute(lanes_subtract(ends[0][1 - axis], held[axis]));
            const lanes after = lanes_absolute(lanes_subtract(ends[1][1 - axis], held[axis]));
            places[axis] = offer_divide(ends[0][axis], ends[1][axis], lanes_add(ends[0][2], before),
                                        lanes_add(ends[1][2], after), frame[12 + axis]);
        }
        return;
    }
    // Weiszfeld's iteration, from the dearer end.
    lanes weights[2] = {lanes_splat(ratio < 1), lanes_splat(ratio > 1)};
    for (int step = 0; step < 4; step++) {
        places[0] = offer_divide(ends[0][0], ends[1][0], weights[0], weights[1], frame[12]);
        places[1] = offer_divide(ends[0][1], ends[1][1], weights[0], weights[1], frame[13]);
        weights[0] = offer_measure(ends[0], places);
        weights[1] = lanes_multiply(offer_measure(ends[1], places), lanes_splat(ratio));
    }
}

// Brings a point of a window's frame within its cuts.
LANES_FUNCTION void offer_cut(const air_window *window, const lanes *frame, lanes places[3])
{
    for (uint32_t i = 0; i < window->cut_count; i++) {
        lanes cut[3];
        offer_splat(cut, &window->cuts[i], 3);
        const lanes along = lanes_add(lanes_multiply(cut[0], places[0]), lanes_multiply(cut[1], places[1]));
        const lanes excess = lanes_maximum(lanes_subtract(along, cut[2]), lanes_splat(0));
        places[0] = offer_clamp(lanes_subtract(places[0], lanes_multiply(cut[0], excess)), frame[12]);
        places[1] = offer_clamp(lanes_subtract(places[1], lanes_multiply(cut[1], excess)), frame[13]);
    }
}

// Finds the point of a frame by which a way goes from one point to another. Given its window, it heeds the cuts.
OFFER_SHARED void offer_pass(const lanes *frame, const air_window *window, const lanes from[3], const lanes to[3],
                             float ratio, lanes point[3])
{
    lanes ends[2][3];
    offer_enter_frame(frame, from, ends[0]);
    offer_enter_frame(frame, to, ends[1]);
    ends[0][2] = lanes_add(lanes_absolute(ends[0][2]), lanes_splat(0x1p-40F));
    ends[1][2] = lanes_absolute(ends[1][2]);
    lanes places[3] = {offer_divide(ends[0][0], ends[1][0], ends[0][2], ends[1][2], frame[12]),
                       offer_divide(ends[0][1], ends[1][1], ends[0][2], ends[1][2], frame[13]), lanes_splat(0)};
    offer_slide(frame, ends, ratio, places);
    if (window != NULL) {
        offer_cut(window, frame, places);
    }
    offer_leave_frame(frame, places, point);
}

OFFER_SHARED void offer_pass_window(const air_window *window, const lanes from[3], const lanes to[3], float ratio,
                                    lanes point[3])
{
    if (window->corner_count == 0) {
        offer_splat(point, &window->anchor, 3);
        return;
    }
    lanes frame[WINDOW_FRAME_FLOATS];
    offer_splat(frame, &window->frame.center, 3);
    offer_splat(frame + 3, &window->frame.axes[0], 6);
    offer_splat(frame + 9, &window->frame.axes[2], 3);
    offer_splat(frame + 12, window->frame.halves, 2);
    offer_pass(frame, window, from, to, ratio, point);
}

// The point of each exit that a node goes to: on its heading if it has one, or else the nearest.
LANES_FUNCTION void offer_find_points(const air_search *search, const air_node *node, const air_exits *exits,
                                      lanes points[3])
{
    lanes frame[WINDOW_FRAME_FLOATS];
    lanes here[3];
    lanes other[3];
    LANES_UNROLLED
    for (int i = 0; i < 7; i++) {
        frame[i] = lanes_load(exits->frames[i]);
        frame[7 + i] = lanes_load(exits->frames[7 + i]);
    }
    offer_splat(here, &node->point, 3);
    if (node->is_heading) {
        offer_splat(other, &search->heading, 3);
        offer_pass(frame, NULL, here, other, 1, points);
    } else {
        offer_enter_frame(frame, here, other);
        other[0] = offer_clamp(other[0], frame[12]);
        other[1] = offer_clamp(other[1], frame[13]);
        offer_leave_frame(frame, other, points);
    }
}

OFFER_SHARED void offer_keep(float *kept, lanes is_better, lanes offered)
{
    lanes_store(kept, lanes_select(is_better, offered, lanes_load(kept)));
}

// What the rest of the way costs at least, in a straight line or by a teleport.
LANES_FUNCTION lanes offer_estimate(const space_aim *aim, const lanes point[3], const lanes goal[3])
{
    lanes rest =
        lanes_minimum(offer_measure(point, goal), lanes_splat((float)smaller_double(aim->other_teleports, FLT_MAX)));
    for (uint32_t i = 0; i < aim->teleport_count; i++) {
        const cubby_vec3 entrance = triple_to3(aim->teleports[i].entrance);
        lanes there[3];
        offer_splat(there, &entrance, 3);
        rest = lanes_minimum(rest, lanes_add(offer_measure(point, there), lanes_splat((float)aim->teleports[i].rest)));
    }
    return rest;
}

// What the landmarks say of the cells beyond eight exits. Compilers make a few vector instructions of the loops.
LANES_FUNCTION lanes offer_bound(const air_search *search, const air_exits *exits)
{
    const uint8_t *places = (const uint8_t *)exits->landmarks.rows;
    const uint8_t *goals = (const uint8_t *)search->landmarks.rows;
    uint8_t gaps[4][4 * LANES_COUNT];
    uint32_t words[LANES_COUNT];
    float steps[LANES_COUNT];
    LANES_UNROLLED
    for (size_t row = 0; row < 4; row++) {
        for (size_t i = 0; i < sizeof words; i++) {
            gaps[row][i] = space_gap(places[row * sizeof words + i], goals[row * sizeof words + i]);
        }
    }
    for (size_t i = 0; i < sizeof words; i++) {
        gaps[0][i] = space_wider_gap(space_wider_gap(gaps[0][i], gaps[1][i]), space_wider_gap(gaps[2][i], gaps[3][i]));
    }
    memcpy(words, gaps[0], sizeof words);
    for (int i = 0; i < LANES_COUNT; i++) {
        int32_t most = 0;
        LANES_UNROLLED
        for (int shift = 0; shift < 32; shift += 8) {
            const int32_t gap = (int32_t)(words[i] >> shift & UINT8_MAX);
            most = gap > most ? gap : most;
        }
        steps[i] = (float)most;
    }
    return lanes_multiply(lanes_load(steps), lanes_splat(search->aim.landmark_unit));
}

// Begins the offers for eight exits of a cell that has this bound.
//
// By the landmarks, every way on is as near to the goal as the best, so a search would try each turning beside its way.
// An exit is therefore put back by half of what its cell lags behind the best, but no more than half its own length.
LANES_ENTRY void LANES_NAME(offer_open)(const air_search *search, air_offers *offers, const air_exits *exits,
                                        float bound)
{
    const lanes is_spare = lanes_equal_bits(lanes_load(exits->windows), lanes_splat_bits(0));
    const lanes own = lanes_splat(bound);
    const lanes beyond = offer_bound(search, exits);
    const lanes lag = lanes_subtract(beyond, lanes_lowest(lanes_select(is_spare, own, beyond)));
    const lanes setback = lanes_minimum(lanes_multiply(lag, lanes_splat(0.5F)), lanes_load(exits->frames[12]));
    lanes_store(offers->beyond, beyond);
    lanes_store(offers->bounds, lanes_add(lanes_maximum(beyond, own), setback));
    lanes_store(offers->keys, lanes_splat(FLT_MAX));
    lanes_store(offers->limits, lanes_select(is_spare, lanes_splat(-1), lanes_splat(FLT_MAX)));
    offers->exits = exits;
    offers->queued = FLT_MAX;
    offers->proved = 0;
}

// Offers a node to each exit, with a toll, and returns a bit for each that took it.
LANES_ENTRY uint32_t LANES_NAME(offer_exits)(const air_search *search, air_offers *offers, uint32_t index,
                                             const float *tolls)
{
    const air_node *node = &search->nodes[index];
    const float *prices = node->prices;
    lanes point[3];
    lanes goal[3];
    lanes root[3];
    lanes bends[2][3];
    offer_find_points(search, node, offers->exits, point);
    offer_splat(goal, &search->goal.point, 3);
    offer_splat(root, &node->root, 3);

    // Most later ways into a cell lose even by the straight line.
    const lanes root_cost = lanes_add(lanes_splat(node->root_cost), lanes_load(tolls));
    const lanes direct = offer_measure(root, point);
    const lanes rest =
        lanes_multiply(lanes_maximum(offer_estimate(&search->aim, point, goal), lanes_load(offers->bounds)),
                       lanes_splat(search->greed));
    if (lanes_signs(lanes_less(lanes_add(lanes_add(root_cost, direct), rest), lanes_load(offers->limits))) == 0) {
        return 0;
    }
    offer_pass_window(node->before, root, point, prices[0] / prices[1], bends[0]);
    offer_pass_window(node->window, bends[0], point, prices[1] / prices[2], bends[1]);

    const lanes first_leg = offer_measure(root, bends[0]);
    const lanes second_leg = offer_measure(bends[0], bends[1]);
    const lanes bend_cost = lanes_add(root_cost, lanes_multiply(first_leg, lanes_splat(prices[0])));
    const lanes cost = lanes_add(lanes_add(bend_cost, lanes_multiply(second_leg, lanes_splat(prices[1]))),
                                 lanes_multiply(offer_measure(bends[1], point), lanes_splat(prices[2])));
    const lanes keys = lanes_add(cost, rest);
    const lanes is_better = lanes_less(keys, lanes_load(offers->limits));

    // The root moves up to the window before only if the way does bend there.
    const lanes is_bent = lanes_less(lanes_multiply(direct, lanes_splat(prices[0] == prices[1] ? 1.002F : -1)),
                                     lanes_add(first_leg, offer_measure(bends[0], point)));
    LANES_UNROLLED
    for (int i = 0; i < 3; i++) {
        offer_keep(offers->points[i], is_better, point[i]);
        offer_keep(offers->roots[i], is_better, lanes_select(is_bent, bends[0][i], root[i]));
    }
    offer_keep(offers->root_costs, is_better, lanes_select(is_bent, bend_cost, root_cost));
    offer_keep(offers->costs, is_better, cost);
    offer_keep(offers->keys, is_better, keys);
    offer_keep(offers->limits, is_better, lanes_multiply(keys, lanes_splat(0.999F)));
    offer_keep((float *)(void *)offers->parents, is_better, lanes_splat_bits(index));
    offers->least = lanes_front(lanes_lowest(lanes_load(offers->keys)));
    offers->proved &= ~lanes_signs(is_better);
    return lanes_signs(is_better);
}
