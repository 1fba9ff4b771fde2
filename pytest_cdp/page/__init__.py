"""The public objects: Browser, BrowserContext, Page, Locator and expect."""
