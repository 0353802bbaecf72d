first = random(0, 99999, 42) random(99999) random(99999)
again = random(0, 99999, 42) random(99999) random(99999)
other = random(0, 99999, 43) random(99999) random(99999)
say (first == again) (first == other) /* expect: 1 0 */
