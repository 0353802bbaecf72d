say failure("address system 'touch ran' with input stem unset.") /* expect: 54.1 */
negative.0 = -1
say failure("address system 'touch ran' with output append stem negative.") /* expect: 54.1 */
say failure("address value copies('x', 251)") /* expect: 29.1 */
'echo not redirected; test ! -e ran' /* expect: not redirected */
say rc /* expect: 0 */
exit

failure:
    signal on syntax
    interpret arg(1)
    return 'none'
syntax:
    return condition('E')
