/* The cache makes each asset once, and holds no more bulky ones than are being read. */
#include "render/assets/cache.h"
#include "support/harness.h"

static int made, alive, inherited;

static marbler_status make_double(void *asset, const void *recipe, const Context *context,
                                  marbler_error *error) {
    (void)context, (void)error;
    made++, alive += *(int *)asset == 0, inherited += *(int *)asset;
    *(int *)asset = 2 * *(const int *)recipe;
    return MARBLER_OK;
}

static void free_double(void *asset) { alive -= *(int *)asset != 0; }

static const AssetKind PLAIN = {sizeof(int), sizeof(int), make_double, .free = free_double},
                       BULKY = {sizeof(int), sizeof(int), make_double, .free = free_double,
                                .is_bulky = true},
                       RECYCLED = {sizeof(int),         sizeof(int),      make_double,
                                   .free = free_double, .is_bulky = true, .is_recycled = true};

static Cache cache = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Takes one asset for each frame in turn, as a sequence does, and returns the most that were alive
 * at once. */
static int run_frames(const AssetKind *kind, const int *recipes, int count) {
    Lease old = {.cache = &cache};
    int most = made = inherited = 0;
    for (int i = 0; i < count; i++) {
        Lease lease = {.cache = &cache};
        leases_retire(&old, 1);
        ck_assert_int_eq(*(const int *)lease_acquire(&lease, kind, &recipes[i], "test"),
                         2L * recipes[i]);
        if (alive > most) most = alive;
        leases_end(&old, 1);
        old = lease;
    }
    leases_end(&old, 1);
    ck_assert_int_eq(alive, 0);
    return most;
}

START_TEST(a_bulky_asset_is_freed_before_the_next_is_made) {
    static const int MOVING[] = {1, 2, 3, 4};
    ck_assert_int_eq(run_frames(&PLAIN, MOVING, COUNT(MOVING)), 2);
    ck_assert_int_eq(run_frames(&BULKY, MOVING, COUNT(MOVING)), 1);
    ck_assert_int_eq(inherited, 0);
    ck_assert_int_eq(run_frames(&RECYCLED, MOVING, COUNT(MOVING)), 1);
    ck_assert_int_eq(inherited, 2 + 4 + 6);
}
END_TEST

START_TEST(an_asset_that_stays_the_same_is_made_once) {
    static const int STILL[] = {5, 5, 5, 5};
    run_frames(_i ? &BULKY : &PLAIN, STILL, COUNT(STILL));
    ck_assert_int_eq(made, 1);
}
END_TEST

START_TEST(a_bulky_asset_that_is_being_read_is_kept) {
    Lease reader = {.cache = &cache}, other = {.cache = &cache};
    const int *first = lease_acquire(&reader, &BULKY, &(int){1}, "test");
    lease_acquire(&other, &BULKY, &(int){2}, "test");
    ck_assert_int_eq(*first, 2);
    leases_end(&reader, 1);
    leases_end(&other, 1);
}
END_TEST

TESTS({a_bulky_asset_is_freed_before_the_next_is_made, 1},
      {an_asset_that_stays_the_same_is_made_once, 2}, {a_bulky_asset_that_is_being_read_is_kept, 1})
