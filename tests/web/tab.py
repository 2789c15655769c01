"""The page as a player works it."""

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


class Tab:
    def __init__(self, page, address):
        self.page = page
        self._idle = "body" if address.startswith("file:") else "body[data-busy=false]"
        page.goto(address)
        self.settle()

    def ask(self, question, *arguments):
        """The answer of a function in tab.js."""
        return self.page.evaluate(f"(values) => tab.{question}(...values)", list(arguments))

    def wait(self, selector):
        self.page.evaluate("(selector) => tab.wait(selector).then(Boolean)", selector)

    def settle(self):
        self.wait(self._idle)

    def press(self, name, within=None, settle=True):
        self.page.mouse.click(*self.ask("button", name, within))
        if settle:
            self.settle()

    def click(self, selector):
        self.page.mouse.click(*self.ask("element", selector))
        self.settle()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def paste(self, text):
        self.page.evaluate("(text) => { document.getElementById('text').value = text; }", text)
        self.press("Play", "#paste")

    def paste_anywhere(self, text="", picture=b""):
        """Ctrl+V, with the focus wherever it is."""
        self.page.evaluate("(values) => tab.paste(...values)", [text, list(picture)])
        self.settle()

    def middle(self, row, col):
        return self.ask("middle", row, col)

    def drag(self, first, last=None, button="left", settle=True):
        mouse = self.page.mouse
        if last is None:
            mouse.click(*self.middle(*first), button=button)
        else:
            for cell, act in ((first, mouse.down), (last, mouse.up)):
                mouse.move(*self.middle(*cell))
                act(button=button)
        if settle:
            self.settle()

    def swipe(self, *fingers):
        """Move each finger from one point to another, all together."""
        device = self.page.context.new_cdp_session(self.page)
        for step in range(7):
            points = [
                {"x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6, "id": number}
                for number, ((x, y), (to_x, to_y)) in enumerate(fingers)
            ]
            kind = "touchMove" if step else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def saved(self):
        """The content of the file that Save makes."""
        self.page.evaluate("""() => { URL.createObjectURL = (file) => {
          window.file = file;
          return "data:,";
        }; }""")
        self.press("Save")
        return self.page.evaluate("file.text()")

    def reload(self):
        self.page.reload()
        self.settle()

    def cell(self, name):
        return set(self.ask("classes", name)) - {"square"}

    def cells(self, kind):
        return self.ask("cells", kind)

    def count(self, selector):
        return self.page.evaluate("(selector) => tab.all(selector).length", selector)

    def shows(self, selector):
        return self.page.evaluate("(selector) => Boolean(tab.shown(selector))", selector)

    def text(self, selector):
        return self.ask("text", selector).replace("\u2060", "")

    @property
    def marks(self):
        return self.cells("marked")

    @property
    def message(self):
        return self.text("#message")
