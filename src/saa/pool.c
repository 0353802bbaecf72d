/* RexxVariablePool. */
#include "saa/rxstring.h"
#include "saa/thread.h"

#include <errno.h>
#include <stdio.h>

enum {
    SUMMARY_BITS = 0x7F,
};

/* Unlike the rest of the interface, this cuts a string to fit the buffer that it is offered. */
static UCHAR fill(RXSTRING *target, ULONG *size, rgl_string string) {
    if (string.bytes == NULL || target->strptr == NULL) {
        *target = (RXSTRING){0};
        bool is_delivered = rxstring_deliver(target, string);
        *size = target->strlength;
        return is_delivered ? RXSHV_OK : RXSHV_MEMFL;
    }
    bool is_cut = *size < string.length;
    if (*size > string.length) {
        target->strptr[string.length] = '\0';
    }
    target->strlength = *size = is_cut ? *size : string.length;
    memcpy(target->strptr, string.bytes, target->strlength);
    return is_cut ? RXSHV_TRUNC : RXSHV_OK;
}

static UCHAR fill_value(SHVBLOCK *request, rgl_string value) {
    return fill(&request->shvvalue, &request->shvvaluelen, value);
}

static UCHAR flags_of(rgl_status status) {
    switch (status) {
    case RGL_OK:
        return RXSHV_OK;
    case RGL_UNSET:
        return RXSHV_NEWV;
    case RGL_BAD_NAME:
        return RXSHV_BADN;
    case RGL_NO_MEMORY:
        return RXSHV_MEMFL;
    default:
        return RXSHV_NOAVL;
    }
}

/* By name */

static UCHAR fetch(Run *run, SHVBLOCK *request, rgl_naming naming) {
    rgl_string value = {0};
    rgl_status status = rgl_get(run->instance, rxstring_view(request->shvname), naming, &value);
    run->is_listing = false;
    return flags_of(status) |
           (status == RGL_OK || status == RGL_UNSET ? fill_value(request, value) : 0);
}

static UCHAR store(Run *run, const SHVBLOCK *request, rgl_naming naming, rgl_string value) {
    rgl_string name = rxstring_view(request->shvname);
    rgl_status before = rgl_get(run->instance, name, naming, NULL);
    rgl_status status = rgl_set(run->instance, name, naming, value);
    run->is_listing = false;
    return flags_of(status == RGL_OK && before == RGL_UNSET ? before : status);
}

/* One after another */

static bool list_variable(void *data, rgl_string name, rgl_string value) {
    Spool *listing = data;
    spool_add_field(listing, name);
    spool_add_field(listing, value);
    return !listing->has_failed;
}

static UCHAR next(Run *run, SHVBLOCK *request) {
    if (!run->is_listing) {
        run->listing.length = run->listed = 0;
        run->listing.has_failed = false;
        rgl_status status = rgl_list(run->instance, list_variable, &run->listing);
        if (status != RGL_OK || run->listing.has_failed) {
            return RXSHV_LVAR | (run->listing.has_failed ? RXSHV_MEMFL : flags_of(status));
        }
    }
    run->is_listing = run->listed < run->listing.length;
    if (!run->is_listing) {
        return RXSHV_LVAR;
    }
    rgl_string rest = {run->listing.bytes + run->listed, run->listing.length - run->listed};
    UCHAR flags = fill(&request->shvname, &request->shvnamelen, spool_take_field(&rest));
    flags |= fill_value(request, spool_take_field(&rest));
    run->listed = run->listing.length - rest.length;
    return flags;
}

/* About the program */

/* Zero unless it is all digits. One too large to be an argument's may be returned for another. */
static size_t read_position(rgl_string digits) {
    size_t position = 0;
    for (size_t index = 0; index < digits.length; index++) {
        if (digits.bytes[index] < '0' || digits.bytes[index] > '9') {
            return 0;
        }
        if (position < SIZE_MAX / 100) {
            position = position * 10 + (size_t)(digits.bytes[index] - '0');
        }
    }
    return position;
}

static UCHAR fill_fact(SHVBLOCK *request, rgl_string fact) {
    return fact.bytes == NULL && errno == ENOMEM ? RXSHV_MEMFL : fill_value(request, fact);
}

static UCHAR describe(Run *run, SHVBLOCK *request) {
    errno = 0;
    static const rgl_string prefix = {"PARM.", sizeof "PARM." - 1};
    rgl_string name = rxstring_view(request->shvname);
    if (name.length > prefix.length && memcmp(name.bytes, prefix.bytes, prefix.length) == 0) {
        size_t position =
            read_position((rgl_string){name.bytes + prefix.length, name.length - prefix.length});
        return position == 0 ? RXSHV_BADN
                             : fill_fact(request, rgl_argument(run->instance, position - 1));
    }
    if (rxstring_equal(name, rgl_text("PARM"))) {
        char count[sizeof "18446744073709551615"];
        (void)snprintf(count, sizeof count, "%zu", rgl_argument_count(run->instance));
        return fill_value(request, rgl_text(count));
    }
    if (rxstring_equal(name, rgl_text("VERSION"))) {
        return fill_value(request, rgl_text(REGULUS_PARSE_VERSION));
    }
    if (rxstring_equal(name, rgl_text("SOURCE"))) {
        return fill_fact(request, rgl_source(run->instance));
    }
    return rxstring_equal(name, rgl_text("QUENAME"))
               ? fill_fact(request, rgl_queue_name(run->instance))
               : RXSHV_BADN;
}

static UCHAR serve(Run *run, SHVBLOCK *request) {
    rgl_naming naming = request->shvcode >= RXSHV_SYSET ? RGL_SYMBOLIC : RGL_DIRECT;
    switch (request->shvcode) {
    case RXSHV_SET:
    case RXSHV_SYSET:
        return store(run, request, naming, rxstring_view(request->shvvalue));
    case RXSHV_FETCH:
    case RXSHV_SYFET:
        return fetch(run, request, naming);
    case RXSHV_DROPV:
    case RXSHV_SYDRO:
        return store(run, request, naming, (rgl_string){0});
    case RXSHV_NEXTV:
        return next(run, request);
    case RXSHV_PRIV:
        return describe(run, request);
    default:
        return RXSHV_BADF;
    }
}

APIRET RexxVariablePool(PSHVBLOCK requests) {
    Run *run = thread_caller();
    if (requests == NULL || run == NULL) {
        return requests == NULL ? RXFUNC_BADTYPE : RXSHV_NOAVL;
    }
    APIRET summary = RXSHV_OK;
    for (SHVBLOCK *request = requests; request != NULL; request = request->shvnext) {
        request->shvret = serve(run, request);
        summary |= request->shvret & SUMMARY_BITS;
    }
    return summary;
}
