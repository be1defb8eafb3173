"""The one way up the layers: `print(game)` and `print(result)` borrow the terminal display."""


class Printable:
    def __str__(self) -> str:
        from equipoise.display.terminal import plain_text

        return plain_text(self)
