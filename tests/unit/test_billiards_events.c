// The event engine against a solver that tries every pair at every impact, on random tables.
#include "support/billiards_games.h"
#include "support/unit.h"

enum { TABLES = 90, STRETCHES = 40, MAX_IMPACTS = 4096 };

typedef struct {
    double wait;
    uint32_t ball, partner;
    ImpactKind kind;
    Vec2 offset;
} Contact;

static void try_discs(const Playfield *field, uint32_t i, uint32_t j, Vec2 shift, Contact *first) {
    const Ball *p = &field->discs[i];
    const Ball *q = &field->discs[j];
    Vec2 offset = vec2_add(vec2_subtract(q->position, p->position), shift);
    Vec2 velocity = vec2_subtract(q->velocity, p->velocity);
    double a = vec2_dot(velocity, velocity);
    double b = vec2_dot(offset, velocity);
    double c = vec2_dot(offset, offset) - (p->radius + q->radius) * (p->radius + q->radius);
    if (b < 0 && b * b > a * c) {
        double wait = (-b - sqrt(b * b - a * c)) / a;
        if (wait < first->wait) {
            *first = (Contact){wait, i, j, j < field->ball_count ? IMPACT_BALL : IMPACT_OBSTACLE,
                               vec2_add_scaled(offset, velocity, wait)};
        }
    }
}

static void try_cushions(const Playfield *field, uint32_t i, Contact *first) {
    const Ball *ball = &field->discs[i];
    const Vec2 normals[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const double distances[] = {0, field->size.x, 0, field->size.y};
    for (uint32_t k = 0; k < 4; k++) {
        double speed = vec2_dot(ball->velocity, normals[k]);
        double wait = (distances[k] - ball->radius - vec2_dot(ball->position, normals[k])) / speed;
        if (speed > 0 && wait < first->wait) {
            *first = (Contact){wait, i, k, IMPACT_CUSHION, normals[k]};
        }
    }
}

static Contact first_contact(const Playfield *field, double within) {
    Contact first = {.wait = within, .ball = NO_BALL};
    int copies = field->boundary == BOUNDARY_PERIODIC ? 1 : 0;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        for (uint32_t j = i + 1; j < field->disc_count; j++) {
            for (int y = -copies; y <= copies; y++) {
                for (int x = -copies; x <= copies; x++) {
                    try_discs(field, i, j, (Vec2){x * field->size.x, y * field->size.y}, &first);
                }
            }
        }
        if (field->boundary == BOUNDARY_CUSHIONS) {
            try_cushions(field, i, &first);
        }
    }
    return first;
}

static void rebound(Playfield *field, Rules rules, Contact contact) {
    Ball wall = {.mass = INFINITY};
    Ball *p = &field->discs[contact.ball];
    Ball *q = contact.kind == IMPACT_BALL ? &field->discs[contact.partner] : &wall;
    double restitution = q == &wall ? rules.cushion_restitution : rules.restitution;
    Vec2 normal = vec2_scale(contact.offset, 1 / vec2_length(contact.offset));
    double approach = vec2_dot(vec2_subtract(p->velocity, q->velocity), normal);
    double impulse = (1 + restitution) * approach / (1 / p->mass + 1 / q->mass);
    p->velocity = vec2_add_scaled(p->velocity, normal, -impulse / p->mass);
    q->velocity = vec2_add_scaled(q->velocity, normal, impulse / q->mass);
}

// Plays `field` for the duration, and checks each impact against the engine's log.
static void replay(Playfield *field, const Game *game, double duration) {
    for (size_t entry = 0;; entry++) {
        Contact contact = first_contact(field, duration);
        duration -= contact.wait;
        for (uint32_t i = 0; i < field->ball_count; i++) {
            Ball *ball = &field->discs[i];
            ball->position = vec2_add_scaled(ball->position, ball->velocity, contact.wait);
        }
        if (contact.ball == NO_BALL) {
            assert_int_equal(entry, game->log.count);
            return;
        }
        assert_true(entry < game->log.count);
        uint32_t first_of_kind = contact.kind == IMPACT_OBSTACLE ? field->ball_count : 0;
        assert_int_equal(game->log.ball[entry], contact.ball);
        assert_int_equal(game->log.partner[entry], contact.partner - first_of_kind);
        rebound(field, game->rules, contact);
    }
}

// Chaos would soon part any two solvers, so the simple one starts each short stretch from the
// engine's state. The engine itself plays on undisturbed, through many epochs.
static int64_t check_table(uint64_t seed, SimdPath simd) {
    Arena arena = {0};
    static int64_t balls[MAX_IMPACTS];
    static int64_t partners[MAX_IMPACTS];
    Game game =
        start_game(random_table(seed, &arena), random_rules(seed), &billiards_event_method, &arena);
    game.simd = simd;
    game.log = (ImpactLog){.ball = balls, .partner = partners, .capacity = MAX_IMPACTS};
    Playfield simple = copy_field(&game.field, &arena);
    const double stretch = 0.4;
    double time = 0;
    int64_t checked = 0;
    for (int i = 0; i < STRETCHES; i++) {
        for (uint32_t ball = 0; ball < simple.ball_count; ball++) {
            simple.discs[ball].position = game_position(&game, ball);
            simple.discs[ball].velocity = game.field.discs[ball].velocity;
        }
        game.log.count = 0;
        play_to(&game, &billiards_event_method, time += stretch);
        replay(&simple, &game, stretch);
        checked += (int64_t)game.log.count;
        for (uint32_t ball = 0; ball < simple.ball_count; ball++) {
            Vec2 miss =
                playfield_offset(&simple, simple.discs[ball].position, game_position(&game, ball));
            assert_near(vec2_length(miss), 0, 1e-7);
        }
        play_to(&game, &billiards_event_method, time += 4 * stretch);
    }
    assert_near(game.ledger.contact_error, 0, 1e-10);
    arena_free(&arena);
    return checked;
}

static void engine_matches_brute_force(void **state) {
    (void)state;
    int64_t checked = 0;
    for (uint64_t seed = 0; seed < TABLES; seed++) {
        checked += check_table(seed, seed % 2 ? simd_best_path() : SIMD_BASELINE);
    }
    print_message("%lld impacts checked\n", (long long)checked);
    assert_true(checked > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(engine_matches_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
