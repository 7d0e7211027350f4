// DetourCrowd with a velocity as each agent's target, so that it plans no paths and only steers and moves.
#include "tests/bench/crowd.h"

#include <DetourCrowd.h>

#include <memory>

struct detour_crowd {
    std::unique_ptr<dtCrowd, void (*)(dtCrowd *)> crowd{dtAllocCrowd(), dtFreeCrowd};
};

detour_crowd *detour_crowd_create(detour_peer *peer, const cubby_crowd_agent2 *agents, int count, bool is_thorough)
{
    auto made = std::make_unique<detour_crowd>();
    dtCrowd &crowd = *made->crowd;
    crowd.init(count, agents[0].radius, static_cast<dtNavMesh *>(detour_mesh(peer)));
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = is_thorough ? 7 : 5;
    avoidance.adaptiveRings = is_thorough ? 3 : 2;
    avoidance.adaptiveDepth = is_thorough ? 3 : 1;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    for (int i = 0; i < count; i++) {
        dtCrowdAgentParams settings = {};
        settings.radius = agents[i].radius;
        settings.height = 2;
        settings.maxSpeed = agents[i].top_speed;
        settings.maxAcceleration = 8 * agents[i].top_speed;
        settings.collisionQueryRange = 12 * agents[i].radius;
        settings.pathOptimizationRange = 30 * agents[i].radius;
        settings.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        const float position[3] = {agents[i].position.x, 1, agents[i].position.y};
        crowd.addAgent(position, &settings);
    }
    return made.release();
}

void detour_crowd_free(detour_crowd *crowd)
{
    delete crowd;
}

void detour_crowd_advance(detour_crowd *crowd, cubby_crowd_agent2 *agents, int count, float seconds)
{
    for (int i = 0; i < count; i++) {
        const float wish[3] = {agents[i].wish.x, 0, agents[i].wish.y};
        crowd->crowd->requestMoveVelocity(i, wish);
    }
    crowd->crowd->update(seconds, nullptr);
    for (int i = 0; i < count; i++) {
        const dtCrowdAgent *agent = crowd->crowd->getAgent(i);
        agents[i].velocity = {(agent->npos[0] - agents[i].position.x) / seconds,
                              (agent->npos[2] - agents[i].position.y) / seconds};
        agents[i].position = {agent->npos[0], agent->npos[2]};
    }
}
