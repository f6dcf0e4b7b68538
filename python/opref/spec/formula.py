"""Typesets an element-wise definition, so that a page's formula cannot drift from its code.

``python -m opref.spec.formula`` rewrites the formulas of all pages.
"""

import ast
import re

from opref.spec.page import Page, pages

SUM, PRODUCT, POWER, ATOM = range(1, 5)
OPERATORS = {
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: (r"\cdot", PRODUCT),
    ast.Mod: (r"\bmod", PRODUCT),
    ast.BitAnd: (r"\mathbin{\&}", PRODUCT),
    ast.BitOr: (r"\mathbin{|}", SUM),
    ast.BitXor: (r"\oplus", SUM),
}
RELATIONS = {
    ast.Eq: "=",
    ast.NotEq: r"\ne",
    ast.Lt: "<",
    ast.LtE: r"\le",
    ast.Gt: ">",
    ast.GtE: r"\ge",
}
SYMBOLS = {"inf": r"\infty", "nan": r"\mathrm{NaN}", "alpha": r"\alpha", "beta": r"\beta"}
TEMPLATES = {
    "abs": r"\left|{0}\right|",
    "ceil": r"\left\lceil {0} \right\rceil",
    "floor": r"\left\lfloor {0} \right\rfloor",
    "exp": r"e^{{{0}}}",
    "expm1": r"\left(e^{{{0}}} - 1\right)",
    "log1p": r"\ln\left(1 + {0}\right)",
    "nearest_in": r"\text{{the value of }} {1} \text{{ nearest to }} {0}",
    "sqrt": r"\sqrt{{{0}}}",
    "pi": r"\pi",
    "pow": r"{0}^{{{1}}} \bmod {2}",
    "real": "{0}",
    "is_nan": r"{0} \text{{ is NaN}}",
}
FUNCTIONS = {
    "maximum": r"\max",
    "minimum": r"\min",
    "log": r"\ln",
    "erfinv": r"\operatorname{erf}^{-1}",
    "asin": r"\arcsin",
    "acos": r"\arccos",
    "atan": r"\arctan",
    **{name: "\\" + name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
}


def _words(name: str) -> str:
    return name.replace("_", " ")


def _name(name: str) -> str:
    escaped = name.replace("_", r"\_")
    return SYMBOLS.get(name, name if len(name) == 1 else rf"\mathit{{{escaped}}}")


def _precedence(node: ast.expr) -> int:
    match node:
        case ast.BinOp(op=ast.Div() | ast.FloorDiv() | ast.Pow()):
            return POWER
        case ast.BinOp(op=op):
            return OPERATORS[type(op)][1]
        case ast.UnaryOp() | ast.Compare() | ast.BoolOp():
            return SUM
        case ast.Call(func=ast.Name(id="real"), args=[inner]):
            return _precedence(inner)
    return ATOM


def _tight(node: ast.expr, least: int) -> str:
    text = _expression(node)
    return text if _precedence(node) >= least else rf"\left({text}\right)"


def _arithmetic(node: ast.BinOp) -> str:
    if isinstance(node.op, ast.Div | ast.FloorDiv):
        fraction = rf"\dfrac{{{_expression(node.left)}}}{{{_expression(node.right)}}}"
        return fraction if isinstance(node.op, ast.Div) else TEMPLATES["floor"].format(fraction)
    if isinstance(node.op, ast.Pow):
        return f"{_tight(node.left, ATOM)}^{{{_expression(node.right)}}}"
    symbol, level = OPERATORS[type(node.op)]
    left = _tight(node.left, SUM if isinstance(node.left, ast.UnaryOp) else level)
    return f"{left} {symbol} {_tight(node.right, level + 1)}"


def _call(name: str, arguments: list[ast.expr]) -> str:
    if name == "real" and isinstance(arguments[0], ast.Constant):
        return str(arguments[0].value)
    if name == "power":
        return _arithmetic(ast.BinOp(arguments[0], ast.Pow(), arguments[1]))
    texts = [_expression(argument) for argument in arguments]
    if name in TEMPLATES:
        return TEMPLATES[name].format(*texts)
    function = FUNCTIONS.get(name, rf"\operatorname{{{_words(name)}}}")
    return rf"{function}\left({', '.join(texts)}\right)"


def _cases(branches: list[tuple[str, str]], otherwise: str) -> str:
    rows = [rf"{value} & \text{{if }} {condition}" for value, condition in branches]
    rows.append(rf"{otherwise} & \text{{otherwise}}")
    gap = "[2ex]" if any(r"\dfrac" in row for row in rows) else ""
    return "\\begin{cases}\n  " + f" \\\\{gap}\n  ".join(rows) + "\n\\end{cases}"


def _expression(node: ast.expr) -> str:  # noqa: PLR0911
    match node:
        case ast.Name(id=name):
            return _name(name)
        case ast.Constant(value=value):
            return (
                rf"\text{{{_words(str(value).lower())}}}"
                if isinstance(value, str | bool)
                else str(value)
            )
        case ast.Attribute(value=owner, attr=attribute):
            return rf"{_expression(owner)} \text{{ {_words(attribute)}}}"
        case ast.UnaryOp(op=ast.Not(), operand=ast.Attribute() as operand):
            return _expression(operand).replace(" is ", " is not ")
        case ast.UnaryOp(op=op, operand=operand):
            return ("-" if isinstance(op, ast.USub) else r"\neg ") + _tight(operand, PRODUCT)
        case ast.BinOp():
            return _arithmetic(node)
        case ast.BoolOp(op=op, values=values):
            return rf" \text{{ {type(op).__name__.lower()} }} ".join(map(_expression, values))
        case ast.Compare(left=left, ops=ops, comparators=others):
            steps = (
                f" {RELATIONS[type(op)]} {_expression(x)}"
                for op, x in zip(ops, others, strict=True)
            )
            return _expression(left) + "".join(steps)
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return _call(name, arguments)
        case ast.IfExp(test=test, body=body, orelse=other):
            return _cases([(_expression(body), _expression(test))], _expression(other))
    raise ValueError(f"cannot typeset {ast.unparse(node)}")


def _result(node: ast.expr) -> str:
    return _tight(node, ATOM) if isinstance(node, ast.Compare) else _expression(node)


def render(page: Page) -> str | None:
    """The formula as a Markdown block, or None if the definition is not element-wise."""
    module = ast.parse(page.python("Mathematical formulation"))
    functions = {x.name: x for x in module.body if isinstance(x, ast.FunctionDef)}
    definition = functions[page.definition_name]
    if [ast.unparse(x) for x in definition.decorator_list] != ["elementwise"]:
        return None
    lines, branches = [], []
    for statement in definition.body:
        match statement:
            case ast.Assign(targets=[target], value=value):
                lines.append(f"{_expression(target)} &= {_expression(value)}")
            case ast.If(test=test, body=[ast.Return(value=ast.expr() as value)], orelse=[]):
                branches.append((_result(value), _expression(test)))
            case ast.If(test=test, body=[ast.Raise()], orelse=[]):
                branches.append((r"\text{undefined}", _expression(test)))
            case ast.Return(value=ast.expr() as value):
                result = _cases(branches, _result(value)) if branches else _result(value)
                lines.append(f"y &= {result}")
            case _:
                raise ValueError(f"{page.title}: cannot typeset {ast.unparse(statement)}")
    if len(lines) == 1:
        return f"$$\n{lines[0].replace('&=', '=', 1)}\n$$"
    return "$$\n\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}\n$$"


def with_current_formula(page: Page) -> str:
    """The page's text, with the formula that its definition gives."""
    text = page.path.read_text(encoding="utf-8")
    formula = render(page)
    if formula is None:
        return text
    place = re.compile(r"(## Mathematical formulation\n\n)(\$\$.*?\$\$\n\n)?", re.DOTALL)
    return place.sub(lambda found: f"{found[1]}{formula}\n\n", text, count=1)


if __name__ == "__main__":
    for each in pages().values():
        if (current := with_current_formula(each)) != each.path.read_text(encoding="utf-8"):
            each.path.write_text(current, encoding="utf-8")
