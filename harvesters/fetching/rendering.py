"""Running a page's scripts in a headless browser that has no network: `fetch` answers every request for it."""

import asyncio
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wenmai.errors import HarvestError
from wenmai.harvesters.fetching.pages import Fetched, Rules, fetch

if TYPE_CHECKING:
    from playwright.async_api import Browser, Page, Route

_FLAGS = (
    # Whatever is not routed, such as a WebSocket or a prefetch, finds no host, nor any address.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--js-flags=--max-old-space-size=512",
)
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_NEEDED = ("script", "xhr", "fetch")
_SENT_HEADERS = ("accept", "content-type", "origin", "referer", "x-requested-with")
_MAX_REQUESTS = 100
_QUIET_SECONDS = 0.3
# How long a page that is still blank may wait for a timer of its own.
_BLANK_SECONDS = 3
_BLANK_LENGTH = 100


def render(shell: Fetched, rules: Rules, executable: str, permits: Callable[[str], bool] = lambda url: True) -> Fetched:
    """The page as its scripts leave it, or a redirect if they lead elsewhere. `permits` may veto their requests."""
    if not rules.render:
        raise HarvestError("only a script shell, and crawl.render is off")
    if not find_spec("playwright"):
        raise HarvestError("only a script shell; rendering it needs Wenmai's `browser` extra")
    return asyncio.run(_Rendering(shell, rules, permits).run(executable))


@dataclass
class _Rendering:
    shell: Fetched
    rules: Rules
    permits: Callable[[str], bool]
    requests: int = 0
    pending: int = 0
    is_served: bool = False
    moved_to: str = ""

    async def run(self, executable: str) -> Fetched:
        from playwright.async_api import Error, async_playwright

        async with async_playwright() as playwright:
            try:
                browser = await playwright.chromium.launch(
                    executable_path=executable or next(filter(None, map(shutil.which, _BROWSERS)), None),
                    args=_FLAGS,
                    # Chromium's sandbox does not start for root.
                    chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
                )
            except Error as error:
                raise HarvestError(f"the browser did not start (see crawl.browser): {_first_line(error)}") from None
            try:
                async with asyncio.timeout(self.rules.timeout_seconds):
                    return await self._result(browser)
            except TimeoutError:
                raise HarvestError("its scripts did not finish in time") from None
            except Error as error:
                raise HarvestError(f"the browser failed: {_first_line(error)}") from None
            finally:
                await browser.close()

    async def _result(self, browser: "Browser") -> Fetched:
        context = await browser.new_context(
            user_agent=self.rules.user_agent, service_workers="block", accept_downloads=False
        )
        await context.route("**/*", self._answer)
        page = await context.new_page()
        await page.goto(self.shell.url, wait_until="commit")
        await self._settled(page)
        if self.moved_to:
            return Fetched(self.shell.url, 302, {"location": self.moved_to}, b"")
        if len(body := (await page.content()).encode(errors="replace")) > self.rules.max_mb << 20:
            raise HarvestError(f"larger than {self.rules.max_mb} MB once rendered")
        return Fetched(self.shell.url, 200, {"content-type": "text/html; charset=utf-8"}, body)

    async def _settled(self, page: "Page") -> None:
        """Until text and requests stand still; a page that never does is taken as it is at half time."""
        before, waited = None, 0.0
        while not self.moved_to and waited < self.rules.timeout_seconds / 2:
            length = await page.evaluate("document.body ? document.body.innerText.length : 0")
            is_still = before == (length, self.requests) and not self.pending
            if is_still and (length >= _BLANK_LENGTH or waited >= _BLANK_SECONDS):
                return
            before, waited = (length, self.requests), waited + _QUIET_SECONDS
            await asyncio.sleep(_QUIET_SECONDS)

    async def _answer(self, route: "Route") -> None:
        from playwright.async_api import Error

        self.requests += 1
        self.pending += 1
        # The page may have closed meanwhile.
        with suppress(Error):
            try:
                fetched = await self._fetched_for(route)
            except HarvestError:
                await route.abort()
            else:
                kept = {k: v for k, v in fetched.headers.items() if k.startswith(("content-type", "access-control-"))}
                await route.fulfill(status=fetched.status, headers=kept, body=fetched.body)
        self.pending -= 1

    async def _fetched_for(self, route: "Route") -> Fetched:
        request = route.request
        if request.is_navigation_request():
            if not self.is_served:
                self.is_served = True
                return self.shell
            if request.frame.parent_frame is None:
                self.moved_to = request.url
            # This status leaves the page as it is.
            return Fetched(request.url, 204, {}, b"")
        is_needed = request.resource_type in _NEEDED and request.method in ("GET", "POST")
        if not is_needed or self.requests > _MAX_REQUESTS or not self.permits(request.url):
            raise HarvestError("not fetched")
        return await asyncio.to_thread(
            fetch,
            request.url,
            self.rules,
            headers={name: value for name, value in request.headers.items() if name in _SENT_HEADERS},
            data=request.post_data_buffer or b"" if request.method == "POST" else None,
            follows=self.permits,
        )


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
