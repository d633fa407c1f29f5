"""Leaves of a module only what runs, in the few forms that the rest of the linker knows."""

import ast


def decorated(function: ast.FunctionDef | ast.AsyncFunctionDef, *kinds: str) -> bool:
    return any(ast.unparse(one) == f"micropython.{kind}" for one in function.decorator_list for kind in kinds)


class Simplify(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return ast.Pass() if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        if ast.unparse(node.test) != "TYPE_CHECKING":
            return self.generic_visit(node)
        node.body = []
        self.generic_visit(node)
        return node.orelse or ast.Pass()

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        return ast.Pass() if ast.unparse(node.targets[0]) == "__all__" else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if not node.value:
            return ast.Pass()
        return self.generic_visit(ast.Assign([node.target], node.value, lineno=node.lineno))

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        if not decorated(node, "viper", "asm_thumb"):  # their annotations are the compiler's types
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [ast.Import([alias], lineno=node.lineno) for alias in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        names = [alias for alias in node.names if (node.module, alias.name) != ("micropython", "const")]
        imports = [ast.ImportFrom(node.module, [alias], node.level, lineno=node.lineno) for alias in names]
        return [*imports] or [ast.Pass()]

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        """As MicroPython does it. CPython may write an f-string back in a way that only it can read."""
        values: list[ast.expr] = []
        template = self._template(node, values)
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])

    def _template(self, node: ast.JoinedStr, values: list[ast.expr]) -> str:
        template = ""
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                values.append(self.visit(part.value))
                template += "{" + (f"!{part.conversion:c}" if part.conversion > 0 else "")
                if isinstance(part.format_spec, ast.JoinedStr):
                    template += ":" + self._template(part.format_spec, values)
                template += "}"
            else:
                template += ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
        return template
