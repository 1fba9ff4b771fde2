"""The headers that were really on the wire, cookies included.

Chromium sends them in ExtraInfo events, which have no order against a request's other events. All
hops of a redirect share one id, and the nth event of each kind is for the nth hop that has one.
"""

from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.messages import Exchange, lower_keys

_CHALLENGES = (401, 407)


class ExtraInfo:
    def __init__(self) -> None:
        self.requests: list[JSON] = []
        self.responses: list[JSON] = []

    def apply(self, last: Exchange) -> None:
        """Hand out all that has come so far. A guess for a hop in flight is put right later."""
        hops = [last]
        while hops[0].previous:
            hops.insert(0, hops[0].previous)
        index = 0
        for hop in hops:
            request = hop.request
            if hop.has_extra_info is False:
                request.headers = hop.asked_headers
                continue
            # A challenge that was answered is a round of its own on the wire, but no hop.
            while self._was_answered(index, request.status):
                index += 1
            if index < len(self.requests):
                request.headers = lower_keys(self.requests[index]["headers"])
            if index < len(self.responses) and request.response:
                request.response.headers |= lower_keys(self.responses[index]["headers"])
            index += 1

    def _was_answered(self, index: int, final_status: int | None) -> bool:
        status = self.responses[index]["statusCode"] if index < len(self.responses) else None
        return status in _CHALLENGES and (status != final_status or index + 1 < len(self.requests))
