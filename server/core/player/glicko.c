// The names are the paper's: mu and phi are the rating and its deviation on the system's own scale,
// sigma is the volatility, v the variance of the results, and delta the improvement that they show.
#include "server/core/player/glicko.h"

#include <math.h>

static const double scale = 173.7178;
static const double tau = 0.5;
static const double tolerance = 0.000001;

enum { DAY_S = 86400, MOST_STEPS = 100 };

typedef struct {
    double delta_squared;
    double spread; // phi squared plus v
    double a;
} Equation;

static double f(const Equation *e, double x) {
    const double total = e->spread + exp(x);
    return exp(x) * (e->delta_squared - total) / (2 * total * total) - (x - e->a) / (tau * tau);
}

// Step 5: the root of f, by the Illinois method.
static double new_sigma(double sigma, double phi, double v, double delta) {
    const Equation e = {delta * delta, phi * phi + v, log(sigma * sigma)};
    double a = e.a;
    double b = e.delta_squared > e.spread ? log(e.delta_squared - e.spread) : a - tau;
    for (int step = 0; e.delta_squared <= e.spread && f(&e, b) < 0 && step < MOST_STEPS; step++)
        b -= tau;
    double f_a = f(&e, a);
    double f_b = f(&e, b);
    for (int step = 0; fabs(b - a) > tolerance && step < MOST_STEPS; step++) {
        const double c = a + (a - b) * f_a / (f_b - f_a);
        const double f_c = f(&e, c);
        if (f_c * f_b <= 0) {
            a = b;
            f_a = f_b;
        } else {
            f_a /= 2;
        }
        b = c;
        f_b = f_c;
    }
    return exp(a / 2);
}

Rating glicko_update(Rating rating, const GlickoResult *results, size_t count) {
    double information = 0;
    double surprise = 0;
    for (const GlickoResult *result = results; result < results + count; result++) {
        const double phi = result->opponent.deviation / scale;
        const double g = 1 / sqrt(1 + 3 * phi * phi / (M_PI * M_PI));
        const double odds = exp(-g * (rating.rating - result->opponent.rating) / scale);
        // The expected score is kept away from 0 and 1, where the variance would be infinite.
        const double expected = fmin(fmax(1 / (1 + odds), tolerance), 1 - tolerance);
        information += g * g * expected * (1 - expected);
        surprise += g * (result->score - expected);
    }
    const double phi = rating.deviation / scale;
    const double sigma = new_sigma(rating.volatility, phi, 1 / information, surprise / information);
    const double new_phi = 1 / sqrt(1 / (phi * phi + sigma * sigma) + information);
    rating.rating += scale * new_phi * new_phi * surprise;
    rating.deviation = fmin(scale * new_phi, GLICKO_NEW_RATING.deviation);
    rating.volatility = sigma;
    return rating;
}

Rating glicko_rested(Rating rating, int64_t now_s) {
    const int64_t days = rating.rounds > 0 ? larger(now_s - rating.rated_at, 0) / DAY_S : 0;
    const double growth = scale * rating.volatility * sqrt((double)days);
    rating.deviation = fmin(hypot(rating.deviation, growth), GLICKO_NEW_RATING.deviation);
    return rating;
}

Rating glicko_after_round(Rating rating, Rating opponent, double score, int64_t now_s) {
    Rating after = glicko_update(glicko_rested(rating, now_s),
                                 &(GlickoResult){glicko_rested(opponent, now_s), score}, 1);
    after.rounds++;
    after.rated_at = now_s;
    return after;
}
