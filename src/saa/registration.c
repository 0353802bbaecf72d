/* Registering, finding and dropping functions, subcommand handlers and exits. */
#include "saa/loader.h"
#include "saa/rxstring.h"

/* Functions */

static APIRET add_function(PCSZ name, Handler handler, PCSZ library, PCSZ symbol) {
    Thread *thread = thread_current();
    if (thread == NULL) {
        return RXFUNC_NOMEM;
    }
    if (registry_find(thread, ENTRY_FUNCTION, rgl_text(name)) != NULL) {
        return RXFUNC_DEFINED;
    }
    APIRET problem = library != NULL ? loader_find(thread, library, symbol, &handler) : RXFUNC_OK;
    if (problem != RXFUNC_OK) {
        return problem;
    }
    Entry *entry = registry_add(thread, ENTRY_FUNCTION, rgl_text(name));
    if (entry == NULL) {
        return RXFUNC_NOMEM;
    }
    entry->handler = handler;
    return RXFUNC_OK;
}

APIRET RexxRegisterFunctionExe(PCSZ name, RexxFunctionHandler *handler) {
    return name == NULL || handler == NULL ? RXFUNC_BADTYPE
                                           : add_function(name, (Handler)handler, NULL, NULL);
}

APIRET RexxRegisterFunctionDll(PCSZ name, PCSZ library, PCSZ entry) {
    return name == NULL || library == NULL || entry == NULL
               ? RXFUNC_BADTYPE
               : add_function(name, NULL, library, entry);
}

static Entry *find(EntryKind kind, PCSZ name) {
    Thread *thread = thread_current();
    return thread != NULL ? registry_find(thread, kind, rgl_text(name)) : NULL;
}

APIRET RexxQueryFunction(PCSZ name) {
    if (name == NULL) {
        return RXFUNC_BADTYPE;
    }
    return find(ENTRY_FUNCTION, name) != NULL ? RXFUNC_OK : RXFUNC_NOTREG;
}

APIRET RexxDeregisterFunction(PCSZ name) {
    APIRET problem = RexxQueryFunction(name);
    if (problem == RXFUNC_OK) {
        registry_remove(thread_current(), find(ENTRY_FUNCTION, name));
    }
    return problem;
}

/* Subcommand handlers and exits have the same rules and codes. Several libraries may register one
 * name, and programs get the latest. */

static Entry *find_in_library(Entry *latest, PCSZ library) {
    for (Entry *entry = latest; entry != NULL; entry = entry->namesake) {
        if (library == NULL || entry->library == NULL ? library == entry->library
                                                      : strcmp(library, entry->library) == 0) {
            return entry;
        }
    }
    return NULL;
}

/* The library need not be named if there is only one to choose. */
static Entry *find_meant(EntryKind kind, PCSZ name, PCSZ library) {
    Entry *latest = find(kind, name);
    return library == NULL && latest != NULL && latest->namesake == NULL
               ? latest
               : find_in_library(latest, library);
}

static APIRET add(EntryKind kind, PCSZ name, Handler handler, PCSZ library, PUCHAR user_area) {
    Thread *thread = thread_current();
    if (name == NULL || handler == NULL) {
        return RXSUBCOM_BADTYPE;
    }
    if (find_in_library(find(kind, name), library) != NULL) {
        return RXSUBCOM_NOTREG;
    }
    Entry *entry = thread != NULL ? registry_add(thread, kind, rgl_text(name)) : NULL;
    if (entry == NULL) {
        return RXSUBCOM_NOEMEM;
    }
    entry->handler = handler;
    entry->library = library != NULL ? rxstring_copy(rgl_text(library)) : NULL;
    if (library != NULL && entry->library == NULL) {
        registry_remove(thread, entry);
        return RXSUBCOM_NOEMEM;
    }
    if (user_area != NULL) {
        memcpy(entry->user_area, user_area, sizeof entry->user_area);
    }
    return entry->namesake != NULL ? RXSUBCOM_DUP : RXSUBCOM_OK;
}

/* No other process can drop a registration, so `drop` makes no difference. */
static APIRET load(EntryKind kind, PCSZ name, PCSZ library, PCSZ symbol, PUCHAR user_area,
                   ULONG drop) {
    if (name == NULL || library == NULL || symbol == NULL || drop > RXSUBCOM_NONDROP) {
        return RXSUBCOM_BADTYPE;
    }
    Thread *thread = thread_current();
    Handler handler = NULL;
    if (thread == NULL) {
        return RXSUBCOM_NOEMEM;
    }
    return loader_find(thread, library, symbol, &handler) != RXFUNC_OK
               ? RXSUBCOM_LOADERR
               : add(kind, name, handler, library, user_area);
}

static APIRET query(EntryKind kind, PCSZ name, PCSZ library, PUSHORT flag, PUCHAR user_area) {
    if (name == NULL || flag == NULL) {
        return RXSUBCOM_BADTYPE;
    }
    const Entry *entry = find_meant(kind, name, library);
    *flag = entry != NULL ? RXSUBCOM_ISREG : 0;
    if (entry != NULL && user_area != NULL) {
        memcpy(user_area, entry->user_area, sizeof entry->user_area);
    }
    return entry != NULL ? RXSUBCOM_OK : RXSUBCOM_NOTREG;
}

static APIRET deregister(EntryKind kind, PCSZ name, PCSZ library) {
    if (name == NULL) {
        return RXSUBCOM_BADTYPE;
    }
    Entry *entry = find_meant(kind, name, library);
    if (entry == NULL) {
        return RXSUBCOM_NOTREG;
    }
    registry_remove(thread_current(), entry);
    return RXSUBCOM_OK;
}

APIRET RexxRegisterSubcomExe(PCSZ name, RexxSubcomHandler *handler, PUCHAR user_area) {
    return add(ENTRY_SUBCOMMAND, name, (Handler)handler, NULL, user_area);
}

APIRET RexxRegisterSubcomDll(PCSZ name, PCSZ library, PCSZ entry, PUCHAR user_area, ULONG drop) {
    return load(ENTRY_SUBCOMMAND, name, library, entry, user_area, drop);
}

APIRET RexxQuerySubcom(PCSZ name, PCSZ library, PUSHORT flag, PUCHAR user_area) {
    return query(ENTRY_SUBCOMMAND, name, library, flag, user_area);
}

APIRET RexxDeregisterSubcom(PCSZ name, PCSZ library) {
    return deregister(ENTRY_SUBCOMMAND, name, library);
}

APIRET RexxRegisterExitExe(PCSZ name, RexxExitHandler *handler, PUCHAR user_area) {
    return add(ENTRY_EXIT, name, (Handler)handler, NULL, user_area);
}

APIRET RexxRegisterExitDll(PCSZ name, PCSZ library, PCSZ entry, PUCHAR user_area, ULONG drop) {
    return load(ENTRY_EXIT, name, library, entry, user_area, drop);
}

APIRET RexxQueryExit(PCSZ name, PCSZ library, PUSHORT flag, PUCHAR user_area) {
    return query(ENTRY_EXIT, name, library, flag, user_area);
}

APIRET RexxDeregisterExit(PCSZ name, PCSZ library) {
    return deregister(ENTRY_EXIT, name, library);
}
