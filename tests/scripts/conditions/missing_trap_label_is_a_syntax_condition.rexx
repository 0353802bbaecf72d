signal on syntax
signal on novalue name nowhere
say missing
syntax: say rc /* expect: 16 */
