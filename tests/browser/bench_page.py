"""Working a bench in the browser."""

from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE


class BenchPage:
    """Each gesture waits for the kernel's answer."""

    def __init__(self, page):
        self.page, self.bench = page, page.locator(".wb-bench")
        self.bench.locator(".wb-table").wait_for()
        self.bench.scroll_into_view_if_needed()

    def __getitem__(self, slot):
        return self.bench.locator(f"> .wb-{slot}")

    def settle(self):
        expect(self.bench).not_to_have_attribute("aria-busy", "true")

    def click(self, target, **where):
        target.click(**where)
        self.settle()

    def press(self, name, role="button"):
        self.click(self.bench.get_by_role(role, name=name, exact=True).first)

    def pick(self, label, option):
        self.bench.get_by_label(label, exact=True).select_option(option)
        self.settle()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def zone(self, label):
        return self["board"].locator(f'[aria-label="{label}"]')

    def card(self, zone, name):
        return self.zone(zone).locator(".wb-card").filter(has_text=name).first

    def drag(self, card, target, **where):
        card.drag_to(target, **where)
        self.settle()

    def deal(self, name, zone):
        self.drag(self["choices"].locator(".wb-card").filter(has_text=f"{name}:"), self.zone(zone))

    def raise_number(self, label, times):
        """Click the up arrow of a number field."""
        field = self.bench.get_by_label(label, exact=True)
        for _ in range(times):
            self.click(field, position={"x": field.bounding_box()["width"] - 12, "y": 7})

    def odds(self):
        expect(self["odds"]).to_contain_text("20,000 playouts", timeout=PATIENCE * 2)
        return self["odds"].locator(".wb-chances").inner_text()
