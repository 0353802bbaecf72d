/* The regulus command: hands the command line to the task that it asks for. */
#include "cli/check.h"
#include "cli/debug.h"
#include "cli/heat.h"
#include "cli/metered.h"
#include "cli/observed.h"
#include "cli/prompt.h"
#include "cli/run.h"
#include "cli/toolchain.h"

/* The other ways to run a program have no meter. */
static void check_metering(const Options *options) {
    static const char problem[] = "only a program that is simply run can have ";
    Task task = options->task;
    if (task == TASK_RUN || task == TASK_RESUME) {
        return;
    }
    if (options->checkpoint != NULL) {
        options_refuse(problem, "--checkpoint");
    }
    if (task != TASK_TOOL && task != TASK_CHECK && metered_is_wanted(options)) {
        options_refuse(problem, options->fuel != 0 ? "--fuel" : "--counters");
    }
}

static int perform(char **words) {
    Options options = options_read(words);
    check_metering(&options);
    if (options.task == TASK_TOOL) {
        return toolchain_main(options.path, options.arguments);
    }
    if (options.task == TASK_CHECK) {
        return check_main(options.arguments);
    }
    if (options.task == TASK_DEBUG) {
        return debug_main(&options);
    }
    if (options.task == TASK_PROFILE || options.task == TASK_EVENTS) {
        return options.task == TASK_PROFILE ? observed_profile(&options)
                                            : observed_events(&options);
    }
    if (metered_is_wanted(&options)) {
        return metered_main(&options);
    }
    Instance *instance = run_start(&options, options.engine, run_target(options.engine));
    if (options.task == TASK_PROMPT) {
        prompt_run(instance);
    } else {
        instance_run(instance);
    }
    return run_finish(instance);
}

int main(int count, char **words) {
    int status = perform(words);
    heat_leave(status);
    return status;
}
