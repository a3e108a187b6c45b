/* Works out which share of the frames this process renders, from --shard or from the variables that
 * Slurm, mpirun and Kubernetes set. docs/farms.md lists them. */
#include "shard.h"

#include "status.h"

#include <stdlib.h>

enum { UNKNOWN = -1, MAX_STEP = 64 };

typedef struct {
    long index, count;
} Shard;

/* Reads a whole number that `ending` follows. Any other text gives UNKNOWN. */
static long whole_before(const char *text, char ending) {
    const size_t digits = text ? strspn(text, "0123456789") : 0;
    return digits > 0 && digits < 9 && text[digits] == ending ? strtol(text, NULL, 10) : UNKNOWN;
}

static long variable(const char *name) { return whole_before(getenv(name), '\0'); }

/* What slurmstepd calls this task's step, as in "12.0]" or "12.batch]". Empty if it is not seen. */
static void read_step_name(char name[MAX_STEP]) {
    char path[64], line[512] = "";
    snprintf(path, sizeof path, "/proc/%ld/stat", variable("SLURM_TASK_PID"));
    for (int depth = 0; depth < 2; depth++) {
        FILE *file = fopen(path, "re");
        if (!file || !fgets(line, sizeof line, file)) *line = '\0';
        if (file) fclose(file);
        const char *state = strrchr(line, ')');
        snprintf(path, sizeof path, "/proc/%ld/cmdline",
                 state && strlen(state) > 4 ? strtol(state + 4, NULL, 10) : 0);
    }
    if (sscanf(line, "slurmstepd: [%63s", name) != 1) *name = '\0';
}

/* A batch script that was submitted from inside another job's step inherits that step's variables,
 * and so looks like one of its ranks. Its step is then called "batch", or the first node seems to
 * have fewer tasks than the variables claim. */
static bool is_batch_script(void) {
    char step[MAX_STEP];
    read_step_name(step);
    const char *here = getenv("SLURM_GTIDS"), *first_node = getenv("SLURM_STEP_TASKS_PER_NODE");
    return strstr(step, ".batch") ||
           (here && first_node && strcmp(here, "0") == 0 && strtol(first_node, NULL, 10) > 1);
}

/* A job that was submitted from an array's task inherits the array's variables too. Only Slurm
 * itself can say whether they are this job's own. */
static bool is_array_inherited(void) {
    char step[MAX_STEP], command[64], index[16] = "";
    read_step_name(step);
    if (!*step || variable("SLURM_JOB_ID") == variable("SLURM_ARRAY_JOB_ID")) return false;
    snprintf(command, sizeof command, "squeue -h -o %%K -j %ld 2>/dev/null",
             variable("SLURM_JOB_ID"));
    FILE *answer = popen(command, "re"); // NOLINT(cert-env33-c): it holds only a number
    if (!answer) return false;
    const bool is_no_array = fgets(index, sizeof index, answer) && strcmp(index, "N/A\n") == 0;
    pclose(answer);
    return is_no_array;
}

/* A process that mpirun or srun started. SLURM_PROCID alone would not do: a batch script has it
 * too, and is one process however many tasks it may start. */
static Shard rank_in_launch(void) {
    static const char *const NAMES[][2] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                           {"PMI_RANK", "PMI_SIZE"},
                                           {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
    const size_t launchers = sizeof NAMES / sizeof *NAMES - is_batch_script();
    for (size_t i = 0; i < launchers; i++) {
        const Shard rank = {variable(NAMES[i][0]), variable(NAMES[i][1])};
        if (rank.index != UNKNOWN && rank.count > 0) return rank;
    }
    return (Shard){UNKNOWN, 1};
}

/* If the user gave a count, as in auto/16, the task's own number is its shard. A few failed tasks
 * of an array can then be run again. */
static marbler_status place_in_array(Shard *task, long count, marbler_error *error) {
    const long id = getenv("SLURM_ARRAY_TASK_ID") && !is_array_inherited()
                        ? variable("SLURM_ARRAY_TASK_ID")
                        : UNKNOWN;
    *task = (Shard){id != UNKNOWN ? id : variable("JOB_COMPLETION_INDEX"), count};
    if (task->index == UNKNOWN || count != UNKNOWN) return MARBLER_OK;
    if (id == UNKNOWN)
        return BAD_INPUT(
            error,
            "--shard auto: Kubernetes does not say how many completions a Job has; write auto/N");
    /* For a list, Slurm gives only its ends and its length. If that is not evenly spaced, some of
     * its tasks are off the even places, and those fail. */
    const long least = variable("SLURM_ARRAY_TASK_MIN"),
               length = variable("SLURM_ARRAY_TASK_MAX") - least,
               tasks = variable("SLURM_ARRAY_TASK_COUNT"),
               step = tasks > 1 && length >= tasks ? length / (tasks - 1) : 1;
    *task = (Shard){(id - least) / step, tasks};
    if (least != UNKNOWN && (tasks - 1) * step == length && (id - least) % step == 0)
        return MARBLER_OK;
    return BAD_INPUT(error, "--shard auto: this Slurm array's numbers are not evenly spaced; use "
                            "--array=0-N, or auto/N to make them the shards");
}

/* An array's tasks may each start several ranks. */
static marbler_status ask_scheduler(Shard *shard, long count, marbler_error *error) {
    const Shard rank = rank_in_launch();
    TRY(place_in_array(shard, count, error));
    if (shard->index != UNKNOWN) {
        if (rank.index != UNKNOWN)
            *shard = (Shard){shard->index * rank.count + rank.index, shard->count * rank.count};
    } else if (rank.index != UNKNOWN) {
        *shard = rank;
        if (count != UNKNOWN && count != rank.count)
            return BAD_INPUT(error, "--shard auto/%ld: there are %ld ranks", count, rank.count);
    } else if (getenv("SLURM_JOB_ID")) {
        *shard = (Shard){0, 1};
    } else {
        return BAD_INPUT(
            error, "--shard auto: found no Slurm job, mpirun or Kubernetes indexed Job; write I/N");
    }
    return MARBLER_OK;
}

static marbler_status set_number(marbler_options *options, const char *name, long number,
                                 marbler_error *error) {
    char digits[32];
    snprintf(digits, sizeof digits, "%ld", number);
    return marbler_options_set(options, name, digits, error);
}

marbler_status apply_shard(marbler_options *options, const char *text, marbler_error *error) {
    const char *slash = strchr(text, '/');
    const bool is_auto = strncmp(text, "auto/", strlen("auto/")) == 0 || strcmp(text, "auto") == 0;
    Shard shard = {whole_before(text, '/'), slash ? whole_before(slash + 1, '\0') : UNKNOWN};
    if ((slash && shard.count < 1) || (!is_auto && shard.index == UNKNOWN))
        return BAD_INPUT(error, "--shard: expected I/N, auto or auto/N, got '%s'", text);
    if (is_auto) TRY(ask_scheduler(&shard, shard.count, error));
    if (shard.index >= shard.count)
        return BAD_INPUT(error, "--shard: shards count from 0, so the last of %ld is %ld, not %ld",
                         shard.count, shard.count - 1, shard.index);
    TRY(set_number(options, "shards", shard.count, error));
    return set_number(options, "shard", shard.index, error);
}
