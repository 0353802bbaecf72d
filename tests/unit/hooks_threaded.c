/* The hooks keep their promises in the threaded loop. */
#include "checker.h"

#include "vm/loop_threaded.h"

int main(void) {
    static const Engine engine = ENGINE("checked");
    return check_engine(&engine);
}
