"""DATE and TIME follow the local zone, through its changes to and from summer time."""

import os
import unittest

from support import CommandTest

CENTRAL_EUROPE = "CET-1CEST,M3.5.0,M10.5.0/3"


class TimeZones(CommandTest):
    def say_in(self, zone, expression):
        return self.output_of(f"say {expression}", env=os.environ | {"TZ": zone}).rstrip("\n")

    def test_offset(self):
        self.assertEqual(self.say_in("IST-5:30", "time('O')"), "19800000000")

    def test_level_b_names_the_zone(self):
        source = "options levelb; import rxfnsb; say time('ZN')"
        self.assertEqual(self.output_of(source, env=os.environ | {"TZ": CENTRAL_EUROPE}),
                         "CET;CEST\n")

    def test_day_depends_on_the_zone(self):
        epoch = "date('I', 0, 'T') time(, 0, 'T')"
        self.assertEqual(self.say_in("EST5", epoch), "1969-12-31 19:00:00")

    def test_clocks_go_forward(self):
        seconds = "time(, 1711846799, 'T') time(, 1711846800, 'T')"
        self.assertEqual(self.say_in(CENTRAL_EUROPE, seconds), "01:59:59 03:00:00")

    def test_midnights_either_side_of_a_change(self):
        midnights = "date('T', 20240331, 'S') date('T', 20240401, 'S')"
        self.assertEqual(self.say_in(CENTRAL_EUROPE, midnights), "1711839600 1711922400")


if __name__ == "__main__":
    unittest.main()
