"""The headers that were really on the wire, cookies included.

Chromium sends them in ExtraInfo events, which have no order against a request's other events. All
hops of a redirect share one id, and the nth event of each kind is for the nth hop that has one.
"""

from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.headers import lower_keys
from pytest_cdp.network.messages import Exchange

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
                hop.sent_headers = hop.received_headers = None
                continue
            # A challenge that was answered is a round of its own on the wire, but no hop.
            while self._was_answered(index, request.status):
                index += 1
            if index < len(self.requests):
                hop.sent_headers = sent = self.requests[index]["headers"]
                request.headers = lower_keys(sent)
            if index < len(self.responses) and request.response:
                hop.received_headers = received = self.responses[index]["headers"]
                request.response.headers |= lower_keys(received)
            index += 1

    def _was_answered(self, index: int, final_status: int | None) -> bool:
        status = self.responses[index]["statusCode"] if index < len(self.responses) else None
        return status in _CHALLENGES and (status != final_status or index + 1 < len(self.requests))
