say popen('echo a; echo b; exit 3', 'out.') out.0 out.1 out.2 /* expect: 3 2 a b */
say popen('echo c; echo d') queued() /* expect: 0 2 */
parse pull top
say top /* expect: d */
address system 'echo shown' /* expect: shown */
call popen 'true', '1x' /* expect error: 40.91 */
