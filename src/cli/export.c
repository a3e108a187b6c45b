/* `marbler export`: writes a folder that shows a classic marble in three.js. */
#include "commands.h"
#include "job.h"
#include "status.h"

#include <stdlib.h>

static const char HELP[] =
    "usage: marbler export [SCENE] -o DIR [OPTIONS]\n\n"
    "Writes a classic marble for three.js: its maps and light, a module that makes its material,\n"
    "the march as plain GLSL, and a page that shows it. A warning lists the keys that are left "
    "out.\n\n"
    "  -o, --output DIR    It may hold an earlier export, whose page is then "
    "kept\n" SCENE_FLAGS_HELP "  -q, --quiet         Prints only warnings\n\n"
    "examples:\n"
    "  marbler export jade -o jade-live\n"
    "  marbler export avatar --seed alice --set animation.loop=true -o alice-live\n";

static const Flags FLAGS = {
    ":o:qh",
    (const struct option[]){SCENE_FLAGS, VALUE_FLAG("output", 'o'), BARE_FLAG("quiet", 'q'), {0}}};

static marbler_status export(const Job *job, marbler_error *error) {
    if (!job->output) return BAD_INPUT(error, "name the folder to write with -o");
    TRY(try_scene(job->scene, error));
    char *left_out = NULL;
    TRY(marbler_export_three(job->scene, job->output, &left_out, error));
    if (left_out) fprintf(stderr, "marbler: warning: %s\n", left_out);
    free(left_out);
    if (job->show != SHOW_NONE)
        printf("Saved: '%s'\nTo see it, run 'npm install' there, and serve the folder.\n",
               job->output);
    return MARBLER_OK;
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Job job = {0};
    marbler_status status = job_parse(&job, &FLAGS, job_apply_flag, argc, argv, error);
    if (status == MARBLER_OK) status = export(&job, error);
    job_free(&job);
    return status;
}

int command_export(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }
