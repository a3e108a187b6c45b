/* The table of options, which are parsed as scene keys are. include/marbler/options.h describes
 * them. */
#include "scene/options.h"

#include "base/error.h"
#include "base/host.h"
#include "scene/values/value.h"

#include <stdlib.h>

#define MAX_THREADS 1024
#define OPTION(name, type, initial) PARAM_ROW(marbler_options, name, #name, type, initial, "")

static const Param OPTIONS[] = {
    OPTION(threads, WHOLE(0, MAX_THREADS), "0"),
    OPTION(isa, CHOICE("auto", "baseline", "avx2", "avx512"), "auto"),
    OPTION(timing, SWITCH, "false"),
    OPTION(resume, SWITCH, "false"),
    OPTION(shards, WHOLE(1, 1000000), "1"),
    OPTION(shard, WHOLE(0, 999999), "0"),
    OPTION(columns, WHOLE(0, 16384), "0"),
    OPTION(padding, WHOLE(0, 256), "2"),
    OPTION(max_sheet, WHOLE(0, 16384), "0"),
    OPTION(lossy, WHOLE(-1, 100), "-1"),
    OPTION(metadata, SWITCH, "true"),
    OPTION(max_bytes, REAL(0, 1e15), "0"),
};

static const ParamTable TABLE = {OPTIONS, LENGTH_OF(OPTIONS)};

const char *isa_name(Isa isa) { return param_find(TABLE, "isa")->choices[isa]; }

const char *marbler_best_isa(void) { return isa_name(isa_best()); }

marbler_status marbler_options_create(marbler_options **options, marbler_error *error) {
    NOT_NULL(error, options);
    *options = calloc(1, sizeof **options);
    return *options ? param_set_defaults(TABLE, *options, error) : NO_MEMORY(error);
}

void marbler_options_destroy(marbler_options *options) { free(options); }

/* Reads a size such as 256K. As on upload forms, K is 1000 bytes, and only KiB is 1024. */
static marbler_status parse_bytes(double *bytes, const char *text, marbler_error *error) {
    static const char PREFIXES[] = "kmg";
    const char *unit = text_read_number(text_skip_spaces(text), bytes);
    if (unit) unit = text_skip_spaces(unit);
    for (int i = 0; unit && PREFIXES[i]; i++) {
        if ((*unit | ' ') != PREFIXES[i]) continue;
        const bool is_binary = text_after(++unit, "i");
        *bytes = floor(*bytes * pow(is_binary ? 1024 : 1000, i + 1));
        unit += is_binary;
        break;
    }
    if (unit && (!*unit || text_equals(unit, "b")) && (*bytes == 0 || *bytes >= 1))
        return MARBLER_OK;
    return BAD_INPUT(error, "max_bytes: expected a size such as 256K, 1.5M or 64KiB, got '%.100s'",
                     text);
}

marbler_status marbler_options_set(marbler_options *options, const char *name, const char *value,
                                   marbler_error *error) {
    NOT_NULL(error, options, name, value);
    const Param *option = param_find(TABLE, name);
    if (!option) return param_refuse_key(TABLE, name, error);
    marbler_options changed = *options;
    TRY(text_equals(name, "max_bytes") ? parse_bytes(&changed.max_bytes, value, error)
                                       : value_parse(option, value, &changed, error));
    if (!isa_is_supported(changed.isa)) {
        return BAD_INPUT(error, "isa: this CPU, or this build of Marbler, does not have %s",
                         isa_name(changed.isa));
    }
    *options = changed;
    return MARBLER_OK;
}

marbler_status options_resolve(marbler_options *resolved, const marbler_options *given,
                               marbler_error *error) {
    if (given) {
        *resolved = *given;
    } else {
        TRY(param_set_defaults(TABLE, resolved, error));
    }
    if (resolved->shard >= resolved->shards) {
        return BAD_INPUT(error, "shards count from 0, so the last of %d is %d, not %d",
                         resolved->shards, resolved->shards - 1, resolved->shard);
    }
    if (resolved->resume && !resolved->metadata)
        return BAD_INPUT(error,
                         "resuming knows a frame by its metadata, so that cannot be left out");
    if (resolved->threads == 0) resolved->threads = min_int(default_thread_count(), MAX_THREADS);
    if (resolved->isa == ISA_AUTO) resolved->isa = isa_best();
    return MARBLER_OK;
}
