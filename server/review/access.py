"""Who may review: whoever has the token, and only from the review page itself."""

import hmac
from urllib.parse import quote, unquote

from fastapi import Response
from starlette.exceptions import HTTPException

from wenmai.server.common.visit import Visit

_LONGEST_NAME = 80


class Access:
    def __init__(self, token: str) -> None:
        self._token = token.encode()
        self._session = self._derived("session")
        # Browsers send a host's cookies to all its ports, so two servers must not use one name.
        self._cookie = f"wenmai-review-{self._derived('cookie')[:8]}"
        self.form_key = self._derived("form")
        """Every form carries it. Another site can make a browser post, but cannot read it."""

    def curator(self, visit: Visit) -> str | None:
        """The name given on signing in, which may be ''; None for a visitor who has not signed in."""
        session, _, name = visit.request.cookies.get(self._cookie, "").partition(":")
        return _clean(unquote(name)) if _equal(session, self._session) else None

    def is_token(self, text: str) -> bool:
        return hmac.compare_digest(text.strip().encode(), self._token)

    def sign_in(self, visit: Visit, response: Response, name: str) -> None:
        response.set_cookie(
            self._cookie,
            f"{self._session}:{quote(_clean(name), safe='')}",
            path=f"{visit.site.root}review",
            secure=visit.site.base.startswith("https:"),
            httponly=True,
            samesite="strict",
        )

    def checked_curator(self, visit: Visit, form: dict[str, str]) -> str:
        """For a request that decides something."""
        if (name := self.curator(visit)) is None or not _equal(form.get("key", ""), self.form_key):
            raise HTTPException(403, visit.word("review_not_signed_in"))
        return name

    def _derived(self, purpose: str) -> str:
        return hmac.new(self._token, purpose.encode(), "sha256").hexdigest()


def refuse_other_sites(visit: Visit) -> None:
    if visit.request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise HTTPException(403, visit.word("review_other_site"))


def _equal(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(), other.encode())


def _clean(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()[:_LONGEST_NAME]
