say fork() /* expect error: 43.1 */
