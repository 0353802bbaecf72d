signal on novalue name first
signal on novalue name second
say missing
first: say 'never'
second: say 'second' /* expect: second */
