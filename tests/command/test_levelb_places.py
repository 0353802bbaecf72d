"""Receivers and references are paths, and values are copied eagerly, as far as a program can tell.

Seeded random orders move about in two trees, and copy, replace and write their parts from within
the methods of other parts. A model that really copies says what each order must print.
"""

import copy
import random
import unittest

from support import CommandTest

OBEYER = """options levelb
import rxfnsb
namespace trees expose roots kept

main: procedure
  roots = .node[]
  roots[1] = .node()
  roots[2] = .node()
  kept = reference roots[1]
  call roots[1].obey()

node: class
  n = .int
  kids = .node[]
  *: factory
    return
  show: method = .string
    text = "(" || n
    do i = 1 to kids[0]
      text = text kids[i].show()
    end
    return text || ")"
  obey: method
    do forever
      parse value linein("stdin") with order number
      k = number as .int
      select order
        when "return" then return
        when "enter" then call kids[k].obey()
        when "root" then call roots[k].obey()
        when "follow" then do
          target = dereference kept
          call target.obey()
        end
        when "keep" then kept = reference self
        when "set" then n = k
        when "add" then kids[kids[0] + 1] = .node()
        when "adopt" then kids[1] = roots[k]
        when "twin" then kids[k] = kids[1]
        when "become" then roots[k] = self
        when "copy" then roots[k] = roots[3 - k]
        when "read" then say n kids[0]
        when "show" then say roots[1].show() roots[2].show()
      end
    end
"""

ORDERS = (
    "return enter enter enter root follow keep set set set add add adopt twin become copy read show"
)


def show(node):
    return "(" + " ".join([str(node["n"]), *map(show, node["kids"])]) + ")"


def size(node):
    return 1 + sum(map(size, node["kids"]))


class Model:
    def __init__(self):
        self.top = {"n": 0, "kids": [{"n": 0, "kids": []}, {"n": 0, "kids": []}]}
        self.calls = [(0,)]
        self.kept = (0,)

    def at(self, path):
        node = self.top
        for index in path:
            node = node["kids"][index]
        return node

    def obey(self, order, k):
        """Gives what is printed. Raises IndexError if a place that is in use does not exist."""
        roots, path = self.top["kids"], self.calls[-1]
        node, kids = self.at(path), self.at(path)["kids"]
        if order == "return":
            self.calls.pop()
        elif order in ("enter", "root", "follow"):
            self.calls.append({"enter": (*path, k - 1), "root": (k - 1,)}.get(order, self.kept))
        elif order == "keep":
            self.kept = path
        elif order == "set":
            node["n"] = k
        elif order == "add":
            kids.append({"n": 0, "kids": []})
        elif order == "adopt":
            kids[0] = copy.deepcopy(roots[k - 1])
        elif order == "twin":
            kids[k - 1] = copy.deepcopy(kids[0])
        elif order in ("become", "copy"):
            roots[k - 1] = copy.deepcopy(node if order == "become" else roots[2 - k])
        for active in [self.calls[0], *self.calls]:
            self.at(active)
        printed = {"read": f"{node['n']} {len(kids)}\n", "show": " ".join(map(show, roots)) + "\n"}
        return printed.get(order, "")


def scenario(seed, length):
    chooser = random.Random(seed)
    model, orders, printed = Model(), "", ""
    for step in range(length):
        order = chooser.choice(ORDERS.split())
        k = step if order == "set" else chooser.randint(1, 2)
        trial = copy.deepcopy(model)
        try:
            output = trial.obey(order, k)
        except IndexError:
            continue
        if size(trial.top) <= 40:
            model, orders, printed = trial, f"{orders}{order} {k}\n", printed + output
    return orders + "show 0\n" + "return 0\n" * len(model.calls), printed + model.obey("show", 0)


class PlaceTest(CommandTest):
    def test_against_a_model_that_copies(self):
        program = self.write("obeyer.crexx", OBEYER)
        for seed in range(40):
            with self.subTest(seed=seed):
                orders, expected = scenario(seed, 150)
                result = self.regulus(program, stdin=orders)
                self.assertEqual((result.stderr, result.stdout), ("", expected))


if __name__ == "__main__":
    unittest.main()
