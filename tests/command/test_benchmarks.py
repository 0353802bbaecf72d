"""The Level B benchmarks still run, and print their checksums."""

import unittest

from support import ROOT, CommandTest

FOLDER = ROOT / "bench" / "typed"
CENSUS = ROOT / "bench" / "census"

# A program's arguments and output. The outputs are cREXX's, or for binary fields the C twins'.
CHECKSUMS = {
    "binary_u32 9": "997258491",
    "binary_i64 12": "-814248105",
    "json 2": "89",
    "expression 50": "637758",
    "select_integers 999": "484",
    "select_padded 999": "484",
    "select_numeric 999": "484",
    "iterators 1": "4743",
    "tree_map 2": "4034",
    "interface_calls 9": "217580",
    "list_iterator 3 256": "38154",
    "list_indexed 3 256": "38154",
    "list_fold_reading 3 256": "76314",
    "list_fold_writing 3 256": "38160 384",
    "list_map_fresh 3 256": "57984",
    "list_map_reused 3 256": "57984",
    "sieve 3": "2008",
    "permute 2": "55440",
    "queens 1": "92",
    "towers 1": "8192",
    "nbody 1000": "1418631",
    "richards 10000": "23246 9297",
    "trees 2": "39140693",
    "fibonacci 3": "28657",
    "word_counts 2": "2767",
    "sales_report 2": "69998 south   70,631.53;east   87,118.18;west   54,802.35;"
    "central   70,626.99;islands   84,123.95;north   56,544.94;",
    "routes 10": "2114",
    "tokens 1": "118957",
}

CENSUS_CHECKSUMS = {
    "floor.rga": "16",
    "dynamic.rga": "72",
    "captured.rga": "72",
    "known.rga": "16",
    "floor.rexx": "16",
    "named.rexx": "72",
    "static.rexx": "16",
    "fibonacci.rexx": "141688",
}


class BenchmarkTest(CommandTest):
    def test_checksums(self):
        for line, checksum in CHECKSUMS.items():
            name, *words = line.split()
            with self.subTest(name=name):
                result = self.regulus(FOLDER / f"{name}.crexx", *words)
                self.assertEqual((result.stdout, result.stderr), (checksum + "\n", ""))

    def test_census_checksums(self):
        for name, checksum in CENSUS_CHECKSUMS.items():
            with self.subTest(name=name):
                result = self.regulus(CENSUS / name, "16")
                self.assertEqual((result.stdout, result.stderr), (checksum + "\n", ""))

    def test_a_frame_is_two_words_and_its_registers(self):
        """A quarter of the memory limit is the stack's, so the second run has 768 KiB more."""
        for name, size in ("depth.rga", 24), ("depth_captured.rga", 32):
            with self.subTest(name=name):
                shallow, deep = (
                    int(self.regulus("--max-memory", limit, CENSUS / name).stdout)
                    for limit in ("1M", "4M")
                )
                self.assertEqual(round((768 << 10) / (deep - shallow)), size)

    def test_list_loops_fit_their_memory_quotas(self):
        for path in FOLDER.glob("list_*.crexx"):
            quota = "256K" if "map" in path.stem else "16K"
            for length in "256", "1024":
                with self.subTest(name=path.stem, length=length):
                    free = self.regulus(path, "50", length)
                    held = self.regulus("--max-memory", quota, path, "50", length)
                    self.assertEqual((held.stdout, held.stderr), (free.stdout, ""))
                    self.assertEqual(held.returncode, 0)

    def test_every_program_is_checked_and_timed(self):
        programs = {path.stem for path in FOLDER.glob("*.crexx")}
        sizes = (FOLDER / "sizes.txt").read_text().splitlines()
        self.assertEqual({line.split()[0] for line in CHECKSUMS}, programs)
        self.assertEqual({line.split()[0] for line in sizes if line[0] != "#"}, programs)


if __name__ == "__main__":
    unittest.main()
