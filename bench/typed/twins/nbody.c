/* The twin of ../nbody.crexx. */
#include "twin.h"

#include <math.h>

#define SUN 39.478418

enum {
    BODIES = 5,
};

typedef struct {
    double x, y, z, vx, vy, vz, mass;
} Body;

static void advance(Body *bodies, double dt) {
    for (Body *a = bodies; a < bodies + BODIES; a++) {
        for (Body *b = a + 1; b < bodies + BODIES; b++) {
            double dx = a->x - b->x;
            double dy = a->y - b->y;
            double dz = a->z - b->z;
            double square = dx * dx + dy * dy + dz * dz;
            double scale = dt / (square * sqrt(square));
            double pull = b->mass * scale;
            a->vx -= dx * pull;
            a->vy -= dy * pull;
            a->vz -= dz * pull;
            pull = a->mass * scale;
            b->vx += dx * pull;
            b->vy += dy * pull;
            b->vz += dz * pull;
        }
    }
    for (Body *a = bodies; a < bodies + BODIES; a++) {
        a->x += dt * a->vx;
        a->y += dt * a->vy;
        a->z += dt * a->vz;
    }
}

int main(int count, char **words) {
    Body bodies[BODIES] = {
        {0.0, 0.0, 0.0, 0.0, 0.0, 0.0, SUN},
        {4.841431, -1.160320, -0.103622, 0.606326, 2.811987, -0.025218, 0.000954792 * SUN},
        {8.343367, 4.124799, -0.403523, -1.010774, 1.825662, 0.008416, 0.000285886 * SUN},
        {12.894370, -15.111151, -0.223308, 1.082791, 0.868713, -0.010833, 0.000043662 * SUN},
        {15.379697, -25.919315, 0.179259, 0.979091, 0.594699, -0.034756, 0.000051514 * SUN},
    };
    for (int64_t steps = twin_size(count, words); steps > 0; steps--) {
        advance(bodies, 0.01);
    }
    double sum = 0.0;
    for (const Body *a = bodies; a < bodies + BODIES; a++) {
        sum = sum + a->x * a->x + a->y * a->y + a->z * a->z;
    }
    return twin_finish((int64_t)floor(sum * 1000.0));
}
