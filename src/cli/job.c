/* Turns the flags that the rendering commands share into a scene, options and a guard. */
#include "job.h"

#include "shard.h"
#include "status.h"

static bool names_layers(const char *flag, const char *value) {
    return strcmp(flag, "pass") == 0 &&
           (strchr(value, ',') || strcasecmp(value, "all") == 0 || strcasecmp(value, "masks") == 0);
}

marbler_status job_apply_flag(void *context, int flag, const char *name, marbler_error *error) {
    Job *job = context;
    char key[MAX_KEY];
    snprintf(key, sizeof key, "film.%s", name);
    switch (flag) {
    case 'o': job->output = optarg; return MARBLER_OK;
    case 'q': job->show = SHOW_NONE; return MARBLER_OK;
    case FLAG_FRAMES: job->frames = optarg; return MARBLER_OK;
    case FLAG_PROGRESS: return show_parse(&job->show, optarg, error);
    case FLAG_SET: return spec_add_setting(&job->spec, optarg, error);
    case FLAG_SEED: return spec_add(&job->spec, name, optarg, error);
    case FLAG_FILM:
        return spec_add(&job->spec, names_layers(name, optarg) ? "film.layers" : key, optarg,
                        error);
    case FLAG_SHARD: return apply_shard(job->options, optarg, error);
    case FLAG_NO_METADATA: return marbler_options_set(job->options, "metadata", "false", error);
    default:
        snprintf(key, sizeof key, "%s", name);
        if (strchr(key, '-')) *strchr(key, '-') = '_';
        return marbler_options_set(job->options, key, flag == FLAG_SWITCH ? "true" : optarg, error);
    }
}

marbler_status job_parse(Job *job, const Flags *flags, FlagFn *apply, int argc, char **argv,
                         marbler_error *error) {
    if (optind + 1 < argc)
        return BAD_INPUT(error, "expected one scene, but also got '%s'", argv[optind + 1]);
    job->spec.name = optind < argc ? argv[optind] : NULL;
    TRY(marbler_options_create(&job->options, error));
    TRY(flags_apply(flags, argc, argv, apply, job, error));
    TRY(spec_load_named(job->spec.name, &job->loaded, error));
    TRY(spec_derive(&job->spec, job->loaded, &job->scene, error));
    marbler_scene_list_inputs(job->scene, guard_add_input, &job->guard);
    return job->output ? guard_check_named(&job->guard, job->output, error) : MARBLER_OK;
}

void job_free(Job *job) {
    guard_free(&job->guard);
    marbler_scene_destroy(job->scene);
    marbler_scene_destroy(job->loaded);
    marbler_options_destroy(job->options);
}
