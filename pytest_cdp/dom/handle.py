"""A value that stays in the page, so that later scripts can be given it."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress

from pytest_cdp.base.errors import CDPError, CommandError, EvaluationError
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import Document, DocumentGone
from pytest_cdp.dom.realm import Realm
from pytest_cdp.dom.script import ElementGone

KEPT = {"objectGroup": "handles"}
"""A result is otherwise put in the group of the object that the call was made on."""


class Handle:
    """It lasts until it is disposed of, or its document goes.

    A node has two faces: a remote object in the page's world, for users' scripts, and an `Element`
    in ours, for actions. A handle starts with one of them, and gets the other on first use.
    """

    def __init__(self, realm: Realm, remote: JSON | None = None) -> None:
        self.realm = realm
        self.is_node = remote is None or remote.get("subtype") == "node"
        self.is_symbol = remote is not None and remote["type"] == "symbol"
        self.preview = "JSHandle@node" if remote is None or self.is_node else _preview(remote)
        self._remote = remote
        self._element: Element | None = None
        self._hold = 0
        self._is_disposed = False

    @classmethod
    async def of_elements(
        cls, elements: Sequence[Element], *, as_playwright: bool
    ) -> list["Handle"]:
        """The elements are all of one document. It raises `NotYet` if one of them is gone."""
        if not elements:
            return []
        document, keys = elements[0].document, [each.key for each in elements]
        held = await document.world.call("holdKeys", [{"value": keys}], returnByValue=True)
        if not all(held["value"]):
            raise ElementGone
        realm = Realm(document.session, document.frame, as_playwright)
        return [cls(realm)._holding(document, each) for each in held["value"]]  # noqa: SLF001

    @classmethod
    async def of_node(cls, realm: Realm, backend_id: int) -> "Handle":
        """For a node that an event names."""
        found = await realm.session.send("DOM.resolveNode", {"backendNodeId": backend_id} | KEPT)
        return cls(realm, found["object"])

    @property
    def primitive(self) -> JSON | None:
        """The remote object, if that is the whole value."""
        self._ensure_kept()
        return self._remote if self._remote and "objectId" not in self._remote else None

    async def element(self) -> Element:
        """Its node, in the document that owns it, also if that is text or has left the page."""
        self._ensure_kept()
        if self._element is None:
            try:
                await self._find_element()
            except DocumentGone:
                raise self.lost() from None
        if self._element is None or not self._element.document.alive:
            raise self.lost()
        return self._element

    async def object_id(self, realm: Realm, group: JSON) -> str:
        """What stands for it in `realm`. One that is made for a single call goes in `group`."""
        self._ensure_kept()
        if self.realm.frame and self.realm.frame.session is not self.realm.session:
            raise self.lost()
        is_home = (realm.session, realm.frame) == (self.realm.session, self.realm.frame)
        if is_home and self._remote:
            return str(self._remote["objectId"])
        if self.is_node and realm.session is self.realm.session:
            element = await self.element()
            where = KEPT if is_home else group | {"executionContextId": await realm.context_id()}
            try:
                [remote] = await resolve(element.document, [element.key], where)
            except DocumentGone:
                raise self.lost() from None
            if is_home:
                self._remote = remote
            # A node of another origin comes as null.
            if "objectId" in remote:
                return str(remote["objectId"])
        raise EvaluationError(
            "JSHandles can be evaluated only in the context they were created in. "
            "Use the handle's own frame, or pass its json_value()."
        )

    async def dispose(self) -> None:
        if self._is_disposed:
            return
        self._is_disposed = True
        if self._remote and "objectId" in self._remote:
            self.realm.session.post("Runtime.releaseObject", {"objectId": self._remote["objectId"]})
        if self._element:
            with suppress(CDPError):
                await self._element.document.world.call("releaseNode", [{"value": self._hold}])

    def lost(self) -> EvaluationError:
        """Not the kind that a wait outlasts: the handle will never work again."""
        reason = self.realm.lost()
        if self.realm.as_playwright or (self.realm.frame and self.realm.frame.detached):
            return EvaluationError(*reason.args)
        return EvaluationError("The handle's document has gone, as at a navigation. Get a new one.")

    def _ensure_kept(self) -> None:
        if self._is_disposed:
            # Suites know this error by the words in brackets.
            known_as = " (no object with guid)" if self.realm.as_playwright else ""
            raise EvaluationError(f"The handle was disposed of{known_as}. Get a new one.")

    def _holding(self, document: Document, held: JSON) -> "Handle":
        self._element, self._hold = Element(document, held["key"]), held["hold"]
        self.preview = f"JSHandle@{held['preview']}"
        return self

    async def _find_element(self) -> None:
        """A script can give a node of any frame that it can reach, so each is asked in turn."""
        own, session = self.realm.frame, self.realm.session
        assert own and self._remote
        asked = {"objectId": self._remote["objectId"], "depth": 0}
        node = (await own.document.send("DOM.describeNode", asked))["node"]
        others = [each for each in own.top.with_descendants() if each.session is session]
        for document in (each.document for each in dict.fromkeys([own, *others])):
            where = {"executionContextId": await document.world.context_id()}
            with suppress(CommandError):
                found = await document.send(
                    "DOM.resolveNode", {"backendNodeId": node["backendNodeId"]} | where
                )
                if object_id := found["object"].get("objectId"):
                    given = {"objectId": object_id}
                    held = await document.world.call("holdNode", [given], returnByValue=True)
                    session.post("Runtime.releaseObject", given)
                    if held["value"]:
                        self._holding(document, held["value"])
                        return
        raise EvaluationError("The node is in a document that no frame shows.")


async def resolve(document: Document, keys: Sequence[int], where: JSON) -> list[JSON]:
    """Our script's nodes as remote objects of the page's own world."""
    nodes = await document.script.backend_ids(keys)
    if None in nodes:
        raise ElementGone
    sent = (document.send("DOM.resolveNode", {"backendNodeId": each} | where) for each in nodes)
    return [answer["object"] for answer in await asyncio.gather(*sent)]


def _preview(remote: JSON) -> str:
    if "value" in remote and remote["type"] != "number":
        value = remote["value"]
        return value if isinstance(value, str) else json.dumps(value)
    return str(remote.get("description", remote["type"]))
