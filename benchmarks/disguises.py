"""Ways to disguise a copy without changing what it does. Each takes a package's files and a random generator."""

import ast
import builtins
import copy
import random
from collections.abc import Callable, Iterator

from autograder.staff.authoring.notebooks.week_notebook import flattened

Files = dict[str, bytes]
Disguise = Callable[[Files, random.Random], Files]
_STANDARD = {name for kind in (builtins, str, bytes, list, dict, set) for name in dir(kind)}
_UNUSED = [
    "{v} = {n}",
    "{v} = []\nfor {v}_i in range({n}):\n    {v}.append({v}_i * {n})",
    "if False:\n    print('step', {n})",
    "{v} = {{}}\n{v}['n'] = {n}",
    "{v} = 0\n{v} += {n}",
]


def on_trees(change: Callable[[list[ast.Module], random.Random], None]) -> Disguise:
    """Writing the trees out again also removes the comments and changes the layout."""

    def disguise(files: Files, rng: random.Random) -> Files:
        trees = {name: ast.parse(data) for name, data in files.items() if name.endswith(".py")}
        change(list(trees.values()), rng)
        return files | {
            name: ast.unparse(ast.fix_missing_locations(tree)).encode() + b"\n"
            for name, tree in trees.items()
        }

    return disguise


def nodes(trees: list[ast.Module]) -> list[ast.AST]:
    return [node for tree in trees for node in ast.walk(tree)]


def functions(trees: list[ast.Module]) -> list[ast.FunctionDef]:
    return [node for node in nodes(trees) if isinstance(node, ast.FunctionDef)]


def bodies(trees: list[ast.Module]) -> Iterator[list[ast.stmt]]:
    """Every list of statements inside a function."""
    for node in {id(node): node for function in functions(trees) for node in ast.walk(function)}.values():
        for body in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if body and isinstance(body, list) and not isinstance(node, ast.ClassDef):
                yield body


def new_name(rng: random.Random) -> str:
    return f"{rng.choice(['item', 'value', 'data', 'thing', 'part'])}_{rng.randrange(10**6)}"


def identical(files: Files, rng: random.Random) -> Files:
    return dict(files)


@on_trees
def comments(trees: list[ast.Module], rng: random.Random) -> None:
    for function in functions(trees):
        if ast.get_docstring(function):
            del function.body[0]
        function.body.insert(0, ast.Expr(ast.Constant(f"Step {new_name(rng)}.")))
        function.returns = None
        for argument in function.args.args:
            argument.annotation = None


@on_trees
def renamed(trees: list[ast.Module], rng: random.Random) -> None:
    everything = nodes(trees)
    changeable = {
        node.id for node in everything if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    changeable -= {node.arg for node in everything if isinstance(node, ast.arg)}
    changeable -= {node.attr for node in everything if isinstance(node, ast.Attribute)}
    changeable -= {node.name for node in everything if isinstance(node, ast.alias | ast.FunctionDef)}
    for node in everything:
        name = getattr(node, "attr", "") or getattr(node, "name", "") or ""
        if name.startswith("_"):
            changeable.add(name)
    names = {name: "_" + new_name(rng) for name in sorted(changeable - _STANDARD) if "__" not in name}
    for node in everything:
        for field in ("id", "attr", "name"):
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Nonlocal | ast.Global):
            node.names = [names.get(name, name) for name in node.names]


@on_trees
def reordered(trees: list[ast.Module], rng: random.Random) -> None:
    """Functions change places, and so do neighbouring assignments that share no name."""
    for owner in nodes(trees):
        if isinstance(owner, ast.Module | ast.ClassDef):
            places = [i for i, statement in enumerate(owner.body) if isinstance(statement, ast.FunctionDef)]
            shuffled = rng.sample([owner.body[i] for i in places], len(places))
            for place, function in zip(places, shuffled, strict=True):
                owner.body[place] = function
    for body in bodies(trees):
        for i in range(len(body) - 1):
            names = [
                {getattr(node, "id", "") for node in ast.walk(statement)} - {""}
                for statement in body[i : i + 2]
            ]
            if (
                all(isinstance(statement, ast.Assign) for statement in body[i : i + 2])
                and not names[0] & names[1]
            ):
                body[i : i + 2] = body[i + 1], body[i]


@on_trees
def dead_code(trees: list[ast.Module], rng: random.Random) -> None:
    for body in bodies(trees):
        for place in range(len(body) - 1, -1, -2):
            unused = rng.choice(_UNUSED).format(v=new_name(rng), n=rng.randrange(9))
            body[place:place] = ast.parse(unused).body
    for tree in trees:
        for function in functions([tree])[:2]:
            spare = copy.deepcopy(function)
            spare.name = new_name(rng)
            spare.decorator_list = []
            tree.body.append(spare)
            rng.shuffle(spare.body)


def one_file(files: Files, rng: random.Random) -> Files:
    """As when the work is handed in as a notebook."""
    return {"all.py": "\n".join(flattened(files).values()).encode()}


def syntax_error(files: Files, rng: random.Random) -> Files:
    name = max(files, key=lambda name: files[name].count(b"\n    for "))
    lines = files[name].split(b"\n")
    places = [i for i, line in enumerate(lines) if line.startswith(b"    ") and line.endswith((b":", b")"))]
    for place in rng.sample(places, min(2, len(places))):
        lines[place] = lines[place][:-1]
    return files | {name: b"\n".join(lines)}


def together(*disguises: Disguise) -> Disguise:
    def disguise(files: Files, rng: random.Random) -> Files:
        for each in disguises:
            files = each(files, rng)
        return files

    return disguise


KNOWN: dict[str, Disguise] = {
    "identical": identical,
    "comments and layout": comments,
    "renamed": renamed,
    "reordered": reordered,
    "dead code": dead_code,
    "one file": one_file,
    "syntax errors": syntax_error,
    "all of these": together(one_file, comments, renamed, reordered, dead_code, syntax_error),
}


# The disguises below were written after the normalising was finished. Do not change the normalising to fit them.


def _statements(template: str, **parts: str | ast.AST) -> list[ast.stmt]:
    texts = {key: part if isinstance(part, str) else f"({ast.unparse(part)})" for key, part in parts.items()}
    return ast.parse(template.format(**texts)).body


@on_trees
def other_loops(trees: list[ast.Module], rng: random.Random) -> None:
    """`for` becomes `while`, and a list comprehension becomes a loop."""
    for body in list(bodies(trees)):
        for place, statement in reversed(list(enumerate(body))):
            name = new_name(rng)
            match statement:
                case ast.For(target, source, inner, []):
                    template = (
                        "{v} = list({s})\n{v}i = 0\nwhile {v}i < len({v}):\n {t} = {v}[{v}i]\n {v}i += 1"
                    )
                    *start, loop = _statements(template, v=name, s=source, t=target)
                    assert isinstance(loop, ast.While)
                    # The list is changed in place, because it is one of the bodies that are still to come.
                    inner[:0] = loop.body
                    loop.body = inner
                    body[place : place + 1] = [*start, loop]
                case ast.Assign(_, ast.ListComp(item, [part])) | ast.Return(ast.ListComp(item, [part])):
                    test = " and ".join(f"({ast.unparse(one)})" for one in part.ifs)
                    step = "if {c}: {v}.append({e})" if test else "{v}.append({e})"
                    template = "{v} = []\nfor {t} in {s}:\n " + step
                    body[place:place] = _statements(
                        template, v=name, t=part.target, s=part.iter, c=test, e=item
                    )
                    statement.value = ast.Name(name, ast.Load())


@on_trees
def busy_padding(trees: list[ast.Module], rng: random.Random) -> None:
    """Code that does nothing, but looks as if it were used: checks that never fail, and conditions that always hold."""
    for function in functions(trees):
        name = new_name(rng)
        number = str(rng.randrange(2, 99))
        check = "{v} = sum(range({n}))\nif {v} % {n} > {n} or len(str({v})) == 0:\n raise RuntimeError({v})"
        (guard,) = _statements("if {v} >= 0: pass", v=name)
        assert isinstance(guard, ast.If)
        guard.body = function.body
        function.body = [*_statements(check, v=name, n=number), guard]


@on_trees
def helpers(trees: list[ast.Module], rng: random.Random) -> None:
    """Each function hands its work to a new one, and each condition moves into a function of its own."""
    for body in list(bodies(trees)):
        for place, statement in reversed(list(enumerate(body))):
            if isinstance(statement, ast.If) and ":=" not in ast.unparse(statement.test):
                helper = new_name(rng)
                body[place:place] = _statements("def {v}(): return {c}", v=helper, c=statement.test)
                statement.test = ast.Call(ast.Name(helper, ast.Load()), [], [])
    for tree in trees:
        for place, statement in reversed(list(enumerate(tree.body))):
            if isinstance(statement, ast.FunctionDef):
                template = "def {name}(*args, **options): return {v}(*args, **options)"
                helper = new_name(rng)
                tree.body[place:place] = _statements(template, name=statement.name, v=helper)
                statement.name = helper


LATER: dict[str, Disguise] = {
    "other loops": other_loops,
    "busy padding": busy_padding,
    "new helpers": helpers,
    "all three, renamed": together(other_loops, helpers, busy_padding, renamed),
}
