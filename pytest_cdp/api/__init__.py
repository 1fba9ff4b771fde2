"""The public classes. They are thin: their state lives in the layers below."""
