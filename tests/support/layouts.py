"""Nested data typed in every layout that TOML allows, with a comment wherever one can stand."""

from itertools import count


class Typist:
    """Types a random text. Each number in it is unique and in hex, which no writer would use."""

    def __init__(self, dice):
        self.dice = dice
        self.numbers = count(0x1000)
        # Each comment, with the paths that it may be about.
        self.comments = {}
        self.data = {"a": next(self.numbers), "levels": self.tables(0, 1), "rules": self.table(2)}
        self.text = self.section((), self.data) + "\n" + self.note(()) + "\n"

    def tables(self, depth, fewest=0):
        return [self.table(depth + 1) for _ in range(self.dice.randint(fewest, 3))]

    def table(self, depth):
        table = {key: next(self.numbers) for key in "abc" if self.dice.random() < 0.6}
        if depth < 4 and self.dice.random() < 0.6:
            table["do"] = self.tables(depth)
        if depth < 4 and self.dice.random() < 0.4:
            table["sub"] = {"a": next(self.numbers)} | self.table(depth + 1)
        return table

    def note(self, *about):
        comment = f"# note {next(self.numbers)}, [{{"
        self.comments[comment] = about
        return comment

    def beside(self, *about):
        return " " + self.note(*about) if self.dice.random() < 0.4 else ""

    def above(self, *about):
        return self.note(*about) + "\n" if self.dice.random() < 0.3 else ""

    def header(self, path, brackets):
        name = ".".join(key for key in path if isinstance(key, str))
        return f"\n{self.above(path)}{brackets.format(name)}{self.beside(path)}\n"

    def section(self, path, table):
        keys, sections = "", ""
        for key, value in table.items():
            at = (*path, key)
            if isinstance(value, int) or not value or self.dice.random() < 0.5:
                for typed, item_path, item in self.pairs(path, key, value):
                    pair = f"{typed} = {self.inline(item_path, item)}"
                    keys += f"{self.above(item_path)}{pair}{self.beside(item_path)}\n"
            elif isinstance(value, dict):
                sections += self.header(at, "[{}]") + self.section(at, value)
            else:
                for index, item in enumerate(value):
                    sections += self.header((*at, index), "[[{}]]")
                    sections += self.section((*at, index), item)
        return keys + sections

    def pairs(self, path, key, value):
        if isinstance(value, dict) and value and self.dice.random() < 0.3:
            return [(f"{key}.{inner}", (*path, key, inner), item) for inner, item in value.items()]
        return [(key, (*path, key), value)]

    def inline(self, path, value):
        if isinstance(value, int):
            return hex(value)
        if isinstance(value, list):
            items = [((*path, n), self.inline((*path, n), item)) for n, item in enumerate(value)]
            return f"[{self.inside(path, items)}]"
        pairs = [pair for key, item in value.items() for pair in self.pairs(path, key, item)]
        items = [(at, f"{typed}={self.inline(at, item)}") for typed, at, item in pairs]
        return f"{{{self.inside(path, items)}}}"

    def inside(self, path, items):
        layout = self.dice.choice(["one line", "lines", "two a line", "comma first", "lone commas"])
        if layout == "one line":
            return self.dice.choice([", ", ",", " , "]).join(text for _, text in items)
        width = 2 if layout == "two a line" else 1
        lines = [items[start : start + width] for start in range(0, len(items), width)]
        typed = self.beside(path) + "\n"
        for number, line in enumerate(lines):
            about, text = [at for at, _ in line], ", ".join(text for _, text in line)
            if layout == "comma first":
                text = ("  , " if number else "    ") + text
            elif layout == "lone commas":
                typed += f"  ,{self.beside(*about)}\n" if number else ""
            elif number < len(lines) - 1 or self.dice.random() < 0.5:
                text += ","
            typed += f"{self.above(*about)}{text}{self.beside(*about)}\n"
        return typed + self.above(path)
