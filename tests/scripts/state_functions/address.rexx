first = address()
say first /* expect: SYSTEM */
address one; say address() /* expect: ONE */
address 'two'; say address() /* expect: two */
address; say address() /* expect: ONE */
address; say address() /* expect: two */
address value 'th' || 'ree'; say address() /* expect: three */
address (first); address system 'exit 0'; address; say address() /* expect: three */
