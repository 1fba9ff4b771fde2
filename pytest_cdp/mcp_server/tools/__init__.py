"""The tools. Each function's signature is its schema, and its docstring its description."""
