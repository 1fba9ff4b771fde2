"""The outline as data: its nodes, its text form, and what can be asked of it. No I/O."""
