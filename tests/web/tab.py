"""The page as a player works it."""

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.page.goto(address)
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[data-busy=false]", state="attached")

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name).first

    def press(self, name, within="body"):
        self.button(name, within).click()
        self.settle()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def paste(self, text):
        self.page.eval_on_selector("#text", "(box, text) => { box.value = text; }", text)
        self.page.click("#paste .primary")
        self.settle()

    def middle(self, row, col):
        sheet = self.page.locator(".sheet:visible")
        sea = sheet.locator(".sea").bounding_box()
        side = sea["width"] / sheet.locator(".band.top span").count()
        return sea["x"] + (col - 0.5) * side, sea["y"] + (row - 0.5) * side

    def drag(self, first, last=None, button="left", settle=True):
        for cell, act in ((first, self.page.mouse.down), (last or first, self.page.mouse.up)):
            self.page.mouse.move(*self.middle(*cell))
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
        classes = self.page.get_attribute(f"main:visible [data-cell={name}]", "class")
        return set(classes.split()) - {"square"}

    def cells(self, kind):
        squares = self.page.locator(f"main:visible .sea .square.{kind}")
        return squares.evaluate_all("squares => squares.map((square) => square.dataset.cell)")

    def count(self, selector):
        return self.page.locator(selector).count()

    def text(self, selector):
        return self.page.inner_text(selector).replace("\u2060", "")

    @property
    def marks(self):
        return self.cells("marked")

    @property
    def message(self):
        return self.text("#message")
