/* A host's life, and what instructions ask of it: SAY, PULL and the queue. */
#include "host/state.h"

static Runtime *runtime_of(const Host *host) {
    return host->catalog.waiter.runtime;
}

Host *host_create(Runtime *runtime, const HostOptions *options) {
    Host *host = heap_allocate_zeroed(&runtime->heap, sizeof *host);
    runtime->grants = (uint8_t)options->grants;
    host->variables.is_cut_off = !grants_have(runtime, GRANT_ENVIRONMENT);
    catalog_init(&host->catalog, runtime, options);
    stack_init_queues(runtime, &host->queues);
    process_init(&host->process);
    return host;
}

typedef struct {
    Host *host;
    bool lost_output;
} Finish;

static void finish_stream(Stream *stream, void *context) {
    Finish *finish = context;
    Catalog *catalog = &finish->host->catalog;
    if (writer_unsent(&stream->writer) > 0) {
        writer_fail(&stream->writer, EINTR);
    }
    if (!stream->is_standard) {
        catalog_close(catalog, stream);
    }
    int problem = stream_loss(stream);
    if (problem == 0) {
        return;
    }
    TextBuffer buffer;
    const Text parts[] = {text_of("Error 48.1: Failure in system service: cannot write to "),
                          catalog_name(catalog, stream, &buffer), text_of(": "),
                          text_of(stream_describe(problem)), text_of("\n")};
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        host_report(finish->host, parts[index]);
    }
    finish->lost_output = true;
}

bool host_finish(Host *host) {
    Catalog *catalog = &host->catalog;
    catalog->waiter.never_waits = false;
    process_reset(catalog, &host->process);
    dataset_finish(catalog, &host->datasets);
    catalog_flush(catalog);
    catalog_lend_input(catalog);
    Finish finish = {host};
    catalog_visit(catalog, finish_stream, &finish);
    return !finish.lost_output;
}

void host_flush(Host *host) {
    wait_unwind(&host->catalog.waiter, catalog_flush(&host->catalog));
}

void host_count_request(Host *host) {
    Fuel *fuel = &runtime_of(host)->fuel;
    fuel->requests = fuel->responses + fuel->is_metered;
}

void host_count_response(Host *host) {
    Fuel *fuel = &runtime_of(host)->fuel;
    fuel->responses = fuel->requests;
}

static Writer *output_of(Host *host) {
    return &host->catalog.standard[STANDARD_OUTPUT].writer;
}

static NOINLINE void say_slowly(Host *host, Text line) {
    Catalog *catalog = &host->catalog;
    Stream *output = &catalog->standard[STANDARD_OUTPUT];
    host_count_request(host);
    if (!writer_try(&output->writer, line, true)) {
        output->problem = stream_write(catalog, output, line, true);
        if (output->problem != 0) {
            stream_abort(catalog, output, output->problem);
        }
    }
    host_count_response(host);
}

void host_say(Host *host, Value line) {
    TextBuffer buffer;
    Text text = string_text(runtime_of(host), line, &buffer);
    if (UNLIKELY(runtime_of(host)->fuel.is_metered) || !writer_try(output_of(host), text, true)) {
        say_slowly(host, text);
    }
}

/* A report cannot be pending, so it waits for its stream whatever the options say. It does not wait
 * again for a stream that has stalled. */
static bool report_on(Catalog *catalog, StandardStream which, Text text) {
    Stream *stream = &catalog->standard[which];
    if (stream->writer.port.kind == PORT_CALLBACK) {
        return port_call_back(&stream->writer.port, which == STANDARD_ERROR, text, false) == 0;
    }
    Waiter waiter = {catalog->waiter.runtime, stream->writer.port.stalled};
    return catalog_open(catalog, stream, SIDE_WRITE) == 0 &&
           writer_flush(&stream->writer, &waiter) == 0 &&
           port_write(&stream->writer.port, &waiter, &text, PORT_NO_OFFSET) == 0;
}

void host_report(Host *host, Text text) {
    Catalog *catalog = &host->catalog;
    Writer *output = output_of(host);
    writer_flush(output,
                 &(Waiter){runtime_of(host), catalog->waiter.never_waits || output->port.stalled});
    report_on(catalog, STANDARD_ERROR, text);
}

void host_report_on_output(Host *host, Text text) {
    if (!report_on(&host->catalog, STANDARD_OUTPUT, text)) {
        host_report(host, text);
    }
}

bool host_read_line(Host *host, Value *line) {
    Stream *input = &host->catalog.standard[STANDARD_INPUT];
    *line = reader_take_line(runtime_of(host), &input->reader, 0);
    input->problem = *line != VALUE_NONE ? 0 : stream_read_line(&host->catalog, input, line);
    return input->problem == 0;
}

Value host_pull(Host *host) {
    if (stack_count_lines(state_stack(host)) > 0) {
        return queue_take(stack_front(runtime_of(host), state_stack(host)));
    }
    Value line = VALUE_EMPTY;
    host_count_request(host);
    host_read_line(host, &line);
    host_count_response(host);
    return line;
}

void host_push(Host *host, Value line) {
    queue_add_first(runtime_of(host), &state_stack(host)->top, line);
}

void host_queue(Host *host, Value line) {
    queue_add_last(runtime_of(host), &state_stack(host)->top, line);
}

Value host_get_variable(Host *host, Text name) {
    const char *value = environment_get(state_variables(host), name);
    return value != NULL ? string_from_text(runtime_of(host), text_of(value)) : VALUE_NONE;
}

void host_set_variable(Host *host, Text name, Text value) {
    environment_set(&runtime_of(host)->heap, state_variables(host), name, value);
}
