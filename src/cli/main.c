/* The regulus command: hands the command line to the task that it asks for. */
#include "cli/check.h"
#include "cli/prompt.h"
#include "cli/run.h"

int main(int count, char **words) {
    Options options = options_read(words);
    if (options.task == TASK_CHECK) {
        return check_main(options.arguments);
    }
    Instance *instance = run_start(&options, options.engine, run_target(options.engine));
    if (options.task == TASK_PROMPT) {
        prompt_run(instance);
    } else {
        instance_run(instance);
    }
    return run_finish(instance);
}
