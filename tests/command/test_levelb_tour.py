"""The examples in the tour of Level B print what it says they do."""

import re
import unittest

from support import ROOT, CommandTest

BLOCK = re.compile(r"^```(rexx|text)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class TourTest(CommandTest):
    def test_every_example(self):
        page = (ROOT / "docs" / "levelb" / "tour.md").read_text()
        checked = 0
        for kind, body in BLOCK.findall(page):
            if kind == "rexx":
                named = re.match(r"/\* (\w+\.crexx) \*/", body)
                program = self.write(named[1] if named else "example.rexx", body.encode())
                continue
            with self.subTest(program=program.read_text()):
                result = self.regulus(program)
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                self.assertEqual(result.stdout.encode("latin-1").decode(), body)
            checked += 1
        self.assertEqual(checked, page.count("```text"))


if __name__ == "__main__":
    unittest.main()
