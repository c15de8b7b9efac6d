"""Small random puzzles, of which about half can be solved.

Pieces are carved out of a few full rows. Those lie at the foot of a short shaft, or on the floor
where gravity is fast, so that a piece has few places to be. Two more styles stress one thing each:
a cave is about where a piece can get to, and a script about what lasts from turn to turn.
"""

import json
from random import Random

from brute_force import LONGEST_TIME, MOST_DOWN_FRAMES
from fd.engine.shapes import TETROMINOES
from games import board, own_piece

OWN_SHAPES = {"A": ["XX"], "B": ["X.", "XX"], "C": ["X.X", "XXX"], "D": [".X.", "XXX", ".X."]}
GOALS = [
    *["lines", "pieces"] * 4,
    *["time", "score", "cascades", "singles", "doubles", "triples", "fours", "t_spins"],
    *["all_clears", "gems", "targets", "best_combo", "best_chain", "dig", "counters"],
]
FEWER_BUTTONS = ['down_lock = "held"|down_lock = "none"', "hard_drop = false", "sonic_drop = false"]
SWITCHES = [
    *FEWER_BUTTONS,
    'kicks = "none"',
    'kick_das = "held"',
    'lock_start = "landing"',
    "irs = false",
    "ihs = false",
    "spawn_drop = true",
    'spawn_orientation = "random"',
    "hidden_rows = 2|hidden_rows = 4",
    'lives = 2|lives = "unlimited"',
    "previews = 0|previews = 1",
]
# In these lists, <a|b> stands for one of a and b.
STACK_GIMMICKS = [
    'kind = "rise"RHYTHM<|, count = 2>',
    'kind = "rise"RHYTHM, rows = "random", holes = <1|4>',
    'kind = "rise"RHYTHM, rows = "pattern", pattern = ["XXX.XXXXX@", "XXXXX..*XX"]',
    'kind = "mirror"RHYTHM',
    'kind = "scroll"RHYTHM, direction = "<left|right>"',
    'kind = "shotgun"RHYTHM, blocks = <2|9>',
    'kind = "negative"RHYTHM',
]
OTHER_GIMMICKS = [
    'kind = "hard", every_pieces = <1|2>',
    'kind = "gauge", speed = 5000',
    'kind = "big", every_pieces = <1|2>, arcade = <true|false>',
    'kind = "roll", every_time = <1|2|3>, direction = "<cw|ccw>"',
    'kind = "transform", order = "<IJLOSTZ|TO|LJI|SZT>"',
    *[f'kind = "{kind}"' for kind in ["no-hold", "free-hold", "no-hard-drop", "swap"]],
    *[f'kind = "{kind}"' for kind in ["no-rotation", "lock-on-contact", "invisible"]],
]
CONDITIONS = [
    *["<|not >spin", "<|not >used_hold", "piece_x <==|!=|&lt;|&gt;> <3|4|5>"] * 2,
    *["<|not >t_spin", "piece_y % 2", "piece <==|!=> '<T|L|J|I>'", "pieces == <1|2>"],
    *["height % 2", "holes % 2", "blocks % 3", "height_at(<3|4|5>) % 2", "grey_rows % 2"],
    *["block_at(piece_x + 1, piece_y)", "clear_size <==|!=> <0|1|2>", "clear_row % 2 == 0"],
    *["<lines|total_lines|singles|doubles|combo|best_combo|chain|cascades> == <0|1>"] * 2,
    "<all_clear|all_clears|gems|gems_left|clear_gems|clear_grey|targets|t_spins> == <0|1>",
    *["<score|total_score> &gt;= <100|300>", "gauge &gt; 2", "random(2)", "a == <0|1>"],
    "<lives|tries|level|grade|total_pieces> == 1",
    *[f"<time|total_time> <&lt;|&gt;|==> <2|3|5|7|{LONGEST_TIME - 1}>"] * 2,
    *[f"down_frames <&lt;|&gt;|==> <1|{MOST_DOWN_FRAMES - 1}>", "down_frames == 0"],
]
ACTIONS = [
    '"add", name = "a", value = "<1|piece_x % 2|clear_size|spin>"',
    '"set", name = "a", value = "<1|used_hold|random(2)>"',
    '"add", name = "<score|lives>", value = <100|-100>',
    '"change", gravity = <0|1|20>',
    '"change", delays = { <lock = 1|das = 1|das = 3|arr = 2|entry = 0|line_clear = 0> }',
    '"start", gimmick = { GIMMICK }',
    '"stop", gimmick = "STARTED"',
    '"apply", gimmick = { EFFECT }<||, times = 2>',
    '"erase", rows = <1|2>',
    '"pile", pattern = ["<XX......XX|XXX....XXX|X.........>"]',
    '"put", x = "<3|5|piece_x>", y = "piece_y<| + 1| - 1>", block = "<X|.|*|%|@>"',
    '"say", text = "{lines}"',
]
ENDINGS = ['"lose"', '"lose"', '"lose"', '"finish"', '"cut-off"', '"go-to", level = 2']


def puzzle_text(seed):
    """Return a course whose first level is the puzzle. A few have errors, such as a clash."""
    return _Maker(seed).course()


class _Maker(Random):
    def chance(self, share):
        return self.random() < share

    def pick(self, *templates):
        """Choose a template, and one of each of its alternatives."""
        text = self.choice(templates)
        while "<" in text:
            before, _, rest = text.partition("<")
            options, _, after = rest.partition(">")
            text = before + self.choice(options.split("|")) + after
        return text

    def course(self):
        self.style = self.choice(["carved", "carved", "cave", "script"])
        goal = "pieces" if self.style == "cave" else self.choice(GOALS)
        self.count = self.choice([2, 2, 3] if goal == "best_combo" else [1, 1, 1, 2, 2, 2, 2, 3])
        if self.style != "carved":
            self.count = self.choice([1, 1, 1, 2] if self.style == "cave" else [2, 3, 3])
        self.on_floor = goal in ("all_clears", "dig") or self.chance(0.25)
        self.on_floor &= self.style != "cave"
        self.own = self.chance(0.12)
        letters, rows = self.carve(goal)
        self.gimmicks = [self.gimmick() for _ in range(self.choice([0, 0, 0, 1, 1, 2]))]
        level = [*self.supply(letters), *self.stack(goal, rows), *self.speed()]
        goals = {goal, self.choice(["lines", "pieces", "score"])} if self.chance(0.15) else {goal}
        level.append("goal = { " + ", ".join(self.goal(each) for each in sorted(goals)) + " }")
        level.append(f"gimmicks = {_tables(self.gimmicks)}")
        amounts = {"carved": [0, 0, 0, 1, 1, 2], "cave": [0], "script": [1, 2, 3, 4]}[self.style]
        triggers = [self.trigger() for _ in range(self.choice(amounts))]
        if self.style == "cave" and self.chance(0.4):
            arrival = self.pick("<|not ><spin|spin|t_spin>")
            triggers.append(f'when = "{arrival}", do = [{{ kind = "lose" }}]')
        if goal == "counters":
            triggers.append(f'{self.condition()}do = [{{ kind = "add", name = "a" }}]')
        of_course = [triggers.pop()] if triggers and self.chance(0.2) else []
        level.append(f"triggers = {_tables(triggers)}")

        head = ["format = 2", 'title = "Puzzle"', 'counters = [{ name = "a" }]']
        head.append(f"triggers = {_tables(of_course)}")
        if self.chance(0.1):
            head.append('grades = [{ name = "One", when = "piece_x % 2" }]')
        if self.own:
            head += [own_piece(letter, *shape) for letter, shape in OWN_SHAPES.items()]
        likely = FEWER_BUTTONS if self.style == "script" else []
        switches = [each for each in SWITCHES if self.chance(0.7 if each in likely else 0.2)]
        rules = [self.pick(f"<{switch}>") for switch in switches]
        rules += [self.pick("ready = <0|0|1|3>"), self.pick("hold = <true|false|false>")]
        if self.chance(0.15):
            rules.append(self.pick("cascade = { size = <2|4> }"))
        text = "\n".join([*head, "[rules]", *rules, "[[levels]]", *level, ""])
        if "time_limit" in text or self.needs_limit(text):
            text += self.pick("<time_limit|time_limit|deadline> = <2|3|4|6|8|11>\n")
        if "go-to" in text or self.chance(0.1):
            text += "[[levels]]\n"
        return text.replace("&lt;", "<").replace("&gt;", ">")

    def needs_limit(self, text):
        """A rhythm by the clock never ends, so there the try must."""
        endless = "gravity = 0" in text or "free-hold" in text
        return self.chance(0.1) or (endless and "every_time" in text.replace('"roll", every_', ""))

    def carve(self, goal):
        """Return the pieces in the order that fills their rows, and the rows, lowest first."""
        depth = {"doubles": 2, "triples": 3, "fours": 4}.get(goal) or self.choice([1, 2, 2, 3])
        if goal in ("best_combo", "best_chain", "t_spins"):
            depth = self.choice([2, 3])
        self.well = self.choice([range(3, 7)] * 4 + [range(2, 7), range(3, 8)])
        letters, holes = "", set()
        for _ in range(self.count):
            open_above = self.chance(0.1 if goal == "t_spins" else 0.75)
            for _ in range(200):
                letter = self.choice("TTIJLOSZ" if goal != "t_spins" or letters else "T")
                cells = self.somewhere(letter, depth)
                inside = {(x, y) for x, y in cells if y < depth}
                over = {(x, y + 1) for x, y in inside if y + 1 < depth} - cells - holes
                sticks_out = inside != cells and (letters or goal in ("all_clears", "dig"))
                if (
                    inside
                    and not (inside & holes or sticks_out or (open_above and over))
                    and all(x in self.well for x, _ in cells)
                    and any(y == depth - 1 or (x, y + 1) in holes for x, y in inside)
                    and (len(letters) < self.count - 1 or min(y for _, y in holes | inside) == 0)
                ):
                    holes |= inside
                    break
            letters = letter + letters
        if self.style == "cave":
            depth = self.choice([3, 4, 5])
            holes = {(x, y) for x in range(1, 9) for y in range(depth) if self.chance(0.7)}
        rows = [["." if (x, y) in holes else "X" for x in range(10)] for y in range(depth)]
        return letters, [row for row in rows if "." in row]

    def somewhere(self, letter, depth):
        form = self.choice(TETROMINOES[letter].forms)
        x, y = self.choice(self.well) - form.left, self.randrange(depth) - form.bottom
        return {(x + dx, y + dy) for dx, dy in form.cells}

    def stack(self, goal, rows):
        self.depth = max(1, len(rows))
        marks = {"cascades": "*", "best_chain": "**", "gems": "@@"}.get(goal, "")
        for mark in marks + self.pick("<|||||*|%|@|*%>"):
            row = self.choice(rows or [["X"] * 10])
            row[self.choice([0, 1, 8, 9])] = mark
        rows = ["".join(row) for row in rows]
        if goal == "best_chain":
            # A loose block from above can fill the row below.
            rows.insert(0, self.pick("<.X|X.>XXXXXXXX"))
        wall = "".join("." if x in self.well else "X" for x in range(10))
        wall = self.choice([wall, "." + wall[1:]])
        self.base = 0 if self.on_floor else 18 - len(rows) - self.choice([0, 0, 1, 2])
        if not self.on_floor:
            rows = ["XXXXXXXXX."] * self.base + rows
            rows += [wall] * (self.choice([20, 20, 21]) - len(rows))
        elif goal not in ("all_clears", "dig"):
            rows += [wall] * self.choice([0, 2, 3, 4])
        lines = [board(*reversed(rows))]
        if self.on_floor and self.chance(0.12):
            dig = 'kind = "dig", rows = <1|2>, holes = <1|1|2>, cascade_blocks = <0|1>'
            self.gimmicks.append(self.pick(dig))
            lines = []
        if goal == "targets":
            lines.append(f"target_rows = {[self.base + self.randrange(self.depth)]}")
        return lines

    def supply(self, letters):
        letters = list(letters + self.pick("<||T|I|L|O>"))
        if self.chance(0.2):
            self.shuffle(letters)
        if self.own:
            letters[self.randrange(len(letters))] = self.choice(list(OWN_SHAPES))
        limit = f"piece_limit = {self.count}"
        if self.chance(0.1):
            if self.own:
                self.gimmicks.append(self.pick('kind = "shapes", every_pieces = <1|2>'))
            return [limit]
        lines = [f"sequence = {json.dumps(''.join(letters))}"]
        if len(letters) == self.count and self.chance(0.7):
            return [*lines, "repeat = false"]
        return [*lines, limit, self.pick("repeat = <true|false>")]

    def speed(self):
        """The more pieces and room there are, the less time each piece gets."""
        if self.on_floor:
            gravity = "<20|20|20|7|3|0>" if self.count == 1 else "<20|20|20|20|20|20|20|9>"
        else:
            gravity = ['<0|0|"1/2"|"2/3"|1|3|20>', '<0|"1/2"|1|3|20|20>', "<3|20|20>"][
                self.count - 1
            ]
        lock = ["<1|2|3|4|6>", "<1|2|2|3>", "<1|2>"][self.count - 1]
        if self.style == "script":
            gravity, lock = "20", "<1|2|2>"
        delays = f"entry = <0|1|2>, line_entry = <0|1|3>, line_clear = <0|1|2>, lock = {lock}"
        return [
            self.pick(f"gravity = {gravity}"),
            self.pick(f"delays = {{ {delays}, das = <1|2|2|2|3|4>, arr = <1|1|1|2> }}"),
        ]

    def goal(self, name):
        amounts = {
            "lines": self.randint(1, self.depth + 1),
            "pieces": self.count,
            "time": self.randrange(2, LONGEST_TIME),
            "score": self.choice([100, 200, 300, 400, 800]),
            "dig": "true",
            "counters": f"{{ a = {self.randint(1, self.count)} }}",
        }
        return f"{name} = {amounts.get(name, 1)}"

    def gimmick(self):
        rhythm = self.pick(", every_<pieces = 1|pieces = 1|pieces = 2|time = 3|time = 5>")
        return self.pick(*STACK_GIMMICKS, *OTHER_GIMMICKS).replace("RHYTHM", rhythm)

    def condition(self):
        condition = self.pick(*CONDITIONS)
        if self.chance(0.2):
            condition += self.pick(" <and|or> ") + self.pick(*CONDITIONS)
        return self.pick("<when|whenever>") + f' = "{condition}", '

    def trigger(self):
        start = self.choice(['on = "begin", ', 'on = "goal", ', *[""] * 7])
        if "begin" not in start:
            start += self.condition() if self.chance(0.85) else ""
        if not start.startswith("on") and self.chance(0.06):
            start += self.pick("every_time = <3|4>, ")
        if "begin" not in start and self.chance(0.35):
            action = self.choice(ENDINGS if "goal" in start else [*ENDINGS, '"win"'])
        elif self.chance(0.1):
            start, action = 'when = "pieces == 1", ', self.pick('"deal", pieces = "<O|I|T>"')
        elif self.chance(0.06):
            action = self.pick('"add", name = "<time_limit|deadline>", value = <2|-2>')
        else:
            action = (
                self.pick(*ACTIONS)
                .replace("GIMMICK", self.gimmick())
                .replace("EFFECT", self.pick(*STACK_GIMMICKS).replace("RHYTHM", ""))
                .replace("STARTED", (self.gimmicks or ['"swap"'])[0].split('"')[1])
            )
        return f"{start}do = [{{ kind = {action} }}]"


def _tables(tables):
    return "[" + ", ".join(f"{{ {table} }}" for table in tables) + "]"
