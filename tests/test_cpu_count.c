/* Control groups, as their files look on a host and in a container. */
#include "base/cpu_count.h"
#include "base/whole_file.h"
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>

#define TOP "sys/fs/cgroup/"

static const struct {
    const char *groups, *files[3][2];
    double cpus;
} MACHINES[] = {
    {"0::/\n", {{TOP "cpu.max", "150000 100000\n"}}, 1.5},
    {"0::/\n", {{TOP "cpu.max", "max 100000\n"}}, INFINITY},
    {"0::/a/b\n", {{TOP "a/cpu.max", "200000 100000\n"}, {TOP "a/b/cpu.max", "8000 1000\n"}}, 2},
    {"0::/a\n", {{TOP "other/cpu.max", "100000 100000\n"}}, INFINITY},
    {"5:cpuset:/\n4:cpu,cpuacct:/docker/1\n",
     {{TOP "cpu/cpu.cfs_quota_us", "300000\n"}, {TOP "cpu/cpu.cfs_period_us", "100000\n"}},
     3},
    {"4:cpu:/\n",
     {{TOP "cpu/cpu.cfs_quota_us", "-1\n"}, {TOP "cpu/cpu.cfs_period_us", "100000\n"}},
     INFINITY},
};

static void save_in_folder(const char *path, const char *text) {
    ASSERT_OK(prepare_folder_of(path, &last_error));
    save_text(path, text);
}

START_TEST(the_tightest_quota_counts) {
    save_in_folder("proc/self/cgroup", MACHINES[_i].groups);
    for (int i = 0; MACHINES[_i].files[i][0]; i++)
        save_in_folder(MACHINES[_i].files[i][0], MACHINES[_i].files[i][1]);
    ck_assert_double_eq(cgroup_cpu_quota("."), MACHINES[_i].cpus);
}
END_TEST

TESTS({the_tightest_quota_counts, COUNT(MACHINES)})
