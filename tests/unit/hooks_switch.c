/* The hooks keep their promises in the switch loop. */
#include "checker.h"

#include "vm/loop_switch.h"

int main(void) {
    static const Engine engine = ENGINE("checked");
    return check_engine(&engine);
}
