"""Browser profiles that are emptied and used again.

A new one starts a process and compiles Plotly, which takes longer than most tests do.
"""

from collections import defaultdict


class Profiles:
    def __init__(self, browser, origin):
        self.browser, self.origin = browser, origin
        # A keeper is a tab that stays open, so that its profile's process does.
        self.idle_keepers, self.lent = defaultdict(list), []

    def lend(self, options):
        """A context that has nothing stored, but may have the page's files in its cache."""
        idle = self.idle_keepers[repr(sorted(options.items()))]
        if idle:
            keeper = idle.pop()
            session = keeper.context.new_cdp_session(keeper)
            everything = {"origin": self.origin, "storageTypes": "all"}
            session.send("Storage.clearDataForOrigin", everything)
            session.detach()
        else:
            keeper = self.browser.new_context(**options).new_page()
            keeper.goto(f"{self.origin}/healthz")
        self.lent.append((keeper, idle))
        return keeper.context

    def take_back(self):
        """Closes every tab but the keepers, and every other context."""
        while self.lent:
            keeper, idle = self.lent.pop()
            if not keeper.is_closed():
                idle.append(keeper)
        keepers = {one.context: one for idle in self.idle_keepers.values() for one in idle}
        for context in self.browser.contexts:
            if context not in keepers:
                context.close()
            for page in context.pages:
                if page is not keepers.get(context):
                    page.close()
